"""What cards and hands are worth."""

import pytest

from engine.games.expoker import (
    JOKER,
    Bid,
    Discard,
    Target,
    can_capture,
    points,
    rank,
    score,
    strength,
    suit,
)
from tests.engine.games.expoker.table import begun, dealt
from tests.engine.games.stacking import play


@pytest.mark.parametrize(
    ("card", "facts"),
    [
        ("2C", ("2", "C", 2, 2)),
        ("10H", ("10", "H", 10, 10)),
        ("AS", ("A", "S", 11, 0)),
        ("JD", ("J", "D", 0, 0)),
        ("QS", ("Q", "S", 0, 0)),
        ("KH", ("K", "H", 0, 0)),
        (JOKER, (None, None, 0, 0)),
    ],
)
def test_rank_suit_strength_and_points(card, facts):
    assert (rank(card), suit(card), strength(card), points(card)) == facts


def test_a_joker_neither_captures_nor_is_captured():
    assert not can_capture(JOKER, "2S")
    assert not can_capture("AS", JOKER)


@pytest.mark.parametrize(
    ("held", "target", "expected"),
    [
        ("9S 4S 7C 5H AS KD", "S", 8),
        ("9S 4S 7C 5H AS KD JOKER", "S", 15),
        ("9S 4S 7C 5H AS KD JOKER JOKER", "S", 15),
        ("2S 3C 5H 10D", "S", 2 - 15),
        ("2S 3C 5H 10D", "C", 3 - 15),
        ("2S 3C 5H 10D", "H", 5 - 5),
        ("2S 3C 5H 10D", "D", 10 - 5),
        ("2S 3C 5H 10D JOKER", "H", 15 - 5),
        ("AS JS QS KS AH JH QH KH JOKER", "S", 0),
        ("", "S", 0),
    ],
)
def test_score(held, target, expected):
    assert score(held.split(), target) == expected


def test_each_hand_counts_for_its_own_target_and_the_highest_share_first_place():
    state = begun("9S 4H AS", "10H 5D 2C", "8D 2H JH", "2S 3S 10D", targets="SHDS")
    assert (state.scores(), state.ranks()) == ((5, 8, 8, -5), (3, 1, 1, 4))


def test_a_hand_is_worth_nothing_until_it_has_a_target():
    state, _ = dealt("9S 4H AS", "10H 5D 2C")
    state.apply(Target("H"))
    assert state.scores() == (-5, 0)


def test_a_joker_won_makes_the_other_suit_of_the_colour_count():
    state = begun("9S 7C 2S", "10H 5D 2C", top="JOKER", targets="SH")
    assert state.scores() == (11, 8)
    play(state, Bid("2S"), Discard("2C"))
    assert state.scores() == (16, 10)
