"""How Golf's cards look: suits play no part, so a card's colour tells its points."""

from engine.games._grid.board import Board
from engine.games.golf._cards import layout_for, points, score
from engine.picture import Look

_LOOKS: tuple[tuple[int, Look], ...] = ((-2, "blue"), (0, "teal"), (4, "green"), (8, "yellow"))


def _face(card: str) -> tuple[Look, str]:
    look: Look = next((look for most, look in _LOOKS if points(card) <= most), "red")
    return look, "★" if card == "JOKER" else card


BOARD = Board(layout_for, _face, score)
