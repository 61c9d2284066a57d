"""Means and rates over games, with intervals that count deals. It takes flat memory.

The games of one deal share their cards, so they are not independent. Deals are. Each deal adds one
numerator and one denominator, and the error is that of a ratio estimate from a cluster sample.
"""

import math
from dataclasses import dataclass

ERROR_RATE = 0.05
_PSEUDO_CASES = 2  # for and against, as in Agresti and Coull's interval


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. A mean of one deal has no interval."""

    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Rate(Estimate):
    """A share, whose interval is at worst from 0 to 1."""

    low: float
    high: float


@dataclass
class Ratio:
    """The sums behind `sum(amount) / sum(cases)`."""

    deals: int = 0
    amount: float = 0.0
    cases: float = 0.0
    _amount_squares: float = 0.0
    _case_squares: float = 0.0
    _products: float = 0.0

    def add(self, amount: float, cases: float = 1.0) -> None:
        if cases:
            self.deals += 1
            self.amount += amount
            self.cases += cases
            self._amount_squares += amount * amount
            self._case_squares += cases * cases
            self._products += amount * cases

    def mean(self, prior_squares: float = 0.0) -> Estimate:
        """`prior_squares` is squared error that is assumed, however alike the deals were."""
        value = self.amount / self.cases
        if self.deals < 2:
            return Estimate(value, None, None)
        error = self._error(self._squares_around(value) + prior_squares, self.cases, ERROR_RATE)
        return Estimate(value, value - error, value + error)

    def rate(self, error_rate: float = ERROR_RATE) -> Rate:
        """For a share of the cases.

        Two cases for and two against are added first. Without them, what has not happened yet
        would pass for impossible.
        """
        value = self.amount / self.cases
        if self.deals < 2:
            return Rate(value, 0.0, 1.0)
        cases = self.cases + 2 * _PSEUDO_CASES
        middle = (self.amount + _PSEUDO_CASES) / cases
        squares = self._squares_around(middle) + _PSEUDO_CASES * (middle**2 + (1 - middle) ** 2)
        error = self._error(squares, cases, error_rate)
        low, high = min(value, middle - error), max(value, middle + error)
        return Rate(value, max(0.0, low), min(1.0, high))

    def _squares_around(self, value: float) -> float:
        squares = self._amount_squares - 2 * value * self._products + value**2 * self._case_squares
        return max(0.0, squares)

    def _error(self, squares: float, cases: float, error_rate: float) -> float:
        from scipy.special import stdtrit  # here, as it is slow to import

        freedom = self.deals - 1
        students_t = float(stdtrit(freedom, 1 - error_rate / 2))
        return students_t * math.sqrt(squares * self.deals / freedom) / cases
