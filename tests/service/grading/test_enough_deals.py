"""A bot five points from a threshold lands on the wrong side under 5% of the time."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binom

from arena.models import Milestone
from arena.models.grading import LEAST_GRADED_DEALS as DEALS
from arena.services.grading.editing import MOST_GRADED_DEALS
from engine.stats.threshold_error import most_error

RUNS = 20_000

# The chance that a deal gives 0, 1, 2, 3 or 4 half-points of its two games, for a true win share.
DEALS_OF = {
    "won or lost as one": lambda p: [1 - p, 0, 0, 0, p],
    "independent games": lambda p: [(1 - p) ** 2, 0, 2 * p * (1 - p), 0, p**2],
    "often decided by the cards": lambda p: (
        [0, 0, 2 - 2 * p, 0, 2 * p - 1] if p > 0.5 else [1 - 2 * p, 0, 2 * p, 0, 0]
    ),
    "with ties": lambda p: binom.pmf(range(5), 4, p),
}


def worst_rate(chances_at, deals):
    """Of bots five points above or below each threshold, how often the unluckiest is misjudged."""
    rng, rates = np.random.default_rng(14), []
    for percent in range(10, 100, 5):
        milestone = Milestone(kind="beats", percent=percent)
        meets = np.array(
            [milestone.is_met_by(Fraction(n, 4 * deals)) for n in range(4 * deals + 1)]
        )
        for true in (percent - 5, percent + 5):
            totals = rng.multinomial(deals, chances_at(true / 100), RUNS) @ np.arange(5)
            rates.append(np.mean(meets[totals] != (true > percent)))
    return max(rates)


@pytest.mark.parametrize("kind", DEALS_OF)
def test_in_a_simulation(kind):
    rate = worst_rate(DEALS_OF[kind], DEALS)
    print(f"{kind}: {rate:.2%}")
    assert rate < 0.05


def test_the_simulation_finds_too_few_deals_wanting():
    assert worst_rate(DEALS_OF["won or lost as one"], 200) > 0.05


def test_the_least_number_is_the_first_round_one_that_the_bound_allows():
    assert most_error(DEALS) < 0.049
    assert most_error(DEALS - 10) > 0.05
    assert all(most_error(deals) < 0.049 for deals in (DEALS + 1, 500, MOST_GRADED_DEALS))


def test_the_bound_is_never_below_the_exact_chance_for_a_coin():
    assert most_error(100) >= binom.sf(54, 100, 0.5)
    assert most_error(DEALS) >= binom.sf(0.5 * DEALS - 1, DEALS, 0.45)
