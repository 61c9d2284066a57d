"""The luck in one stored game."""

from dataclasses import replace

import numpy as np
import pytest

from bots.skyjo import steady
from engine.chance import SeededChance, StackedChance
from engine.game import StoredGame
from engine.games import find_game
from engine.games._grid.estimate import chances
from engine.luck import luck_of_game
from engine.play.record import win_share
from tests.engine.games.playouts import Table, playout, record

TABLES = [Table(name, 3, short=True) for name in ("skyjo", "golf", "expoker")]


def luck_in(history, fault_at=None):
    moves = [(a, "crash" if n == fault_at else None) for n, a in enumerate(history.actions, 1)]
    table, chance = history.table, StackedChance(history.shuffles)
    return luck_of_game(table.game, table.players, table.options, chance, moves)


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_it_has_a_row_for_each_move_and_ends_at_the_result(table):
    history = playout(table)
    luck, (*_, end) = luck_in(history), history.positions()
    assert len(luck.chances) == len(luck.by_move) == len(history.actions) + 1
    assert luck.chances[-1] == [win_share(end.ranks(), seat) for seat in range(3)]
    assert np.sum(luck.chances, axis=1) == pytest.approx(1, abs=1e-5)
    assert np.sum(luck.by_move, axis=1) == pytest.approx(0, abs=1e-5)
    assert luck.total == pytest.approx(np.sum(luck.by_move, axis=0))
    assert max(luck.total) > 0.01


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_fault_counts_from_its_move_and_not_before(table):
    history = playout(table)
    seat = [state.to_move for state in history.positions()][8]
    clean, faulted = luck_in(history), luck_in(history, fault_at=9)
    assert np.allclose(faulted.by_move[:9], clean.by_move[:9], atol=1e-5)
    assert np.allclose(faulted.chances[:9], clean.chances[:9], atol=1e-5)
    assert not np.array(faulted.chances)[9:, seat].round(9).any()
    assert not np.array(faulted.by_move)[9:, seat].round(9).any()


def test_a_low_draw_is_good_luck_and_a_move_that_shows_no_card_has_none():
    history = record(Table("skyjo", 2), "1", lambda state: steady.act(state.view(state.to_move)))
    luck, state, by_card = luck_in(history), history.start(), []
    for move, action in enumerate(history.actions, start=1):
        seat = state.to_move
        state.apply(action)
        if action.kind == "draw":
            by_card.append((state.events[-1].card, luck.by_move[move][seat]))
    assert sum(gain for card, gain in by_card if card < 0) > 0.1
    assert np.corrcoef(np.transpose(by_card))[0, 1] < -0.2
    expoker = luck_in(playout(TABLES[2]))
    assert expoker.by_move[1] == [0, 0, 0]  # the first seat names its target


def test_a_game_with_no_estimate_has_no_luck_to_give():
    game = replace(find_game("skyjo"), estimate=None)
    assert luck_of_game(game, 2, game.resolve_options({}), SeededChance(""), []) is None


def test_a_long_game_is_judged_in_parts_and_only_so_far(monkeypatch):
    history = playout(TABLES[0])
    table = history.table
    stored = StoredGame(3, table.options, SeededChance(history.seed), history.actions)
    whole = table.game.estimate(stored)
    monkeypatch.setattr(chances, "_AT_ONCE", 3 * 7)
    monkeypatch.setattr(chances, "MOST_MOVES", 3 * 40)
    part = table.game.estimate(stored)
    assert part.moves.tolist() == whole.moves[whole.moves <= 40].tolist()
    lucks = [moments.luck(moments.strengths)[:, : len(part.moves)] for moments in (part, whole)]
    assert np.allclose(*lucks, atol=1e-4)
