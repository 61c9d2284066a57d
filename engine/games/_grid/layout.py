"""What is dealt, and how it lies."""

from typing import Generic, TypeVar

Card = TypeVar("Card", bound=int | str)


class Layout(Generic[Card]):
    """A deck and the shape of a grid, whose slots are numbered row by row."""

    def __init__(self, deck: tuple[Card, ...], columns: int, rows: int, opening_flips: int) -> None:
        self.deck = deck
        self.slots = tuple(range(columns * rows))
        self.columns = tuple(self.slots[column::columns] for column in range(columns))
        self.column_of = self.columns * rows  # by slot
        self.neighbour_of = self.slots[columns:] + self.slots[:columns]  # by slot, in its column
        self.face_down: dict[int, Card | None] = dict.fromkeys(self.slots)  # a new grid, as seen
        self.opening_flips = opening_flips
