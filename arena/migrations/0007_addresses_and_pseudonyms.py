"""Fills in members' addresses and accounts' pseudonyms, and renames entries that name their people.

PostgreSQL cannot do this in a migration that alters the tables.
"""

import secrets
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef

from arena.models.names import draw_pseudonym, fold_name, likeness
from arena.services.contests.rosters.reading.header_words import role_of
from arena.services.contests.rosters.reading.names_and_ids import IdentityReader

LONGEST_ADDRESS = 254


def describe_members(apps: Any, schema_editor: Any) -> None:
    Contest, Member = (apps.get_model('arena', name) for name in ('Contest', 'Member'))
    for contest in Contest.objects.all():
        reader = IdentityReader({name: role_of(name) for name in contest.roster_columns} | contest.roster_roles)
        described = []
        for pk, cells in Member.objects.filter(contest=contest).values_list('pk', 'cells').iterator(100):
            if cells:
                address = fold_name(next(iter(reader.read(cells).emails), ''))
                address = address if len(address) <= LONGEST_ADDRESS else ''
                described.append(Member(pk=pk, address=address, imported_by_id=contest.organiser_id))
        Member.objects.bulk_update(described, ['address', 'imported_by'], batch_size=200)


def draw_pseudonyms(apps: Any, schema_editor: Any) -> None:
    User, Member, Tournament = (apps.get_model('arena', name) for name in ('User', 'Member', 'Tournament'))
    keys = {pk: likeness(name) for pk, name in User.objects.values_list('pk', 'username')}
    taken, rows = set(keys.values()), []
    for pk, name_key in keys.items():
        while (key := likeness(pseudonym := draw_pseudonym())) in taken:
            pass
        taken.add(key)
        rows.append((name_key, pseudonym, key, pk))
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany('UPDATE arena_user SET name_key = %s, pseudonym = %s, pseudonym_key = %s WHERE id = %s', rows)
    User.objects.filter(pk__in=Member.objects.exclude(roster_key='').values('user')).update(pseudonymous=True)
    own_entry = Member.objects.filter(user=OuterRef('creator'), entrant__bot=OuterRef('invited'))
    challenges = Tournament.objects.filter(Exists(own_entry), kind='challenge')
    Tournament.objects.filter(pk__in=challenges.values('pk')).update(by_entrant=True)


def rename_entries_named_after_people(apps: Any, schema_editor: Any) -> None:
    Bot, Member, Tournament = (apps.get_model('arena', name) for name in ('Bot', 'Member', 'Tournament'))
    entered = Member.objects.filter(entrant__bot__deleted=False)
    rows = entered.values_list('entrant__bot', 'entrant__bot__name', 'name', 'user__username')
    telling = {bot: old for bot, old, *names in rows if likeness(old) in [likeness(name[:60]) for name in names if name]}
    for bot, old in telling.items():
        new = f'entry-{secrets.token_hex(3)}'
        Bot.objects.filter(pk=bot).update(name=new)
        for challenge in Tournament.objects.filter(kind='challenge', invited=bot):
            sides = [new if side.strip() == old[:45].strip() else side for side in challenge.name.split(' against ')]
            Tournament.objects.filter(pk=challenge.pk).update(name=' against '.join(sides)[:100])


class Migration(migrations.Migration):

    dependencies = [('arena', '0006_courses_games_and_reviews')]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (describe_members, draw_pseudonyms, rename_entries_named_after_people)
    ]
