"""What a seat knows of a game of Golf."""

from random import Random
from typing import TYPE_CHECKING

from engine import game
from engine.games._grid import view
from engine.games.golf._cards import layout_for
from engine.options import Options

if TYPE_CHECKING:
    from engine.games.golf._rules import State


class View(view.View[str]):
    if TYPE_CHECKING:

        def sample(self, rng: Random) -> State:
            """A complete game that agrees with all this seat has seen. `rng` decides the rest."""


class Observer(view.Observer[View, str]):
    view_class = View

    def __init__(
        self, rules: type[game.State[View]], seat: int, players: int, options: Options
    ) -> None:
        self.layout = layout_for(options)
        super().__init__(rules, seat, players, options)
