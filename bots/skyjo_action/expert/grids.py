"""What a grid is likely to score, and what changing one card would do to that."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from engine.games.skyjo_action import DECK, STAR, Card, lines, points

CARDS: tuple[Card, ...] = tuple(dict.fromkeys(DECK))
FACE_DOWN = 4.3  # the deck's mean
STAR_LINE = {3: 10, 4: 15}

Cells = tuple[Card | None, ...]  # None for a face-down card


class Grid:
    """A grid's face-up cards. `hope` is the chance of filling a line that lacks one card."""

    def __init__(self, grid: Any, hope: float) -> None:
        self.cards: list[Card | None] = grid.showing
        self.slots, self.face_down = tuple(grid.slots), tuple(grid.face_down)
        self.lines, self.hope = list(lines(grid).values()), hope

    def cost(self) -> float:
        cards = sum(worth(self.cards[slot]) for slot in self.slots)
        return cards - sum(saving(self.cells(line), self.hope) for line in self.lines)

    def cells(self, line: Iterable[int]) -> Cells:
        return tuple([self.cards[slot] for slot in line])

    def gains(self) -> dict[int, dict[Card | None, float]]:
        """By slot and then by card, how far the cost would fall with that card there."""
        gains = {slot: _plain_gains(self.cards[slot]) for slot in self.slots}
        for line in self.lines:
            for slot, extra in zip(line, _line_gains(self.cells(line), self.hope), strict=True):
                if extra:
                    gains[slot] = own = gains[slot].copy()
                    for card, gain in extra:
                        own[card] += gain
        return gains

    def gain_of_swapping(self, one: int, other: int) -> float:
        cards, touched = self.cards, [line for line in self.lines if one in line or other in line]
        before = sum(saving(self.cells(line), self.hope) for line in touched)
        cards[one], cards[other] = cards[other], cards[one]
        after = sum(saving(self.cells(line), self.hope) for line in touched)
        cards[one], cards[other] = cards[other], cards[one]
        return after - before


def worth(card: Card | None) -> float:
    return FACE_DOWN if card is None else points(card)


@lru_cache(maxsize=50_000)
def saving(cells: Cells, hope: float) -> float:
    """The points that a line is likely to take off its grid."""
    stars, total = cells.count(STAR), sum(map(worth, cells))
    if stars == len(cells):
        return STAR_LINE[stars]
    numbers = {card for card in cells if isinstance(card, int)}
    lacking = len(cells) - stars - max(map(cells.count, numbers), default=0)
    if lacking == 0 and not stars:
        return total  # it must be cleared, even if that loses points
    if lacking == 0:
        return max(total, 0)
    return hope * max(total, 0) if lacking == 1 else 0


@lru_cache
def _plain_gains(old: Card | None) -> dict[Card | None, float]:
    return {card: worth(old) - worth(card) for card in (*CARDS, None)}


@lru_cache(maxsize=20_000)
def _line_gains(cells: Cells, hope: float) -> list[list[tuple[Card | None, float]]]:
    """For each position, the cards that would change the line's saving, and by how much."""
    now, gains = saving(cells, hope), []
    for at in range(len(cells)):
        before, after = cells[:at], cells[at + 1 :]
        others = {*before, *after} - {None, STAR}
        # A card can only help a line that has its like, or that needs no particular number.
        could_matter = now or len(others) < 2 or STAR in cells
        cards = (*CARDS, None) if could_matter else (*others, STAR)
        changes = [(card, saving((*before, card, *after), hope) - now) for card in cards]
        gains.append([change for change in changes if change[1]])
    return gains
