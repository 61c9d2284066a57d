"""How Skyjo's cards look."""

from engine.games._grid.board import Board
from engine.games.skyjo._cards import LAYOUT
from engine.picture import Look

_LOOKS: tuple[tuple[int, Look], ...] = ((-1, "blue"), (0, "teal"), (4, "green"), (8, "yellow"))


def _face(card: int) -> tuple[Look, str]:
    return next((look for most, look in _LOOKS if card <= most), "red"), str(card)


def _face_up_score(grid: dict[int, int | None]) -> int:
    return sum(card or 0 for card in grid.values())


BOARD = Board(lambda options: LAYOUT, _face, _face_up_score)
