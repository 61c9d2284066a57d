"""What a seat knows of a game of Skyjo."""

from engine.games._grid import view
from engine.games.skyjo._cards import LAYOUT


class View(view.View[int]):
    """A view of Skyjo, whose cards are ints."""


class Observer(view.Observer[View, int]):
    layout = LAYOUT
    view_class = View
