"""The deck, the deal, the opening flips and who starts."""

from collections import Counter

import pytest

from engine.game import IllegalActionError
from engine.games import find_game
from engine.games.skyjo import COLUMNS, DECK, Draw, Flip, Take, TurnsStarted
from tests.engine.games.skyjo.table import (
    deal,
    grid,
    last,
    open_for,
    opened,
    play_round,
    start,
    turn_up,
    worth,
)
from tests.engine.games.stacking import Stacked, play

FULL_DECK = {-2: 5, -1: 10, 0: 15} | dict.fromkeys(range(1, 13), 10)


def test_every_round_shuffles_all_150_cards():
    game, chance = find_game("skyjo"), Stacked(deal(worth(1), worth(2)), [])
    play_round(game.start(2, game.resolve_options({}), chance))
    assert [Counter(cards) for cards in chance.shuffled] == [FULL_DECK, FULL_DECK]


def test_the_exported_deck_and_columns():
    assert Counter(DECK) == FULL_DECK
    assert COLUMNS == ((0, 4, 8), (1, 5, 9), (2, 6, 10), (3, 7, 11))


def test_each_seat_gets_twelve_cards_in_a_row_then_come_the_discard_and_the_pile():
    rising = list(range(1, 13))
    state = opened(rising, rising[::-1], [*rising[1:], 0], discard=-2, pile=[-1])
    assert state.view(0).discards == (-2,)
    state.apply(Draw())
    assert state.view(1).drawn == -1
    state.apply(state.legal()[-1])
    turn_up(state, 26)
    first, second, third = state.view(0).grids
    assert list(first.values()) == [*rising[:11], None]
    assert list(second.values()) == [12, 11, 10, 9, 8, 7, 6, 5, 4, 3, None, 1]
    assert list(third.values()) == [*rising[1:], None]


@pytest.mark.parametrize(("players", "pile_size"), [(2, 125), (5, 89), (8, 53)])
def test_a_round_begins_with_every_card_face_down(players, pile_size):
    view = start(players=players).view(1)
    assert view.grids == (dict.fromkeys(range(12)),) * players
    assert (view.phase, view.round, view.pile_size) == ("flip", 1, pile_size)
    assert (view.totals, view.closer, view.drawn) == ((0,) * players, None, None)


def test_each_seat_in_order_turns_up_two_cards_of_its_choice():
    state = start(deal(grid(), grid(), grid()), players=3)
    assert state.legal() == tuple(Flip(slot) for slot in range(12))
    state.apply(Flip(7))
    assert state.legal() == tuple(Flip(slot) for slot in range(12) if slot != 7)
    assert play(state, Flip(2), Flip(0), Flip(11), Flip(4), Flip(3)) == [0, 1, 1, 2, 2]
    shown = [{s: c for s, c in cards.items() if c is not None} for cards in state.view(0).grids]
    assert shown == [{2: 3, 7: 8}, {0: 1, 11: 12}, {3: 4, 4: 5}]


@pytest.mark.parametrize("action", [Draw(), Take(0), Flip(12), Flip(-1)])
def test_nothing_else_is_allowed_in_the_opening(action):
    with pytest.raises(IllegalActionError):
        start().apply(action)


@pytest.mark.parametrize(
    ("pairs", "starter"),
    [
        ([(5, 5), (12, -2), (6, 5)], 2),
        ([(3, 3), (12, -2), (5, 4)], 1),
        ([(-2, -2), (-1, -1), (-2, -1)], 1),
        ([(9, 0), (4, 4), (4, 4)], 0),
    ],
)
def test_the_highest_sum_starts(pairs, starter):
    state = opened(*(grid(*pair) for pair in pairs))
    assert (state.to_move, state.view(0).phase) == (starter, "turn")
    assert last(state, TurnsStarted) == TurnsStarted(starter)


def test_only_the_seats_tied_for_highest_flip_again_and_their_cards_stay_up():
    state = opened(grid(6, 4, 2), grid(1, 1, 12), grid(5, 5, 3))
    assert state.view(0).phase == "flip"
    assert play(state, Flip(2), Flip(2)) == [0, 2]
    view = state.view(0)
    assert (state.to_move, view.phase) == (2, "turn")
    assert [cards[2] for cards in view.grids] == [2, None, 3]


def test_those_still_tied_repeat_and_a_seat_that_dropped_out_cannot_start():
    state = opened(grid(5, 5, 7), grid(5, 5, 8, -1), grid(5, 5, 8, -2))
    assert play(state, *[Flip(2)] * 3, *[Flip(3)] * 2) == [0, 1, 2, 1, 2]
    assert (state.to_move, state.view(0).phase) == (1, "turn")


def test_a_tie_down_to_the_last_face_down_card_goes_to_the_lowest_tied_seat():
    state = opened(grid(0, 0), grid(), grid())
    assert play(state, *(Flip(slot) for slot in range(2, 11) for _ in "ab")) == [1, 2] * 9
    view = state.view(0)
    assert (state.to_move, view.phase) == (1, "turn")
    assert [list(cards.values()).count(None) for cards in view.grids] == [10, 1, 1]


def test_a_column_made_by_opening_flips_is_removed_and_its_last_card_still_counts():
    state = start(deal(grid(7, 2, 3, 4, 7, 6, 5, 8, 7), grid(8, 6, 3), discard=0))
    play(state, Flip(0), Flip(4), Flip(0), Flip(1), Flip(8), Flip(2))
    view = state.view(0)
    assert list(view.grid) == [1, 2, 3, 5, 6, 7, 9, 10, 11]
    assert view.discards == (0, 7, 7, 7)
    assert (state.to_move, view.phase) == (0, "turn")


@pytest.mark.parametrize("closer", [0, 1, 2])
def test_later_rounds_have_flips_too_but_the_last_closer_starts(closer):
    cards = deal(worth(3), worth(4), worth(5))
    state = start(cards, cards, players=3)
    play_round(state, closer)
    view = state.view(0)
    assert (view.round, view.phase, view.closer, state.to_move) == (2, "flip", None, 0)
    assert (view.grids, view.discards) == ((dict.fromkeys(range(12)),) * 3, (12,))
    open_for(state, (closer + 1) % 3)
    assert (state.to_move, state.view(0).phase) == (closer, "turn")


def test_a_tie_is_not_played_off_when_the_last_closer_starts():
    cards = deal(worth(3), worth(4))
    state = start(cards, cards)
    play_round(state, 1)
    play(state, Flip(0), Flip(1), Flip(0), Flip(1))
    assert (state.to_move, state.view(0).phase) == (1, "turn")


def test_after_a_round_that_nobody_closed_the_highest_sum_starts_again():
    cards = deal(worth(3), worth(4))
    state = start(cards, cards, cards, max_turns=10)
    play_round(state, 0)
    open_for(state, 0)
    play(state, *[Take(0)] * 20)
    open_for(state, 1)
    assert (state.round, state.to_move) == (3, 1)
