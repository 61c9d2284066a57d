"""The yardstick: a rule that a person can follow on paper. Its play never changes.

The card on offer goes where it saves most, if it is low, completes a column, or was drawn and
saves enough. This is Skyjo's `steady` in spirit: it heeds neither the others nor the discards.
"""

from engine.games.golf import Action, Draw, Keep, Reject, Take, View, columns, points, score

Grid = dict[int, str | None]

FACE_DOWN = 5  # what a face-down card is taken to be worth
LOW = 3  # a card of so few points always finds a place
WORTH_A_SWAP = 4  # what a higher drawn card must save


def act(view: View) -> Action:
    if view.phase == "flip":
        return view.legal[0]
    if view.drawn is None:
        slot = place(view, view.discards[-1], drawn=False)
        return Draw() if slot is None else Take(slot)
    slot = place(view, view.drawn, drawn=True)
    return Reject(face_down(view.grid)[0]) if slot is None else Keep(slot)


def place(view: View, card: str, drawn: bool) -> int | None:
    """The slot for the card on offer, or None if it has no place."""
    grid, gaps = view.grid, column_gaps(view, card)
    now = worth(grid)
    savings = {slot: now - worth(grid | {slot: card}) for slot in grid}
    best = max(savings, key=lambda slot: (savings[slot], slot in gaps))  # a column wins a tie
    if points(card) <= LOW or (best in gaps and savings[best] > 0):
        return best
    return best if drawn and savings[best] >= WORTH_A_SWAP else None


def column_gaps(view: View, card: str) -> list[int]:
    """The slots where this card would complete a column of its rank."""
    gaps = []
    for column in columns(view.options):
        others = [slot for slot in column if view.grid.get(slot) != card]
        if len(others) == 1:
            gaps += others
    return gaps


def worth(grid: Grid) -> int:
    return score(grid) + FACE_DOWN * len(face_down(grid))


def face_down(grid: Grid) -> list[int]:
    return [slot for slot, card in grid.items() if card is None]
