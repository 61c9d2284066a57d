"""How well a version must be measured before the ladder leaves it alone."""

from collections.abc import Iterable
from statistics import NormalDist, fmean

from engine.stats import Z_95
from engine.stats.elo import Rating
from engine.stats.ranks import LEAST_RANKED_DEALS

SETTLED_MARGIN = 25.0  # in Elo
MOST_DEALS = 1000  # at that margin. A narrower one is allowed as many more as it needs

_MOST_LUCK = 7.0  # the Elo that choosing the best of several tries may gain, on average
_HARMLESS_LEAD = 3.0


def is_settled(rating: Rating, margin: float = SETTLED_MARGIN) -> bool:
    """Whether a bot needs no more games for its own sake.

    The anchor's margin is always 0, so it is settled once it is no longer provisional. Its error
    is part of every other margin, and it keeps being seated to narrow those.
    """
    measured = not rating.provisional and rating.group == 0
    return rating.deals >= most_deals(margin) or (measured and rating.margin <= margin)


def most_deals(margin: float) -> float:
    """The deals after which a bot is left alone, even if its interval is wider than `margin`."""
    return MOST_DEALS * (SETTLED_MARGIN / margin) ** 2


def margin_for(rating: Rating, same_owner: Iterable[Rating]) -> float:
    """The margin to measure a version to, given the ratings of all its owner's versions.

    Among versions that are really alike, the best-rated is just the luckiest, and the more there
    are the luckier it is. So one that leads its look-alikes is measured until little of its lead
    can be luck. No test of the source could do this, as any trivial change would defeat it.
    """
    if rating.provisional:
        return SETTLED_MARGIN
    reach = 2 * max(SETTLED_MARGIN, rating.margin)
    alike = [
        other
        for other in same_owner
        if other.bot != rating.bot
        and other.deals >= LEAST_RANKED_DEALS
        and abs(other.elo - rating.elo) <= reach
    ]
    usual = fmean([row.elo for row in alike], [row.deals for row in alike]) if alike else rating.elo
    if rating.elo - usual <= _HARMLESS_LEAD:
        return SETTLED_MARGIN
    tries = len(alike) + 1
    luck_of_the_best = NormalDist().inv_cdf((tries - 3 / 8) / (tries + 1 / 4))  # Blom's formula
    return min(SETTLED_MARGIN, Z_95 * _MOST_LUCK / luck_of_the_best)
