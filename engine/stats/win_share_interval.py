"""How sure a win share is. A deal's games have the same cards, so deals are what is counted."""

import math
from collections.abc import Sequence
from statistics import fmean

from engine.stats import Z_95


def share_interval(by_deal: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of the mean of these shares.

    As in Agresti and Coull's, two deals won and two lost are added first. Without them a short
    run of equal deals would pass for certainty.
    """
    shares = [*by_deal, 0, 0, 1, 1]
    middle, mean = fmean(shares), fmean(by_deal)
    error = Z_95 * math.sqrt(fmean((share - middle) ** 2 for share in shares) / len(shares))
    return max(0.0, min(mean, middle - error)), min(1.0, max(mean, middle + error))
