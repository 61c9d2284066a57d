"""Turning ratings into ranks."""

from bisect import bisect_right
from collections.abc import Sequence

LEAST_RANKED_DEALS = 30  # with fewer, a rating is too rough to be ranked among the others
TIE = 1e-6  # in Elo. Any smaller gap is rounding error


def shared_ranks(elos: Sequence[float]) -> list[int]:
    """Each one's rank: 1 plus the number that are higher. An exact tie shares it, as in 1, 1, 3."""
    rising = sorted(elos)
    return [1 + len(rising) - bisect_right(rising, elo + TIE) for elo in elos]
