"""Adjusted results, as `arena.lab` and the commands give them."""

import json
import random
from statistics import fmean

import pytest

from arena import lab
from bots.golf import steady as golf_steady
from bots.skyjo import steady as skyjo_steady
from engine.stats.win_share_interval import adjusted_interval
from tests.cli.command import arena

HOUSE = ["house:steady", "house:random", "house:steady"]


def adjusted(bot):
    return bot.adjusted_share, bot.adjusted_low, bot.adjusted_high


@pytest.mark.slow
def test_the_command_agrees_with_the_lab_on_any_number_of_cores():
    results = lab.play("expoker", HOUSE, deals=6, seed=1, sandbox=False)
    flags = ["--deals", "6", "--seed", "1", "--no-sandbox", "--json", "--jobs", "2"]
    rows = json.loads(arena("play", "expoker", *HOUSE, *flags).stdout)["bots"]
    for bot, row in zip(results.bots, rows, strict=True):
        shown = row["adjusted_share"], row["adjusted_low"], row["adjusted_high"]
        assert shown == pytest.approx(adjusted(bot), abs=1e-4)
        assert bot.adjusted_low <= bot.adjusted_share <= bot.adjusted_high
    assert results.bots[0].adjusted_share != results.bots[0].win_share
    assert sum(bot.adjusted_share for bot in results.bots) == pytest.approx(1, abs=1e-3)


def test_without_luck_the_games_are_the_same_and_nothing_is_adjusted():
    bots = [skyjo_steady.act, lambda view: view.legal[-1]]
    plain, both = (lab.play("skyjo", bots, seed=1, luck=luck) for luck in (False, True))
    assert plain.games == both.games
    assert adjusted(plain.bots[0]) == (None, None, None)
    assert both.bots[0].adjusted_low <= 0 < 1 <= both.bots[0].adjusted_high  # after one deal


def test_bots_that_play_alike_share_the_wins_exactly():
    results = lab.play("skyjo", [skyjo_steady.act] * 2, deals=4, seed=1)
    assert [bot.adjusted_share for bot in results.bots] == [0.5, 0.5]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "steady"), [("skyjo", skyjo_steady), ("golf", golf_steady)])
def test_the_interval_is_much_narrower(game, steady):
    """A guard against weights that no longer fit their inputs. The benchmark has the figures."""

    def from_the_far_corner(view):
        return view.legal[-1] if view.phase == "flip" else steady.act(view)

    results = lab.play(game, [from_the_far_corner, steady.act], deals=40, seed=1)
    wins = [(game.ranks[0] == 1) / game.ranks.count(1) for game in results.games]
    low, high = adjusted_interval([fmean(wins[at : at + 2]) for at in range(0, len(wins), 2)])
    bot = results.bots[0]
    assert bot.adjusted_high - bot.adjusted_low < 0.65 * (high - low)


@pytest.mark.parametrize("deals", [2, 5, 40])
def test_the_interval_holds_the_mean_19_times_in_20(deals):
    rng = random.Random(1)
    runs = [adjusted_interval([rng.gauss(0.5, 0.3) for _ in range(deals)]) for _ in range(1000)]
    held = fmean(low <= 0.5 <= high for low, high in runs)
    assert 0.93 <= held <= (0.97 if deals == 40 else 1)


def test_a_run_of_equal_deals_does_not_pass_for_certainty():
    assert adjusted_interval([0.5] * 26) == pytest.approx((0.4596, 0.5404), abs=1e-4)
