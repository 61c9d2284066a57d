"""The three games that the expert plays. Each has its own weights, in a file of the same name."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from engine.games import golf, skyjo


class Variant(NamedTuple):
    deck: Sequence[Any]
    points: Mapping[Any, int]  # by card, in the order of the kinds
    columns: int
    rows: int

    @property
    def copies(self) -> list[int]:
        return [self.deck.count(card) for card in self.points]


_GOLF_POINTS = {card: golf.points(card) for card in golf.DECK}

VARIANTS = {
    "skyjo": Variant(skyjo.DECK, {card: card for card in sorted(skyjo.DECK)}, columns=4, rows=3),
    "golf6": Variant(golf.DECK, _GOLF_POINTS, columns=3, rows=2),
    "golf9": Variant(golf.DECK, _GOLF_POINTS, columns=3, rows=3),
}
