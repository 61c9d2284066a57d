"""A round's scores, explained column by column."""

from collections.abc import Sequence

from engine.games._grid.text import card_name, cleared_columns
from engine.games.golf._cards import columns, score
from engine.games.golf._view import View
from engine.picture import Part, listed

VALUES = "A 2 or ★ counts -2, K 0, A 1, J and Q 10, and a column of one rank 0."


def explain(view: View, seat: int, names: Sequence[str]) -> list[Part]:
    grid, parts = view.grids[seat], []
    for column in columns(view.options):
        if left := {slot: grid[slot] for slot in column if slot in grid}:
            cards = list(map(card_name, left.values()))
            text = listed(cards) if len(set(cards)) > 1 else f"A pair of {cards[0]}s"
            parts.append((text, score(left)))
    return parts + cleared_columns(view.events, seat)


def sum_up(view: View, names: Sequence[str]) -> str:
    return f"Cards score by column. {VALUES}"
