"""The two decks, and the lines of a grid."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, Protocol, TypeAlias, get_args

Card: TypeAlias = int | Literal["*"]
ActionCard: TypeAlias = Literal[
    "rearrange", "double", "three", "peek", "replay", "defence", "exchange", "thief", "meteor"
]

STAR: Literal["*"] = "*"
DECK: tuple[Card, ...] = (
    *[-2] * 3,
    *[-1] * 7,
    *[0] * 11,
    *[card for card in range(1, 13) for _ in range(7)],
    *[STAR] * 15,
)
ACTION_CARDS: tuple[ActionCard, ...] = get_args(ActionCard)
ACTION_DECK = tuple(card for card in ACTION_CARDS for _ in range(3))

SLOTS = range(12)
LINES: dict[str, tuple[int, ...]] = {
    **{f"c{column}": (column, column + 4, column + 8) for column in range(4)},
    **{f"r{row}": tuple(range(4 * row, 4 * row + 4)) for row in range(3)},
}

HELD_CARD_POINTS = 10
STAR_LINE_POINTS = {3: -10, 4: -15}  # by the line's length


class AnyGrid(Protocol):
    """A grid of a view, or of a state."""

    @property
    def slots(self) -> Sequence[int]: ...
    @property
    def showing(self) -> Sequence[Card | None]: ...


def points(card: Card) -> int:
    """What a card scores: its number, or 0 for a star."""
    return 0 if card == STAR else card


def lines(grid: AnyGrid) -> dict[str, tuple[int, ...]]:
    """The slots that are left of each row and column, where there are at least three."""
    return dict(_lines(tuple(grid.slots)))


@cache
def _lines(slots: tuple[int, ...]) -> list[tuple[str, tuple[int, ...]]]:
    left = {name: tuple(slot for slot in line if slot in slots) for name, line in LINES.items()}
    return [(name, line) for name, line in left.items() if len(line) >= 3]


def matching_lines(grid: AnyGrid) -> dict[str, tuple[int, ...]]:
    """The lines whose cards are all face up and, but for the stars, equal."""
    showing, found = grid.showing, {}
    for name, line in _lines(tuple(grid.slots)):
        number = None
        for slot in line:
            card = showing[slot]
            if card != STAR:
                if card is None or (number is not None and card != number):
                    break
                number = card
        else:
            found[name] = line
    return found


def grid_score(grid: AnyGrid) -> int:
    """What the face-up cards score, with their lines of stars."""
    showing, bonus = grid.showing, {"r": 0, "c": 0}
    for name, line in lines(grid).items():
        if all(showing[slot] == STAR for slot in line):
            bonus[name[0]] += STAR_LINE_POINTS[len(line)]
    # A star counts in one line only, so either the rows count or the columns do.
    return sum(points(card) for card in showing if card is not None) + min(bonus.values())
