"""Who did how well against whom, read from the boards' totals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from arena.models import Bot, Rating, TableTotal, Tournament, Version
from arena.services.downloads import Download, sheet
from engine.stats.totals import HeadToHead, head_to_head


@dataclass(frozen=True)
class Opponent:
    version: Version
    record: HeadToHead


def against_each_opponent(bot: Bot, seats: int) -> list[Opponent]:
    """For the active version, in rated games. The most played come first."""
    if bot.active_version is None:
        return []
    rows = bot.active_version.table_totals.filter(board__tournament=None, board__seats=seats)
    own = {b: record for (a, b), record in _records(rows).items() if a == bot.active_version_id}
    versions = Version.objects.select_related("bot__owner").defer("console").in_bulk(own)
    return [
        Opponent(versions[pk], own[pk]) for pk in sorted(own, key=lambda pk: (-own[pk].games, pk))
    ]


def standings(tournament: Tournament) -> QuerySet[Rating]:
    return Rating.objects.filter(board__tournament=tournament).listed()


def cross_table(ratings: Sequence[Rating]) -> list[list[HeadToHead | None]]:
    """Row against column, for some rows of one board."""
    if not ratings:
        return []
    ids = [rating.version_id for rating in ratings]
    rows = TableTotal.objects.filter(board=ratings[0].board_id, versions__in=ids).distinct()
    records = _records(rows)
    return [[records.get((row, column)) for column in ids] for row in ids]


def standings_csv(tournament: Tournament) -> Download:
    header = "rank name owner version elo low high games win_share mean_score faults provisional"
    rows = (
        [
            row.rank,
            row.version.bot.name,
            row.version.bot.owner_name,
            row.version.number,
            *(round(figure, 1) for figure in (row.elo, row.low, row.high)),
            row.games,
            round(row.win_share, 4),
            round(row.mean_score, 2),
            row.faults,
            row.provisional,
        ]
        for row in standings(tournament)
    )
    return sheet(f"tournament-{tournament.pk}-standings.csv", header.split(), rows)


def _records(rows: Iterable[TableTotal]) -> dict[tuple[int, int], HeadToHead]:
    return head_to_head((row.version_ids, row.read()[0]) for row in rows)
