"""Holding, playing and blocking each action card."""

import pytest

from engine.games.skyjo_action import (
    ACTION_CARDS,
    Choose,
    Clear,
    Draw,
    Drop,
    Flip,
    Keep,
    Look,
    Pass,
    Pick,
    Play,
    Reject,
    Select,
    Steal,
    Strike,
)
from tests.engine.games.skyjo_action.table import PLAIN, dealt, idle, offered, shown, table
from tests.engine.games.stacking import play

EMPTY = "- " * 12
ONE_CARD = "3? " + "- " * 11
OTHER = "-2 -1 0 *  12 11 10 9  8? 7? 6? 5?"


def hands(state):
    return [" ".join(held) for held in state.held]


def test_a_dropped_card_is_discarded_unused_and_takes_the_turn():
    state = table(PLAIN, PLAIN, held=["double"])
    play(state, Drop("double"))
    assert (state.action_discards.top, hands(state), state.to_move) == ("double", ["", ""], 1)


def test_extra_turns_add_up():
    state = table(PLAIN, PLAIN, held=["double defence double"])
    play(state, Play("double"), Play("double"), Play("defence"))
    assert idle(state, 4) == [0, 0, 0, 1]


def test_only_cards_held_when_the_go_began_can_be_used_and_the_older_goes_first():
    state = table(PLAIN, PLAIN, held=["defence double"], market=["defence", "three"])
    play(state, Play("double"), Pick("defence"), Play("defence"))
    assert (state.to_move, hands(state)[0], offered(state, Play | Drop)) == (0, "defence", [])
    idle(state, 2)
    assert offered(state, Play | Drop) == [Play("defence"), Drop("defence")]


@pytest.mark.parametrize(
    ("grids", "other_holds", "used", "unplayable"),
    [
        ((PLAIN, PLAIN), "defence", ["peek"], ""),
        ((PLAIN, PLAIN), "", ["thief", "replay"], "replay thief"),
        ((ONE_CARD, "1 2 3 -  " + "- " * 8), "peek", ["peek"], "rearrange peek replay"),
        ((PLAIN, EMPTY), "peek", ["double"], "exchange meteor"),
    ],
)
def test_what_is_playable(grids, other_holds, used, unplayable):
    state = table(*grids, held=[" ".join(ACTION_CARDS), other_holds], used=used)
    assert offered(state, Play) == [Play(c) for c in ACTION_CARDS if c not in unplayable.split()]
    assert offered(state, Drop) == list(map(Drop, ACTION_CARDS))


def test_rearrange_keeps_each_card_s_facing_and_its_star_earns_no_pick():
    state = table(OTHER, PLAIN, held=["rearrange"])
    play(state, Play("rearrange"), Choose(0, 3))
    assert state.legal() == tuple(Choose(0, slot) for slot in range(12) if slot != 3)
    play(state, Choose(0, 8))
    assert (shown(state, 0), state.to_move) == ("-2 -1 0 8? 12 11 10 9 * 7? 6? 5?", 1)


def test_moving_face_down_cards_is_a_change_that_ends_a_pass():
    state = table("5 1 2 3  5 4 6 7  * 8 9? 10?", PLAIN, held=["rearrange"])
    play(state, Play("rearrange"), Choose(0, 10), Choose(0, 11))
    assert state.legal() == (Clear("c0"), Pass())


def test_three_keeps_the_first_of_equal_cards_and_discards_the_replaced_card_first():
    state = table(PLAIN, PLAIN, held=["three"], pile="7 -1 7")
    play(state, Play("three"))
    assert state.legal() == (Select(7), Select(-1), *map(Reject, range(8, 12)))
    play(state, Select(7))
    assert state.legal() == tuple(map(Keep, range(12)))
    play(state, Keep(0))
    assert (state.grids[0][0], list(state.discards), state.to_move) == (7, [0, 1, -1, 7], 1)


def test_three_may_reshuffle_midway_and_all_may_be_rejected():
    state = table(
        PLAIN, PLAIN, held=["three"], pile="7", discards="1 2 3", bare=True, later=[[2, 1]]
    )
    play(state, Play("three"), Reject(9))
    assert (list(state.discards), state.grids[0].face_down) == ([3, 7, 2, 1], [8, 10, 11])


def holding(*action_cards):
    """A real game from its deal, in which seat 0 has picked these cards and is to move."""
    actions = [*action_cards, *["thief"] * (4 - len(action_cards))]
    state = dealt("12 12", "0 1 2 3 4 5 6 7 8 9 10 11", then="0 -2 -1 9", actions=actions)
    play(state, Flip(0), Flip(1), Flip(0), Flip(1))
    for card in action_cards:
        play(state, Pick(card))
        idle(state)
    return state


def test_only_the_drawer_sees_its_three_cards():
    state = holding("three")
    play(state, Play("three"))
    assert [state.view(seat).draws[0] for seat in (0, 1)] == [(-2, -1, 9), (None,) * 3]
    assert state.view(0).drawn is None
    play(state, Select(-1))
    assert [state.view(seat).drawn for seat in (0, 1)] == [-1, None]


def test_a_peek_is_private_and_stays_known_when_the_card_moves():
    state = holding("peek", "exchange")
    play(state, Play("peek"), Look(1, "r2"))
    assert state.view(0).grids[1].cards[8:] == (8, 9, 10, 11)
    assert state.view(1).grid.cards[8:] == (None,) * 4
    idle(state)
    play(state, Play("exchange"), Choose(0, 5), Choose(1, 9))
    assert (state.view(0).grid[5], state.view(0).grids[1][9]) == (9, None)
    assert (state.view(0).grid.showing[5], state.view(1).grids[0][5]) == (None, None)


def test_a_peek_needs_a_line_with_a_face_down_card_and_may_be_at_one_s_own():
    state = table("1 2 3 4  5 6 7 8  9 10 11 12?", "1? 2 3 -  4 5 6 -  - - - -", held=["peek"])
    play(state, Play("peek"))
    assert state.legal() == (Look(0, "c3"), Look(0, "r2"), Look(1, "r0"))


def test_replay_plays_any_playable_discard_but_replay_and_leaves_it_there():
    used = ["double", "thief", "replay", "three"]
    state = table(PLAIN, PLAIN, held=["replay"], used=used)
    play(state, Play("replay"))
    assert state.legal() == (Play("double"), Play("three"))
    play(state, Play("double"))
    assert (list(state.action_discards), idle(state, 3)) == ([*used, "replay"], [0, 0, 1])


def test_exchange_takes_cards_of_any_two_seats_which_keep_their_facing_and_earn_no_pick():
    state = table(PLAIN, OTHER, PLAIN, held=["exchange"])
    play(state, Play("exchange"), Choose(1, 3))
    assert {action.owner for action in state.legal()} == {0, 2}
    play(state, Choose(2, 8))
    assert (shown(state, 1)[:10], shown(state, 2)[16:]) == ("-2 -1 0 9?", "* 10? 11? 12?")
    assert (state.to_move, state.legal()[0]) == (1, Draw())


@pytest.mark.parametrize(("order", "discards"), [((0, 1), [5, 9]), ((1, 0), [9, 5])])
def test_after_an_exchange_the_owners_settle_in_the_order_chosen(order, discards):
    state = table("9 1 2 3  5 4 6 7  5 8 1 2?", "5 1 2 3  9 4 6 7  9 8 1 2?", held=["exchange"])
    play(state, Play("exchange"), *(Choose(owner, 0) for owner in order))
    assert state.discards[1::3] == discards


@pytest.mark.parametrize(
    ("order", "after"),
    [((2, 1), ["defence", "defence", ""]), ((0, 1), ["defence", "", "defence"])],
)
def test_the_first_other_owner_with_a_defence_blocks_the_whole_exchange(order, after):
    passed = "5 1 2 3  5 4 6 7  * 8 9 10?"  # and no grid changes, so nobody is asked about this
    state = table(PLAIN, passed, OTHER, held=["exchange defence", "defence", "defence"])
    play(state, Play("exchange"), *(Choose(owner, 0) for owner in order))
    assert (hands(state), state.action_discards[-2:]) == (after, ["exchange", "defence"])
    assert ([grid[0] for grid in state.grids], state.legal()[0]) == ([1, 5, -2], Draw())


@pytest.mark.parametrize(
    ("held", "after"),
    [
        ("double peek double", ["double", "double peek"]),
        ("defence double defence", ["", "defence double"]),
    ],
)
def test_a_thief_takes_the_newer_card_or_is_blocked_and_has_one_more_turn(held, after):
    state = table(PLAIN, PLAIN, held=["thief", held])
    play(state, Play("thief"), Steal(1, "double"))
    assert (hands(state), offered(state, Play | Drop)) == (after, [])
    assert idle(state, 2) == [0, 1]


def test_a_meteor_hits_each_seat_with_a_grid_in_turn_unless_it_blocks():
    held = ["meteor", "defence", "defence", "double peek double"]
    state = table(PLAIN, EMPTY, PLAIN, PLAIN, PLAIN, held=held, pile="-2", unused=["three"])
    play(state, Play("meteor"))
    strikes = Strike(3, "double"), Strike(3, "peek")
    assert state.legal() == (*(Choose(3, slot) for slot in range(12)), *strikes)
    assert play(state, Strike(3, "double"), Choose(4, 8)) == [0, 0]
    assert hands(state) == ["", "defence", "", "double peek three", ""]
    assert list(state.action_discards) == ["double", "peek", "meteor", "defence"]
    assert (list(state.discards), state.grids[4].showing[8]) == ([9, 0], -2)


def test_a_seat_deals_with_its_star_and_lines_before_the_next_is_hit():
    state = table(PLAIN, "9 1 2 3  5 4 6 7  5 8 1 2?", PLAIN, held=["meteor"], pile="*")
    moves = Play("meteor"), Choose(1, 0), Pick("peek"), Clear("c0"), Choose(2, 0)
    assert play(state, *moves) == [0, 0, 1, 1, 0]


@pytest.mark.parametrize(("hit", "card"), [(Choose(1, 8), 9), (Strike(1, "three"), "three")])
def test_a_reshuffle_includes_the_card_that_the_meteor_sent_under(hit, card):
    state = table(PLAIN, PLAIN, held=["meteor", "three"], bare=True, later=[[card]])
    play(state, Play("meteor"), hit)
    assert state._chance.shuffled[0][0] == card
    assert (state.grids[1][8], hands(state)[1], state.action_discards.top) == (9, "three", "meteor")
