"""How far fitted strengths may be off: the luck in the points, times how far that moves them.

This is the sandwich estimate. All of it is in logits, and is for differences from the origin,
which is one bot or else the mean of all.
"""

import numpy as np

from engine.stats import likelihood
from engine.stats.likelihood import Floats, Ints, Sparse

_SAMPLES = 192
_AT_ONCE = 16  # columns to a solve: enough to be quick, and few enough to stay in the cache


class ExactErrors:
    """The whole covariance matrix, for a board that is small enough."""

    def __init__(self, curvature: Sparse, luck: Sparse, origin: int | None) -> None:
        response = from_origin(np.linalg.inv(curvature.toarray()), origin)
        self._covariance: Floats = response @ (luck @ luck.T).toarray() @ response.T
        self.variances: Floats = self._covariance.diagonal()

    def variance_of_gap(self, a: int, b: int) -> float:
        return float(self.variances[a] + self.variances[b] - 2 * self._covariance[a, b])

    def covariance(self, bots: Ints) -> Floats:
        return self._covariance[np.ix_(bots, bots)]


class SampledErrors:
    """Variances from simulated runs of luck, for a large board.

    Two parts of a bot's error are known exactly: the direct effect of its own luck, and the error
    that all bots share. Only what it inherits from its opponents is taken from the samples.
    """

    def __init__(self, curvature: Sparse, luck: Sparse, origin: int | None) -> None:
        self._curvature, self._noise = curvature, (luck @ luck.T).tocsr()
        self._own = curvature.diagonal()
        mean = np.full(len(self._own), 1 / len(self._own))
        self._origin = mean if origin is None else 1.0 * (np.arange(len(mean)) == origin)

        surpluses = _simulate(luck)
        self._errors = from_origin(self._respond(surpluses), None)
        self._direct = surpluses / self._own[:, None]
        self._direct_variances = self._noise.diagonal() / self._own**2
        inherited = (self._errors**2 - self._direct**2).mean(axis=1)

        # The samples are errors from the mean, so the mean's own from the origin is still to add.
        offset = mean - self._origin
        shared = self._respond(self._noise @ self._respond(offset[:, None]))[:, 0]
        self.variances: Floats = self._direct_variances + inherited
        self.variances += 2 * from_origin(shared, None) + offset @ shared
        if origin is not None:
            self.variances[origin] = 0

    def variance_of_gap(self, a: int, b: int) -> float:
        together = self._noise[a, b] / (self._own[a] * self._own[b])
        known = self._direct_variances[a] + self._direct_variances[b] - 2 * together
        whole, direct = self._errors[a] - self._errors[b], self._direct[a] - self._direct[b]
        return float(known + (whole @ whole - direct @ direct) / _SAMPLES)

    def covariance(self, bots: Ints) -> Floats:
        """The exact covariance of these bots. It costs a solve for each, so ask for few."""
        contrasts = np.tile(-self._origin[:, None], len(bots))
        contrasts[bots, np.arange(len(bots))] += 1
        response = self._respond(contrasts)
        covariance: Floats = response.T @ (self._noise @ response)
        return covariance

    def _respond(self, surpluses: Floats) -> Floats:
        parts = np.array_split(surpluses, -(-surpluses.shape[1] // _AT_ONCE), axis=1)
        return np.hstack([likelihood.solve(self._curvature, p, tolerance=1e-3) for p in parts])


Errors = ExactErrors | SampledErrors


def errors_of(curvature: Sparse, luck: Sparse, origin: int | None) -> Errors:
    """The errors of a fit. `luck @ luck.T` is the covariance of the bots' points."""
    is_small = curvature.shape[0] <= likelihood.MOST_SOLVED_EXACTLY
    return (ExactErrors if is_small else SampledErrors)(curvature, luck, origin)


def from_origin(values: Floats, origin: int | None) -> Floats:
    """Each bot's value, or row of values, less the origin's."""
    relative: Floats = values - (values.mean(axis=0) if origin is None else values[origin])
    return relative


def _simulate(luck: Sparse) -> Floats:
    """Each bot's surplus of points in each sample. Every cause of luck is 1 or -1 at random."""
    chance = np.random.default_rng(0)  # so that the same results give the same figures
    luck, causes, parts = luck.astype(np.float32), luck.shape[1], []
    for _ in range(_SAMPLES // _AT_ONCE):
        bits = np.unpackbits(np.frombuffer(chance.bytes(causes * _AT_ONCE // 8), np.uint8))
        parts.append(luck @ (2 * bits.view(np.int8) - 1).reshape(causes, _AT_ONCE))
    return np.hstack(parts, dtype=np.float64)
