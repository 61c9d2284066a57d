"""The deal, the opening, Skyjo's turn, closing and scoring."""

from collections import Counter

import pytest

from engine.games.skyjo_action import (
    ACTION_CARDS,
    ACTION_DECK,
    DECK,
    Choose,
    Clear,
    Draw,
    Flip,
    Keep,
    Pass,
    Pick,
    PickBlind,
    Play,
    Reject,
    Take,
)
from tests.engine.games.skyjo_action.table import (
    LAST,
    PLAIN,
    cards,
    dealt,
    idle,
    offered,
    shown,
    table,
    turn_up,
)
from tests.engine.games.stacking import play

OPENING = [Flip(0), Flip(1)]
GONE = "- - - -"


def test_the_decks():
    assert Counter(DECK) == {-2: 3, -1: 7, 0: 11, "*": 15} | dict.fromkeys(range(1, 13), 7)
    assert Counter(ACTION_DECK) == dict.fromkeys(ACTION_CARDS, 3)
    assert (len(DECK), len(ACTION_DECK)) == (120, 27)


def test_the_deal():
    actions = ["meteor", "peek", "three", "peek", "thief", "double"]
    state = dealt(PLAIN, "-2 * 0", then="-1 *", actions=actions)
    assert (list(state.grids[0]), state.grids[1][:3]) == (cards(PLAIN), [-2, "*", 0])
    assert [len(grid.face_down) for grid in state.grids] == [12, 12]
    assert (list(state.discards), state.pile.top, len(state.pile)) == ([-1], "*", 95)
    assert (list(state.market), list(state.action_discards)) == (actions[:4], ["thief"])
    assert (state.action_pile.top, len(state.action_pile)) == ("double", 22)


def test_the_highest_flips_start_and_a_star_is_worth_nothing_but_a_pick():
    state = dealt("* 5", "3 3", "1 4")
    seats = play(state, Flip(0), PickBlind(), Flip(1), *OPENING * 2)
    assert (seats, state.to_move, len(state.held[0])) == ([0, 0, 0, 1, 1, 2, 2], 1, 1)


def test_tied_seats_flip_on_and_only_the_new_card_counts():
    state = dealt("5 5 2 1", "1 1", "4 6 2 3")
    play(state, *OPENING * 3)
    assert play(state, Flip(2), Flip(2), Flip(3), Flip(3)) == [0, 2, 0, 2]
    assert (state.to_move, state.legal()[0]) == (2, Draw())


def test_a_tie_to_the_last_card_goes_to_the_lowest_seat():
    state = dealt("0 0", PLAIN, PLAIN)
    play(state, *OPENING * 3, *(Flip(slot) for slot in range(2, 11) for _ in range(2)))
    assert (state.to_move, state.legal()[0], state.grids[1].face_down) == (1, Draw(), [11])


def test_a_line_is_cleared_in_the_opening():
    state = dealt("7 1 2 3 7 1 2 3 7", "6 8 1")
    play(state, Flip(0), Flip(4), *OPENING, Flip(8))
    assert (len(state.grids[0]), state.discards[-3:]) == (9, [7, 7, 7])
    play(state, Flip(2))
    assert state.to_move == 0


@pytest.mark.parametrize(
    ("moves", "slot_8", "discards"),
    [([Take(8)], 0, [9]), ([Draw(), Keep(8)], -1, [0, 9]), ([Draw(), Reject(8)], 9, [0, -1])],
)
def test_skyjo_s_turn(moves, slot_8, discards):
    state = table(PLAIN, PLAIN, pile="-1")
    play(state, *moves)
    assert (state.grids[0].showing[8], list(state.discards), state.to_move) == (slot_8, discards, 1)


def test_a_draw_from_an_empty_pile_shuffles_all_discards_but_the_top():
    state = table(PLAIN, PLAIN, discards="1 2 3", pile="4", bare=True, later=[[2, 3, 1]])
    turn_up(state, 8)
    assert not state._chance.shuffled
    play(state, Draw())
    assert (list(state.draws[1]), list(state.discards), list(state.pile)) == ([2], [4], [1, 3])


def test_the_closer_loses_extra_turns_and_each_other_seat_has_one_turn_of_skyjo():
    state = table(LAST, PLAIN, PLAIN, held=["double", "meteor"])
    play(state, Play("double"), Take(11))
    assert (state.closer, {action.kind for action in state.legal()}) == (0, {"draw", "take"})
    assert (idle(state, 2), state.to_move) == ([1, 2], None)


def test_a_seat_with_nothing_face_down_closes_without_a_turn():
    state = table(PLAIN, LAST, PLAIN, held=["exchange"])
    play(state, Play("exchange"), Choose(0, 0), Choose(1, 11))
    assert (state.closer, state.turns) == (1, 1)
    assert (idle(state, 2), state.to_move) == ([2, 0], None)


def test_a_seat_with_nothing_face_down_has_no_last_turn():
    state = table(LAST, LAST.replace("?", ""), PLAIN)
    play(state, Take(11))
    assert (state.closer, idle(state), state.to_move) == (0, [2], None)


def test_max_turns_counts_extra_turns_and_stops_a_go_with_nobody_doubled():
    state = table(PLAIN, PLAIN, held=["double"], max_turns=1)
    play(state, Play("double"), Take(0))
    assert (state.to_move, state.closer, state.scores()) == (None, None, (77, 78))


def test_a_close_on_the_last_allowed_turn_still_gives_the_last_turns():
    state = table(PLAIN, LAST, PLAIN, held=["defence"], max_turns=1)
    play(state, Play("defence"), Take(0), Take(11))
    assert (state.closer, idle(state, 2), state.to_move) == (1, [2, 0], None)


def test_the_last_reveal_gives_no_pick_and_asks_again_about_a_line_that_was_passed():
    starred = "5 1 2 3  5 4 6 7  * 8 9 *?"
    state = table("7 7 7 *?  1 2 3 4  5 6 8 9?", starred, max_turns=1, discards="1", pile="0")
    play(state, Take(4), Take(1), Pass())
    assert (state.to_move, state.legal()) == (0, (Clear("r0"), Pass()))
    assert play(state, Clear("r0"), Clear("c0")) == [0, 1]
    assert state.scores() == (38, 40)


def score_of(grid, held=""):
    """Of seat 1, which passes on every line, in a round that nobody closes."""
    state = table(PLAIN, grid, held=["defence", held], max_turns=1)
    play(state, Play("defence"), Take(0))
    while state.to_move is not None:
        play(state, Pass())
    return state.scores()[1]


@pytest.mark.parametrize(
    ("grid", "score"),
    [
        ("* 2 3 4  5 6 7 8  9 10 11 -2?", 63),
        ("* * * *?  1 2 3 4  5 6 7 8", 36 - 15),
        ("* 1 2 3  * 4 5 6  *? 7 8 9", 45 - 10),
        ("* * * -  1 2 3 -  4 5 6? -", 21 - 10),  # a row of three
        ("* * * *  * 1 2 3  *? 4 5 6", 21 - 15),  # the row, and not the column too
        ("* * * *  * * 1 2  * *? 3 4", 10 - 20),  # two columns beat the row
        (f"* 1 2 3  *? 4 5 6  {GONE}", 21),  # two cards are no line
        (f"{GONE} {GONE} {GONE}", 0),
    ],
)
def test_a_grid_s_score(grid, score):
    assert score_of(grid) == score


def test_each_held_card_costs_ten():
    assert score_of(PLAIN, "peek peek meteor") == 78 + 30


@pytest.mark.parametrize(
    ("own", "other", "held", "scores"),
    [
        (4, 5, "", (4, 5)),
        (5, 5, "", (10, 5)),
        (6, 5, "", (12, 5)),
        (0, -1, "", (0, -1)),
        (-1, -2, "", (-1, -2)),
        (-1, 5, "peek", (18, 5)),  # held cards are part of what is compared and doubled
    ],
)
def test_the_closer_is_doubled_if_above_zero_and_not_alone_lowest(own, other, held, scores):
    grids = (f"{card}? - - -  {GONE} {GONE}" for card in (own, other))
    state = table(*grids, held=[held], pile="9 9")
    turn_up(state, 0)
    turn_up(state, 0)
    assert state.scores() == scores


def test_the_closer_starts_the_next_round_which_is_dealt_afresh():
    later = [cards(f"{PLAIN} 12 12"), ["meteor"]]
    state = table(LAST, PLAIN, held=["", "peek"], later=later, max_rounds=2, end_score=200)
    play(state, Take(11), Take(0), *OPENING * 2)
    assert (state.round, state.to_move, state.closer, state.turns) == (2, 0, None, 0)
    assert (shown(state, 1)[:5], list(state.held[1])) == ("12 12", [])
    assert Pick("meteor") in offered(state, Pick)


@pytest.mark.parametrize(("end_score", "is_over"), [(89, True), (90, False)])
def test_the_game_ends_when_a_total_reaches_end_score(end_score, is_over):
    state = table(LAST, PLAIN, later=[[], []], max_rounds=2, end_score=end_score)
    play(state, Take(11), Take(0))
    assert (state.scores(), state.to_move is None) == ((66, 89), is_over)
