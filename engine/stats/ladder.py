"""Which tables a leaderboard plays next: those that most reduce what is still uncertain.

The ratings are treated as a normal distribution. How far a table will shrink its covariance is
known before the table is played, so each choice can allow for all the choices before it.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from engine.stats.elo import (
    BASE_ELO,
    ELO_PER_LOGIT,
    SETTLED_DEALS,
    Z_95,
    Rating,
    Ratings,
    pair_weight,
)
from engine.stats.likelihood import Flags, Floats, Ints

SETTLED_MARGIN = 25.0
MOST_DEALS = 1000

# Variances are in logits. A bot that has not played is taken to be at 1500, give or take 200.
_SETTLED_VARIANCE = (SETTLED_MARGIN / Z_95 / ELO_PER_LOGIT) ** 2
_UNPLAYED_VARIANCE = (200 / ELO_PER_LOGIT) ** 2

# What narrowing a bot's own interval is worth, next to ordering it against a close neighbour.
# More brings the board to rest sooner, and less gets the order right sooner.
_INTERVAL_WEIGHT = 0.1

# Choosing a table takes the square of the bots considered, so a large board has a shortlist.
_SHORTLIST = 100


@dataclass(frozen=True)
class Candidate:
    bot: int
    owner: int


def is_settled(rating: Rating) -> bool:
    """Whether a bot needs no more games for its own sake.

    The anchor's margin is always 0, so it is settled once it is no longer provisional. Its error
    is part of every other margin, and it keeps being seated to narrow those.
    """
    measured = not rating.provisional and rating.group == 0
    return rating.deals >= MOST_DEALS or (measured and rating.high - rating.elo <= SETTLED_MARGIN)


def next_tables(
    ratings: Ratings,
    candidates: Sequence[Candidate],
    *,
    seats: int,
    anchor: int | None,
    pending: Sequence[Sequence[int]],
    count: int,
    deals: int = 10,
) -> list[tuple[int, ...]]:
    """Up to `count` tables to play for `deals` deals each, the most urgent first.

    `ratings` is the latest fit with this `anchor`, and `pending` are the tables that were chosen
    but are not in it yet. Every table holds an unsettled candidate, and is in ascending order.
    """
    if seats < 2 or deals < 1:
        raise ValueError(f"Cannot play {deals} deals at tables of {seats}.")
    owners = {candidate.bot: candidate.owner for candidate in candidates}
    unsettled = {bot for bot in owners if bot not in ratings or not is_settled(ratings[bot])}
    if not unsettled or len(owners) < seats or count < 1:
        return []
    owners = {bot: owners[bot] for bot in _shortlist(ratings, owners, unsettled, anchor, pending)}

    # A pending table still informs the others if one of its bots has since been withdrawn.
    bots = sorted(owners) + sorted(set(chain.from_iterable(pending)) - set(owners))
    number = {bot: index for index, bot in enumerate(bots)}
    unsettled.intersection_update(owners)
    forecast = _Forecast(ratings, bots, unsettled, anchor=anchor, seats=seats, deals=deals)
    if pending:
        forecast.expect([[number[bot] for bot in table] for table in pending])

    owner_numbers = np.unique([owners[bot] for bot in sorted(owners)], return_inverse=True)[1]
    tables: list[tuple[int, ...]] = []
    while len(tables) < count and forecast.waiting.any():
        table = _best_table(forecast, owner_numbers, seats)
        forecast.expect([table])
        tables.append(tuple(sorted(bots[index] for index in table)))
    return tables


def _shortlist(
    ratings: Ratings,
    candidates: Collection[int],
    unsettled: set[int],
    anchor: int | None,
    pending: Sequence[Sequence[int]],
) -> set[int]:
    """The bots in most need of games, the anchor, and company of every strength."""
    if len(candidates) <= 2 * _SHORTLIST:
        return set(candidates)
    tables_ahead = Counter(chain.from_iterable(pending))

    def turn(bot: int) -> tuple[int, int, float, int]:
        if bot not in ratings:
            return tables_ahead[bot], 0, -math.inf, bot
        row = ratings[bot]
        return tables_ahead[bot], min(row.deals, SETTLED_DEALS), row.low - row.high, bot

    neediest = sorted(unsettled, key=turn)[:_SHORTLIST]
    linked = [row.bot for row in ratings.rows if row.bot in candidates and row.group == 0]
    company = linked[:: 1 + len(linked) // _SHORTLIST]
    rest = sorted(candidates)[: max(0, _SHORTLIST - len(company))]  # if few have played yet
    anchors = [] if anchor is None else [anchor]
    return {*neediest, *company, *rest, *anchors}.intersection(candidates)


class _Forecast:
    """The board as it should be once the expected tables are played. Bots are numbered from 0."""

    def __init__(
        self,
        ratings: Ratings,
        bots: list[int],
        unsettled: set[int],
        *,
        anchor: int | None,
        seats: int,
        deals: int,
    ) -> None:
        rated = np.array([bot in ratings for bot in bots])
        rows = [ratings[bot] for bot in bots if bot in ratings]
        self.waiting: Flags = np.array([bot in unsettled for bot in bots])
        self.deals = np.zeros(len(bots), np.int64)
        self.deals[rated] = [row.deals for row in rows]
        self.linked = np.zeros(len(bots), np.bool_)
        self.linked[rated] = [row.group == 0 for row in rows]
        self._deals_per_table = deals

        covariance = np.diag(np.where(rated, 0.0, _UNPLAYED_VARIANCE))
        covariance[np.ix_(rated, rated)] = ratings.covariance([row.bot for row in rows])
        if anchor is not None and anchor in bots and anchor not in ratings:
            # Its first table will turn every interval into one for the difference from it.
            origin = bots.index(anchor)
            covariance -= covariance[origin].copy()
            covariance -= covariance[:, [origin]]
            self.linked = np.arange(len(bots)) == origin
        self._covariance = covariance

        strengths = np.zeros(len(bots))
        strengths[rated] = [(row.elo - BASE_ELO) / ELO_PER_LOGIT for row in rows]
        gaps = strengths[:, None] - strengths
        # What one table tells of a pair: p(1 - p) a game, so most when they are evenly matched.
        self._information = deals * seats * pair_weight(seats) * (1 - np.tanh(gaps / 2) ** 2) / 4
        # The doubt is the sum of `weights * covariance`. A table lowers it by way of this matrix.
        weights = _doubt_weights(gaps, covariance, self.waiting)
        self._leverage = covariance @ weights @ covariance

    def gains(self) -> Floats:
        """For each pair, how much the doubt falls if the two share a table."""
        added = self._information
        gains: Floats = added * _of_gaps(self._leverage) / (1 + added * _of_gaps(self._covariance))
        return gains

    def expect(self, tables: list[list[int]]) -> None:
        """Count these tables as played."""
        meetings = np.zeros_like(self._covariance)
        for table in tables:
            meetings[np.ix_(table, table)] += 1
            self.deals[table] += self._deals_per_table
            if self.linked[table].any() or not self.linked.any():
                self.linked[table] = True

        # A Kalman update, which needs only the rows and columns of the bots that are seated.
        seated = np.flatnonzero(meetings.diagonal())
        cells = np.ix_(seated, seated)
        pairs = meetings[cells] * self._information[cells]
        added = np.diag(pairs.sum(axis=1)) - pairs
        damped = np.linalg.solve(np.eye(len(seated)) + added @ self._covariance[cells], added)
        correction = self._covariance[:, seated] @ damped
        self._covariance -= correction @ self._covariance[seated]
        self._leverage -= correction @ self._leverage[seated]
        self._leverage -= self._leverage[:, seated] @ correction.T

        narrow = self._covariance.diagonal() <= _SETTLED_VARIANCE
        measured = narrow & self.linked & (self.deals >= SETTLED_DEALS)
        self.waiting &= ~measured & (self.deals < MOST_DEALS)


def _doubt_weights(gaps: Floats, covariance: Floats, waiting: Flags) -> Floats:
    """How much each entry of the covariance matters.

    The gap between two bots matters as far as their order is in doubt, and the interval of a
    waiting bot matters too. Each is divided by its variance, so that halving it counts the same
    at any width.
    """
    variances = _of_gaps(covariance)
    # Near equals could be played for ever, so a gap that is known to the settled margin is done.
    open_pairs = (variances > _SETTLED_VARIANCE) & (waiting[:, None] | waiting)
    variances = np.maximum(variances, _SETTLED_VARIANCE)
    pairs = open_pairs * np.exp(-(gaps**2) / (2 * variances)) / variances
    intervals = _INTERVAL_WEIGHT * waiting / np.maximum(covariance.diagonal(), _SETTLED_VARIANCE)
    weights: Floats = np.diag(pairs.sum(axis=1) + intervals) - pairs
    return weights


def _best_table(forecast: _Forecast, owners: Ints, seats: int) -> list[int]:
    """Seat the waiting bot with most to gain, and then the best company for it.

    New bots go before all others. For company, keeping owners apart comes first, then a link to
    the anchor, and then the gain. The candidates are the first `len(owners)` bots of the forecast.
    """
    size = len(owners)
    gains = forecast.gains()[:size, :size]
    deals, linked = forecast.deals[:size], forecast.linked[:size]

    waiting = forecast.waiting[:size]
    newest = _prefer(waiting, (deals == deals[waiting].min()) & (deals < SETTLED_DEALS))
    rivals = _prefer(~np.eye(size, dtype=np.bool_), owners[:, None] != owners)
    table = [_best(np.where(rivals, gains, -np.inf).max(axis=1), newest)]

    while len(table) < seats:
        free = np.ones(size, np.bool_)
        free[table] = False
        owner_seats = np.bincount(owners[table], minlength=size)[owners]
        free &= owner_seats == owner_seats[free].min()
        # Only a bot's first table may leave it unlinked, so that a rush of new bots starts sooner.
        if deals[table[0]] and not linked[table].any():
            free = _prefer(free, linked)
        table.append(_best(gains[table].sum(axis=0), free))
    return table


def _prefer(allowed: Flags, preferred: Flags) -> Flags:
    both = allowed & preferred
    return both if both.any() else allowed


def _best(scores: Floats, allowed: Flags) -> int:
    # Ties go to the first, and not to rounding errors, which differ from machine to machine.
    tied = np.isclose(scores, scores[allowed].max(), rtol=1e-6, atol=1e-12)
    return int((allowed & tied).argmax())


def _of_gaps(covariance: Floats) -> Floats:
    """From the covariance of strengths, the variance of the gap between each two."""
    own = covariance.diagonal()
    variances: Floats = own[:, None] + own - 2 * covariance
    return variances
