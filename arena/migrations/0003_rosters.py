import secrets
from difflib import get_close_matches
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def withdraw_links_of_used_accounts(apps: Any, schema_editor: Any) -> None:
    """An organiser may hold one of these, and it would take the account over."""
    made_by_rosters = apps.get_model("arena", "Member").objects.exclude(roster_key="")
    links = apps.get_model("arena", "OneTimeLink").objects.filter(
        user__in=made_by_rosters.values("user")
    )
    links.exclude(user__password__startswith="!", user__last_login=None).delete()


def give_entries_neutral_names(apps: Any, schema_editor: Any) -> None:
    """Renames each entry that has the name of a person on its contest's roster."""
    members = apps.get_model("arena", "Member").objects.exclude(roster_key="")
    names = {(contest, name[:60].strip()) for contest, name in members.values_list("contest", "name")}
    entrants = apps.get_model("arena", "Entrant").objects.filter(roster_team="")
    challenges = apps.get_model("arena", "Tournament").objects.filter(kind="challenge")
    for bot in apps.get_model("arena", "Bot").objects.exclude(contest=None).filter(deleted=False):
        # A later roster may have corrected the spelling since the entry was named.
        own = members.filter(entrant__in=entrants.filter(bot=bot)).values_list("name", flat=True)
        if (bot.contest_id, bot.name) in names or get_close_matches(bot.name, own, cutoff=0.8):
            old, bot.name = bot.name[:45], f"entry-{secrets.token_hex(3)}"
            bot.save(update_fields=["name"])
            for challenge in challenges.filter(invited=bot):
                challenge.name = challenge.name.replace(old, bot.name)[:100]
                challenge.save(update_fields=["name"])


def find_graded_versions_of_deleted_entries(apps: Any, schema_editor: Any) -> None:
    """Notes the version with which each deleted entry last played for its rank."""
    ranked = apps.get_model("arena", "Entry").objects.filter(
        tournament__kind__in=["final", "late"], opponent=False
    )
    for entrant in apps.get_model("arena", "Entrant").objects.filter(bot__deleted=True):
        if entry := ranked.filter(version__bot=entrant.bot_id).order_by("tournament_id").last():
            entrant.deleted_version_id = entry.version_id
            entrant.save(update_fields=["deleted_version"])


class Migration(migrations.Migration):

    dependencies = [
        ('arena', '0003_forms'),
    ]

    operations = [
        migrations.AddField(
            model_name='contest',
            name='roster_roles',
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name='entrant',
            name='deleted_version',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='arena.version'),
        ),
        migrations.CreateModel(
            name='RosterUpload',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('filename', models.CharField(max_length=200)),
                ('packed', models.BinaryField()),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('contest', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='roster_uploads', to='arena.contest')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.RunPython(withdraw_links_of_used_accounts, migrations.RunPython.noop),
        migrations.RunPython(give_entries_neutral_names, migrations.RunPython.noop),
        migrations.RunPython(find_graded_versions_of_deleted_entries, migrations.RunPython.noop),
    ]
