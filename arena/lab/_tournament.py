"""A round robin on this machine, and its ratings. It is slow to import, for numpy and scipy."""

import math
from dataclasses import dataclass

from arena.lab._series import PlannedMatch, Series
from engine.chance import derive
from engine.play.record import ranks_by_deal
from engine.stats import elo, pairing
from engine.stats.ranks import shared_ranks
from engine.stats.totals import Totals, head_to_head

_MOST_TABLES = 1000  # past this, only as many are played as it takes for every pair to meet


@dataclass(frozen=True)
class Standings:
    """Bots are named by their places in the series' list."""

    ratings: elo.Ratings
    ranks: dict[int, int]  # by bot, best first
    shares: dict[tuple[int, int], float]  # how often the first finished ahead, for pairs that met


def run_round_robin(series: Series, deals: int) -> Standings:
    """Plays `deals` at each table that the series' bots can form, and rates the bots."""
    bots, seats = len(series.bots), series.seats
    tables = math.comb(bots, seats)
    if tables > _MOST_TABLES:
        tables = pairing.tables_to_meet(bots, seats)
    series.planned_games = tables * deals * seats
    plans = (
        PlannedMatch(table, derive(series.seed, "table", number), part)
        for number, table in enumerate(pairing.schedule(bots, seats, tables))
        for part in series.split(deals)
    )
    played = [
        (match.bots, Totals.from_deals(ranks_by_deal(match.records, range(seats))))
        for match in series.play(plans)
    ]
    ratings = elo.fit(played)
    ranks = shared_ranks([row.elo for row in ratings.rows])
    return Standings(
        ratings,
        ranks={row.bot: rank for row, rank in zip(ratings.rows, ranks, strict=True)},
        shares={pair: record.share for pair, record in head_to_head(played).items()},
    )
