import random
from collections import Counter

import pytest

from engine.games.expoker import DECK, JOKER, Bid, Capture, Discard, Give, Swap, Trade, strength
from tests.engine.games.expoker.table import begun, cards, hand
from tests.engine.games.expoker.trading import hidden_trades, trading_game
from tests.engine.games.samples import assert_could_have_happened, samples
from tests.engine.games.stacking import play


def places(state, card, count=100):
    """Where samples of seat 0's view put a card: in a seat's hand, or (None) anywhere else."""
    return {
        next((seat for seat, held in enumerate(sample._hands) if card in held), None)
        for sample in samples(state.view(0), count)
    }


def test_every_unseen_card_is_as_likely_in_every_hidden_place():
    state = begun("2S 3S 4S", "2H 3H 4H", top="5S 6S 7S", jokers=False)
    unseen = set(DECK) - cards("2S 3S 4S 5S 6S 7S")
    drawn = samples(state.view(0), 1500)
    due = len(drawn) / len(unseen)
    for place in (lambda s: s._hands[1][0], lambda s: s._deck[0], lambda s: s._deck[-1]):
        found = Counter(map(place, drawn))
        assert set(found) == unseen
        chi_squared = sum((count - due) ** 2 / due for count in found.values())
        assert chi_squared < 80  # 1 in 1,000 for 45 degrees of freedom


def test_a_joker_that_was_never_dealt_is_anywhere_in_the_deck_and_nowhere_else():
    state = begun("2S 3S 4S", "2H 3H 4H", top="JOKER 6S 7S")
    drawn = samples(state.view(0), 400)
    assert {sample._deck.count(JOKER) for sample in drawn} == {1}
    assert {sample._deck.index(JOKER) for sample in drawn} == set(range(state.view(0).deck_size))


def test_cards_that_were_shown_or_taken_stay_in_the_hand():
    state = begun("2S 3S 4S", "9H 3H 4H", top="5H 6S 7S")
    play(state, Discard("2S"), Capture("9H", "5H"))
    assert places(state, "9H") == places(state, "5H") == {1}
    assert places(state, "3H", 300) == {1, None}


def test_a_hidden_bid_has_a_strength_and_may_be_a_known_card():
    state = begun("2S 3S 4S", "9H 3H 4H", top="KH 6S 7S JOKER 8S 9S")
    play(state, Discard("2S"), Swap("9H", "KH"), Bid("3H"))
    bids = {sample._bids[1] for sample in samples(state.view(0), 300)}
    assert all(map(strength, bids))
    assert len(bids) > 25

    state = begun("2S 3S 4S", "9H 3H 4H", top="5H 6S 7S JOKER 8S 9S")
    play(state, Discard("2S"), Capture("9H", "5H"), Bid("3H"))
    assert {sample._bids[1] for sample in samples(state.view(0), 50)} > {"9H", "5H"}


def test_a_joker_that_was_won_and_a_bid_that_lost_are_in_their_hands():
    state = begun("2S 3S 4S", "9H 3H 4H", "2D 3D 4D", top="JOKER 6S 7S")
    play(state, Discard("2S"), Bid("9H"), Bid("2D"))
    assert (places(state, JOKER), places(state, "2D"), places(state, "9H")) == ({1}, {2}, {None})


def test_the_cards_of_one_s_own_trade_are_known():
    state = begun("QS 3S 4S", "9H 3H 4H", top="5S 6S 7S")
    play(state, Swap("QS", "5S"), Trade(1), Give("3S"))
    for sample in samples(state.view(0), 5):
        sample.apply(sample.legal()[0])
        assert "3S" in hand(sample, 1)
    play(state, Give("9H"))
    assert (places(state, "3S"), places(state, "9H")) == ({1}, {0})


def test_a_gift_that_has_not_moved_may_be_any_card_of_the_giver():
    state = begun("2S 3S 4S", "QS 3H 4H", top="5S 6S 7S")
    play(state, Discard("2S"), Swap("QS", "5S"), Trade(0), Give("3H"))
    gifts = Counter()
    for sample in samples(state.view(0), 300):
        sample.apply(Give("3S"))
        gifts.update(hand(sample, 0) - {"4S"})
    assert 70 < gifts["5S"] < 130
    assert len(gifts) > 30


@pytest.fixture
def traded():
    """Seat 1 takes the 5S in the open, and then trades with seat 2, who is to move."""
    state = begun("2S 3S 4S", "QS 3H 4H", "QC 3D 4D", "8D 9D 10D", top="5S 6S 7S")
    play(state, Discard("2S"), Swap("QS", "5S"), Trade(2), Give("5S"), Give("3D"))
    return state


def test_a_trade_between_others_may_have_moved_a_known_card(traded):
    moved = sum("5S" in sample._hands[2] for sample in samples(traded.view(0), 300))
    assert 70 < moved < 130  # one card of three
    assert places(traded, "5S") == {1, 2}


def test_trades_chain(traded):
    play(traded, Swap("QC", "6S"), Trade(3), Give("5S"), Give("8D"))
    assert (places(traded, "5S"), places(traded, "6S")) == ({1, 2, 3}, {2, 3})


def test_a_later_play_settles_what_else_cannot_have_moved(traded):
    play(traded, Swap("QC", "6S"), Trade(3), Give("5S"), Give("8D"), Discard("5S"))
    assert places(traded, "6S") == {2}


def test_every_arrangement_that_is_possible_comes_up(traded):
    play(traded, Swap("QC", "6S"), Trade(3), Give("5S"), Give("8D"))
    found = {
        tuple(seat for card in ("5S", "6S") for seat in (1, 2, 3) if card in sample._hands[seat])
        for sample in samples(traded.view(0), 300)
    }
    assert found == {(1, 2), (1, 3), (2, 2), (2, 3), (3, 2)}  # seat 3 was given just one card


def test_a_won_joker_can_be_traded_away():
    state = begun("2S 3S 4S", "9H QS 4H", "2D 3D 4D", "8D 9D 10D", top="JOKER 6S 7S 8S 9S 10S")
    play(state, Discard("2S"), Bid("9H"), Discard("2D"), Discard("8D"))
    play(state, Swap("QS", "8S"), Trade(2), Give("4H"), Give("3D"))
    assert places(state, JOKER) == {1, 2}


@pytest.mark.parametrize("keeper", [1, 2])
def test_either_of_two_jokers_may_be_the_one_that_was_seen_again(keeper):
    top = "JOKER 6S 7S JOKER 8S 9S 10S 5S 6C"
    state = begun("2S 3S 4S", "9H 3H 4H", "2D 3D 4D", top=top, rotate_lead=False)
    play(state, Discard("2S"), Bid("9H"), Discard("2D"), Discard("3S"), Discard("4H"), Bid("3D"))
    last_two = ("3H", JOKER) if keeper == 1 else (JOKER, "4D")
    play(state, Discard("4S"), *map(Discard, last_two))
    assert places(state, JOKER) == {keeper}


@pytest.mark.parametrize("players", [3, 4])
def test_samples_of_games_full_of_trades_could_have_happened(players):
    rng = random.Random(players)
    games = sorted((trading_game(players, number) for number in range(16)), key=hidden_trades)[-5:]
    assert hidden_trades(games[0]) >= 6
    for history in games:
        for moves in (*rng.sample(range(len(history.actions)), 12), len(history.actions)):
            assert_could_have_happened(history.until(moves), 0, rng, moves_on=4)
