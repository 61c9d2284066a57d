"""Fills in each stored member's address, and who imported them."""

from typing import Any

from django.db import migrations

from arena.models.names import fold_name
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


class Migration(migrations.Migration):

    dependencies = [('arena', '0007_rosters_of_courses')]

    operations = [migrations.RunPython(describe_members, migrations.RunPython.noop)]
