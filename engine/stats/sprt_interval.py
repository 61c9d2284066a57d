"""The drift of a random walk that was stopped on reaching a bound, and its 95% interval.

Luck that helps a walk to a bound also ends it, so its mean step overstates its drift. Instead,
outcomes are put in order: the upper bound early, then late, then still between the bounds by
height, then the lower bound late, then early. The interval holds each drift under which the outcome
is in neither tail of that order. The walk is taken as Brownian motion, with a variance of one in
each unit of time, and its chances come from the method of images.
"""

import math
from dataclasses import dataclass

_TAIL = 0.025
_HALVINGS = 24


@dataclass(frozen=True)
class Walk:
    """A random walk from 0 that stops at `floor` or `ceiling`. The floor may be minus infinity."""

    time: float
    height: float
    floor: float
    ceiling: float

    def drift(self) -> tuple[float, float, float]:
        """The estimate that is as often too high as too low, then the interval."""
        return self._solve(0.5), self._solve(_TAIL), self._solve(1 - _TAIL)

    def _solve(self, chance: float) -> float:
        mean, reach = self.height / self.time, 1 + 8 / math.sqrt(self.time)
        low, high = mean - reach, mean + reach
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if self._chance_of_more(middle) < chance else (low, middle)
        return (low + high) / 2

    def _chance_of_more(self, drift: float) -> float:
        """The chance that a walk has hit the ceiling by now, or is still going and is higher."""
        width, top = self.ceiling - self.floor, self.ceiling
        spread, moved = math.sqrt(self.time), drift * self.time
        total = 0.0
        images = int(3 * spread / width) + math.isfinite(width)  # any further count for nothing
        for k in range(-images, images + 1):
            shift = 2 * k * width if k else 0.0
            far, sign = abs(top + shift), math.copysign(1, top + shift)
            total += sign * _tail((far - moved) / spread, drift * (top - far))
            total += sign * _tail((far + moved) / spread, drift * (top + far))
            for source, sign in ((shift, 1), (2 * top + shift, -1)):
                ends = ((end - source - moved) / spread for end in (self.height, top))
                total += sign * _between(*ends, log_weight=drift * source)
        return total


def _between(low: float, high: float, *, log_weight: float) -> float:
    if high < 0:  # the difference of two chances near 1 would be lost in rounding
        low, high = -high, -low
    return _tail(low, log_weight) - _tail(high, log_weight) if low < high else 0.0


def _tail(z: float, log_weight: float) -> float:
    """The normal chance of more than `z`, times a weight that may be too large to hold."""
    if z > 30:
        return math.exp(log_weight - z * z / 2) / (z * math.sqrt(2 * math.pi))
    return math.exp(log_weight + math.log(math.erfc(z / math.sqrt(2)) / 2))
