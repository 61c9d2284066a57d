"""The expert of Skyjo and Golf, and the scripts that train it."""

import hashlib
import importlib
import sys
from pathlib import Path

import numpy as np
import pytest

import bots
from arena import lab
from bots.grid.expert.judge import load_weights
from engine.games.skyjo import Draw, Keep, Reject, Take
from engine.intake import read_path
from tests.parts import require_sandbox
from tuning import grid_rival_tune, grid_train
from tuning.grid_rounds import RULES, Rounds

FOLDER = Path(bots.__file__).parent / "grid/expert"
GAMES = {"skyjo": ("skyjo", {}), "golf6": ("golf", {}), "golf9": ("golf", {"cards": 9})}
PLAY = {"skyjo": "7c5a315e319b", "golf6": "0acb4e009a42", "golf9": "482dcda7d2fb"}  # these weights
_ = None

every_variant = pytest.mark.parametrize("name", GAMES)


@pytest.fixture
def bot(monkeypatch):
    """The globals of a fresh copy."""
    monkeypatch.chdir(FOLDER)
    monkeypatch.syspath_prepend(FOLDER)
    yield vars(importlib.import_module("bot"))
    del sys.modules["bot"], sys.modules["judge"], sys.modules["variants"]


def view_of(own, other, discard, totals=(0, 0), game="skyjo"):
    view = lab.new_game(game, seed=1).view(0)
    view.grids = (dict(enumerate(own)), dict(enumerate(other)))
    view.grid, view.phase, view.discards, view.totals = view.grids[0], "turn", (discard,), totals
    return view


def after_drawing(bot, view, card):
    assert bot["act"](view) == Draw()
    view.phase, view.drawn = "drawn", card
    return bot["act"](view)


def play(name, seed, acts, **more):
    """Yields each view, and the action that was taken."""
    game, options = GAMES[name]
    state = lab.new_game(game, len(acts), seed=seed, options=options | more)
    while (seat := state.to_move) is not None:
        view = state.view(seat)
        state.apply(action := acts[seat](view))
        yield view, action


def test_both_games_have_the_folder_as_a_user_would_upload_it():
    uploaded = read_path(FOLDER)
    assert bots.house_bots("skyjo")["expert"] == bots.house_bots("golf")["expert"] == uploaded


def test_it_takes_a_high_card_only_to_complete_a_column(bot):
    own, other = [9, 2, 1, _, 9, _, _, _, _, _, _, _], [4, 5, 3, 0, *[_] * 8]
    assert bot["act"](view_of(own, other, discard=9)) == Take(8)
    assert bot["act"](view_of(own, other, discard=10)) == Draw()


@pytest.mark.parametrize(("pair", "slot"), [(11, 1), (12, 0)])
def test_it_keeps_back_the_card_that_the_next_seat_needs(bot, pair, slot):
    own = [11, 12, 0, 1, 0, 1, 2, 0, _, _, _, _]
    other = [pair, 1, 0, 2, pair, 0, 3, 1, _, _, _, _]
    assert bot["act"](view_of(own, other, discard=-2)) == Take(slot)


def test_it_closes_when_ahead_and_stalls_when_it_would_be_doubled(bot):
    own = [3, 0, 1, 2, 0, 4, 2, 1, 1, 3, 0, _]
    high, low = [9, 8, 7, 10, 6, 5, 8, 7, _, _, _, _], [0, -1, 1, 0, 1, 0, -1, 2, -2, 1, _, _]
    assert bot["act"](view_of(own, high, discard=0)) == Take(11)
    assert bot["act"](view_of(own, low, discard=0)).slot != 11
    assert after_drawing(bot, view_of(own, low, discard=12), 5) not in (Keep(11), Reject(11))


def test_its_last_turn_replaces_its_highest_card(bot):
    own, closer = [1, 12, 0, 2, 3, 0, *[_] * 6], [1, 2, 3, 0, 2, 3, 0, 1, 4, 4, 5, 5]
    assert after_drawing(bot, view_of(own, closer, discard=11), 6) == Keep(1)


def test_in_golf_a_queen_matches_a_queen_and_not_a_jack(bot):
    own, other = ["3", "Q", "A", _, _, _], ["5", "4", "K", _, _, _]
    assert bot["act"](view_of(own, other, "Q", game="golf")) == Take(4)
    assert bot["act"](view_of(own, other, "J", game="golf")) == Draw()


@every_variant
@pytest.mark.parametrize("players", [2, 3, 8])
def test_it_plays_legally_at_any_table_and_once_its_thinking_is_spent(bot, name, players):
    bot["MOST_TURNS"] = 150
    length = {"max_rounds": 12, "end_score": 100_000} if name == "skyjo" else {"holes": 20}
    expert = bot["expert"](name)
    think, thoughts = expert.think, []
    expert.think = lambda view: thoughts.append(view) or think(view)
    list(play(name, 1, [bot["act"]] * players, **length))
    assert expert.turns > len(thoughts) == 150


@every_variant
def test_its_values_do_not_depend_on_the_order_of_any_sum(bot, name):
    expert, shuffled = bot["Expert"](name), bot["Expert"](name)
    weights, rng = shuffled.weights, np.random.default_rng(1)
    first, second = map(rng.permutation, weights["second"].shape)
    weights["first"] = weights["first"][:, first]
    weights["second"] = weights["second"][first][:, second]
    weights["bias"], weights["last"] = weights["bias"][:, second], weights["last"][second]
    short = {"max_rounds": 2} if name == "skyjo" else {"holes": 2}
    for view, _action in play(name, 1, [bot["act"]] * 3, **short):
        if view.phase == "turn":
            for one, other in zip(expert.think(view), shuffled.think(view), strict=True):
                assert one.tobytes() == other.tobytes()


@every_variant
def test_it_makes_the_same_moves_on_every_machine(bot, name):
    moves = [action for _view, action in play(name, 1, [bot["act"]] * 2)]
    assert hashlib.sha256(repr(moves).encode()).hexdigest()[:12] == PLAY[name]


@pytest.mark.slow
@every_variant
def test_it_beats_steady_in_the_sandbox(name):
    require_sandbox()
    game, options = GAMES[name]
    table = ["house:expert", "house:steady"]
    expert, steady = lab.play(game, table, deals=4, seed=1, options=options).bots
    assert expert.faults == 0
    assert expert.wins > steady.wins


@every_variant
def test_the_simulator_scores_a_round_as_the_referee_does(bot, name):
    expert, rules = bot["expert"](name), RULES[name]
    game, options = GAMES[name]
    options = options | {"max_rounds" if game == "skyjo" else "holes": 1}
    for seed in range(8):
        state, rng = lab.new_game(game, 3, seed=seed, options=options), np.random.default_rng(seed)
        while state.to_move is not None:
            state.apply(state.legal()[rng.integers(len(state.legal()))])
        rounds = Rounds(rules, 3, 1, rng)
        rounds.grids, rounds.closer[0] = expert.position(state.view(0)).grids, state.view(0).closer
        assert tuple(rounds.scores()[0]) == state.scores()


@pytest.mark.slow
def test_a_little_training_learns_something_and_repeats(monkeypatch, tmp_path):
    monkeypatch.setattr(grid_train, "GRIDS", 96)
    for out in ("one.npz", "two.npz"):
        arguments = ["golf6", str(tmp_path / out), "--steps=14", "--seats=2", "--hidden", "16", "8"]
        monkeypatch.setattr(sys, "argv", ["grid_train", *arguments])
        grid_train.main()
    assert (tmp_path / "one.npz").read_bytes() == (tmp_path / "two.npz").read_bytes()
    rules, rng = RULES["golf6"], np.random.default_rng(1)
    rounds = Rounds(rules, 2, 100, rng)
    rounds.play(
        [grid_train.random_weights(rules, (16, 8), rng), load_weights(tmp_path / "one.npz")]
    )
    untrained, trained = rounds.scores().mean(0)
    assert trained < untrained - 5


@pytest.mark.parametrize("game", ["skyjo", "golf"])
def test_the_rival_s_tuning_drops_a_foolish_weight(game, monkeypatch):
    monkeypatch.setattr(grid_rival_tune, "CANDIDATES", {"hope": (0, 5)})
    assert grid_rival_tune.tune(game, deals=2).hope == 0
