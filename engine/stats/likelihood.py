"""The Bradley-Terry likelihood, and the strengths at which it peaks.

Strengths are in logits: i finishes ahead of j with chance 1 / (1 + exp(t_j - t_i)). Each bot of a
large board meets few others, so a matrix with a row and a column for each bot is sparse.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

Floats = NDArray[np.floating]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Sparse = Any  # a `sparse.csr_array`, whose typed form exists only for the type checker

MOST_SOLVED_EXACTLY = 1000  # bots. That takes their cube, and iterating only the pairs that met

_MOST_NEWTON_STEPS = 1000
_WIDEST_LEAD = 40.0  # in logits: more than any number of straight wins can earn


class Likelihood:
    """The likelihood of results in which each row's bot took these `points` from each column's."""

    def __init__(self, points: Sparse) -> None:
        self._scored, self._count = points.tocoo(), points.shape[0]
        # Every matrix below has these cells: the pairs that have met, and the diagonal.
        self._games = points + points.T + sparse.eye_array(self._count, format="csr")
        self._rows = np.repeat(np.arange(self._count), np.diff(self._games.indptr))
        self._is_diagonal = self._rows == self._games.indices

    def peak(self, *, virtual_draws: float) -> Floats:
        """The likeliest strengths, by Newton's method. Each bot also draws against strength 0."""
        winners, losers, count = self._scored.row, self._scored.col, self._count
        strengths = np.zeros(count)
        for _ in range(_MOST_NEWTON_STEPS):
            surprise = self._scored.data * logistic(strengths[losers] - strengths[winners])
            slope = virtual_draws * (0.5 - logistic(strengths))
            slope += np.bincount(winners, surprise, count) - np.bincount(losers, surprise, count)
            curvature = self.information(strengths, virtual_draws=virtual_draws)
            step = solve(curvature, slope, tolerance=1e-8)  # the next step mends any error
            # Far from the answer the likelihood is nearly flat, and a full step overshoots.
            strengths += step / max(1.0, np.abs(step).max())
            if slope @ step < 1e-12:  # twice the log-likelihood that was left to gain
                break
        return strengths

    def information(self, strengths: Floats, *, virtual_draws: float = 0.0) -> Sparse:
        """The negative Hessian at these strengths."""
        games = self._games
        pairs = games.data * variance_of_a_game(strengths[self._rows] - strengths[games.indices])
        pairs[self._is_diagonal] = 0
        own = np.bincount(self._rows, pairs, self._count)
        # The games alone give a singular matrix, so the prior must not be lost to rounding.
        prior = np.maximum(virtual_draws * variance_of_a_game(strengths), 1e-13 * own)
        pairs[self._is_diagonal] = -(own + prior)
        return sparse.csr_array((-pairs, games.indices, games.indptr), shape=games.shape)


def fit_one_strength(*, won: Floats, lost: Floats, opponents: Floats) -> float:
    """The likeliest strength against fixed opponents and one virtual draw, by bisection."""
    won, lost, opponents = np.append(won, 0.5), np.append(lost, 0.5), np.append(opponents, 0.0)
    low, high = float(opponents.min()) - _WIDEST_LEAD, float(opponents.max()) + _WIDEST_LEAD
    while high - low > 1e-10:
        guess = (low + high) / 2
        too_low = (won + lost) @ logistic(guess - opponents) < won.sum()
        low, high = (guess, high) if too_low else (low, guess)
    return (low + high) / 2


def logistic(logits: Floats) -> Floats:
    odds_against: Floats = np.exp(np.minimum(-logits, 700.0))  # exp overflows just above 709
    return 1 / (1 + odds_against)


def variance_of_a_game(leads: Floats) -> Floats:
    """The variance of one game's points, for a bot that is the stronger by each of `leads`."""
    variance: Floats = logistic(leads) * logistic(-leads)
    return variance


def solve(curvature: Sparse, targets: Floats, *, tolerance: float) -> Floats:
    """How far the strengths move for each column of `targets`, which are surpluses of points."""
    count, size = len(targets), targets.size
    if count <= MOST_SOLVED_EXACTLY:
        return np.linalg.solve(curvature.toarray(), targets)

    # The columns go as one long vector, as each pass over the matrix then serves them all.
    def times(matrix: Sparse) -> Any:
        return LinearOperator(
            (size, size), lambda flat: (matrix @ flat.reshape(count, -1)).ravel(), dtype=np.float64
        )

    scaling = sparse.diags_array(1 / curvature.diagonal(), format="csr")
    moves = cg(times(curvature), targets.ravel(), M=times(scaling), rtol=tolerance)[0]
    return moves.reshape(targets.shape)
