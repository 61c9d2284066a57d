"""How often luck can put a bot's measured win share on the wrong side of a threshold.

Deals are independent, and a deal's share is between 0 and 1. Nothing is assumed of the games
within a deal. Of all such deals with one mean, those that are wholly won or wholly lost spread
most: a binomial count B has the largest mean of every convex function of the total S (Hoeffding,
1963). So for any h below x, Markov's inequality gives P(S >= x) <= E[(B - h)+] / (x - h).
"""

import math

MARGIN = 5  # in percentage points of win share


def most_error(deals: int) -> float:
    """A bound on that chance, for any threshold in whole percent and any bot `MARGIN` from it.

    A bot above a threshold is the mirror image of one below, with wins and losses swapped.
    """
    return max(
        _most_chance_of_reaching(deals, (percent - MARGIN) / 100, deals * percent / 100)
        for percent in range(MARGIN + 1, 101)
    )


def _most_chance_of_reaching(deals: int, share: float, total: float) -> float:
    """The least of the bounds that each whole h gives."""
    least, above, excess = 1.0, 0.0, 0.0  # P(B > h) and E[(B - h)+]
    for h in reversed(range(deals)):
        above += _binomial(deals, share, h + 1)
        excess += above
        if h < total:
            least = min(least, excess / (total - h))
    return least


def _binomial(deals: int, share: float, won: int) -> float:
    ways = math.lgamma(deals + 1) - math.lgamma(won + 1) - math.lgamma(deals - won + 1)
    return math.exp(ways + won * math.log(share) + (deals - won) * math.log1p(-share))
