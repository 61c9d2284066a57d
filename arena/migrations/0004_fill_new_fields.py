"""Fills in what 0003 added. Apart from it, as PostgreSQL cannot alter a table that it has just changed."""

import hashlib
import zlib
from collections.abc import Iterator
from typing import Any

import msgspec
from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def pages(rows: Any, size: int) -> Iterator[list[tuple[int, bytes]]]:
    last = 0
    while page := list(rows.filter(pk__gt=last).order_by('pk').values_list('pk', 'packed')[:size]):
        yield [(pk, bytes(packed)) for pk, packed in page]
        last = page[-1][0]


def describe_versions(apps: Any, schema_editor: Any) -> None:
    Bot, Source, Version = (apps.get_model('arena', name) for name in ('Bot', 'Source', 'Version'))
    Version.objects.update(seconds_per_game=F('cpu_seconds'))
    for page in pages(Source.objects, 8):
        for version, packed in page:
            bundle = msgspec.msgpack.decode(zlib.decompress(packed))
            entry, files = bundle['entry'], bundle['files']
            listing = msgspec.msgpack.encode([entry, sorted(files.items())] if len(files) > 1 else files[entry])
            Version.objects.filter(pk=version).update(
                digest=hashlib.sha256(listing).hexdigest(),
                reads_time_left=any(b'time_left' in text for text in files.values()),
            )
    newest = Version.objects.filter(bot=OuterRef('pk')).order_by('-number').values('number')[:1]
    Bot.objects.filter(retired=True, versions__isnull=False).update(decided_up_to=Subquery(newest))


def find_worst_losses(apps: Any, schema_editor: Any) -> None:
    update = 'UPDATE arena_seat SET worst_loss = %s WHERE match_id = %s AND position = %s'
    for page in pages(apps.get_model('arena', 'Result').objects, 100):
        worst: dict[tuple[int, int], int] = {}
        for match, packed in page:
            # Release 0.1.0 did not compress. zlib's data begins with this byte, and its lists never.
            games = msgspec.msgpack.decode(zlib.decompress(packed) if packed[:1] == b'x' else packed)
            for _, _, positions, _, faults, scores, ranks in games:
                for seat, position in enumerate(positions):
                    has_lost = ranks[seat] > 1 and all(seat != faulted for _, faulted, _ in faults)
                    points = has_lost * abs(scores[seat] - scores[ranks.index(1)])
                    worst[match, position] = max(points, worst.get((match, position), 0))
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(update, [(points, *seat) for seat, points in worst.items()])


class Migration(migrations.Migration):

    dependencies = [('arena', '0003_shares_and_versions')]

    operations = [
        migrations.RunPython(describe_versions, migrations.RunPython.noop),
        migrations.RunPython(find_worst_losses, migrations.RunPython.noop),
    ]
