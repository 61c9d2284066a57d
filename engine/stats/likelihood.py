"""The Bradley-Terry likelihood, and the strengths at which it peaks.

Strengths are in logits: i finishes ahead of j with chance 1 / (1 + exp(t_j - t_i)).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

_MOST_NEWTON_STEPS = 1000
_WIDEST_LEAD = 40.0  # in logits: more than any number of straight wins can earn
_MOST_SOLVED_DIRECTLY = 400  # bots. That takes their cube, and iterating only the pairs that met


def fit_strengths(points: Floats, *, virtual_draws: float) -> tuple[Floats, Floats]:
    """The likeliest strengths, given the `points[i, j]` that i took from j, by Newton's method.

    Each bot also has `virtual_draws` against strength 0. Returns the strengths and the
    information (the negative Hessian) of the real games.
    """
    bots, others = np.nonzero(points + points.T)  # each pair that has met, both ways round
    won, lost = points[bots, others], points[others, bots]
    strengths, is_done = np.zeros(len(points)), False
    for _ in range(_MOST_NEWTON_STEPS):
        leads = strengths[bots] - strengths[others]
        ahead, behind = logistic(leads), logistic(-leads)
        weights = (won + lost) * (ahead * behind)
        own = _sums(bots, weights, len(points))
        if is_done:
            break
        slope = _sums(bots, won * behind - lost * ahead, len(points))
        slope += virtual_draws * (0.5 - logistic(strengths))
        diagonal = with_prior(own, strengths, virtual_draws)
        step = _Curvature(diagonal, bots, others, weights).solve(slope)
        # Far from the answer the likelihood is nearly flat, and a full step overshoots.
        strengths += step / max(1.0, np.abs(step).max())
        is_done = bool(slope @ step < 1e-12)  # twice the log-likelihood that was left to gain
    return strengths, _Curvature(own, bots, others, weights).matrix()


def fit_one_strength(*, won: Floats, lost: Floats, opponents: Floats) -> float:
    """The likeliest strength against fixed opponents and one virtual draw, by bisection."""
    won, lost, opponents = np.append(won, 0.5), np.append(lost, 0.5), np.append(opponents, 0.0)
    low, high = float(opponents.min()) - _WIDEST_LEAD, float(opponents.max()) + _WIDEST_LEAD
    while high - low > 1e-10:
        guess = (low + high) / 2
        too_low = (won + lost) @ logistic(guess - opponents) < won.sum()
        low, high = (guess, high) if too_low else (low, guess)
    return (low + high) / 2


def information_in(games: Floats, ahead: Floats) -> Floats:
    """The negative Hessian of the likelihood of `games[i, j]`, for one matrix or a stack."""
    pairs = games * ahead * ahead.swapaxes(-1, -2)
    information: Floats = np.eye(pairs.shape[-1]) * pairs.sum(axis=-1, keepdims=True) - pairs
    return information


def with_prior(own: Floats, strengths: Floats, virtual_draws: float) -> Floats:
    """Adds the virtual draws to each bot's `own` information, which is the matrix's diagonal."""
    prior = virtual_draws * logistic(strengths) * logistic(-strengths)
    # The games alone give a singular matrix, so the prior must not be lost to rounding.
    diagonal: Floats = own + np.maximum(prior, 1e-13 * own)
    return diagonal


def chances_ahead(strengths: Floats) -> Floats:
    return logistic(strengths[..., :, None] - strengths[..., None, :])


def logistic(logits: Floats) -> Floats:
    odds_against: Floats = np.exp(np.minimum(-logits, 700.0))  # exp overflows just above 709
    return 1 / (1 + odds_against)


def _sums(bots: Ints, values: Floats, count: int) -> Floats:
    """For each of `count` bots, the sum of the values that stand beside its number."""
    return np.bincount(bots, values, count).astype(np.float64)


@dataclass(frozen=True)
class _Curvature:
    """A symmetric matrix that, off its diagonal, is `-weights` at the given cells and else 0."""

    diagonal: Floats
    rows: Ints
    columns: Ints
    weights: Floats

    def matrix(self) -> Floats:
        matrix = np.diag(self.diagonal)
        matrix[self.rows, self.columns] = -self.weights
        return matrix

    def solve(self, target: Floats) -> Floats:
        if len(target) <= _MOST_SOLVED_DIRECTLY:
            return np.linalg.solve(self.matrix(), target)
        # Conjugate gradients, scaled by the diagonal. The next Newton step mends any error.
        answer, left = np.zeros(len(target)), target.copy()
        direction = left / self.diagonal
        size = first_size = left @ direction
        for _ in range(10 * len(target)):
            if size <= 1e-16 * first_size:
                break
            pulled = _sums(self.rows, self.weights * direction[self.columns], len(target))
            moved = self.diagonal * direction - pulled
            stride = size / (direction @ moved)
            answer += stride * direction
            left -= stride * moved
            scaled = left / self.diagonal
            size, size_before = left @ scaled, size
            direction = scaled + size / size_before * direction
        return answer
