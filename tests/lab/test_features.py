"""Stored weights depend on these layouts for ever. docs/training.md publishes them."""

from importlib import import_module

import msgspec
import pytest

from arena import lab
from engine.games import expoker, skyjo
from tests.engine.games.playouts import every_game, pinned, playout, tables_of


def non_zero(numbers):
    return {place: number for place, number in enumerate(numbers) if number}


def test_the_layout_of_skyjo():
    own = {0: -2, 4: None, 8: 12}
    view = msgspec.structs.replace(
        lab.new_game("skyjo", 3, options={"end_score": 200, "max_rounds": 10}).view(1),
        phase="drawn",
        round=2,
        grids=({1: 6}, own, {11: 0}),
        grid=own,
        discards=(0, -2, 0, 5),
        drawn=7,
        pile_size=30,
        totals=(250, 50, -20),
        closer=2,
    )
    # fmt: off
    assert non_zero(skyjo.features(view)) == pytest.approx({
        2: 1,  # the phase
        10: 1,  # the top discard
        27: 1,  # the drawn card
        33: 1, 167: 1,  # own cards
        213: 1 / 5, 215: 2 / 15, 220: 1 / 10,  # the discards
        228: 30 / 150, 229: 2 / 10,
        230: 1, 232: 0.25, 234: 1, 235: -2 / 12, 245: 1, 258: 1, 259: 1,  # seat 1
        269: 1, 270: 1, 271: -0.1, 306: 1,  # seat 2
        308: 1, 310: 1, 315: 1, 316: 0.5,  # seat 0
    })
    # fmt: on


def test_the_layout_of_expoker():
    view = msgspec.structs.replace(
        lab.new_game("expoker", 3, options={"rotate_lead": False}).view(1),
        phase="trade",
        hand=("2S", "JOKER", "AD", "JOKER"),
        table=("3C", "JOKER"),
        discards=("10H",),
        targets=("D", "C", None),
        hand_sizes=(9, 4, 0),
        deck_size=27,
        bidders=(0,),
        waiting=(2,),
    )
    # fmt: off
    assert non_zero(expoker.features(view)) == pytest.approx({
        2: 1,  # the phase
        4: 1, 55: 1, 56: 1,  # the hand
        71: 1, 109: 0.5,  # the table
        144: 1,  # the discards
        163: 0.5, 164: 1,  # the deck, and the options
        168: 1,  # own seat
        171: 1, 172: 4 / 54, 176: 1,  # seat 1
        179: 1, 182: 1,  # seat 2
        187: 1, 188: 9 / 54, 189: 1, 194: 1,  # seat 0
    })
    # fmt: on


@every_game
def test_every_view_gives_the_same_number_of_bounded_floats(game):
    features = import_module(f"engine.games.{game.name}").features
    for table in tables_of(game):
        for move, state in enumerate(playout(table).positions()):
            if move % 5 == 0 or state.to_move is None:
                numbers = features(state.view(move % table.players))
                assert len(numbers) == pinned(game).FEATURES
                assert set(map(type, numbers)) == {float}
                assert -1 <= min(numbers) <= max(numbers) <= 1


@every_game
def test_the_package_exports_the_engine_s_actions_and_state(game):
    package = import_module(f"engine.games.{game.name}")
    assert {"ACTIONS", "State", "features"} <= set(package.__all__)
    assert game.actions == package.ACTIONS
    assert isinstance(lab.new_game(game.name), package.State)
