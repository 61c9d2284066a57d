"""The house bots of every game, run from the bundles that the arena installs."""

import hashlib
import random

import pytest

from bots import YARDSTICK, house_bots
from engine.chance import SeededChance, pick
from engine.play.record import pack_moves
from tests.engine.games.playouts import Table, every_game, every_table, pinned, playout, tables_of


def load(game, name):
    bundle = house_bots(game.name)[name]
    module = {}
    exec(bundle.files[bundle.entry], module)
    return module["act"]


def play(table, seed, acts):
    state, moves = table.start(SeededChance(seed)), []
    while (seat := state.to_move) is not None:
        moves.append(acts[seat](state.view(seat)))
        state.apply(moves[-1])
    return state, moves


@pytest.fixture(autouse=True)
def seeded_random():
    before = random.getstate()
    random.seed(1)
    yield
    random.setstate(before)


@every_game
def test_every_game_has_its_bots_and_no_package_file_among_them(game):
    names = set(house_bots(game.name))
    assert {"random", YARDSTICK} <= names
    assert "__init__" not in names


@every_table
def test_steady_has_a_legal_answer_wherever_random_play_leads(table):
    act = load(table.game, "steady")
    for number in range(2):
        for state in playout(table, number).positions():
            if state.to_move is not None:
                assert act(state.view(state.to_move)) in state.legal()


@every_game
def test_random_picks_any_legal_action_and_repeats_from_its_seed(game):
    act, view = load(game, "random"), playout(tables_of(game)[0]).start().view(0)
    picks = [act(view) for _ in range(200)]
    assert set(picks) == set(view.legal)
    random.seed(1)
    assert [act(view) for _ in range(200)] == picks


@every_game
def test_steady_beats_random_from_either_seat(game):
    table, acts = Table(game.name, 2), [load(game, "steady"), load(game, "random")]
    wins = 0
    for deal in range(20):
        wins += play(table, str(deal), acts)[0].ranks() == (1, 2)
        wins += play(table, str(deal), acts[::-1])[0].ranks() == (2, 1)
    assert wins >= 36


@every_game
def test_steady_s_play_is_pinned(game):
    """It may never change, since every rating is measured from it."""

    def erratic(view):
        return view.legal[
            pick(len(view.legal), "erratic", view.round, len(getattr(view, "discards", "")))
        ]

    steady = load(game, "steady")
    for variant, expected in pinned(game).STEADY_PLAY.items():
        digest = hashlib.sha256()
        for table in (Table(game.name, players, variant) for players in (2, 3, 4)):
            for deal in range(8):
                acts = [erratic if deal % 2 else steady, *[steady] * (table.players - 1)]
                digest.update(pack_moves(game, play(table, str(deal), acts)[1]))
        assert digest.hexdigest()[:16] == expected
