import random

import pytest

from engine.stats.win_share_interval import share_interval


def test_whole_wins_and_losses_give_the_textbook_interval():
    assert share_interval([1] * 78 + [0] * 18) == pytest.approx((0.8 - 0.0784, 0.8 + 0.0784), 1e-4)


def test_split_deals_narrow_it_and_a_short_run_leaves_it_wide():
    assert share_interval([0.5] * 96) == pytest.approx((0.4804, 0.5196), 1e-4)
    assert share_interval([1]) == pytest.approx((0.1706, 1), 1e-3)
    assert share_interval([0] * 5)[0] == 0


@pytest.mark.parametrize("deals", [3, 20, 200])
@pytest.mark.parametrize("share", [0.05, 0.5, 0.8])
def test_it_holds_the_true_share_about_19_times_in_20(share, deals):
    rng, held = random.Random(1), 0
    for _ in range(300):
        games = [(rng.random() < share, rng.random() < share) for _ in range(deals)]
        low, high = share_interval([sum(deal) / 2 for deal in games])
        held += low <= share <= high
    assert held >= 276
