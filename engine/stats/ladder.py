"""Which tables a leaderboard plays next: those that teach the most for the time that they take."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.play.match import DEALS_PER_MATCH, SECONDS_PER_SEAT, deals_that_fit
from engine.stats.elo import ELO_PER_LOGIT, Ratings
from engine.stats.likelihood import Flags, Floats, Ints
from engine.stats.ranks import LEAST_RANKED_DEALS
from engine.stats.settling import SETTLED_MARGIN, is_settled
from engine.stats.value_of_a_table import Forecast

# Choosing a table takes the square of the bots considered, so a large board has a shortlist.
_SHORTLIST = 100
_MOST_SLOW_SEATS = 200  # waiting on one board
_LEAST_EVENNESS = 0.02


@dataclass(frozen=True)
class Candidate:
    bot: int
    owner: int
    seconds: float = SECONDS_PER_SEAT  # of a worker's time, for its seat in one game
    margin: float = SETTLED_MARGIN  # to measure it to

    def is_slow(self, seats: int) -> bool:
        """Whether it alone makes a match short."""
        return deals_that_fit(self.seconds, seats) < DEALS_PER_MATCH

    def is_settled(self, ratings: Ratings) -> bool:
        return self.bot in ratings and is_settled(ratings[self.bot], self.margin)


class PlannedTable(NamedTuple):
    bots: tuple[int, ...]  # the first is the one that it was chosen for
    deals: int = DEALS_PER_MATCH


def experience(ratings: Ratings, bot: int, seconds: float) -> int:
    """A bot's place in its owner's queue, where the lowest goes first. A game costs it `seconds`.

    Errors shrink soonest when games go as one over the root of their cost (Neyman's allocation).
    With equal time instead, a slow bot would get no more until the quick ones had settled. A bot
    that is far from all others gives way, since its games say little.
    """
    if bot not in ratings:
        return 0
    own = ratings[bot]
    gap = min((abs(row.elo - own.elo) for row in ratings.rows if row.bot != bot), default=0.0)
    evenness = max(_LEAST_EVENNESS, 1 - math.tanh(gap / ELO_PER_LOGIT / 2) ** 2)  # 4p(1 - p)
    weight = 1 / evenness if own.deals >= LEAST_RANKED_DEALS else 1
    return round(1000 * own.games * math.sqrt(seconds) * weight)


def next_tables(
    ratings: Ratings,
    candidates: Sequence[Candidate],
    *,
    seats: int,
    anchor: int | None,
    pending: Sequence[PlannedTable],
    count: int,
    slow_per_owner: int = 4,
) -> list[PlannedTable]:
    """Tables for the unsettled candidates, the most urgent first.

    `ratings` is the latest fit with this `anchor`, and `pending` are the tables that were chosen
    but are not in it yet. Up to `count` tables are for quick bots. Slow bots cannot crowd those
    out, as they have room of their own: an owner's wait in at most `slow_per_owner` seats.
    """
    if seats < 2:
        raise ValueError(f"Cannot play at tables of {seats}.")
    by_bot = {candidate.bot: candidate for candidate in candidates}
    slow = _SlowSeats(candidates, seats, slow_per_owner)
    slow.take(bot for table in pending for bot in table.bots)
    free = [bot for bot in by_bot if slow.has_room(bot)]
    unsettled = {bot for bot in free if not by_bot[bot].is_settled(ratings)}
    if not any(count > 0 or bot in slow for bot in unsettled) or len(free) < seats:
        return []
    field = [by_bot[bot] for bot in sorted(_shortlist(ratings, free, unsettled, anchor, pending))]

    # A pending table still informs the others if one of its bots has since been withdrawn.
    bots = [each.bot for each in field]
    bots += sorted({bot for table in pending for bot in table.bots}.difference(bots))
    number = {bot: index for index, bot in enumerate(bots)}
    margins = {each.bot: each.margin for each in field if each.bot in unsettled}
    forecast = Forecast(ratings, bots, margins, anchor=anchor, seats=seats)
    if pending:
        forecast.expect(([number[bot] for bot in table.bots], table.deals) for table in pending)

    owners = np.unique([each.owner for each in field], return_inverse=True)[1]
    seconds = np.array([each.seconds for each in field])
    is_slow = np.array([each.bot in slow for each in field])
    tables: list[PlannedTable] = []
    while True:
        available = np.array([slow.has_room(each.bot) for each in field])
        waiting = forecast.waiting[: len(field)] & available & (is_slow | (count > 0))
        if not waiting.any() or available.sum() < seats:
            return tables
        seated = _best_table(forecast, waiting, available, owners, seconds, seats)
        table = PlannedTable(
            tuple(bots[i] for i in seated), deals_that_fit(seconds[seated].sum(), seats)
        )
        forecast.expect([(seated, table.deals)])
        slow.take(table.bots)
        count -= table.bots[0] not in slow
        tables.append(table)


class _SlowSeats:
    """Counts the seats in which each owner's slow bots are waiting."""

    def __init__(self, candidates: Iterable[Candidate], seats: int, per_owner: int) -> None:
        self._owners: Mapping[int, int] = {c.bot: c.owner for c in candidates if c.is_slow(seats)}
        self._per_owner, self._taken, self._total = per_owner, Counter[int](), 0

    def __contains__(self, bot: int) -> bool:
        return bot in self._owners

    def take(self, bots: Iterable[int]) -> None:
        self._taken.update(self._owners[bot] for bot in bots if bot in self)
        self._total = self._taken.total()

    def has_room(self, bot: int) -> bool:
        return bot not in self or (
            self._taken[self._owners[bot]] < self._per_owner and self._total < _MOST_SLOW_SEATS
        )


def _shortlist(
    ratings: Ratings,
    candidates: Collection[int],
    unsettled: Collection[int],
    anchor: int | None,
    pending: Sequence[PlannedTable],
) -> set[int]:
    """The bots in most need of games, the anchor, and company of every strength."""
    if len(candidates) <= 2 * _SHORTLIST:
        return set(candidates)
    tables_ahead = Counter(bot for table in pending for bot in table.bots)

    def turn(bot: int) -> tuple[int, int, float, int]:
        if bot not in ratings:
            return tables_ahead[bot], 0, -math.inf, bot
        row = ratings[bot]
        return tables_ahead[bot], min(row.deals, LEAST_RANKED_DEALS), -row.margin, bot

    neediest = sorted(unsettled, key=turn)[:_SHORTLIST]
    linked = [row.bot for row in ratings.rows if row.bot in candidates and row.group == 0]
    company = linked[:: 1 + len(linked) // _SHORTLIST]
    rest = sorted(candidates)[: max(0, _SHORTLIST - len(company))]  # if few have played yet
    anchors = [] if anchor is None else [anchor]
    return {*neediest, *company, *rest, *anchors}.intersection(candidates)


def _best_table(
    forecast: Forecast, waiting: Flags, available: Flags, owners: Ints, seconds: Floats, seats: int
) -> list[int]:
    """Seat the waiting bot with most to gain in a second, and then the best company for it.

    New bots go before all others. For company, keeping owners apart comes first, then a link to
    the anchor, and then the gain. The candidates are the first `len(owners)` bots of the forecast.
    """
    size = len(owners)
    gains = forecast.gains()[:size, :size]
    deals, linked = forecast.deals[:size], forecast.linked[:size]

    newest = _prefer(waiting, (deals == deals[waiting].min()) & (deals < LEAST_RANKED_DEALS))
    rivals = _prefer(~np.eye(size, dtype=np.bool_) & available, owners[:, None] != owners)
    rates = np.where(rivals, gains / (seconds[:, None] + seconds), -np.inf)
    table, gained = [_best(rates.max(axis=1), newest)], 0.0

    while len(table) < seats:
        free = available.copy()
        free[table] = False
        owner_seats = np.bincount(owners[table], minlength=size)[owners]
        free &= owner_seats == owner_seats[free].min()
        # Only a bot's first table may leave it unlinked, so that a rush of new bots starts sooner.
        if deals[table[0]] and not linked[table].any():
            free = _prefer(free, linked)
        with_each = gained + gains[table].sum(axis=0)
        table.append(_best(with_each / (seconds[table].sum() + seconds), free))
        gained = with_each[table[-1]]
    return table


def _prefer(allowed: Flags, preferred: Flags) -> Flags:
    both = allowed & preferred
    return both if both.any() else allowed


def _best(scores: Floats, allowed: Flags) -> int:
    # Ties go to the first, and not to rounding errors, which differ from machine to machine.
    best = scores[allowed].max()
    tied = scores >= best - 1e-6 * abs(best) - 1e-12
    return int((allowed & tied).argmax())
