"""How Golf's cards look: suits play no part, so a card's colour tells its points."""

from engine.games._grid import board
from engine.games.golf._cards import layout_for, points, score
from engine.games.golf._view import View
from engine.picture import Look

_LOOKS: tuple[tuple[int, Look], ...] = ((-2, "blue"), (0, "teal"), (4, "green"), (8, "yellow"))


def _face(card: str) -> tuple[Look, str]:
    look: Look = next((look for most, look in _LOOKS if points(card) <= most), "red")
    return look, "★" if card == "JOKER" else card


def prompt(view: View) -> str:
    """What to do now. Cards do not show their points, so each round opens with a list of them."""
    scoring = " A 2 or ★ counts -2, K 0, A 1, J and Q 10, and a column of one rank 0."
    stage = f"Round {view.round} of {view.options['holes']}. "
    return stage + board.prompt(view) + scoring * (view.phase == "flip")


BOARD = board.Board(layout_for, _face, score)
