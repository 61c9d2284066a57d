"""Picking, and what follows when a grid changes."""

import pytest

from engine.games.skyjo_action import Clear, Draw, Keep, Pass, Pick, PickBlind, Reject, Take
from tests.engine.games.skyjo_action.table import LAST, MARKET, PLAIN, idle, offered, shown, table
from tests.engine.games.stacking import play

HIDDEN_STAR = "1 2 3 4  5 6 7 8  *? 10? 11? 12?"


def test_picking_is_a_turn_and_the_market_is_filled():
    state = table(PLAIN, PLAIN, unused=["meteor", "double"])
    assert play(state, Pick("peek"), PickBlind()) == [0, 1]
    assert [list(held) for held in state.held] == [["peek"], ["double"]]
    assert list(state.market) == ["rearrange", "replay", "thief", "meteor"]


def test_the_action_pile_is_reshuffled_midway_through_filling_the_market():
    used, later = ["double", "three", "peek"], [["three", "double"]]
    state = table(
        PLAIN, PLAIN, market=["thief"], unused=["meteor"], used=used, bare=True, later=later
    )
    play(state, Pick("thief"))
    assert list(state.market) == ["meteor", "three", "double"]  # as far as the cards allow
    assert (list(state.action_discards), len(state._chance.shuffled)) == (["peek"], 1)
    assert PickBlind() not in state.legal()


def test_a_blind_pick_may_need_a_shuffle_of_one_card():
    state = table(PLAIN, PLAIN, used=["double", "peek"], bare=True, later=[["double"]])
    play(state, PickBlind())
    assert (list(state.held[0]), state._chance.shuffled) == (["double"], [["double"]])


@pytest.mark.parametrize("moves", [[Take(0)], [Draw(), Keep(0)], [Draw(), Reject(8)]])
def test_a_star_that_comes_face_up_earns_a_pick(moves):
    state = table(HIDDEN_STAR, PLAIN, discards="*", pile="*")
    play(state, *moves)
    assert set(state.legal()) == {*map(Pick, MARKET), PickBlind(), Pass()}
    assert (play(state, Pick("peek")), list(state.held[0]), state.to_move) == ([0], ["peek"], 1)


def test_a_star_that_is_only_discarded_earns_none():
    state = table(HIDDEN_STAR, PLAIN)
    play(state, Take(8))
    assert state.to_move == 1


def test_a_star_asks_nothing_if_nothing_can_be_picked():
    state = table(PLAIN, PLAIN, discards="*", market=[], bare=True)
    play(state, Take(0))
    assert state.to_move == 1


def test_the_closing_turn_s_star_earns_a_pick_but_a_last_turn_s_does_not():
    state = table(LAST, PLAIN, discards="*", pile="*")
    assert play(state, Take(11), Pass(), Draw(), Keep(0)) == [0, 0, 1, 1]
    assert state.to_move is None


@pytest.mark.parametrize(
    ("before", "after", "cleared"),
    [
        ("9 1 2 3  -2 4 5 6  -2 7 8 9?", "- 1 2 3 - 4 5 6 - 7 8 9?", 3),
        ("9 -2 -2 -2  1 2 3 4  5 6 7 8?", "- - - - 1 2 3 4 5 6 7 8?", 4),
        ("9 -2 - -2  1 2 - 4  5 6 - 8?", "- - - - 1 2 - 4 5 6 - 8?", 3),
        ("9 -2 - -  1 2 - -  5 6? - -", "-2 -2 - - 1 2 - - 5 6? - -", 0),
        ("9 1 2 3  -2 4 5 6  -2? 7 8 9?", "-2 1 2 3 -2 4 5 6 -2? 7 8 9?", 0),
        ("9 5 5 5  -2 1 2 3  -2 7 8 9?", "- - - - - 1 2 3 - 7 8 9?", 6),  # one after the other
    ],
)
def test_a_single_line_with_no_star_is_cleared_at_once(before, after, cleared):
    state = table(before, PLAIN, discards="-2")
    play(state, Take(0))
    assert (shown(state, 0), state.to_move) == (after, 1)
    assert (
        list(state.discards) == [9, -2, -2, -2, *([5] * 3 if cleared == 6 else [-2])][: cleared + 1]
    )


def test_of_two_lines_the_owner_chooses_and_may_not_pass_on_one_without_a_star():
    state = table("9 5 5 5  5 1 2 3  * 7 8 9?", PLAIN, discards="5")
    play(state, Take(0))
    assert state.legal() == (Clear("c0"), Clear("r0"))
    play(state, Clear("r0"))
    assert (shown(state, 0), state.to_move) == ("- - - - 5 1 2 3 * 7 8 9?", 1)


def test_the_star_comes_before_the_line_whose_stars_are_discarded_first():
    state = table("5 1 2 3  5 4 6 7  9 8 9 10?", PLAIN, discards="*")
    play(state, Take(8))
    assert offered(state, Pick)
    play(state, Pass())
    assert state.legal() == (Clear("c0"), Pass())
    play(state, Clear("c0"))
    assert list(state.discards) == [9, "*", 5, 5]


def test_a_pass_lasts_until_the_grid_changes_even_by_an_equal_card():
    state = table("5 1 2 3  5 4 6 7  * 8 9 10?", PLAIN, discards="1")
    play(state, Take(1), Pass())
    idle(state)
    assert play(state, PickBlind()) + idle(state) == [0, 1]
    play(state, Take(1))
    assert (state.to_move, state.legal()) == (0, (Clear("c0"), Pass()))
