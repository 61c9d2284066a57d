"""Turning ratings into ranks, and ranks into a season's points."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import groupby

LEAST_RANKED_DEALS = 30  # with fewer, a rating is too rough to be ranked among the others
TIE = 1e-6  # in Elo. Any smaller gap is rounding error
SEASON_POINTS = (25, 18, 15, 12, 10, 8, 6, 4, 2, 1)  # from first place down


def shared_ranks(elos: Sequence[float]) -> list[int]:
    """Each one's rank: 1 plus the number that are higher. An exact tie shares it, as in 1, 1, 3."""
    rising = sorted(elos)
    return [1 + len(rising) - bisect_right(rising, elo + TIE) for elo in elos]


def season_points(ranked: Sequence[tuple[int, Hashable]]) -> list[int]:
    """Each bot's points, given each one's rank and owner, in order of rank.

    All the bots of another owner that are ahead count as one, so entering copies of a bot takes
    no points from anyone. The points do not grow with the field, so padding it gains none.
    """
    points, ahead = [], Counter[Hashable]()
    for _, tied in groupby(ranked, key=lambda bot: bot[0]):
        owners = [owner for _, owner in tied]
        for owner in owners:
            behind = ahead[owner] + len(ahead) - (owner in ahead)
            points.append(SEASON_POINTS[behind] if behind < len(SEASON_POINTS) else 0)
        ahead.update(owners)
    return points
