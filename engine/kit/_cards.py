"""The usual 52 cards, named by rank and suit: `QS`, `10H`."""

SUITS = ("C", "D", "S", "H")
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
STANDARD_DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)

_RANK_OF = {card: RANKS.index(card[:-1]) + 2 for card in STANDARD_DECK}


def suit(card: str) -> str:
    """`"H"` for `10H`."""
    return card[-1]


def rank(card: str) -> int:
    """From 2 for a two to 14 for an ace."""
    return _RANK_OF[card]
