"""Places ratings on a scale, for the templates' SVG to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from arena.models import Rating, RatingPoint

_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 470, 22, 170
_WIDEST_SHOWN = 150  # the first, very wide intervals would flatten all the rest


def interval_bars(rows: Sequence[Rating]) -> list[tuple[Rating, list[str]]]:
    """Each row with its low, middle and high. Provisional rows may lie off the scale, undrawn."""
    is_measured = any(not (row.provisional or row.is_fixed) for row in rows)
    scaled = [row for row in rows if not (row.provisional and is_measured)]
    low = min((row.low for row in scaled), default=0) - 5
    high = max((row.high for row in scaled), default=0) + 5

    def place(elo: float) -> str:
        return f"{2 + 96 * min(max((elo - low) / (high - low), 0), 1):.1f}%"

    def bar(row: Rating) -> list[str]:
        return (
            [place(elo) for elo in (row.low, row.elo, row.high)] if low <= row.elo <= high else []
        )

    return [(row, bar(row)) for row in rows]


@dataclass(frozen=True)
class Trace:
    version: int
    line: str
    band: str
    start: str


@dataclass(frozen=True)
class Chart:
    seats: int
    points: Sequence[RatingPoint]
    ticks: list[tuple[int, str]]
    traces: list[Trace]


def history_charts(history: Sequence[RatingPoint]) -> list[Chart]:
    """A chart for each board, with a bot's versions side by side in the order of their rating."""
    ordered = sorted(history, key=lambda point: (point.board.seats, point.version_id, point.pk))
    boards = groupby(ordered, key=lambda point: point.board.seats)
    return [_chart(seats, list(points)) for seats, points in boards]


def _chart(seats: int, points: list[RatingPoint]) -> Chart:
    low = min(max(point.low, point.elo - _WIDEST_SHOWN) for point in points) - 10
    high = max(min(point.high, point.elo + _WIDEST_SHOWN) for point in points) + 10
    width = (_RIGHT - _LEFT) / len(points)

    def y(elo: float) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * min(max((elo - low) / (high - low), 0), 1):.1f}"

    def steps(run: list[tuple[int, RatingPoint]], figure: str) -> list[str]:
        edges = ((i + edge, getattr(point, figure)) for i, point in run for edge in (0.1, 0.9))
        return [f"{_LEFT + width * place:.1f},{y(elo)}" for place, elo in edges]

    traces = []
    for number, group in groupby(enumerate(points), key=lambda pair: pair[1].version.number):
        run = list(group)
        band = [*steps(run, "high"), *reversed(steps(run, "low"))]
        start = f"{_LEFT + width * run[0][0]:.1f}"
        traces.append(Trace(number, " ".join(steps(run, "elo")), " ".join(band), start))
    step = next((step for step in (10, 25, 50, 100, 250) if (high - low) / step < 6), 500)
    ticks = range((int(low) // step + 1) * step, int(high) + 1, step)
    return Chart(seats, points, [(tick, y(tick)) for tick in ticks], traces)
