"""Converts what 0.1.0 and 0.2.0 stored. PostgreSQL cannot do this in the migration that alters the tables."""

import hashlib
import secrets
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec
from django.db import migrations
from django.db.models import F, OuterRef, Q, Subquery

from engine.bundle import Bundle
from engine.fingerprint import fingerprint

RESULTS_AT_ONCE = 100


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


def compress_results(apps: Any, schema_editor: Any) -> None:
    """Compresses the results that 0.1.0 stored, and leaves those of 0.2.0 as they are."""
    for page in pages(apps.get_model('arena', 'Result').objects, RESULTS_AT_ONCE):
        # zlib's data begins with this byte, and a MessagePack list never does.
        plain = [(zlib.compress(packed), match) for match, packed in page if packed[:1] != b'x']
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany('UPDATE arena_result SET packed = %s WHERE match_id = %s', plain)


def find_worst_losses(apps: Any, schema_editor: Any) -> None:
    update = 'UPDATE arena_seat SET worst_loss = %s WHERE match_id = %s AND position = %s'
    for page in pages(apps.get_model('arena', 'Result').objects, RESULTS_AT_ONCE):
        worst: dict[tuple[int, int], int] = {}
        for match, packed in page:
            for _, _, positions, _, faults, scores, ranks in msgspec.msgpack.decode(zlib.decompress(packed)):
                for seat, position in enumerate(positions):
                    has_lost = ranks[seat] > 1 and all(seat != faulted for _, faulted, _ in faults)
                    points = has_lost * abs(scores[seat] - scores[ranks.index(1)])
                    worst[match, position] = max(points, worst.get((match, position), 0))
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(update, [(points, *seat) for seat, points in worst.items()])


def fold_user_names(apps: Any, schema_editor: Any) -> None:
    """Names that differ only in case all stay, numbered from the oldest."""
    User = apps.get_model('arena', 'User')
    users = list(User.objects.order_by('pk').only('username'))
    seen: Counter[str] = Counter()
    for user in users:
        folded = unicodedata.normalize('NFKC', unicodedata.normalize('NFKC', user.username).casefold())
        user.folded_name, user.namesake = folded, seen[folded]
        seen[folded] += 1
    User.objects.bulk_update(users, ['folded_name', 'namesake'], batch_size=200)


def withdraw_links_of_used_accounts(apps: Any, schema_editor: Any) -> None:
    """An organiser may hold one of these, and it would take the account over."""
    made_by_rosters = apps.get_model("arena", "Member").objects.exclude(roster_key="")
    links = apps.get_model("arena", "OneTimeLink").objects.filter(
        user__in=made_by_rosters.values("user")
    )
    links.exclude(user__password__startswith="!", user__last_login=None).delete()


def give_public_entries_neutral_names(apps: Any, schema_editor: Any) -> None:
    """Renames the entries that show a roster's name to every visitor. The entrant keeps that name."""
    members = apps.get_model('arena', 'Member').objects.exclude(roster_key='')
    names = {(contest, name[:60].strip()) for contest, name in members.values_list('contest', 'name')}
    challenges = apps.get_model('arena', 'Tournament').objects.filter(kind='challenge')
    for bot in apps.get_model('arena', 'Bot').objects.filter(contest__private=False, deleted=False):
        if (bot.contest_id, bot.name) in names:
            old, bot.name = bot.name[:45], f'entry-{secrets.token_hex(3)}'
            bot.save(update_fields=['name'])
            for challenge in challenges.filter(invited=bot):
                challenge.name = challenge.name.replace(old, bot.name)[:100]
                challenge.save(update_fields=['name'])


def find_graded_versions_of_deleted_entries(apps: Any, schema_editor: Any) -> None:
    """Notes the version with which each deleted entry last played for its rank."""
    ranked = apps.get_model("arena", "Entry").objects.filter(
        tournament__kind__in=["final", "late"], opponent=False
    )
    for entrant in apps.get_model("arena", "Entrant").objects.filter(bot__deleted=True):
        if entry := ranked.filter(version__bot=entrant.bot_id).order_by("tournament_id").last():
            entrant.deleted_version_id = entry.version_id
            entrant.save(update_fields=["deleted_version"])


def fill_rules_of_boards(apps: Any, schema_editor: Any) -> None:
    """A leaderboard gets the rules that the arena last played, and standings their tournament's."""
    boards = apps.get_model('arena', 'Board').objects
    for played in apps.get_model('arena', 'GameRules').objects.all():
        boards.filter(tournament=None, game=played.game).update(rules=played.rules)
    own = apps.get_model('arena', 'Tournament').objects.filter(pk=OuterRef('tournament'))
    boards.exclude(tournament=None).update(rules=Subquery(own.values('rules')))


def recompute_fingerprints(apps: Any, schema_editor: Any) -> None:
    """Versions that shared a fingerprint get one new one, from the oldest source among them.

    So a graded version whose source was deleted still matches its copies. If no source is left,
    they all keep the old one. So do those that no entry or house bot has, as nothing reads them.
    """
    Source, Version = (apps.get_model('arena', name) for name in ('Source', 'Version'))
    alike = defaultdict(list)
    for version, old in Version.objects.exclude(fingerprint='').values_list('pk', 'fingerprint'):
        alike[old].append(version)
    with_source = set(Source.objects.values_list('pk', flat=True))
    compared = Version.objects.filter(Q(bot__contest__isnull=False) | Q(bot__owner__username='house'))
    for old in set(compared.values_list('fingerprint', flat=True)):
        versions = alike[old]
        if readable := with_source.intersection(versions):
            packed = Source.objects.get(pk=min(readable)).packed
            new = fingerprint(msgspec.msgpack.decode(zlib.decompress(packed), type=Bundle))
            changed = [Version(pk=version, fingerprint=new) for version in versions]
            Version.objects.bulk_update(changed, ['fingerprint'], batch_size=200)


class Migration(migrations.Migration):

    dependencies = [('arena', '0003_shares_rosters_and_names')]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            describe_versions,
            compress_results,
            find_worst_losses,
            fold_user_names,
            withdraw_links_of_used_accounts,
            give_public_entries_neutral_names,
            find_graded_versions_of_deleted_entries,
            fill_rules_of_boards,
            recompute_fingerprints,
        )
    ]
