"""How sure a win share is. A deal's games have the same cards, so deals are what is counted."""

import math
from collections.abc import Sequence
from statistics import fmean

from engine.stats import Z_95, t_95

# Squared error that is assumed, however alike the deals were: one deal won outright between equals.
LEAST_SQUARES = 0.25


def share_interval(by_deal: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of the mean of these shares.

    As in Agresti and Coull's, two deals won and two lost are added first. Without them a short
    run of equal deals would pass for certainty.
    """
    shares = [*by_deal, 0, 0, 1, 1]
    middle, mean = fmean(shares), fmean(by_deal)
    error = Z_95 * math.sqrt(fmean((share - middle) ** 2 for share in shares) / len(shares))
    return max(0.0, min(mean, middle - error)), min(1.0, max(mean, middle + error))


def adjusted_interval(by_deal: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of the mean of shares that have had their luck taken out.

    They are not just wins and losses, so this is Student's interval. In a short run their mean can
    lie outside 0 to 1, and only then does the interval.
    """
    mean, freedom = fmean(by_deal), len(by_deal) - 1
    error = math.inf
    if freedom:
        squares = max(sum((share - mean) ** 2 for share in by_deal), LEAST_SQUARES)
        error = t_95(freedom) * math.sqrt(squares / freedom / len(by_deal))
    return min(mean, max(0.0, mean - error)), max(mean, min(1.0, mean + error))
