"""What is still uncertain on a leaderboard, and how much of that one more table would remove.

The ratings are treated as a normal distribution. How far a table will shrink its covariance is
known before the table is played, so each choice can allow for all the choices before it.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from engine.play.match import DEALS_PER_MATCH
from engine.stats import Z_95
from engine.stats.elo import BASE_ELO, ELO_PER_LOGIT, Ratings
from engine.stats.likelihood import Flags, Floats, variance_of_a_game
from engine.stats.ranks import LEAST_RANKED_DEALS
from engine.stats.result_arrays import pair_weight
from engine.stats.settling import SETTLED_MARGIN, most_deals

# Variances are in logits. A bot that has not played is taken to be at 1500, give or take 200.
_SETTLED_VARIANCE = (SETTLED_MARGIN / Z_95 / ELO_PER_LOGIT) ** 2
_UNPLAYED_VARIANCE = (200 / ELO_PER_LOGIT) ** 2

# What narrowing a bot's own interval is worth, next to ordering it against a close neighbour.
# More brings the board to rest sooner, and less gets the order right sooner.
_INTERVAL_WEIGHT = 0.1


class Forecast:
    """The board as it should be once the expected tables are played. Bots are numbered from 0."""

    def __init__(
        self,
        ratings: Ratings,
        bots: list[int],
        unsettled: Mapping[int, float],
        *,
        anchor: int | None,
        seats: int,
    ) -> None:
        """`unsettled` has the margin that each such bot is to be measured to."""
        rated = np.array([bot in ratings for bot in bots])
        rows = [ratings[bot] for bot in bots if bot in ratings]
        self.waiting: Flags = np.array([bot in unsettled for bot in bots])
        self.deals = np.zeros(len(bots), np.int64)
        self.deals[rated] = [row.deals for row in rows]
        self.linked = np.zeros(len(bots), np.bool_)
        self.linked[rated] = [row.group == 0 for row in rows]
        margins = np.array([unsettled.get(bot, SETTLED_MARGIN) for bot in bots])
        self._settled_variances = (margins / Z_95 / ELO_PER_LOGIT) ** 2
        self._most_deals = np.array([most_deals(margin) for margin in margins])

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
        # What one deal tells of a pair, which is most when they are evenly matched.
        self._information = seats * pair_weight(seats) * variance_of_a_game(gaps)
        # The doubt is the sum of `weights * covariance`. A table lowers it by way of this matrix.
        weights = _doubt_weights(gaps, covariance, self.waiting, self._settled_variances)
        self._leverage = covariance @ weights @ covariance

    def gains(self) -> Floats:
        """For each pair, how much the doubt falls if the two share a table for a whole match."""
        added = DEALS_PER_MATCH * self._information
        gains: Floats = added * _of_gaps(self._leverage) / (1 + added * _of_gaps(self._covariance))
        return gains

    def expect(self, tables: Iterable[tuple[list[int], int]]) -> None:
        """Count these tables as played, each for so many deals."""
        meetings = np.zeros_like(self._covariance)
        for table, deals in tables:
            meetings[np.ix_(table, table)] += deals
            self.deals[table] += deals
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

        narrow = self._covariance.diagonal() <= self._settled_variances
        measured = narrow & self.linked & (self.deals >= LEAST_RANKED_DEALS)
        self.waiting &= ~measured & (self.deals < self._most_deals)


def _doubt_weights(gaps: Floats, covariance: Floats, waiting: Flags, settled: Floats) -> Floats:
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
    intervals = _INTERVAL_WEIGHT * waiting / np.maximum(covariance.diagonal(), settled)
    weights: Floats = np.diag(pairs.sum(axis=1) + intervals) - pairs
    return weights


def _of_gaps(covariance: Floats) -> Floats:
    """From the covariance of strengths, the variance of the gap between each two."""
    own = covariance.diagonal()
    variances: Floats = own[:, None] + own - 2 * covariance
    return variances
