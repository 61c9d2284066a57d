"""The deck, and how two seats' grids make one area."""

from collections.abc import Mapping
from typing import TypeAlias

SEATS = range(2, 7)

_COPIES = (6, 8, 9, 10, 10, 11, 12, 11, 10, 10, 9, 8, 6)
DECK = tuple(card for card, copies in enumerate(_COPIES, -1) for _ in range(copies))

Area: TypeAlias = dict[int, int | None]  # by slot, with None for a face-down card and no gaps

GRID_SIZE = 12
SLOTS = range(15)
SHARED = {12: 3, 13: 7, 14: 11}  # what the next seat calls these slots
ROWS = ((12, 0, 1, 2, 3), (13, 4, 5, 6, 7), (14, 8, 9, 10, 11))

# Every three slots that lie side by side, in the order in which runs are looked for.
RUNS: tuple[tuple[int, ...], ...] = (
    *zip(*ROWS, strict=True),
    *(row[left : left + 3] for row in ROWS for left in range(3)),
)
_OTHER_TWO = [[[s for s in run if s != slot] for run in RUNS if slot in run] for slot in SLOTS]


def home(seat: int, slot: int, players: int) -> tuple[int, int]:
    """Whose grid holds this slot of a seat's area, and its slot there."""
    return ((seat + 1) % players, SHARED[slot]) if slot in SHARED else (seat, slot)


def shared_with(seat: int, slot: int, players: int) -> int | None:
    """The other seat that plays and scores this slot of a seat's area, if there is one."""
    if slot in SHARED:
        return (seat + 1) % players
    return (seat - 1) % players if slot in SHARED.values() else None


def completes_run(area: Mapping[int, int | None], slot: int, card: int) -> bool:
    """Whether this card, laid in this slot, would make a run in the area."""
    return any(area.get(one) == card == area.get(other) for one, other in _OTHER_TWO[slot])
