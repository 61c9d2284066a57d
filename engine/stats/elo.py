"""Elo ratings: the Bradley-Terry model, fitted to all results at once.

Strengths are in logits. Inside this module bots are numbered from 0, in the order of their ids.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from engine.stats import Z_95
from engine.stats.likelihood import (
    Flags,
    Floats,
    Ints,
    Likelihood,
    Sparse,
    fit_one_strength,
    variance_of_a_game,
)
from engine.stats.ranks import LEAST_RANKED_DEALS, TIE, shared_ranks
from engine.stats.rating_errors import Errors, errors_of, from_origin
from engine.stats.result_arrays import Played, Tables

BASE_ELO = 1500.0
ELO_PER_LOGIT = 400 / math.log(10)

# With less than this, or with few deals, a bot's own results say too little about their spread.
SETTLED_INFORMATION = 10.0

# `prior=False` keeps this trace of the virtual draw, or an unbeaten bot would have no rating.
_FAINT_PRIOR = 1e-6


@dataclass(frozen=True)
class Rating:
    bot: int
    elo: float
    low: float  # the 95% interval, for the difference from the anchor or else from the mean
    high: float
    games: int
    deals: int
    provisional: bool
    group: int  # no chain of games links bots of different groups

    @property
    def margin(self) -> float:
        return self.high - self.elo


class Ratings:
    """A fitted board. `rows` has the highest Elo first, and the lower id first in a tie."""

    def __init__(self, rows: Sequence[Rating], errors: Errors | None) -> None:
        """`rows` are by rising id, as `errors` numbers them. An empty board has no errors."""
        self._index = {row.bot: index for index, row in enumerate(rows)}
        self._by_id, self._errors = rows, errors
        ranks = shared_ranks([row.elo for row in rows])
        self.rows = [rows[index] for index in sorted(range(len(rows)), key=ranks.__getitem__)]

    def __contains__(self, bot: int) -> bool:
        return bot in self._index

    def __getitem__(self, bot: int) -> Rating:
        return self._by_id[self._index[bot]]

    def covariance(self, bots: Sequence[int]) -> Floats:
        """The covariance of these bots' ratings, in logits and in the order given."""
        indices = np.array([self._index[bot] for bot in bots], np.int64)
        return self._errors.covariance(indices) if self._errors and bots else np.zeros((0, 0))

    def difference(self, a: int, b: int) -> tuple[float, float]:
        """How much Elo bot `a` is above bot `b`, and the 95% margin of that figure."""
        assert self._errors
        variance = self._errors.variance_of_gap(self._index[a], self._index[b])
        return self[a].elo - self[b].elo, _margin(variance)

    def told_apart(self, a: int, b: int) -> bool:
        """Whether the results show, at 95%, that one of the two is the stronger."""
        elo, margin = self.difference(a, b)
        return self[a].group == self[b].group and abs(elo) > margin + TIE


def fit(played: Played, *, anchor: int | None = None, prior: bool = True) -> Ratings:
    """Rate every bot that has played. `played` is read once, and may be a stream.

    The bot `anchor` is put at 1500. If it has not played, the mean is.
    """
    tables = Tables(played)
    ids = tables.ids.tolist()
    if not ids:
        return Ratings([], None)
    origin = ids.index(anchor) if anchor in ids else None
    points, draws = tables.points(), 1.0 if prior else _FAINT_PRIOR
    likelihood = Likelihood(points)
    strengths = likelihood.peak(virtual_draws=draws)
    provisional = _is_provisional(tables.deals, likelihood.information(strengths))

    luck_of_draws = sparse.eye_array(len(ids), format="csc")
    luck_of_draws.data *= np.sqrt(draws * _prior_noise(strengths, provisional))
    luck = sparse.hstack([tables.luck(strengths, provisional), luck_of_draws])
    errors = errors_of(likelihood.information(strengths, virtual_draws=draws), luck, origin)

    elos = BASE_ELO + ELO_PER_LOGIT * from_origin(strengths, origin)
    columns = elos, errors.variances, tables.games, tables.deals, provisional
    figures = zip(*(c.tolist() for c in (*columns, _groups(points, origin))), strict=True)
    return Ratings([_rating(bot, *own) for bot, own in zip(ids, figures, strict=True)], errors)


def rate_against(field: Ratings, newcomer: int, played: Played) -> Rating:
    """Rate `newcomer` from its own tables, on the scale of a `field` that does not move.

    Everyone else at those tables must be in the field. The interval allows for the luck of the
    newcomer's deals and for the errors in its opponents' ratings.
    """
    tables = Tables(table for table in played if newcomer in table[0])
    ids = tables.ids.tolist()
    if not ids:
        raise ValueError(f"Bot {newcomer} has not played a whole deal.")
    own, others = ids.index(newcomer), tables.ids != newcomer
    opponents = tables.ids[others].tolist()
    if unrated := [bot for bot in opponents if bot not in field]:
        raise ValueError(f"These opponents have no rating in the field: {unrated}.")

    # Strength 0, which the virtual draw is against, is the middle of the field.
    middle = float(np.mean([row.elo for row in field.rows]))
    theirs = (np.array([field[bot].elo for bot in opponents]) - middle) / ELO_PER_LOGIT
    points = tables.points()
    won, lost = (side[[own]].toarray()[0, others] for side in (points, points.T.tocsr()))
    strengths = np.insert(theirs, own, fit_one_strength(won=won, lost=lost, opponents=theirs))

    information = Likelihood(points).information(strengths)
    provisional = _is_provisional(tables.deals, information) & ~others
    luck = (tables.luck(strengths, provisional)[[own]].data ** 2).sum()
    luck += _prior_noise(strengths, provisional)[own]
    ties = information[[own]].toarray()[0, others]
    inherited = ties @ field.covariance(opponents) @ ties
    curvature = information.diagonal()[own] + variance_of_a_game(strengths)[own]
    return _rating(
        newcomer,
        elo=middle + ELO_PER_LOGIT * float(strengths[own]),
        variance=(luck + inherited) / curvature**2,
        games=int(tables.games[own]),
        deals=int(tables.deals[own]),
        provisional=bool(provisional[own]),
        group=min(field[bot].group for bot in opponents),
    )


def _rating(
    bot: int, elo: float, variance: float, games: int, deals: int, provisional: bool, group: int
) -> Rating:
    margin = _margin(variance)
    return Rating(bot, elo, elo - margin, elo + margin, games, deals, provisional, group)


def _is_provisional(deals: Ints, information: Sparse) -> Flags:
    provisional: Flags = (deals < LEAST_RANKED_DEALS) | (
        information.diagonal() < SETTLED_INFORMATION
    )
    return provisional


def _prior_noise(strengths: Floats, provisional: Flags) -> Floats:
    """The variance of each bot's virtual draw.

    For a settled bot it includes the square of the draw's pull towards 0, which makes it 1/4 at
    any strength. Otherwise that pull alone would tell a strong bot from its exact copy.
    """
    return np.where(provisional, variance_of_a_game(strengths), 0.25)


def _groups(points: Sparse, origin: int | None) -> Ints:
    """Number the sets of bots that games link: the anchor's first, then the largest."""
    labels = connected_components(points, directed=False)[1]
    sizes = np.bincount(labels)
    if origin is not None:
        sizes[labels[origin]] = len(labels)
    groups: Ints = np.argsort(np.argsort(-sizes, kind="stable"))[labels]
    return groups


def _margin(variance: float) -> float:
    return Z_95 * ELO_PER_LOGIT * math.sqrt(max(variance, 0.0))  # rounding can dip below 0
