"""The deck, the two grids, and what cards score."""

from collections.abc import Mapping

from engine.games._grid.actions import every_action
from engine.games._grid.layout import Layout
from engine.options import Options

_POINTS = {
    "A": 1,
    "2": -2,
    **{str(number): number for number in range(3, 11)},
    "J": 10,
    "Q": 10,
    "K": 0,
    "JOKER": -2,
}
RANKS = tuple(_POINTS)
DECK = tuple(rank for rank in RANKS for _ in range(4 if rank == "JOKER" else 8))

_WIDTH = 3
_LAYOUTS = {
    6: Layout(DECK, columns=_WIDTH, rows=2, opening_flips=2),
    9: Layout(DECK, columns=_WIDTH, rows=3, opening_flips=3),
}
SLOTS = _LAYOUTS[9].slots
ACTIONS = every_action(SLOTS)


def layout_for(options: Options) -> Layout[str]:
    return _LAYOUTS[options["cards"]]


def columns(options: Options) -> tuple[tuple[int, ...], ...]:
    """The slots of each column, in a game with these options: `columns(view.options)`."""
    return layout_for(options).columns


def points(card: str) -> int:
    """What a card counts, unless it is in a column of equal ranks."""
    return _POINTS[card]


def score(grid: Mapping[int, str | None]) -> int:
    """What a grid of either size scores. Face-down cards and equal columns count nothing."""
    total = 0
    for top in range(_WIDTH):
        cards = [grid[slot] for slot in SLOTS[top::_WIDTH] if slot in grid]
        if len(set(cards)) > 1:
            total += sum(_POINTS[card] for card in cards if card is not None)
    return total
