"""What each seat scored in a round, and why. It is worked out from one seat's view alone."""

from collections.abc import Sequence

import msgspec

from engine.game import Game, GameEnded, View
from engine.picture import Part


class Row(msgspec.Struct, frozen=True):
    seat: int
    points: int  # in this round
    total: int
    why: str


class Result(msgspec.Struct, frozen=True):
    round: int
    rows: list[Row]
    note: str  # what concerns the whole round
    final: bool  # the game is over too
    only: bool  # the game is scored just this once, so the points are not those of one round


def totals_in(view: View) -> tuple[int, ...] | None:
    """Each seat's score so far, or None if the game does not tell it.

    A state's `scores` will not do, since before the end they may count hidden cards.
    """
    if view.events and isinstance(last := view.events[-1], GameEnded):
        return last.scores
    totals = getattr(view, "totals", None)
    if isinstance(totals, tuple | list) and list(map(type, totals)) == [int] * view.players:
        return tuple(totals)
    return None


def result_of(
    game: Game, view: View, before: Sequence[int], names: Sequence[str], *, is_first: bool
) -> Result | None:
    """Explains the round that has just ended, or gives None if it was not scored.

    `view.events` are those of the whole round, and `before` the totals at its start.
    `is_first` says that no earlier round was scored.
    """
    if (totals := totals_in(view)) is None:
        return None
    is_final = isinstance(view.events[-1], GameEnded)
    parts = [game.explain(view, seat, names) for seat in range(view.players)]
    if not (is_final or any(parts) or totals != tuple(before)):
        return None
    rows = [
        Row(seat, total - before[seat], total, _in_words(parts[seat], before[seat], total))
        for seat, total in enumerate(totals)
    ]
    return Result(view.round, rows, game.sum_up(view, names), is_final, is_first and is_final)


def _in_words(parts: Sequence[Part], before: int, total: int) -> str:
    if not parts:
        return "No points." if total == before else f"The score goes from {before} to {total}."
    if rest := total - before - sum(points for _, points in parts):  # so that it always adds up
        parts = [*parts, ("Other points", rest)]
    # Not full stops, which would make "22. 2 cards" look like a decimal.
    return " · ".join(f"{text}: {points}" for text, points in parts)
