"""A board's totals as arrays: who took how many points from whom, and how much that varies."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np
from scipy import sparse

from engine.stats.likelihood import Flags, Floats, Ints, Sparse, logistic
from engine.stats.totals import Totals

Played = Iterable[tuple[Sequence[int], Totals]]  # each table's bots by position, and its totals


def pair_weight(seats: int) -> float:
    """What one pair's result is worth. The pairs of one game are not independent."""
    return 3 / (seats + 1)


class Tables:
    """All that was played. Bots are numbered from 0, in the order of their `ids`."""

    def __init__(self, played: Played) -> None:
        packed = _pack(played)
        self.ids: Ints = np.unique(
            np.concatenate([np.zeros(0, np.int64), *(r[:, :n].ravel() for n, r in packed.items())])
        )
        self._sizes = [_SameSize.of(seats, packed[seats], self.ids) for seats in sorted(packed)]
        self.deals, self.games = np.zeros_like(self.ids), np.zeros_like(self.ids)
        for tables in self._sizes:
            np.add.at(self.deals, tables.bots, tables.deals[:, None])
            np.add.at(self.games, tables.bots, tables.deals[:, None] * tables.seats)

    def points(self) -> Sparse:
        """The weighted points that the bot of each row took from that of each column."""
        shape, parts = (len(self.ids), len(self.ids)), []
        for tables in self._sizes:
            i, j = np.nonzero(~np.eye(tables.seats, dtype=np.bool_))
            scored = tables.half_points[:, i, j].ravel() * (pair_weight(tables.seats) / 2)
            cells = tables.bots[:, i].ravel(), tables.bots[:, j].ravel()
            parts.append(sparse.csr_array((scored, cells), shape=shape))
        return reduce(add, parts)

    def luck(self, strengths: Floats, provisional: Flags) -> Sparse:
        """How luck moves the bots' points: a row for each bot, a column for each cause.

        The causes are independent, with a variance of 1, so `luck @ luck.T` is the covariance.
        """
        parts = []
        for tables in self._sizes:
            # A table's points have a fixed sum, so one of its causes moves nothing.
            moves = _roots(tables.spread(strengths, provisional))[:, :, 1:].swapaxes(1, 2)
            bots = np.broadcast_to(tables.bots[:, None, :], moves.shape)
            starts = np.arange(0, moves.size + 1, tables.seats)
            shape = len(self.ids), len(starts) - 1
            parts.append(sparse.csc_array((moves.ravel(), bots.ravel(), starts), shape=shape))
        return sparse.hstack(parts, format="csc") if len(parts) > 1 else parts[0]


@dataclass(frozen=True)
class _SameSize:
    """All the tables of one size, as arrays whose axes are table, position and position."""

    seats: int
    bots: Ints
    deals: Ints
    half_points: Ints
    deal_products: Ints

    @classmethod
    def of(cls, seats: int, rows: Ints, ids: Ints) -> "_SameSize":
        # Sums of floats depend on their order, so the tables are sorted and merged beforehand.
        rows = rows[np.lexsort(rows[:, :seats].T[::-1])]
        is_first = np.append(True, (rows[1:, :seats] != rows[:-1, :seats]).any(axis=1))
        bots = np.searchsorted(ids, rows[is_first, :seats])
        if (twice := (np.diff(np.sort(bots), axis=1) == 0).any(axis=1)).any():
            raise _not_a_table(ids[bots[twice][0]].tolist(), seats)
        sums = np.add.reduceat(rows[:, seats:], np.flatnonzero(is_first))
        deals, pairs = sums[:, 0], seats * (seats - 1) // 2

        half_points = np.zeros((len(bots), seats, seats), np.int64)
        i, j = np.triu_indices(seats, 1)
        half_points[:, i, j] = sums[:, 1 : 1 + pairs]
        half_points[:, j, i] = 2 * seats * deals[:, None] - half_points[:, i, j]

        products = np.zeros_like(half_points)
        i, j = np.triu_indices(seats)
        products[:, i, j] = products[:, j, i] = sums[:, 1 + pairs :]
        return cls(seats, bots, deals, half_points, products)

    def spread(self, strengths: Floats, provisional: Flags) -> Floats:
        """Each table's covariance of points. A deal is one sample, as its games share cards."""
        deals, weight = self.deals[:, None, None], pair_weight(self.seats)
        own = strengths[self.bots]
        ahead = logistic(own[:, :, None] - own[:, None, :])
        expected = self.seats * (ahead.sum(axis=2) - 0.5)  # less the half against itself
        mean = self.half_points.sum(axis=2) / (2 * self.deals[:, None])
        scatter = self.deal_products / 4 - deals * _outer(mean)
        observed = weight**2 * (scatter + deals * _outer(mean - expected))

        # A few deals, or deals that all went one way, show almost no spread, so the model's own
        # is used. Totals cannot split the spread by pair, so this goes for the whole table.
        pairs = weight * self.seats * deals * ahead * ahead.swapaxes(1, 2)
        modelled = np.eye(self.seats) * pairs.sum(axis=2, keepdims=True) - pairs
        return np.where(provisional[self.bots].any(axis=1).reshape(-1, 1, 1), modelled, observed)


def _pack(played: Played) -> dict[int, Ints]:
    """By table size, a row of integers for each table. Nothing else of `played` is kept."""
    packed = defaultdict[int, "array[int]"](lambda: array("q"))
    for bots, totals in played:
        if len(bots) != totals.seats:
            raise _not_a_table(bots, totals.seats)
        if totals.deals:
            row = [*bots, totals.deals, *totals.pair_half_points, *totals.deal_products]
            packed[totals.seats].fromlist(row)
    return {n: np.asarray(rows).reshape(-1, n + 1 + n * n) for n, rows in packed.items()}


def _not_a_table(bots: Sequence[int], seats: int) -> ValueError:
    return ValueError(f"A table of {seats} needs as many different bots: {bots}.")


def _roots(covariances: Floats) -> Floats:
    """For each matrix C, an R with `R @ R.T == C`, whose columns go from smallest to largest."""
    sizes, directions = np.linalg.eigh(covariances)
    roots: Floats = directions * np.sqrt(np.maximum(sizes, 0))[:, None, :]
    return roots


def _outer(vectors: Floats) -> Floats:
    return vectors[:, :, None] * vectors[:, None, :]
