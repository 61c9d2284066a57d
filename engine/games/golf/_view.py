"""What a seat knows of a game of Golf."""

from engine import game
from engine.games._grid import view
from engine.games.golf._cards import layout_for
from engine.options import Options


class View(view.View[str]):
    """A view of Golf, whose cards are strings."""


class Observer(view.Observer[View, str]):
    view_class = View

    def __init__(
        self, rules: type[game.State[View]], seat: int, players: int, options: Options
    ) -> None:
        self.layout = layout_for(options)
        super().__init__(rules, seat, players, options)
