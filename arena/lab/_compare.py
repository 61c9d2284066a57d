"""Playing two versions of a bot until the evidence says which is better."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from arena.lab._bots import HOUSE_PREFIX, Bot
from arena.lab._series import PlannedMatch, Series
from bots import yardstick
from engine.chance import SeededChance
from engine.play.record import GameRecord, ranks_by_deal
from engine.stats.sprt import Comparison
from engine.stats.totals import Totals

NEW, OLD = 0, 1  # their places among the series' bots; the field comes after


def bots_to_compare(game: str, new: Bot, old: Bot, against: Sequence[Bot], seats: int) -> list[Bot]:
    """The bots of a comparison's series. A table of more than two always has a field."""
    if not against and seats > 2:
        return [new, old, HOUSE_PREFIX + yardstick(game)]
    return [new, old, *against]


def run_comparison(
    series: Series, margin: float, most_deals: int, on_deal: Callable[[Comparison], None]
) -> Comparison:
    """Plays until there is a verdict or the deals run out. `on_deal` is shown each step."""
    field = range(2, len(series.bots))
    comparison, matches_per_deal = Comparison(margin), 2 if field else 1
    shares = []
    with closing(series.play(_plans(series.seed, most_deals, series.seats, field))) as matches:
        for match in matches:
            shares.append(_share_beaten(match.records))
            if len(shares) < matches_per_deal:
                continue
            comparison.add(*shares)
            shares.clear()
            if comparison.verdict != "undecided":
                break
            on_deal(comparison)
    return comparison


def _plans(seed: str, deals: int, seats: int, field: Sequence[int]) -> Iterator[PlannedMatch]:
    """One match a deal, or with a field one for each version.

    They hold one deal each, so that the test stops at the same one however many cores play.
    """
    for deal in range(deals):
        if not field:
            yield PlannedMatch([NEW, OLD], seed, range(deal, deal + 1))
            continue
        drawn = SeededChance(seed).shuffle(field, "field", deal)
        opponents = (drawn * seats)[: seats - 1]  # a small field fills the table with copies
        for version in (NEW, OLD):
            yield PlannedMatch([version, *opponents], seed, range(deal, deal + 1))


def _share_beaten(records: list[GameRecord]) -> float:
    """The share of its opponents that the first bot beat in one deal. A tie counts half."""
    seats = len(records)
    totals = Totals.from_deals(ranks_by_deal(records, range(seats)))
    return sum(totals.half_points(0, other) for other in range(1, seats)) / (
        2 * seats * (seats - 1)
    )
