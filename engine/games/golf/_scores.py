"""A round's scores, explained column by column."""

from collections.abc import Sequence

from engine.games._grid.text import card_name, cleared_columns
from engine.games.golf._cards import columns, score
from engine.games.golf._view import View
from engine.picture import Part, listed

VALUES = (
    "Twos and ★ score -2, kings 0, aces 1, and jacks and queens 10. A matching column scores 0."
)


def explain(view: View, seat: int, names: Sequence[str]) -> list[Part]:
    grid, parts = view.grids[seat], []
    for column in columns(view.options):
        if left := {slot: grid[slot] for slot in column if slot in grid}:
            cards = list(map(card_name, left.values()))
            text = listed(cards) if len(set(cards)) > 1 else f"A pair of {cards[0]}s"
            parts.append((text, score(left)))
    return parts + cleared_columns(view.events, seat)


def sum_up(view: View, names: Sequence[str]) -> str:
    return VALUES
