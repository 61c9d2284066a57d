"""The end of a round and of the game."""

import pytest

from engine.games.skyjo import (
    Closed,
    ColumnRemoved,
    Draw,
    GameEnded,
    Keep,
    Revealed,
    RoundEnded,
    Take,
)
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
from tests.engine.games.stacking import play


def rounds(*sums, **options):
    deals = [deal(*map(worth, totals)) for totals in sums]
    return start(*deals, players=len(sums[0]), **options)


def test_after_the_closer_every_other_seat_has_one_more_turn():
    state = rounds([3, 4, 5])
    open_for(state, 1)
    turn_up(state, 27)
    assert state.view(0).closer is None
    assert turn_up(state) == [1]
    assert (state.view(0).closer, state.view(0).events[-1]) == (1, Closed(1))
    assert turn_up(state) == [2]
    assert (state.round, state.view(0).closer) == (1, 1)  # though seat 2 is all face up too
    assert turn_up(state) == [0]
    assert state.round == 2


@pytest.mark.parametrize("turn", [[Take(11)], [Draw(), Keep(11)]])
def test_replacing_the_last_face_down_card_closes_too(turn):
    state = rounds([3, 4])
    open_for(state, 0)
    turn_up(state, 18)
    play(state, *turn)
    assert state.view(1).closer == 0


def test_a_seat_whose_columns_are_all_removed_closes_with_nothing():
    state = opened([9, 8, 7, 6] * 3, grid())
    turn_up(state, 19)
    assert (state.view(0).grid, state.view(0).closer) == ({}, 0)
    turn_up(state)
    assert state.scores() == (0, 78)


@pytest.mark.parametrize(
    ("sums", "closer", "scores", "doubled"),
    [
        pytest.param([5, 6], 0, (5, 6), None, id="strictly lowest"),
        pytest.param([5, 5], 0, (10, 5), 0, id="tied"),
        pytest.param([6, 5], 0, (12, 5), 0, id="beaten"),
        pytest.param([4, 9], 1, (4, 18), 1, id="a later seat"),
        pytest.param([9, 5, 4], 1, (9, 10, 4), 1, id="beaten by just one"),
        pytest.param([9, 5, 6], 1, (9, 5, 6), None, id="lowest of three"),
        pytest.param([1, -2], 0, (2, -2), 0, id="just above zero"),
        pytest.param([0, -1], 0, (0, -1), None, id="zero"),
        pytest.param([-1, -2], 0, (-1, -2), None, id="negative and beaten"),
        pytest.param([-1, -1], 0, (-1, -1), None, id="negative and tied"),
    ],
)
def test_the_closer_is_doubled_if_above_zero_and_not_strictly_lowest(sums, closer, scores, doubled):
    state = rounds(sums)
    play_round(state, closer)
    assert last(state, RoundEnded) == RoundEnded(1, scores, scores, doubled)
    assert state.scores() == state.view(0).totals == scores


def test_the_last_reveal_counts_face_down_cards_and_removes_columns_before_doubling():
    hidden_column = [-1, 0, 12, 1, 1, 1, 12, 0, 0, 2, 12, 0]  # 4 without its 12s
    state = opened(worth(7), hidden_column, discard=-1, pile=[0, -1] * 5)
    for _ in range(10):
        turn_up(state)
        state.apply(Take(0))  # seat 1 turns nothing up, and ends with the tenth card drawn
    events = state.view(1).events
    revealed = [Revealed(1, slot, hidden_column[slot]) for slot in range(2, 12)]
    assert list(events[1:13]) == [
        *revealed,
        ColumnRemoved(1, (2, 6, 10), 12),
        RoundEnded(1, (14, 4), (14, 4), 0),
    ]


def test_totals_add_up_and_only_the_round_s_score_is_doubled():
    state = rounds([3, 9], [6, 4])
    play_round(state)
    open_for(state, 0)
    turn_up(state, 19)
    assert state.scores() == state.view(1).totals == (3, 9)
    turn_up(state)
    assert last(state, RoundEnded) == RoundEnded(2, (12, 4), (15, 13), 0)


def test_a_round_that_nobody_closes_is_scored_without_doubling_after_max_turns_each():
    state = opened(grid(9), grid(), grid(), discard=0, max_turns=2)
    assert play(state, *[Take(0)] * 5) == [0, 1, 2, 0, 1]
    assert state.round == 1
    state.apply(Take(0))
    # Slot 0 held 9, 1, 1; then 0, 9, 1; then 1, 0, 9. The other slots add up to 77.
    assert last(state, RoundEnded) == RoundEnded(1, (78, 77, 86), (78, 77, 86), None)


def test_max_turns_counts_a_draw_and_its_keep_as_one_turn_and_starts_again_each_round():
    state = rounds([3, 4], [3, 4], max_turns=2)
    for number in (1, 2):
        open_for(state, 0)
        turn_up(state, 3)
        assert state.round == number
        turn_up(state)
    assert state.round == 3


def test_a_close_in_the_last_allowed_turn_still_gives_the_others_theirs():
    state = rounds([3, 4], max_turns=10)
    open_for(state, 0)
    for _ in range(10):
        state.apply(Take(0))
        turn_up(state)
    assert (state.round, state.to_move, state.view(0).closer) == (1, 0, 1)
    state.apply(Take(0))
    assert state.round == 2


@pytest.mark.parametrize(("end_score", "is_over"), [(11, True), (12, True), (13, False)])
@pytest.mark.parametrize("sums", [[3, 12], [6, 5]], ids=["plain", "by doubling"])
def test_the_game_ends_when_any_total_reaches_end_score(sums, end_score, is_over):
    state = rounds(sums, end_score=end_score)
    play_round(state)
    assert (state.to_move is None) == is_over
    assert state.round == (1 if is_over else 2)


def test_end_score_is_reached_by_the_total_of_several_rounds():
    state = rounds([3, 6], [3, 6], end_score=12)
    play_round(state)
    play_round(state)
    assert (state.to_move, state.view(0).events[-1]) == (None, GameEnded((6, 12)))


def test_the_game_ends_after_max_rounds():
    state = rounds([3, 4], [3, 4], max_rounds=2)
    play_round(state)
    assert state.to_move == 0
    play_round(state)
    assert (state.to_move, state.round, state.view(0).phase) == (None, 2, "over")


@pytest.mark.parametrize(
    ("sums", "ranks"), [([3, 9, 5], (1, 3, 2)), ([3, 5, 5], (1, 2, 2)), ([0, 7, 0], (1, 3, 1))]
)
def test_the_lowest_total_wins_and_equal_totals_share_a_rank(sums, ranks):
    state = rounds(sums, max_rounds=1)
    play_round(state)
    assert state.ranks() == ranks
