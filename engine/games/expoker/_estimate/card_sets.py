"""Sets of cards as numbers: 13 bits for each suit, and above them a count of Jokers.

A card's *kind* is the number of its bit. The tables here are indexed by one suit's 13 bits.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from engine.estimate import Ints
from engine.games.expoker._cards import DECK, JOKER, RANKS, SUITS, can_capture, points, strength

CARDS = (*DECK, JOKER)
KIND = {card: kind for kind, card in enumerate(CARDS)}
BIT = {card: 1 << kind for card, kind in KIND.items()}
JOKER_KIND = KIND[JOKER]
ORDINARY = BIT[JOKER] - 1


def as_set(cards: Iterable[str]) -> int:
    return sum(map(BIT.__getitem__, cards))


def copies_of(sets: Ints) -> Ints:
    """[set, kind]: how many of each kind it holds."""
    copies = sets[:, None] >> np.arange(len(CARDS))
    copies[:, :JOKER_KIND] &= 1
    return copies


def by_suit(cards: Ints, targets: Ints) -> Ints:
    """Splits sets of cards four ways: the target, its twin, and the other colour's two suits."""
    steps = np.arange(len(SUITS))[:, None, None]
    return cards >> len(RANKS) * (targets ^ steps) & (1 << len(RANKS)) - 1


def _tabulate(combine: np.ufunc, values: Iterable[int], dtype: type = np.float32) -> Any:
    """Combines a value for each rank, for all 8,192 ways to hold one suit."""
    table: Any = np.zeros(1, dtype)
    for value in values:
        table = np.concatenate([table, combine(table, value)])
    return table


_SUIT = DECK[: len(RANKS)]
POINTS = _tabulate(np.add, map(points, _SUIT))
COUNT = _tabulate(np.add, [1] * len(_SUIT))
HIGHEST = _tabulate(np.maximum, map(points, _SUIT))
STRONGEST = _tabulate(np.maximum, map(strength, _SUIT))
CHEAPNESS = _tabulate(np.maximum, [11 - points(card) for card in _SUIT])  # of the card to give up
JACK, QUEEN, KING, ACE = (_tabulate(np.add, [card[0] == r for card in _SUIT]) for r in "JQKA")
CAPTURES = _tabulate(
    np.bitwise_or, [as_set(c for c in _SUIT if can_capture(own, c)) for own in _SUIT], np.int64
)
