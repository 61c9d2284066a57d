"""The yardstick: a rule that a person can follow on paper. Its play never changes.

The rule is the best one published in The-CarL's skyjo-strategy-lab.
"""

from engine.games.skyjo import COLUMNS, Action, Draw, Keep, Reject, Take, View

Grid = dict[int, int | None]

FACE_DOWN = 5  # what a face-down card is taken to be worth
LOW = 3  # a card this low always finds a place
WORTH_A_SWAP = 4  # what a higher drawn card must save


def act(view: View) -> Action:
    if view.phase == "flip":
        return view.legal[0]
    if view.drawn is None:
        slot = place(view.grid, view.discards[-1], drawn=False)
        return Draw() if slot is None else Take(slot)
    slot = place(view.grid, view.drawn, drawn=True)
    return Reject(face_down(view.grid)[0]) if slot is None else Keep(slot)


def place(grid: Grid, card: int, drawn: bool) -> int | None:
    """The slot for the card on offer, or None if it has no place."""
    slot = replacement(grid, card, drawn)
    saving = 0 if slot is None else worth(grid[slot]) - card
    for gap in column_gaps(grid, card):
        column_saving = 2 * card + worth(grid[gap])
        if column_saving >= saving:
            slot, saving = gap, column_saving
    return slot


def replacement(grid: Grid, card: int, drawn: bool) -> int | None:
    face_up = {slot: shown for slot, shown in grid.items() if shown is not None}
    highest = max(face_up, key=face_up.__getitem__, default=None)
    if card <= LOW:
        has_high_card = highest is not None and face_up[highest] > LOW
        return highest if has_high_card else face_down(grid)[0]
    if drawn and highest is not None and face_up[highest] - card >= WORTH_A_SWAP:
        return highest
    return None


def column_gaps(grid: Grid, card: int) -> list[int]:
    """The slots where this card would be the third of its kind in a column."""
    gaps = []
    for column in COLUMNS:
        others = [slot for slot in column if grid.get(slot) != card]
        if len(others) == 1:
            gaps += others
    return gaps


def face_down(grid: Grid) -> list[int]:
    return [slot for slot, card in grid.items() if card is None]


def worth(card: int | None) -> int:
    return FACE_DOWN if card is None else card
