"""Jacks, Kings, and Queens with their trades."""

import pytest

from engine.games.expoker import (
    Bid,
    Discard,
    GiftChosen,
    Give,
    JackCleared,
    KingTook,
    PartnerNamed,
    Swap,
    Swapped,
    Trade,
    Traded,
    TradeOpened,
)
from tests.engine.games.expoker.table import begun, cards, hand, idle_swap, table
from tests.engine.games.stacking import play

OTHER = "10D 9D 8D"


def test_a_jack_discards_the_table_and_itself_but_not_the_card_it_was_swapped_for():
    state = begun("JS 2D 3D", OTHER, top="9C 5H KH 2C 3C 4C")
    state.apply(Swap("JS", "9C"))
    assert (hand(state, 0), table(state)) == (cards("9C 2D 3D"), ["2C", "3C", "4C"])
    assert state.view(1).discards == ("JS", "5H", "KH")
    assert JackCleared(0, ("JS", "5H", "KH")) in state.view(1).events


def test_a_jack_leaves_jokers():
    state = begun("JS 2D 3D", OTHER, top="9C JOKER 5H 2C 3C")
    state.apply(Swap("JS", "9C"))
    assert (table(state), state.view(1).discards) == (["2C", "3C", "JOKER"], ("JS", "5H"))


def test_a_king_takes_every_other_card_wanted_or_not_and_stays():
    state = begun("KS 2D 3D", OTHER, top="9C 10H AH 2C 3C")
    state.apply(Swap("KS", "9C"))
    assert (hand(state, 0), table(state)) == (cards("2D 3D 9C 10H AH"), ["2C", "3C", "KS"])
    assert KingTook(0, ("10H", "AH")) in state.view(1).events
    assert state.view(1).hand_sizes == (5, 3)


def test_a_king_leaves_jokers_and_takes_another_king_without_effect():
    state = begun("KS 2D 3D", OTHER, top="9C JOKER KH 2C")
    state.apply(Swap("KS", "9C"))
    assert (hand(state, 0), table(state)) == (cards("2D 3D 9C KH"), ["2C", "JOKER", "KS"])


@pytest.mark.parametrize("court", ["JS", "QS", "KS"])
@pytest.mark.parametrize("way", ["discarded", "taken from the table", "left on the table"])
def test_a_court_card_acts_only_when_swapped_onto_the_table(court, way):
    held, lying, action, after = {
        "discarded": (court, "9C", Discard(court), "9C"),
        "taken from the table": ("9C", court, Swap("9C", court), "9C"),
        "left on the table": ("9C", court, Discard("9C"), court),
    }[way]
    state = begun(f"{held} 2D 3D", OTHER, top=f"{lying} 5H 6H")
    state.apply(action)
    assert (state.to_move, state.view(1).phase) == (1, "turn")
    assert table(state) == sorted([after, "5H", "6H"])


def test_a_court_card_swapped_by_rank_acts_too():
    state = begun("JS 2D 3D", OTHER, top="JH 5H 6H")
    state.apply(Swap("JS", "JH"))
    assert (hand(state, 0), state.view(0).discards) == (cards("JH 2D 3D"), ("JS", "5H", "6H"))


@pytest.fixture
def queen():
    """Seat 0 of three has just swapped its Queen for the 9C."""
    state = begun("QS 2D 3D", "4S 5S 6S", OTHER, top="9C 5H 6H")
    state.apply(Swap("QS", "9C"))
    return state


def test_a_queen_trades_one_card_each_way_and_stays(queen):
    assert (queen.view(0).phase, queen.legal()) == ("trade", (Trade(1), Trade(2)))
    assert play(queen, Trade(2)) == [0]
    assert (queen.view(0).phase, set(queen.legal())) == ("give", set(map(Give, cards("2D 3D 9C"))))
    assert play(queen, Give("9C"), Give("10D")) == [0, 2]
    assert (hand(queen, 0), hand(queen, 2)) == (cards("2D 3D 10D"), cards("9D 8D 9C"))
    assert table(queen) == ["5H", "6H", "QS"]


def test_the_partner_chooses_from_its_own_hand_without_seeing_the_gift(queen):
    play(queen, Trade(2), Give("2D"))
    view = queen.view(2)
    assert (view.phase, view.events[-1]) == ("give", GiftChosen(0, None))
    assert (view.hand, view.hand_sizes) == (("10D", "9D", "8D"), (3, 3, 3))
    assert set(view.legal) == set(map(Give, cards(OTHER)))
    assert "2D" in hand(queen, 0)


def test_the_two_traders_learn_the_cards_and_a_third_seat_only_who_traded(queen):
    play(queen, Trade(2), Give("2D"), Give("10D"))
    trade = Traded(0, 2, "2D", "10D")
    assert queen.view(0).events == (GiftChosen(0, "2D"), GiftChosen(2, None), trade)
    assert queen.view(2).events == (GiftChosen(2, "10D"), trade)
    assert queen.view(1).events[-6:] == (
        Swapped(0, "QS", "9C"),
        TradeOpened(0),
        PartnerNamed(0, 2),
        GiftChosen(0, None),
        GiftChosen(2, None),
        Traded(0, 2, None, None),
    )


@pytest.mark.parametrize(("partner", "gift"), [(1, "4S"), (2, "8D")])
def test_a_trade_costs_the_partner_no_turn(queen, partner, gift):
    play(queen, Trade(partner), Give("2D"))
    assert queen.view(partner).waiting == (1, 2)
    queen.apply(Give(gift))
    assert (queen.to_move, queen.view(1).phase, queen.view(1).waiting) == (1, "turn", (2,))


def test_a_sole_partner_must_still_be_named_and_may_have_acted_already():
    state = begun(OTHER, "QS 2D 3D", top="9C 5H 6H")
    play(state, Discard("8D"), Swap("QS", "9C"))
    assert (state.round, state.to_move, state.legal()) == (1, 1, (Trade(0),))
    assert play(state, Trade(0), Give("2D"), Give("9D")) == [1, 1, 0]
    assert (state.round, hand(state, 0)) == (2, cards("10D 2D"))


def test_a_bid_cannot_be_given_but_a_joker_can():
    state = begun("7S 2D 3D", "QS QC 4D", top="JOKER 9C 5H 8C 6H 7H")
    play(state, Bid("7S"), Swap("QS", "9C"), Trade(0), Give("4D"))
    assert set(state.legal()) == {Give("2D"), Give("3D")}
    play(state, Give("2D"), Swap("QC", "8C"), Trade(0), Give("8C"), Give("JOKER"))
    assert hand(state, 1) == cards("9C 2D JOKER")


def test_a_seat_with_no_card_cannot_be_the_partner():
    state = begun("QS 2D 2S", "4S 5S 6S", "3D 3S AH", top="7C 7H 7D 8C 8H 8D 9C 9H 9D 10C")
    while state.round < 4:
        state.apply(state.legal()[-1] if state.to_move == 1 else idle_swap(state))
    state.apply(Swap("QS", "10C"))
    assert state.legal() == (Trade(2),)


@pytest.mark.parametrize("last_card", [Discard("8D"), Bid("8D")])
def test_a_queen_does_nothing_if_no_other_seat_holds_a_card(last_card):
    top = "2C 2H 2S 3C 3H 3S JOKER 9C 5H"
    state = begun(OTHER, "QS 2D 3D", top=top, rotate_lead=False)
    play(state, *map(Discard, ["10D", "2D", "9D", "3D"]), last_card, Swap("QS", "9C"))
    assert (state.round, state.view(1).phase, hand(state, 1)) == (4, "turn", {"9C"})
    assert TradeOpened(1) not in state.view(1).events


def test_two_jokers_are_one_choice_of_gift():
    top = "JOKER 5H 6H JOKER 5C 6C 9C 2H 4D"
    state = begun("7S QS 2D", OTHER, top=top, rotate_lead=False)
    play(state, Bid("2D"), Discard("8D"), Bid("7S"), Discard("9D"), Swap("QS", "9C"), Trade(1))
    assert state.legal() == (Give("JOKER"), Give("9C"))
