"""Who did how well against whom, read from the boards' totals."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

from django.db.models import Count, QuerySet

from arena.models import Board, Bot, Rating, TableTotal, Tournament, Version
from arena.services.common.downloads import Download, sheet
from arena.services.matches import table_totals
from engine.stats.totals import HeadToHead, Totals, head_to_head


@dataclass(frozen=True)
class Opponent:
    version: Version
    record: HeadToHead


@dataclass(frozen=True)
class Meetings:
    """The rated games of a bot's active version at one table size."""

    own: int
    tables: list[tuple[list[int], Totals]]

    @classmethod
    def of(cls, bot: Bot, seats: int) -> Self:
        own = bot.active_version_id or 0  # which has played nothing
        board = Board.objects.leaderboards().filter(game=bot.game, seats=seats)
        rows = TableTotal.objects.filter(versions=own, board__in=board)
        return cls(own, table_totals.read_without_tallies(rows))

    def most_played(self) -> list[int]:
        """The ids of all the versions that it has met, most played first."""
        games = defaultdict[int, int](int)
        for versions, sums in self.tables:
            for version in versions:
                games[version] += sums.deals
        return sorted(sorted(games.keys() - {self.own}), key=games.__getitem__, reverse=True)

    def against(self, opponents: Sequence[int]) -> list[Opponent]:
        """Its record against each of these versions, which are the few that a page shows."""
        wanted = set(opponents)
        records = head_to_head(table for table in self.tables if not wanted.isdisjoint(table[0]))
        versions = Version.objects.select_related("bot__owner").defer("console").in_bulk(wanted)
        return [Opponent(versions[pk], records[self.own, pk]) for pk in opponents]


def standings(tournament: Tournament) -> QuerySet[Rating]:
    return Rating.objects.filter(board__tournament=tournament).listed()


def cross_table(ratings: Sequence[Rating]) -> list[list[HeadToHead | None]]:
    """Each row's record against each other, for some rows of one board."""
    if not ratings:
        return []
    ids = [rating.version_id for rating in ratings]
    records = head_to_head(table_totals.read_without_tallies(_tables_shared(ratings[0].board, ids)))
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


def _tables_shared(board: Board, versions: Sequence[int]) -> QuerySet[TableTotal]:
    """The tables that seat two or more of the versions, who may each have met thousands."""
    if board.seats == 2:
        pairs = combinations(sorted(versions), 2)
        return board.totals.filter(key__in=[TableTotal.key_of(pair) for pair in pairs])
    seated: Any = TableTotal.versions.through.objects.filter(version__in=versions)
    shared = (
        seated.values("tabletotal")
        .annotate(count=Count("version"))
        .filter(count__gt=1)
        .values("tabletotal")
    )
    return board.totals.filter(pk__in=shared)
