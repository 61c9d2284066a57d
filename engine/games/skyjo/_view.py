"""What a seat knows of a game of Skyjo."""

from random import Random
from typing import TYPE_CHECKING

from engine.games._grid import view
from engine.games.skyjo._cards import LAYOUT

if TYPE_CHECKING:
    from engine.games.skyjo._rules import State


class View(view.View[int]):
    if TYPE_CHECKING:

        def sample(self, rng: Random) -> State:
            """A complete game that agrees with all this seat has seen. `rng` decides the rest."""


class Observer(view.Observer[View, int]):
    layout = LAYOUT
    view_class = View
