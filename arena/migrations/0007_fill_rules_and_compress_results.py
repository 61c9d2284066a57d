"""Gives each board its rules version, and compresses the results that release 0.1.0 stored."""

import zlib
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

BATCH = 100


def fill_rules_of_boards(apps: Any, schema_editor: Any) -> None:
    """A leaderboard gets the rules that the arena last played, and standings their tournament's."""
    boards = apps.get_model('arena', 'Board').objects
    for played in apps.get_model('arena', 'GameRules').objects.all():
        boards.filter(tournament=None, game=played.game).update(rules=played.rules)
    own = apps.get_model('arena', 'Tournament').objects.filter(pk=OuterRef('tournament'))
    boards.exclude(tournament=None).update(rules=Subquery(own.values('rules')))


def compress_results(apps: Any, schema_editor: Any) -> None:
    """An arena that began on 0.1.0 and went on to 0.2.0 holds results of both kinds."""
    results, last = apps.get_model('arena', 'Result').objects, 0
    while batch := list(results.filter(pk__gt=last).order_by('pk').values_list('pk', 'packed')[:BATCH]):
        # zlib's data begins with this byte, and a MessagePack list never does.
        plain = [(zlib.compress(packed), pk) for pk, packed in batch if bytes(packed[:1]) != b'x']
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany('UPDATE arena_result SET packed = %s WHERE match_id = %s', plain)
        last = batch[-1][0]


class Migration(migrations.Migration):

    dependencies = [('arena', '0006_rules_of_boards')]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (fill_rules_of_boards, compress_results)
    ]
