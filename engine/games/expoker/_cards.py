"""The cards, and what they are worth."""

from collections.abc import Iterable

SUITS = ("S", "C", "H", "D")
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKER = "JOKER"
JOKERS = (JOKER, JOKER)

HAND_SIZE = 3
TABLE_SIZE = 3

_COLOURS = {"S": "black", "C": "black", "H": "red", "D": "red"}
_POINTS = {card: int(card[:-1]) for card in DECK if card[:-1].isdigit()}
_STRENGTHS = _POINTS | {"A" + suit: 11 for suit in SUITS}


def rank(card: str) -> str | None:
    """`"10"` for `10H`; None for a Joker."""
    return None if card == JOKER else card[:-1]


def suit(card: str) -> str | None:
    """`"H"` for `10H`; None for a Joker."""
    return None if card == JOKER else card[-1]


def strength(card: str) -> int:
    """A number card's number, 11 for an Ace, and 0 for a card that has no strength."""
    return _STRENGTHS.get(card, 0)


def points(card: str) -> int:
    """A number card's number, and 0 for any other card."""
    return _POINTS.get(card, 0)


def can_swap(card: str, table_card: str) -> bool:
    if JOKER in (card, table_card):
        return False
    return _COLOURS[card[-1]] == _COLOURS[table_card[-1]] or card[:-1] == table_card[:-1]


def can_capture(card: str, table_card: str) -> bool:
    return strength(card) > strength(table_card) > 0 and card[-1] == table_card[-1]


def _worth(card: str, target: str, has_joker: bool) -> int:
    if _COLOURS[card[-1]] != _COLOURS[target]:
        return -_POINTS[card]
    return _POINTS[card] if card[-1] == target or has_joker else 0


_WORTH = {
    has_joker: {card: {to: _worth(card, to, has_joker) for to in SUITS} for card in _POINTS}
    for has_joker in (False, True)
}


def score(hand: Iterable[str], target: str) -> int:
    """What a hand is worth to a seat whose target is that suit."""
    cards = list(hand)
    worth, total = _WORTH[JOKER in cards], 0
    for card in cards:
        if card in worth:
            total += worth[card][target]
    return total
