"""Playing two versions of a bot until the evidence says which is better."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass

from arena.lab._arguments import at_least_one, check_is_a_list, seats_or_fewest
from arena.lab._bots import HOUSE_PREFIX, Bot
from arena.lab._following import LogPath, Progress, following
from arena.lab._series import PlannedMatch, Series
from bots import yardstick
from engine import versus
from engine.errors import InputError
from engine.limits import PlayLimits
from engine.stats.sprt import DEFAULT_MARGIN, Comparison, Verdict
from engine.versus import NEW, OLD

DEFAULT_DEALS = 5000
_LEAST_MARGIN, _MOST_MARGIN = 1, 100


@dataclass(frozen=True)
class CompareResult:
    verdict: Verdict
    elo: float  # the new version's lead
    low: float  # its 95% interval
    high: float
    adjusted: bool  # whether the luck was taken out
    games: int
    faults: tuple[int, int]  # of the new version and the old
    seed: str


def compare(
    game: str,
    new: Bot,
    old: Bot,
    *,
    against: Sequence[Bot] = (),
    seats: int | None = None,
    margin: float = DEFAULT_MARGIN,
    deals: int = DEFAULT_DEALS,
    seed: str | int | None = None,
    options: Mapping[str, object] | None = None,
    time: float = PlayLimits.cpu_seconds,
    sandbox: bool = True,
    luck: bool = True,
    jobs: int | None = None,
    progress: Progress = False,
    log: LogPath = None,
) -> CompareResult:
    """Plays until the evidence says whether `new` is better than `old`, as `arena compare` does."""
    check_is_a_list("against", against)
    check_margin("margin", margin)
    deals, seats = at_least_one("deals", deals), at_least_one("seats", seats_or_fewest(game, seats))
    bots = bots_to_compare(game, new, old, against, seats)
    series = Series(
        game, bots, seats, seed=seed, options=options, time=time, jobs=jobs, sandbox=sandbox
    )
    with following(series, progress, log):
        test = run_comparison(series, margin, deals, lambda _: None, luck)
    faults = series.tallies[NEW].faults, series.tallies[OLD].faults
    return CompareResult(
        test.verdict, *test.elo(), test.adjusted, series.games, faults, series.seed
    )


def check_margin(name: str, margin: object) -> None:
    if not (isinstance(margin, int | float) and _LEAST_MARGIN <= margin <= _MOST_MARGIN):
        raise InputError(f"{name} must be from {_LEAST_MARGIN} to {_MOST_MARGIN} Elo.")


def bots_to_compare(game: str, new: Bot, old: Bot, against: Sequence[Bot], seats: int) -> list[Bot]:
    """The bots of a comparison's series. A table of more than two always has a field."""
    if not against and versus.needs_a_field(seats):
        return [new, old, HOUSE_PREFIX + yardstick(game)]
    return [new, old, *against]


def run_comparison(
    series: Series,
    margin: float,
    most_deals: int,
    on_deal: Callable[[Comparison], None],
    luck: bool = True,
) -> Comparison:
    """Plays until there is a verdict or the deals run out. `on_deal` is shown each step.

    With `luck`, it decides on adjusted results if the game has them.
    """
    field, adjusted = range(2, len(series.bots)), luck and series.game.estimate is not None
    comparison, matches_per_deal = Comparison(margin, adjusted), 2 if field else 1
    scorer = versus.Scorer(series.seats, adjusted)
    plans = _plans(series.seed, most_deals, series.seats, field, adjusted)
    shares = []
    with closing(series.play(plans)) as matches:
        for match in matches:
            shares.append(scorer.score(match.bots, match.records, match.moments))
            if len(shares) < matches_per_deal:
                continue
            comparison.add(*shares)
            shares.clear()
            if comparison.verdict != "undecided":
                break
            on_deal(comparison)
    return comparison


def _plans(
    seed: str, deals: int, seats: int, field: Sequence[int], with_moments: bool
) -> Iterator[PlannedMatch]:
    """One match a deal, or with a field one for each version.

    They hold one deal each, so that the test stops at the same one however many cores play.
    """
    for deal in range(deals):
        for table in versus.tables(seed, deal, seats, field):
            yield PlannedMatch(table, seed, range(deal, deal + 1), with_moments)
