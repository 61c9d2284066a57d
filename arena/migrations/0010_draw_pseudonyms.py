"""Gives every account its pseudonym. PostgreSQL cannot do this in a migration that alters the tables."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef

from arena.models.names import draw_pseudonym, likeness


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


class Migration(migrations.Migration):

    dependencies = [('arena', '0009_pseudonyms_and_moderation')]

    operations = [migrations.RunPython(draw_pseudonyms, migrations.RunPython.noop)]
