"""Closing, scoring, and the end of the game."""

import pytest

from engine.games.allegra import Flip, Take
from tests.engine.games.allegra.table import area_but, deck, finish, opened, reject
from tests.engine.games.stacking import play


def test_after_the_closer_every_other_seat_has_one_turn():
    state = opened(4, up=area_but(1, 4, 0), starter=1)
    reject(state, 0)
    assert (state.view(0).closer, finish(state)) == (1, [2, 3, 0])


def test_a_face_down_card_in_the_shared_column_keeps_the_round_open():
    state = opened(3, up=area_but(0, 3, 0, 14))
    reject(state, 0)
    assert state.view(0).closer is None


@pytest.mark.parametrize(
    ("closer", "last", "slot", "turns"), [(1, 3, 12, [2, 3, 0]), (3, 12, 3, [1, 2, 0])]
)
def test_a_seat_closed_by_a_neighbour_leaves_the_mover_one_more_turn(closer, last, slot, turns):
    state = opened(4, up=area_but(closer, 4, last))
    reject(state, slot)
    assert (state.view(0).closer, finish(state)) == (closer, turns)


def test_of_two_finished_areas_the_first_from_the_mover_closes():
    state = opened(3, up=area_but(0, 3, 12) + area_but(1, 3, 3), starter=1)
    reject(state, 3)
    assert (state.view(0).closer, finish(state)) == (1, [2, 0])


def test_a_seat_with_no_card_takes_no_turn():
    column = {(1, 3): 6, (1, 7): 6, (1, 11): 6}
    state = opened(3, column, up=area_but(0, 3, 12), gone=area_but(1, 3, 3, 7, 11))
    reject(state, 12)
    assert (state.view(1).area, state.view(1).closer, finish(state)) == ({}, 0, [2])


def ending(own, other, shared, **more):
    """Each of two seats has one card of its own, and they share one. Seat 0 closes."""
    cards = {(0, 0): own, (1, 0): other, (1, 3): shared}
    gone = [(s, slot) for s in (0, 1) for slot in range(12) if (s, slot) not in cards]
    gone.remove((1, 10))  # the last opening flip
    state = opened(2, cards | {(1, 10): 0}, up=[(1, 3)], gone=gone, **more)
    reject(state, 0)
    finish(state)
    return state


@pytest.mark.parametrize(
    ("cards", "totals"),
    [
        ((3, 4, 5), (8, 9)),  # strictly lowest
        ((4, 4, 5), (18, 9)),  # tied
        ((5, 4, 5), (20, 9)),
        ((1, -1, 0), (2, -1)),
        ((1, 0, -1), (0, -1)),  # not above zero
        ((0, -1, -1), (-1, -2)),
    ],
)
def test_both_score_a_shared_card_and_the_closer_may_be_doubled(cards, totals):
    assert ending(*cards).scores() == totals


def test_the_lowest_total_wins_and_equal_totals_share_a_rank():
    assert ending(3, 4, 5).ranks() == (1, 2)
    assert ending(0, 0, 0).ranks() == (1, 1)


def test_runs_leave_at_the_last_reveal_from_seat_0_and_a_stopped_round_doubles_nobody():
    cards = dict.fromkeys([(0, 0), (0, 1), (1, 3), (1, 2), (1, 1)], 6)  # two runs share a card
    cards |= {(0, 5): 11, (1, 5): 10, (1, 10): 2}
    gone = [(s, slot) for s in (0, 1) for slot in range(12) if (s, slot) not in cards]
    state = opened(2, cards, gone=gone, max_turns=1)
    assert [reject(state, 5), reject(state, 5)] == [0, 1]
    assert (state.view(0).closer, state.scores()) == (None, (11, 24))


def test_max_turns_does_not_cut_the_last_turns_short():
    state = opened(3, up=area_but(2, 3, 0), max_turns=1)
    assert [reject(state, 0) for _ in range(3)] + finish(state) == [0, 1, 2, 0, 1]


SEAT_1_IS_HIGHER = deck(2, {(0, 0): 1, (0, 1): 2, (1, 0): 10, (1, 1): 11}, [])


def test_the_closer_starts_the_next_round_after_the_flips():
    state = ending(3, 4, 5, rounds=2, later=[SEAT_1_IS_HIGHER])
    view = state.view(0)
    assert (view.round, view.totals, view.closer, view.removed) == (2, (8, 9), None, ())
    assert play(state, *[Flip(0), Flip(1)] * 2) == [0, 0, 1, 1]
    assert state.to_move == 0


def test_with_no_closer_the_new_flips_decide_and_the_game_ends_after_its_rounds():
    state = opened(2, {(0, 9): 11, (0, 10): 11}, rounds=2, max_turns=1, later=[SEAT_1_IS_HIGHER])
    play(state, Take(0), Take(0), *[Flip(0), Flip(1)] * 2)
    assert play(state, Take(0), Take(0)) == [1, 0]
    assert (state.to_move, state.round) == (None, 2)
