"""Taking, drawing, columns and the empty pile."""

from collections import Counter

import pytest

from engine.games import find_game
from engine.games.skyjo import (
    ColumnRemoved,
    Draw,
    Drew,
    Flip,
    Keep,
    Kept,
    Reject,
    Rejected,
    Reshuffled,
    Take,
    Took,
)
from tests.engine.games.skyjo.table import deal, grid, last, opened, start, turn_up
from tests.engine.games.stacking import Stacked, play


@pytest.fixture
def state():
    """Seat 0 is to move, and shows 9 and 8."""
    return opened(grid(9, 8, 7), grid(), discard=-1, pile=[0, 11])


def test_turns_go_up_from_the_starter_and_wrap_around():
    assert turn_up(opened(grid(), grid(9), grid()), 7) == [1, 2, 0, 1, 2, 0, 1]


def test_a_turn_offers_a_draw_or_the_discard_for_any_slot(state):
    assert state.legal() == (Draw(), *map(Take, range(12)))


def test_a_drawn_card_may_go_anywhere_but_only_a_face_down_slot_can_be_turned_up(state):
    state.apply(Draw())
    assert (state.to_move, state.view(0).phase) == (0, "drawn")
    assert state.legal() == (*map(Keep, range(12)), *map(Reject, range(2, 12)))


@pytest.mark.parametrize(("slot", "was"), [(0, 9), (2, 7)])
def test_take(state, slot, was):
    state.apply(Take(slot))
    view = state.view(1)
    assert (view.grids[0][slot], view.discards, view.pile_size) == (-1, (was,), 125)
    assert (state.to_move, view.events[-1]) == (1, Took(0, slot, -1, was))


@pytest.mark.parametrize(("slot", "was"), [(0, 9), (2, 7)])
def test_keep(state, slot, was):
    play(state, Draw(), Keep(slot))
    view = state.view(1)
    assert (view.grids[0][slot], view.discards, view.pile_size) == (0, (-1, was), 124)
    assert (state.to_move, view.phase, view.events[-1]) == (1, "turn", Kept(0, slot, 0, was))


def test_reject(state):
    play(state, Draw(), Reject(2))
    view = state.view(1)
    assert (view.grids[0][2], view.discards, view.pile_size) == (7, (-1, 0), 124)
    assert (state.to_move, view.phase, view.events[-1]) == (1, "turn", Rejected(0, 2, 7, 0))
    state.apply(Draw())
    assert state.view(1).drawn == 11


@pytest.mark.parametrize("turn", [[Take(2)], [Draw(), Keep(2)], [Draw(), Reject(2)]])
def test_a_slot_that_was_played_is_face_up_from_then_on(state, turn):
    play(state, *turn, Take(0), Draw())
    assert Reject(2) not in state.legal()
    assert Reject(3) in state.legal()


def test_only_the_seat_that_drew_sees_the_card_until_it_is_played(state):
    state.apply(Draw())
    own, other = state.view(0), state.view(1)
    assert (own.drawn, own.events) == (0, (Drew(0, 0),))
    assert (other.drawn, other.events[-1], other.pile_size) == (None, Drew(0, None), 124)
    state.apply(Reject(2))
    assert (state.view(0).drawn, state.view(1).discards[-1]) == (None, 0)


def test_a_seat_sees_no_more_of_its_own_grid_than_the_others_do(state):
    assert state.view(0).grid == {0: 9, 1: 8} | dict.fromkeys(range(2, 12))
    assert state.view(1).grid == {0: 1, 1: 2} | dict.fromkeys(range(2, 12))
    assert state.view(0).grids == state.view(1).grids


def test_events_are_those_since_the_seat_s_last_decision(state):
    play(state, Take(0), Draw(), Keep(1))
    assert state.view(0).events == (Took(0, 0, -1, 9), Drew(1, None), Kept(1, 1, 0, 2))
    assert state.view(1).events == (Kept(1, 1, 0, 2),)


def test_an_action_that_only_equals_a_legal_one_is_recorded_with_a_plain_slot(state):
    state.apply(Take(True))
    assert repr(last(state, Took).slot) == "1"


def with_a_pair(card, third, column=0, discard=0, pile=()):
    """Seat 0 is to move. Its column shows two of `card`, above a face-down `third`."""
    cards = grid()
    cards[column::4] = card, card, third
    state = start(deal(cards, grid(-2, -1), discard=discard, pile=pile))
    play(state, Flip(column), Flip(column + 4), Flip(0), Flip(1))
    return state


@pytest.mark.parametrize("card", [12, 0, -1])
@pytest.mark.parametrize("column", range(4))
def test_a_column_of_equal_cards_must_go_on_top_of_the_card_swapped_out(card, column):
    state = with_a_pair(card, third=5, column=column, discard=card)
    state.apply(Take(column + 8))
    view = state.view(0)
    assert list(view.grid) == [slot for slot in range(12) if slot % 4 != column]
    assert view.discards == (5, card, card, card)
    assert view.events[-1] == ColumnRemoved(0, (column, column + 4, column + 8), card)


@pytest.mark.parametrize(
    ("third", "drawn", "action", "under"), [(5, 4, Keep(8), 5), (4, 6, Reject(8), 6)]
)
def test_a_drawn_card_or_a_card_turned_up_completes_a_column_too(third, drawn, action, under):
    state = with_a_pair(4, third, pile=[drawn])
    play(state, Draw(), action)
    assert state.view(1).discards == (0, under, 4, 4, 4)
    assert not {0, 4, 8} & set(state.view(1).grids[0])


def test_the_next_seat_can_take_a_card_of_a_removed_column():
    state = with_a_pair(4, third=9, discard=4)
    play(state, Take(8), Take(0))
    assert (state.view(1).grid[0], state.view(1).discards) == (4, (9, 4, 4, -2))


def test_removed_slots_cannot_be_played():
    state = with_a_pair(4, third=9, discard=4)
    play(state, Take(8), Take(0))
    left = [1, 2, 3, 5, 6, 7, 9, 10, 11]
    assert state.legal() == (Draw(), *map(Take, left))
    state.apply(Draw())
    assert state.legal() == (*map(Keep, left), *map(Reject, left))


def test_a_column_stays_while_one_of_its_equal_cards_is_face_down():
    state = with_a_pair(4, third=4, discard=4)
    state.apply(Take(0))
    assert [state.view(0).grid[slot] for slot in (0, 4, 8)] == [4, 4, None]


def test_equal_cards_in_a_row_stay():
    state = opened(grid(9, 9, 9, 9), grid())
    turn_up(state, 4)
    assert [state.view(0).grid[slot] for slot in range(4)] == [9, 9, 9, 9]


def test_a_draw_from_an_empty_pile_first_shuffles_all_discards_but_the_top_one():
    game = find_game("skyjo")
    pile = [0] * 15 + [-1] * 10 + [-2] * 5 + [card for card in range(1, 13) for _ in "ab"]
    pile.remove(12)
    chance = Stacked(deal(*[grid()] * 7, grid(3, 2, 1), pile=pile), [7, -2])
    state = game.start(8, game.resolve_options({}), chance)
    play(state, *[Flip(0), Flip(1)] * 8)
    turn_up(state, 53)
    assert state.view(0).pile_size == 0
    state.apply(Take(0))  # the last card drawn, a 12, for seat 4's 1
    assert len(chance.shuffled) == 1

    state.apply(Draw())
    view = state.view(5)
    assert Counter(chance.shuffled[1]) == Counter([12, *pile[:-1]])
    assert view.events == (Reshuffled(), Drew(5, 7))
    assert (view.discards, view.pile_size) == ((1,), 52)
    play(state, Keep(1), Draw())
    assert (state.view(6).drawn, state.view(6).discards) == (-2, (1, 2))
