"""Names a mistake in Skyjo or Golf, by how the move differs from the better one."""

from typing import Any, NamedTuple

from bots.grid.expert.judge import FACE_DOWN
from bots.grid.expert.variants import Variant
from bots.review.judging import Habit
from engine.games.skyjo import Draw, Reject, Take  # Golf has the very same ones

CLOSING_BEHIND = Habit(
    "closing while behind",
    "Before you turn up your last card, compare the grids. Unless yours is clearly the lowest, "
    "replace a face-up card and play on.",
)
CLOSING_EARLY = Habit(
    "closing too soon",
    "A small lead may not survive the others' last turn. Improve a face-up card first.",
)
NOT_CLOSING = Habit(
    "playing on while ahead",
    "When your grid is clearly the lowest, turn up your last card before the others catch up.",
)
MISSING_A_COLUMN = Habit(
    "passing up a matched column",
    "A column of equal cards scores nothing, however high they are. Complete it when you can.",
)
BREAKING_A_MATCH = Habit(
    "breaking up equal cards",
    "Equal cards in a column are worth more than their points. Replace another card.",
)
RAISING = Habit(
    "replacing a card with a higher one",
    "Compare the new card with the one that it replaces.",
)
FEEDING = Habit(
    "discarding what the next seat needs",
    "Look at the next seat's grid, and hold back a card that would complete one of its columns.",
)
LEAVING_HIGH = Habit(
    "leaving a high card face up",
    f"A face-down card is worth about {FACE_DOWN}. When a card would save more on your highest "
    "face-up card, put it there.",
)
MISSING_A_PAIR = Habit(
    "not pairing equal cards",
    "Put a card in a column that already shows one like it, so that the column can match.",
)
POOR_TAKE = Habit(
    "taking a discard that gains too little",
    "Taking it uses up the turn. Draw instead: you can still reject a bad card.",
)
MISSED_TAKE = Habit("passing up a good discard", "Take a discard that beats the average draw.")
POOR_KEEP = Habit(
    "keeping a drawn card that gains too little",
    "Reject it and turn a card up. You learn what to replace, and it may be low.",
)
MISSED_KEEP = Habit(
    "rejecting a useful card",
    "Keep a drawn card that beats the one it would replace. Rejected, it goes to the next seat.",
)
SMALL_SWAP = Habit(
    "replacing a face-up card for a small gain",
    f"A face-down card is worth about {FACE_DOWN}. Cover one when that saves more.",
)
HURRYING = Habit(
    "using up face-down cards too soon",
    "Each one brings the end of the round nearer. While behind, work on your face-up cards.",
)
WRONG_CARD = Habit(
    "replacing the wrong face-up card",
    "Replace the highest card, unless it is part of a column that may yet match.",
)
WRONG_COLUMN = Habit(
    "choosing the wrong face-down slot",
    "Leave room in columns that may yet match, and use the others first.",
)


class _Move(NamedTuple):
    """What an action does to the grid, as far as the seat can tell."""

    closes: bool = False
    saving: int | None = None  # the points that it takes off a face-up card, if it replaces one
    replaced: int = 0  # the points of that card
    completes: bool = False  # a column of equal cards
    pairs: bool = False  # the card joins one like it
    breaks: bool = False  # the replaced card had one like it
    feeds: bool = False  # the discard completes a column of the next seat


def habit_of(view: Any, played: Any, better: Any, variant: Variant) -> Habit:
    """The first difference that explains the loss, with the weightiest tried first."""
    did, should = _move(view, played, variant), _move(view, better, variant)
    if did.saving is not None and did.saving < 0 and not did.pairs:
        return RAISING
    if should.completes and not did.completes:
        return MISSING_A_COLUMN
    if did.closes and not should.closes:
        return CLOSING_EARLY if _leads(view, variant) else CLOSING_BEHIND
    if should.closes and not did.closes and _leads(view, variant):
        return NOT_CLOSING
    if did.breaks and not should.breaks:
        return BREAKING_A_MATCH
    if did.feeds and not should.feeds and type(better) is not Draw:
        return FEEDING
    if should.replaced > FACE_DOWN and (should.saving or 0) > 0 and did.saving is None:
        return LEAVING_HIGH
    if should.pairs and not did.pairs:
        return MISSING_A_PAIR
    if type(played) is not type(better):
        by_played = {"draw": MISSED_TAKE, "take": POOR_TAKE, "reject": MISSED_KEEP}
        return by_played.get(played.kind, POOR_KEEP)
    if did.saving is None:
        return WRONG_COLUMN if should.saving is None else HURRYING
    return SMALL_SWAP if should.saving is None else WRONG_CARD


def _move(view: Any, action: Any, variant: Variant) -> _Move:
    if type(action) is Draw:
        return _Move()
    grid, points = view.grid, variant.points
    card, old = view.discards[-1] if type(action) is Take else view.drawn, grid[action.slot]
    closes = old is None and view.closer is None and [*grid.values()].count(None) == 1
    if type(action) is Reject:
        return _Move(closes, feeds=_next_seat_needs(view, card, variant))
    column = _columns(grid, variant)[action.slot % variant.columns]
    column.remove(old)
    completes = column.count(card) == len(column)
    if old is None:
        return _Move(closes, completes=completes, pairs=card in column)
    return _Move(
        saving=points[old] - points[card],
        replaced=points[old],
        completes=completes,
        pairs=card in column,
        breaks=old in column and old != card,
        feeds=not completes and _next_seat_needs(view, old, variant),
    )


def _columns(grid: dict[int, Any], variant: Variant) -> list[list[Any]]:
    """The cards of each column. One that was removed has none."""
    cards = [grid.get(slot, ...) for slot in range(variant.columns * variant.rows)]
    return [cards[top :: variant.columns] * (top in grid) for top in range(variant.columns)]


def _next_seat_needs(view: Any, card: Any, variant: Variant) -> bool:
    seat = (view.seat + 1) % view.players
    columns = _columns(view.grids[seat], variant)
    return seat != view.closer and any(c.count(card) == variant.rows - 1 for c in columns)


def _leads(view: Any, variant: Variant) -> bool:
    """Whether the seat's grid can be expected to score less than every other."""
    scores = [
        sum(
            variant.points.get(card, FACE_DOWN)
            for column in _columns(grid, variant)
            for card in column
            if card is None or len(set(column)) > 1
        )
        for grid in view.grids
    ]
    return bool(scores.pop(view.seat) < min(scores))
