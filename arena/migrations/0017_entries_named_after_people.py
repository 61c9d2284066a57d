"""Renames the entries that are named after one of their people, which would undo the pseudonym."""

import secrets
from typing import Any

from django.db import migrations

from arena.models.names import likeness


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

    dependencies = [('arena', '0016_copying')]

    operations = [migrations.RunPython(rename_entries_named_after_people, migrations.RunPython.noop)]
