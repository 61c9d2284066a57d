"""All that ratings need to know about one table, as integers that add up in any order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, permutations
from operator import add
from typing import Self

import msgspec


class Totals(msgspec.Struct, frozen=True, array_like=True):
    """The results of one table, by position. Each bot keeps its position from deal to deal.

    In each game a position takes 2 half-points from every position it beats and 1 from every
    one it ties with. Totals are stored as msgpack for ever, so never reorder the fields.
    """

    seats: int
    deals: int
    # What i took from j, for i < j in the order of `combinations`. The rest went to j, and a
    # position's own total is the sum over its pairs, so neither is stored.
    pair_half_points: tuple[int, ...]
    # The sum over deals of (i's half-points in the deal) * (j's), for i <= j in the order of
    # `combinations_with_replacement`. It tells how much results vary from deal to deal.
    deal_products: tuple[int, ...]

    @classmethod
    def from_deals(cls, deals: Sequence[Sequence[Sequence[int]]]) -> Self:
        """Add up `deals[deal][game][position]`, which are ranks: the lowest is the best."""
        seats = _seats_of_whole_deals(deals)
        pairs = list(combinations(range(seats), 2))
        cells = list(combinations_with_replacement(range(seats), 2))
        pair_half_points = [0] * len(pairs)
        deal_products = [0] * len(cells)
        for games in deals:
            in_deal = [0] * seats
            for pair, (i, j) in enumerate(pairs):
                taken = sum((ranks[i] < ranks[j]) + (ranks[i] <= ranks[j]) for ranks in games)
                pair_half_points[pair] += taken
                in_deal[i] += taken
                in_deal[j] += 2 * seats - taken
            for cell, (i, j) in enumerate(cells):
                deal_products[cell] += in_deal[i] * in_deal[j]
        return cls(seats, len(deals), tuple(pair_half_points), tuple(deal_products))

    @property
    def games(self) -> int:
        return self.deals * self.seats

    def half_points(self, i: int, j: int) -> int:
        """What position `i` scored against position `j`: 2 for each win and 1 for each tie."""
        if i == j or not (0 <= i < self.seats and 0 <= j < self.seats):
            raise ValueError(f"{i} and {j} are not two positions at a table of {self.seats}.")
        if i > j:
            return 2 * self.games - self.half_points(j, i)
        pairs_before_i = i * (2 * self.seats - i - 1) // 2
        return self.pair_half_points[pairs_before_i + j - i - 1]

    def __add__(self, other: "Totals") -> "Totals":
        if other.seats != self.seats:
            raise ValueError(f"Cannot add a table of {other.seats} to a table of {self.seats}.")
        return Totals(
            self.seats,
            self.deals + other.deals,
            tuple(map(add, self.pair_half_points, other.pair_half_points)),
            tuple(map(add, self.deal_products, other.deal_products)),
        )


@dataclass
class HeadToHead:
    """Over the games that two bots shared, how often the first finished ahead."""

    games: int = 0
    half_points: int = 0

    @property
    def share(self) -> float:
        """The part of their games in which the first was ahead. A tie counts as half."""
        return self.half_points / (2 * self.games)


def head_to_head(
    tables: Iterable[tuple[Sequence[int], Totals]],
) -> dict[tuple[int, int], HeadToHead]:
    """The record of each ordered pair that has met, from tables' bots and their totals."""
    records: dict[tuple[int, int], HeadToHead] = {}
    for bots, totals in tables:
        for i, j in permutations(range(len(bots)), 2):
            record = records.setdefault((bots[i], bots[j]), HeadToHead())
            record.games += totals.games
            record.half_points += totals.half_points(i, j)
    return records


def _seats_of_whole_deals(deals: Sequence[Sequence[Sequence[int]]]) -> int:
    if not deals or not deals[0] or len(deals[0][0]) < 2:
        raise ValueError("Totals need at least one whole deal, at a table of two or more.")
    seats = len(deals[0][0])
    for number, games in enumerate(deals):
        if len(games) != seats or any(len(ranks) != seats for ranks in games):
            raise ValueError(f"Deal {number} is not whole: {seats} games of {seats} ranks each.")
    return seats
