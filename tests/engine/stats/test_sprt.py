"""The stated error rates, in seeded simulation."""

import math
import random
from collections import Counter
from statistics import median

import pytest

from engine.stats.sprt import Comparison

RUNS = 400
# 5%, and the two standard errors by which a count of so many runs may pass it.
MOST_ERRORS = RUNS * 0.05 + 2 * math.sqrt(RUNS * 0.05 * 0.95)
AT_THE_MARGIN = 1 / (1 + 10 ** (-20 / 400))


def verdicts(deal, adjusted=False):
    rng, found = random.Random(1), Counter()
    for _ in range(RUNS):
        comparison = Comparison(adjusted=adjusted)
        while comparison.verdict == "undecided" and comparison.deals < 5000:
            comparison.add(*deal(rng))
        found[comparison.verdict] += 1
    return found


def head_to_head(share, luck_decides):
    """In that part of the deals the cards win both games, and so the bots split them."""
    skill = 0.5 + (share - 0.5) / (1 - luck_decides)

    def deal(rng):
        if rng.random() < luck_decides:
            return [0.5]
        return [((rng.random() < skill) + (rng.random() < skill)) / 2]

    return deal


@pytest.mark.slow
@pytest.mark.parametrize("luck_decides", [0, 0.5, 0.9])
@pytest.mark.parametrize(
    ("share", "right"), [(0.5, "same"), (AT_THE_MARGIN, "better"), (1 - AT_THE_MARGIN, "worse")]
)
def test_a_verdict_is_wrong_at_most_one_time_in_twenty(share, right, luck_decides):
    assert RUNS - verdicts(head_to_head(share, luck_decides))[right] <= MOST_ERRORS


def share_at(elo):
    return 1 / (1 + 10 ** (-elo / 400))


def against_a_strong_field(elo):
    shares = share_at(elo - 300), share_at(-300)
    return lambda rng: [sum(rng.random() < share for _ in range(4)) / 4 for share in shares]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("elo", "has_field", "most_deals"),
    [(10, False, 5000), (-40, False, 5000), (40, False, 150), (100, True, 5000)],
)
def test_the_interval_holds_the_truth_and_the_estimate_is_fair(elo, has_field, most_deals):
    """A margin of 40 ends the runs sooner. The interval may be neither wrong nor too wide."""
    rng = random.Random(1)
    deal = against_a_strong_field(elo) if has_field else head_to_head(share_at(elo), 0)
    misses = 0
    estimates = []
    for _ in range(runs := 1000):
        comparison = Comparison(margin=40)
        while comparison.verdict == "undecided" and comparison.deals < most_deals:
            comparison.add(*deal(rng))
        estimate, low, high = comparison.elo()
        misses += not low <= elo <= high
        estimates.append(estimate)
    assert runs * 0.015 <= misses <= runs * 0.05 + 2 * math.sqrt(runs * 0.05 * 0.95)
    assert median(estimates) == pytest.approx(elo, abs=3, rel=0.06)


def without_luck(share, spread, rare=0.0):
    """Adjusted shares, of which the `rare` ones are deals lost outright, as by a fault."""
    usual = share / (1 - rare)
    return lambda rng: [0.0 if rng.random() < rare else rng.gauss(usual, spread)]


@pytest.mark.slow
@pytest.mark.parametrize(("spread", "rare"), [(0.03, 0), (0.12, 0), (0.05, 0.03)])
@pytest.mark.parametrize(
    ("share", "right"), [(0.5, "same"), (AT_THE_MARGIN, "better"), (1 - AT_THE_MARGIN, "worse")]
)
def test_adjusted_results_keep_the_error_rates(share, right, spread, rare):
    assert RUNS - verdicts(without_luck(share, spread, rare), adjusted=True)[right] <= MOST_ERRORS


@pytest.mark.slow
@pytest.mark.parametrize("adjusted", [False, True])
def test_the_interval_of_same_lies_within_the_margin_and_holds_the_truth(adjusted):
    rng, widest, misses = random.Random(1), [], 0
    deal = without_luck(share_at(20), 0.15) if adjusted else head_to_head(share_at(20), 0)
    for _ in range(RUNS):
        comparison = Comparison(margin=40, adjusted=adjusted)
        while comparison.verdict == "undecided":
            comparison.add(*deal(rng))
        _, low, high = comparison.elo()
        misses += not low <= 20 <= high
        if comparison.verdict == "same":
            widest.append(max(-low, high))
    assert 36 < max(widest) <= 40
    assert misses <= MOST_ERRORS


@pytest.mark.parametrize("adjusted", [False, True])
def test_a_gain_that_shows_only_in_rare_deals_is_not_missed(adjusted):
    rare = 2 * (AT_THE_MARGIN - 0.5)
    found = verdicts(lambda rng: [1.0 if rng.random() < rare else 0.5], adjusted)
    assert RUNS - found["better"] <= MOST_ERRORS


@pytest.mark.slow
@pytest.mark.parametrize("share", [0.5, 0.02])
def test_equal_bots_against_a_field_are_the_same(share):
    def deal(rng):
        return [sum(rng.random() < share for _ in range(4)) / 4 for _ in ("new", "old")]

    assert RUNS - verdicts(deal)["same"] <= MOST_ERRORS


@pytest.mark.parametrize(
    ("shares", "verdict", "deals"),
    [((0.5,), "same", 95), ((0.0, 0.0), "same", 95), ((0.0,), "worse", 17), ((1.0,), "better", 17)],
    ids=["identical", "neither ever wins", "never wins", "always wins"],
)
def test_results_without_variance_are_decided_and_stay_finite(shares, verdict, deals):
    comparison = Comparison()
    while comparison.verdict == "undecided" and comparison.deals < 1000:
        comparison.add(*shares)
    assert (comparison.verdict, comparison.deals) == (verdict, deals)
    elo, low, high = comparison.elo()
    assert -1000 < low <= elo <= high < 1000
    assert (elo > 0, elo < 0) == (verdict == "better", verdict == "worse")


def test_the_published_chess_table_is_reproduced():
    comparison = Comparison()
    for points, pairs in enumerate([59, 1751, 4800, 3267, 169]):
        for _ in range(pairs):
            comparison.add(points / 4)
    elo, low, high = comparison.elo()
    assert (elo, (high - low) / 2) == pytest.approx((30.09, 2.56), abs=0.01)


@pytest.mark.slow
def test_a_large_gap_that_a_few_adjusted_deals_decide_is_not_overstated():
    rng, deal, overstated = random.Random(1), without_luck(share_at(250), 0.3), 0
    for _ in range(runs := 2000):
        comparison = Comparison(margin=40, adjusted=True)
        while comparison.verdict == "undecided":
            comparison.add(*deal(rng))
        overstated += comparison.elo()[1] > 250
    assert overstated <= runs * 0.025 + 2 * math.sqrt(runs * 0.025 * 0.975)
