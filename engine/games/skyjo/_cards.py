"""The deck, and the shape of a grid."""

from typing import cast

from engine.games._grid.actions import every_action
from engine.games._grid.layout import Layout

DECK = (-2,) * 5 + (-1,) * 10 + (0,) * 15 + tuple(card for card in range(1, 13) for _ in range(10))

LAYOUT = Layout(DECK, columns=4, rows=3, opening_flips=2)
SLOTS = LAYOUT.slots
ACTIONS = every_action(SLOTS)

Column = tuple[int, int, int]
COLUMNS = cast(tuple[Column, Column, Column, Column], LAYOUT.columns)
