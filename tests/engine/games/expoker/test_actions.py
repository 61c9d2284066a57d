"""Swaps, captures, sweeps, discards and bids."""

import pytest

from engine.games.expoker import (
    Bid,
    BidPlaced,
    BidsShown,
    Capture,
    Captured,
    Discard,
    Discarded,
    Swap,
    Swapped,
    Sweep,
    Swept,
)
from tests.engine.games.expoker.table import begun, cards, hand, offered, table
from tests.engine.games.stacking import play

OTHER = "10D 9D 8D"


def options_of(card, on_table):
    """All that seat 0 may do with one card."""
    state = begun(f"{card} 2D 3D", OTHER, top=on_table)
    return {action for action in state.legal() if action.card == card}


@pytest.mark.parametrize(
    ("card", "on_table", "swaps", "captures", "sweeps"),
    [
        ("7S", "9S 3C 4H", "9S 3C", "", False),
        ("7S", "7H 7D 8H", "7H 7D", "", False),
        ("7S", "6S 8S 2C", "6S 8S 2C", "6S", False),
        ("7S", "6S 2S 8S", "6S 2S 8S", "6S 2S", True),
        ("10H", "9H 2H 5D", "9H 2H 5D", "9H 2H", True),
        ("9H", "10H AH 9C", "10H AH 9C", "", False),
        ("AS", "10S 2S 9S", "10S 2S 9S", "10S 2S 9S", True),
        ("AS", "JS QS KS", "JS QS KS", "", False),
        ("AS", "AC AH 4H", "AC AH", "", False),
        ("10S", "JS 2S QS", "JS 2S QS", "2S", False),
        ("JS", "2S 3S JH", "2S 3S JH", "", False),
        ("QS", "2S 3S KH", "2S 3S", "", False),
        ("KS", "2S QS KH", "2S QS KH", "", False),
    ],
)
def test_what_a_card_may_do(card, on_table, swaps, captures, sweeps):
    assert options_of(card, on_table) == {
        *(Swap(card, other) for other in swaps.split()),
        *(Capture(card, other) for other in captures.split()),
        *[Sweep(card)] * sweeps,
        Discard(card),
    }


@pytest.mark.parametrize(
    ("card", "may_bid"),
    [("2S", True), ("10S", True), ("AS", True), ("JS", False), ("QS", False), ("KS", False)],
)
def test_a_joker_on_the_table_allows_only_a_bid_and_only_of_a_card_with_strength(card, may_bid):
    assert options_of(card, "JOKER JOKER 5H") == {Discard(card), *[Bid(card)] * may_bid}


def test_swap():
    state = begun("7S 2D 3D", OTHER, top="9C 5H 6H")
    state.apply(Swap("7S", "9C"))
    assert (hand(state, 0), table(state)) == (cards("9C 2D 3D"), ["5H", "6H", "7S"])
    view = state.view(1)
    assert (view.events[-1], view.discards, view.deck_size) == (Swapped(0, "7S", "9C"), (), 45)


def test_a_capture_shows_the_card_keeps_it_and_takes_just_one():
    state = begun("7S 2D 3D", OTHER, top="6S 2S 6H 4C")
    state.apply(Capture("7S", "2S"))
    assert (hand(state, 0), table(state)) == (cards("7S 2D 3D 2S"), ["4C", "6H", "6S"])
    view = state.view(1)
    assert (view.events[-2], view.discards, view.hand_sizes) == (
        Captured(0, "7S", "2S"),
        (),
        (4, 3),
    )


def test_a_sweep_costs_the_card_and_takes_all_that_it_could_capture():
    state = begun("7S 2D 3D", OTHER, top="6S 8S 2S 4C 5C")
    state.apply(Sweep("7S"))
    assert (hand(state, 0), table(state)) == (cards("2D 3D 6S 2S"), ["4C", "5C", "8S"])
    view = state.view(1)
    assert (view.events[-3], view.discards) == (Swept(0, "7S", ("6S", "2S")), ("7S",))


def test_a_discard_is_face_up():
    state = begun("7S 2D 3D", OTHER)
    state.apply(Discard("2D"))
    view = state.view(1)
    assert (view.events[-1], view.discards, view.hand_sizes) == (
        Discarded(0, "2D"),
        ("2D",),
        (2, 3),
    )
    assert hand(state, 0) == cards("7S 3D")


def auction(top="JOKER 5H 6H"):
    return begun("7S AS 2D", "7C 10C 3D", "4S 7H AD", top=top)


def test_a_bid_leaves_the_hand_and_only_its_owner_knows_the_card():
    state = auction()
    state.apply(Bid("7S"))
    own, other = state.view(0), state.view(1)
    assert (own.hand, own.events) == (("AS", "2D"), (BidPlaced(0, "7S"),))
    assert (other.events[-1], other.bidders) == (BidPlaced(0, None), (0,))
    assert (other.hand_sizes, other.discards) == ((2, 3, 3), ())
    assert "JOKER" in other.table


@pytest.mark.parametrize(
    ("bids", "winner"),
    [
        pytest.param("7S 10C 4S", 1, id="highest"),
        pytest.param("AS 10C 7H", 0, id="an Ace beats a 10"),
        pytest.param("7S 7C AD", 2, id="a tie below the highest"),
        pytest.param("7S 7C 4S", None, id="a tie for highest"),
        pytest.param("AS 10C AD", None, id="two Aces"),
        pytest.param("7S 7C 7H", None, id="all tied"),
    ],
)
def test_a_single_highest_bid_is_discarded_for_the_joker_and_the_rest_go_back(bids, winner):
    state, bids = auction(), bids.split()
    expected = [hand(state, seat) for seat in range(3)]
    play(state, *map(Bid, bids))
    if winner is not None:
        expected[winner] ^= {bids[winner], "JOKER"}
    assert [hand(state, seat) for seat in range(3)] == expected
    view = state.view(0)
    assert BidsShown(tuple(enumerate(bids)), winner) in view.events
    assert view.discards == ("JOKER" if winner is None else bids[winner], "5H", "6H")
    assert (view.bidders, view.hand_sizes) == ((), (3, 3, 3))


def test_a_lone_bid_wins_however_low_and_gets_just_one_of_two_jokers():
    state = auction("JOKER JOKER 5H")
    play(state, Bid("2D"), Discard("3D"), Discard("4S"))
    assert state.view(0).hand == ("7S", "AS", "JOKER")
    assert state.view(0).discards == ("3D", "4S", "2D", "JOKER", "5H")


def test_a_joker_that_nobody_bids_for_is_discarded():
    state = auction()
    play(state, Discard("2D"), Discard("3D"), Discard("4S"))
    assert state.view(0).discards[3:] == ("JOKER", "5H", "6H")
    assert not offered(state, Bid)


def test_a_joker_in_the_hand_can_only_be_discarded_and_two_are_one_choice():
    state = begun("7S AS 2D", OTHER, top="JOKER 5H 6H JOKER 5C 6C 2S 2H 4D", rotate_lead=False)
    play(state, Bid("2D"), Discard("8D"))
    assert [a for a in state.legal() if a.card == "JOKER"] == [Discard("JOKER")]
    play(state, Bid("7S"), Discard("9D"))
    assert state.view(0).hand == ("AS", "JOKER", "JOKER")
    assert [a for a in state.legal() if a.card == "JOKER"] == [Discard("JOKER")]
    state.apply(Discard("JOKER"))
    assert state.view(0).hand == ("AS", "JOKER")
