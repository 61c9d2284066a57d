from typing import Any

from django.db import migrations

from engine.stats.ranks import season_points


def join_series(apps: Any, schema_editor: Any) -> None:
    """Ties the stored occurrences of each recurring tournament together, and scores them."""
    Tournament = apps.get_model("arena", "Tournament")
    shared = ("creator", "contest", "name", "game", "seats", "repeat", "first_starts_at")
    recurring, firsts = Tournament.objects.exclude(repeat="").order_by("pk"), dict[Any, int]()
    for pk, *key in list(recurring.values_list("pk", *shared)):
        if (first := firsts.setdefault(tuple(key), pk)) != pk:
            Tournament.objects.filter(pk=pk).update(first_occurrence=first)
    for pk in list(recurring.filter(contest=None, status="finished").values_list("pk", flat=True)):
        _award_points(apps, pk)


def _award_points(apps: Any, tournament: int) -> None:
    standings = apps.get_model("arena", "Rating").objects.filter(
        board__tournament=tournament, rank__isnull=False, version__bot__deleted=False
    )
    rows = list(standings.select_related("version__bot__owner").order_by("rank", "version"))
    points = season_points([(row.rank, _owner_of(row.version.bot)) for row in rows])
    entries = apps.get_model("arena", "Entry").objects.filter(tournament=tournament)
    for row, won in zip(rows, points, strict=True):
        entries.filter(version=row.version_id).update(place=row.rank, season_points=won)


def _owner_of(bot: Any) -> tuple[str, int]:
    is_alone = bot.contest_id or bot.was_entry or not bot.owner or bot.owner.username == "house"
    return ("bot", bot.pk) if is_alone else ("user", bot.owner_id)


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0009_profiles_tries_and_verdicts"),
    ]

    operations = [migrations.RunPython(join_series, migrations.RunPython.noop)]
