import pytest

from bots.expoker.steady import act, hand_after, value
from engine.games.expoker import Bid, Capture, Discard, Give, Swap, Sweep, Target, Trade
from tests.engine.games.expoker.table import begun, dealt
from tests.engine.games.stacking import play

OTHER = "10D 9D 8D"


@pytest.mark.parametrize(
    ("hand", "score", "promise"),
    [
        ("", 0, 0),
        ("9S 7C QH", 9, 3 * 4),
        ("7C JOKER", 7, 2 * 4 + 12),
        ("JOKER JOKER", 0, 2 * 4 + 12),
        ("KS KH", 0, 2 * 4 + 2 * 6),
        ("AS AC AH", 0, 3 * 4 + 6),
        ("9S 6H 4D", -1, 3 * 4 + 0.7 * 10),
    ],
)
@pytest.mark.parametrize(("deck_size", "weight"), [(40, 1), (10, 0.25), (0, 0)])
def test_a_hand_s_value_is_its_score_and_a_promise_that_fades(
    hand, score, promise, deck_size, weight
):
    assert value(hand.split(), "S", deck_size) == pytest.approx(score + weight * promise)


@pytest.mark.parametrize(
    ("action", "left"),
    [
        (Swap("9S", "2S"), "KS JS 2S"),
        (Swap("JS", "2S"), "9S KS 2S"),
        (Swap("KS", "2S"), "9S JS 2S 5S"),
        (Capture("9S", "5S"), "9S KS JS 5S"),
        (Sweep("9S"), "KS JS 2S 5S"),
        (Bid("9S"), "KS JS JOKER"),
        (Discard("JS"), "9S KS"),
        (Give("KS"), "9S JS"),
    ],
)
def test_the_hand_that_an_action_leaves_with_a_bid_counted_as_won(action, left):
    view = begun("9S KS JS", OTHER, top="2S JOKER 5S").view(0)
    assert sorted(hand_after(view, action)) == sorted(left.split())


@pytest.mark.parametrize(
    ("hand", "suit"),
    [
        ("9C 5S 2H", "C"),
        ("10H 6S 5C", "H"),
        ("AC 7S 2H", "C"),
        ("AC 9S 2H", "S"),
        ("AD 2S 2C", "D"),
    ],
)
def test_it_names_the_suit_that_scores_best_counting_its_ace_as_8(hand, suit):
    assert act(dealt(hand, OTHER)[0].view(0)) == Target(suit)


@pytest.mark.parametrize(
    ("hand", "on_table", "action"),
    [
        ("9S 2H 3C", "8S 4S 2D", Capture("9S", "8S")),
        ("9S 2H 3C", "8S 7S 6S", Sweep("9S")),
        ("4S 2H 3C", "10S 5D 6D", Swap("3C", "10S")),
        ("9S 2H 8C", "JOKER 5D 6D", Bid("2H")),
    ],
)
def test_it_takes_the_action_that_leaves_the_best_hand(hand, on_table, action):
    assert act(begun(hand, OTHER, top=on_table).view(0)) == action


def test_it_plays_for_its_own_target():
    state = begun(OTHER, "9S 9H 3C", top="8S 8H JC", targets="SH")
    state.apply(Discard("8D"))
    assert act(state.view(1)) == Capture("9H", "8H")


def test_a_losing_card_is_kept_early_and_thrown_away_late():
    view = begun("9S 5H 3C", OTHER, top="JD 2C QD").view(0)
    view.table, view.legal = ("2C",), (Discard("5H"), Swap("3C", "2C"))
    assert act(view) == Swap("3C", "2C")
    view.deck_size = 3
    assert act(view) == Discard("5H")


def test_it_trades_with_the_largest_hand_and_gives_its_worst_card():
    state = begun(OTHER, "7H 6H 5H", "QS 9S 10H", top="9C 2H 3H")
    play(state, Discard("8D"), Capture("7H", "2H"), Swap("QS", "9C"))
    assert act(state.view(2)) == Trade(1)
    state.apply(Trade(1))
    view = state.view(2)
    view.deck_size = 20
    assert act(view) == Give("10H")
