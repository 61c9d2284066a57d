"""The deal, the opening, plain turns and runs."""

from collections import Counter

import pytest

from engine.games.allegra import DECK, GAME, Draw, Flip, Keep, Pass, Reject, Take
from tests.engine.games.allegra.table import area_but, dealt, deck, draw, opened, reject
from tests.engine.games.stacking import play


def gaps(state, seat):
    return set(range(15)) - set(state.view(seat).area)


def test_the_cards_seats_and_options():
    copies = [6, 8, 9, 10, 10, 11, 12, 11, 10, 10, 9, 8, 6]
    assert Counter(DECK) == dict(zip(range(-1, 12), copies, strict=True))
    assert GAME.seats == range(2, 7)
    assert GAME.resolve_options({}) == {"rounds": 3, "max_turns": 100}


def test_each_seat_is_dealt_twelve_cards_and_the_next_is_the_first_discard():
    state, order = dealt(3, pile=[7, 2]), deck(3, {}, [7, 2])
    assert [list(grid) for grid in state.grids] == [order[:12], order[12:24], order[24:36]]
    view = state.view(1)
    assert (view.discards, view.pile, state.pile.top) == ((7,), (None,) * 83, 2)
    assert view.areas == (dict.fromkeys(range(15)),) * 3


@pytest.mark.parametrize("players", [2, 3, 6])
def test_slots_12_to_14_are_the_next_seat_s_right_hand_column(players):
    cards = {(0, 3): 11, (0, 7): 0, (0, 11): -1}
    view = opened(players, cards, up=cards).view(players - 1)
    assert [view.area[slot] for slot in (12, 13, 14)] == [11, 0, -1]
    assert [view.shared_with(slot) for slot in (12, 0, 3)] == [0, None, players - 2]


def test_each_seat_in_turn_flips_two_of_slots_0_to_11():
    state = dealt(3)
    assert state.legal() == tuple(map(Flip, range(12)))
    state.apply(Flip(3))
    assert state.legal() == tuple(Flip(slot) for slot in range(12) if slot != 3)
    assert play(state, Flip(4), *[Flip(0), Flip(1)] * 2) == [0, 1, 1, 2, 2]
    assert state.view(0).decision == "turn"


@pytest.mark.parametrize(("seconds", "starter"), [((2, 3, 4), 2), ((2, 4, 4), 1), ((4, 4, 4), 0)])
def test_the_highest_flips_start_and_the_lowest_seat_on_a_tie(seconds, starter):
    state = dealt(3, {(s, 0): 1 for s in range(3)} | {(s, 1): c for s, c in enumerate(seconds)})
    play(state, *[Flip(0), Flip(1)] * 3)
    assert (state.to_move, state.view(0).decision) == (starter, "turn")


def test_a_neighbour_s_flip_in_the_shared_column_does_not_count_towards_starting():
    state = dealt(2, {(0, 0): 5, (0, 1): 6, (1, 3): 11, (1, 0): 1})
    play(state, Flip(0), Flip(1), Flip(3), Flip(0))
    assert state.to_move == 1


def test_a_run_leaves_after_a_flip_and_its_cards_still_count_towards_starting():
    state = dealt(2, {(0, 0): 9, (0, 1): 9, (1, 3): 9, (1, 0): 8})
    play(state, Flip(0), Flip(1), Flip(3))
    assert (gaps(state, 0), gaps(state, 1)) == ({12, 0, 1}, {3})
    state.apply(Flip(0))
    assert state.to_move == 0


def test_taking_into_a_shared_slot_changes_both_areas():
    state = opened(3, {(1, 7): 11}, pile=[0])
    assert state.legal() == (Draw(), *map(Take, range(15)))
    state.apply(Take(13))
    view = state.view(2)
    assert (view.areas[0][13], view.areas[1][7], view.discards, view.to_move) == (0, 0, (11,), 1)


def test_a_drawn_card_is_shown_to_all_and_with_two_seats_nobody_knocks():
    state = opened(2, {(1, 11): 8}, pile=[7, 4])
    assert draw(state) == []
    assert [state.view(seat).drawn for seat in (0, 1)] == [4, 4]
    down = [slot for slot in range(15) if slot not in (9, 10)]
    assert state.legal() == (*map(Keep, range(15)), *map(Reject, down))
    kept, rejected = state, state.clone()
    kept.apply(Keep(14))
    assert (kept.view(1).area[11], kept.view(1).discards) == (4, (7, 8))
    rejected.apply(Reject(14))
    assert (rejected.view(1).area[11], rejected.view(1).discards) == (8, (7, 4))


def test_with_nothing_face_down_pass_discards_the_drawn_card():
    state = opened(3, pile=[7, 4, 6], up=area_but(0, 3, 12) + area_but(1, 3, 3))
    reject(state, 12)
    draw(state)
    before = state.view(1).area
    assert state.legal() == (*map(Keep, range(15)), Pass())
    state.apply(Pass())
    assert (state.view(1).area, state.view(1).discards) == (before, (7, 4, 6))


def test_a_draw_from_an_empty_pile_first_shuffles_all_discards_but_the_top():
    state = opened(later=[[11]])
    while state.pile:
        play(state, Draw(), Keep(0))
    *under, top = state.discards
    state.apply(Draw())
    view = state.view(0)
    assert (view.drawn, view.discards, len(view.pile)) == (11, (top,), 94)
    assert Counter([*state.pile, 11]) == Counter(under)


def laying_a_six(places, slot, players=3, **more):
    """Seat 0 takes a 6 into that slot, with more of them face up at those places."""
    cards = dict.fromkeys(places, 6) | more.pop("cards", {})
    state = opened(players, cards, pile=[6], up=places, **more)
    state.apply(Take(slot))
    return state


@pytest.mark.parametrize(
    ("places", "slot", "gone"),
    [
        ([(0, 0), (0, 4)], 8, {0, 4, 8}),
        ([(0, 5), (0, 7)], 6, {5, 6, 7}),
        ([(1, 3), (1, 11)], 13, {12, 13, 14}),
        ([(1, 7), (0, 4)], 5, {13, 4, 5}),
        ([(0, 0), (0, 1)], 3, set()),  # not side by side
        ([(0, 2), (0, 3)], 4, set()),  # a row does not go on in the next
        ([(0, 2), (0, 5)], 8, set()),  # a diagonal
        ([(1, 2), (0, 0)], 12, set()),  # side by side, but in no one area
        ([(1, 3), (0, 0), (0, 2), (0, 3)], 1, {12, 0, 1}),  # a row from the left
        ([(0, 4), (0, 8), (0, 1), (0, 2)], 0, {0, 4, 8}),  # a column before a row
        ([(1, 1), (1, 2), (0, 0), (0, 1)], 12, {12, 0, 1}),  # the mover's area first
    ],
)
def test_which_three_equal_cards_leave(places, slot, gone):
    state = laying_a_six(places, slot)
    view = state.view(0)
    assert (gaps(state, 0), view.removed) == (gone, (6,) * len(gone))
    assert len(view.discards) == 1


def test_a_run_may_be_made_in_a_neighbour_s_area():
    state = laying_a_six([(1, 1), (1, 2)], 12)
    assert (gaps(state, 0), gaps(state, 1)) == ({12}, {1, 2, 3})


def test_the_mover_s_area_comes_before_a_lower_seat_s():
    state = laying_a_six([(1, 1), (1, 2), (0, 0), (0, 1)], 3, starter=1)
    assert (gaps(state, 0), gaps(state, 1)) == ({12}, {1, 2, 3})


def test_no_run_crosses_a_gap_or_has_a_face_down_card():
    assert gaps(laying_a_six([(0, 0), (0, 1)], 3, gone=[(0, 2)]), 0) == {2}
    assert gaps(laying_a_six([(0, 0)], 1, cards={(0, 2): 6}), 0) == set()


def test_a_run_of_negative_cards_must_leave_too_and_its_gaps_take_no_card():
    cards = {(0, 0): -1, (0, 1): -1, (0, 2): -1}
    state = opened(2, cards, up=[(0, 0), (0, 1)])
    reject(state, 2)
    reject(state)
    assert state.legal() == (Draw(), *map(Take, range(3, 15)))
