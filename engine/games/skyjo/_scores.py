"""A round's scores, explained."""

from collections.abc import Sequence

from engine.games._grid.events import RoundEnded
from engine.games._grid.text import cleared_columns
from engine.games.skyjo._view import View
from engine.options import Options
from engine.picture import Part, count_of


def face_up_score(grid: dict[int, int | None]) -> int:
    return sum(card or 0 for card in grid.values())


def explain(view: View, seat: int, names: Sequence[str]) -> list[Part]:
    grid = view.grids[seat]
    parts = [(f"Sum of {count_of(len(grid))}", face_up_score(grid))]
    doubling = [("Penalty for closing", face_up_score(grid))] * (seat == _doubled(view))
    return parts + cleared_columns(view.events, seat) + doubling


def sum_up(view: View, names: Sequence[str]) -> str:
    closer, plain = view.closer, list(map(face_up_score, view.grids))
    if closer is None:
        return "Nobody closed the round, so it ended at the limit of turns."
    opening = f"{names[closer]} closed the round with {plain[closer]}"
    rival = min((seat for seat in range(len(plain)) if seat != closer), key=plain.__getitem__)
    if closer == _doubled(view):
        return (
            f"{opening}, but {names[rival]} had {plain[rival]}. "
            "A closer who does not beat everyone is doubled."
        )
    if plain[closer] < plain[rival]:
        return f"{opening}, the lowest score, so it is not doubled."
    return f"{opening}. Only a score above 0 is doubled."


def ending(options: Options) -> str:
    score, rounds = options["end_score"], options["max_rounds"]
    return f"The game ends when a total reaches {score}, or after round {rounds}."


def _doubled(view: View) -> int | None:
    return next(event.doubled for event in view.events if isinstance(event, RoundEnded))
