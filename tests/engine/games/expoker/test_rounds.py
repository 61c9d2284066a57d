"""Set-up, the order of play, refills and the end of the game."""

from collections import Counter

import pytest

from engine.games.expoker import (
    DECK,
    Bid,
    Capture,
    Discard,
    GameEnded,
    HandDealt,
    HandShown,
    Refilled,
    Reshuffled,
    RoundEnded,
    RoundStarted,
    Swap,
    Sweep,
    Target,
    TargetNamed,
)
from tests.engine.games.expoker.table import (
    NUMBERS,
    OTHERS,
    begun,
    cards,
    dealt,
    hand,
    idle_swap,
    idle_until,
    table,
)
from tests.engine.games.stacking import play

HANDS = ("9S 4H AS", "8C 5D JH", "7S 6H KD", "10C 3D QC")


def discard(state, times=1):
    """Returns the seats that had the turns."""
    return [play(state, state.legal()[-1])[0] for _ in range(times)]


def test_hands_come_from_52_cards_and_only_then_are_the_jokers_shuffled_in():
    state, chance = dealt(*HANDS[:3])
    first, second = chance.shuffled
    assert sorted(first) == sorted(DECK) == sorted(NUMBERS + OTHERS)
    held = " ".join(HANDS[:3]).split()
    assert Counter(second) == Counter(first) - Counter(held) + Counter(JOKER=2)
    assert [" ".join(state.view(seat).hand) for seat in range(3)] == list(HANDS[:3])
    assert state.view(0).deck_size == 45


def test_without_jokers_the_deck_is_the_rest_of_the_only_shuffle():
    state, chance = dealt(*HANDS[:2], top="2S 3S 4S", jokers=False)
    assert state.view(0).deck_size == 46
    play(state, Target("S"), Target("S"))
    assert (table(state), len(chance.shuffled)) == (["2S", "3S", "4S"], 1)


def test_a_seat_sees_its_own_hand_and_no_table_before_it_names_a_target():
    view = dealt(*HANDS[:3])[0].view(1)
    assert view.events == (HandDealt(0, None), HandDealt(1, ("8C", "5D", "JH")), HandDealt(2, None))
    assert (view.phase, view.round, view.table, view.discards) == ("target", 1, (), ())
    assert (view.targets, view.hand_sizes) == ((None,) * 3, (3, 3, 3))


def test_targets_are_named_in_seat_order_in_public_and_may_be_shared():
    state, _ = dealt(*HANDS[:3])
    assert play(state, Target("H")) == [0]
    view = state.view(1)
    assert (view.targets, view.events[-1]) == (("H", None, None), TargetNamed(0, "H"))
    assert set(state.legal()) == set(map(Target, "SCHD"))
    assert play(state, Target("H"), Target("C")) == [1, 2]
    assert (state.view(0).targets, state.view(0).phase) == (("H", "H", "C"), "turn")


def test_unique_targets_leaves_the_last_of_four_seats_one_choice_and_still_asks():
    state, _ = dealt(*HANDS, unique_targets=True)
    state.apply(Target("H"))
    assert set(state.legal()) == set(map(Target, "SCD"))
    play(state, Target("S"), Target("D"))
    assert (state.to_move, state.legal()) == (3, (Target("C"),))


def test_a_round_opens_with_the_top_three_cards_even_if_they_are_jokers():
    view = begun(*HANDS[:2], top="JOKER 2S JOKER").view(1)
    assert view.events[-1] == RoundStarted(1, ("JOKER", "2S", "JOKER"), (0, 1))
    assert (view.table, view.deck_size) == (("JOKER", "2S", "JOKER"), 45)


@pytest.mark.parametrize(
    ("options", "order"),
    [({}, "012 120 201 012"), ({"rotate_lead": False}, "012 012 012 012")],
)
def test_the_lead(options, order):
    state = begun(*HANDS[:3], **options)
    seats = [play(state, idle_swap(state))[0] for _ in range(12)]
    assert seats == [int(seat) for seat in order.replace(" ", "")]


def test_waiting_lists_the_seats_that_act_later_in_the_round():
    state = begun(*HANDS[:3])
    waiting = []
    for _ in range(4):
        waiting.append(state.view(0).waiting)
        discard(state)
    assert waiting == [(1, 2), (2,), (), (2, 0)]


def without_cards(seat, top=""):
    """Round 4 of three seats, where one has thrown its hand away. `top` is now the deck's."""
    filler = "2S 2C 2H 2D 3S 3C 3H 4S 4C "
    state = begun(*HANDS[:3], top=filler + top)
    while state.round < 4:
        state.apply(state.legal()[-1] if state.to_move == seat else idle_swap(state))
    return state


def test_a_seat_with_no_cards_is_skipped_but_the_lead_still_passes_through_it():
    state = without_cards(1)
    assert state.view(1).hand_sizes == (3, 0, 3)
    seats = [play(state, idle_swap(state))[0] for _ in range(8)]
    assert seats == [0, 2, 2, 0, 2, 0, 0, 2]


def test_the_table_is_filled_back_to_three_from_the_top_for_a_later_seat():
    state = begun(*HANDS[:2], top="2S 3S 2H 10D 9D")
    state.apply(Sweep("9S"))
    view = state.view(1)
    assert view.events[-2:] == (Refilled("10D"), Refilled("9D"))
    assert (table(state), view.deck_size) == (["10D", "2H", "9D"], 43)


def test_the_last_seat_s_action_gets_no_refill_and_the_table_is_then_discarded():
    state = begun(*HANDS[:2], top="2C 3S 2H 10D 9D 8D")
    play(state, Discard("AS"), Capture("8C", "2C"))
    view = state.view(0)
    assert view.events[-2:] == (
        RoundEnded(1, ("3S", "2H")),
        RoundStarted(2, ("10D", "9D", "8D"), (1, 0)),
    )
    assert (view.round, view.discards, view.deck_size) == (2, ("AS", "3S", "2H"), 42)


def test_there_is_no_refill_for_later_seats_that_hold_no_card():
    state = without_cards(2, top="4D 6D 7D 8D 9D 10D")
    play(state, Discard("AS"), Swap("JH", "4D"))
    assert (state.round, table(state)) == (5, ["10D", "8D", "9D"])


def test_a_joker_that_would_be_dealt_in_a_refill_shuffles_the_whole_deck_each_time():
    reshuffles = ["JOKER 10D", "9D JOKER", "8D JOKER 7D 6D"]
    state, chance = dealt(*HANDS[:2], top="2S 3S 2H JOKER", reshuffles=reshuffles)
    play(state, Target("S"), Target("S"), Sweep("9S"))
    again = Reshuffled()
    assert state.view(1).events[-5:] == (again, again, Refilled("9D"), again, Refilled("8D"))
    deck = Counter(chance.shuffled[1]) - Counter(["2S", "3S", "2H"])
    assert list(map(Counter, chance.shuffled[2:])) == [deck, deck, deck - Counter(["9D"])]
    discard(state)
    assert table(state) == ["6D", "7D", "JOKER"]


def test_a_joker_on_top_forces_no_shuffle_once_the_table_is_full():
    state, chance = dealt(*HANDS[:2], top="2S 3H 2H 10D JOKER")
    play(state, Target("S"), Target("S"), Capture("9S", "2S"))
    assert (table(state), len(chance.shuffled)) == (["10D", "2H", "3H"], 2)


def test_a_refill_stops_at_a_deck_of_jokers_which_then_make_the_last_table():
    state = begun(*HANDS[:2], bottom="2S 3S 10S 10D JOKER JOKER")
    idle_until(state, 15)
    assert (state.to_move, table(state)) == (0, ["10S", "2S", "3S"])
    state.apply(Sweep("AS"))
    assert (table(state), state.view(0).deck_size) == (["10D"], 2)
    state.apply(Discard("JH"))
    assert (state.round, table(state), state.view(0).deck_size) == (16, ["JOKER", "JOKER"], 0)
    assert {action.kind for action in state.legal()} == {Bid.kind, Discard.kind}


def test_a_round_whose_refill_empties_the_deck_is_played_out_and_is_the_last():
    state = begun(*HANDS[:2], bottom="2S 3S 10S 10D", jokers=False)
    idle_until(state, 15)
    state.apply(Sweep("AS"))
    assert (state.to_move, table(state), state.view(0).deck_size) == (1, ["10D"], 0)
    state.apply(Discard("JH"))
    assert (state.to_move, state.round, state.view(0).phase) == (None, 15, "over")


def test_a_short_deck_deals_a_short_table_and_that_round_is_played_out():
    state = begun(*HANDS[:2], bottom="2S", jokers=False)
    idle_until(state, 16)
    assert (table(state), state.view(0).deck_size) == (["2S"], 0)
    assert play(state, Discard("JH"), Capture("AS", "2S")) == [1, 0]
    assert state.to_move is None
    assert cards("AS 2S") <= hand(state, 0)
    held = [state.view(seat).hand for seat in (0, 1)]
    ending = HandShown(0, held[0]), HandShown(1, held[1]), GameEnded(state.scores())
    assert state.view(0).events[-3:] == ending


def test_a_seat_acts_even_on_an_empty_table():
    state = begun("9S 4H AS", "8C 5D JS", bottom="2S", jokers=False)
    idle_until(state, 16)
    state.apply(Swap("JS", "2S"))
    assert (state.to_move, table(state)) == (0, [])
    assert set(state.legal()) == set(map(Discard, hand(state, 0)))


def test_the_game_ends_when_every_hand_is_empty():
    state = begun(*HANDS[:2])
    discard(state, 5)
    assert state.to_move == 1
    discard(state)
    assert (state.to_move, state.round, state.view(0).deck_size) == (None, 3, 39)
    assert (state.scores(), state.ranks()) == ((0, 0), (1, 1))


def test_hands_that_are_empty_only_while_their_bids_lie_out_do_not_end_the_game():
    state = begun("9S 4H AS", "9C 5D JH", top="2S 2C 2H 3S 3C 3H JOKER")
    play(state, *map(Discard, ["4H", "5D", "JH", "AS"]), Bid("9S"), Bid("9C"))
    assert (state.round, state.view(0).hand_sizes) == (4, (1, 1))
