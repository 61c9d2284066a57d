"""A round robin on this machine, and its ratings."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from arena.lab._arguments import at_least_one, check_is_a_list, seats_or_fewest
from arena.lab._bots import Bot
from arena.lab._following import LogPath, Progress, following
from arena.lab._series import PlannedMatch, Series
from engine.chance import derive
from engine.errors import InputError
from engine.limits import PlayLimits
from engine.play.record import ranks_by_deal
from engine.stats.ranks import shared_ranks
from engine.stats.totals import Totals, head_to_head

if TYPE_CHECKING:
    from engine.stats.elo import Ratings

DEFAULT_DEALS = 30
_MOST_TABLES = 1000  # past this, only as many are played as it takes for every pair to meet


@dataclass(frozen=True)
class Standings:
    """Bots are named by their places in the series' list."""

    ratings: "Ratings"
    ranks: dict[int, int]  # by bot, best first
    shares: dict[tuple[int, int], float]  # how often the first finished ahead, for pairs that met


@dataclass(frozen=True)
class RatedBot:
    name: str
    rank: int
    elo: float
    low: float  # its 95% interval
    high: float
    provisional: bool
    games: int
    wins: float
    mean_score: float
    faults: int
    shares: tuple[float | None, ...]  # how often it finished ahead of each bot that it met


@dataclass(frozen=True)
class TournamentResult:
    seed: str
    games: int
    bots: tuple[RatedBot, ...]  # in the order given


def tournament(
    game: str,
    bots: Sequence[Bot],
    *,
    seats: int | None = None,
    deals: int = DEFAULT_DEALS,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
    time: float = PlayLimits.cpu_seconds,
    sandbox: bool = True,
    jobs: int | None = None,
    progress: Progress = False,
    log: LogPath = None,
) -> TournamentResult:
    """Plays a round robin and rates the bots, as `arena tournament` does."""
    check_is_a_list("bots", bots)
    deals, seats = at_least_one("deals", deals), seats_or_fewest(game, seats)
    series = Series(
        game, bots, seats, seed=seed, options=options, time=time, jobs=jobs, sandbox=sandbox
    )
    if len(bots) < seats:
        raise InputError(f"A table of {seats} needs {seats} bots. Add some, or lower seats.")
    with following(series, progress, log):
        standings = run_round_robin(series, deals)
    return TournamentResult(series.seed, series.games, rated_bots(series, standings))


def rated_bots(series: Series, standings: Standings) -> tuple[RatedBot, ...]:
    places, rated = range(len(series.bots)), []
    for place, bot, tally in zip(places, series.bots, series.tallies, strict=True):
        row = standings.ratings[place]
        rating = standings.ranks[place], row.elo, row.low, row.high, row.provisional, row.games
        shares = tuple(standings.shares.get((place, other)) for other in places)
        rated.append(
            RatedBot(bot.name, *rating, tally.wins, tally.mean_score, tally.faults, shares)
        )
    return tuple(rated)


def run_round_robin(series: Series, deals: int) -> Standings:
    """Plays `deals` at each table that the series' bots can form, and rates the bots."""
    from engine.stats import elo, pairing  # here, as numpy and scipy are slow to import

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
