"""The yardstick: a rule that a person can follow on paper. Its play never changes.

It places cards as Skyjo's `steady` does, with rows as well as columns. For a star it picks only a
card that gives more turns or more cards to draw, and it plays that as soon as it may.
"""

from engine.games.skyjo_action import (
    STAR,
    Action,
    Card,
    Clear,
    Draw,
    Drop,
    GridView,
    Keep,
    Pass,
    Pick,
    Play,
    Reject,
    Select,
    Take,
    View,
    lines,
    points,
)

FACE_DOWN = 5  # what a face-down card is taken to be worth
LOW = 3  # a card this low always finds a place
WORTH_A_SWAP = 4  # what a higher drawn card must save
WANTED = ("double", "three", "defence")  # best first
TIME_TO_PLAY = 3  # it picks only while every grid has this many cards face down


def act(view: View) -> Action:
    grid = view.grid
    if view.decision == "turn":
        for action in view.legal:
            if isinstance(action, Drop):
                return Play(action.card) if action.card in WANTED else action
        slot = place(grid, view.discards[-1], drawn=False)
        return Draw() if slot is None else Take(slot)
    if view.drawn is not None:
        slot = place(grid, view.drawn, drawn=True)
        if slot is not None:
            return Keep(slot)
        return Reject(grid.face_down[0]) if view.decision == "drawn" else view.legal[0]
    if view.decision == "three":
        lowest = min((card for card in view.draws[view.seat] if card is not None), key=points)
        has_place = place(grid, lowest, drawn=True) is not None
        return Select(lowest) if has_place else Reject(grid.face_down[0])
    if view.decision == "star":
        has_time = all(len(other.face_down) >= TIME_TO_PLAY for other in view.grids)
        return next((Pick(card) for card in WANTED if card in view.market and has_time), Pass())
    if view.decision == "lines":
        clears = [action for action in view.legal if isinstance(action, Clear)]
        best = max(clears, key=lambda clear: total(grid, lines(grid)[clear.line]))
        is_worth_it = total(grid, lines(grid)[best.line]) > 0
        return best if is_worth_it or Pass() not in view.legal else Pass()
    return view.legal[0]


def place(grid: GridView, card: Card, drawn: bool) -> int | None:
    """The slot for the card on offer, or None if it has no place."""
    slot, showing = replacement(grid, card, drawn), grid.showing
    saving = 0 if slot is None else worth(showing[slot]) - points(card)
    for line in lines(grid).values():
        for gap in line:
            cards = {card if other == gap else showing[other] for other in line} - {STAR}
            if len(cards) == 1 and None not in cards and worth(cards.pop()) > 0:  # it would match
                line_saving = total(grid, line)
                if line_saving >= saving:
                    slot, saving = gap, line_saving
    return slot


def replacement(grid: GridView, card: Card, drawn: bool) -> int | None:
    face_up = {slot: points(shown) for slot, shown in enumerate(grid.showing) if shown is not None}
    highest = max(face_up, key=face_up.__getitem__, default=None)
    if points(card) <= LOW:
        has_high_card = highest is not None and face_up[highest] > LOW
        return highest if has_high_card else grid.face_down[0]
    if drawn and highest is not None and face_up[highest] - points(card) >= WORTH_A_SWAP:
        return highest
    return None


def total(grid: GridView, slots: tuple[int, ...]) -> int:
    showing = grid.showing
    return sum(worth(showing[slot]) for slot in slots)


def worth(card: Card | None) -> int:
    return FACE_DOWN if card is None else points(card)
