"""The lines of a grade: what each milestone earned and why, and what lateness cost."""

import math
from dataclasses import dataclass
from datetime import timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from arena.models import Grading, Measurement, Milestone

CENT = Decimal("0.01")
ZERO = Decimal("0.00")


@dataclass(frozen=True)
class Line:
    label: str
    points: Decimal | None  # None until it is known
    reason: str
    milestone: Milestone | None = None  # None for a penalty
    measurement: Measurement | None = None  # the finished graded games behind it


@dataclass(frozen=True)
class Place:
    """An entry's rank, and how many other entries the final ranked."""

    rank: int
    rivals: int
    is_late: bool


def works(milestone: Milestone, version_number: int) -> Line:
    reason = f"Version {version_number} passed its check."
    return Line(str(milestone), milestone.points, reason, milestone)


def beats(milestone: Milestone, played: Measurement) -> Line:
    reason = (
        f"It won {share_text(played.win_share)} of {played.games:,} games "
        f"(95% interval {share_text(played.low)} to {share_text(played.high)})."
    )
    if played.faults:
        reason += f" It had a fault, such as a crash, in {played.faults:,} of them."
    points = milestone.points if milestone.is_met_by(played.win_share) else ZERO
    return Line(str(milestone), points, reason, milestone, played)


def rank(milestone: Milestone, place: Place) -> Line:
    """The first gets all the points and the last none, in equal steps. A tie gets the better."""
    behind = place.rivals - (place.rank - 1)
    points = milestone.points * behind / place.rivals if place.rivals else milestone.points
    reason = f"Rank {place.rank:,} of {place.rivals + 1:,}"
    reason += ", from a late round" if place.is_late else " in the final"
    if place.rivals:
        reason += f": level with or ahead of {behind:,} of the other {place.rivals:,}"
    return Line(str(milestone), _rounded(points), f"{reason}.", milestone)


def late_penalty(terms: Grading, late_by: timedelta, earned: Decimal | None) -> Line:
    days = math.ceil(late_by / timedelta(days=1))
    percent = min(days * terms.late_percent_per_day, terms.most_late_percent)
    reason = (
        f"It was {days:,} day{'s' * (days != 1)} late, counting a part of a day as a whole one. "
        f"That costs {number_text(percent)}% of the points earned."
    )
    cost = None if earned is None else ZERO - _rounded(earned * percent / 100)
    return Line("Late penalty", cost, reason)


def total_of(lines: list[Line]) -> Decimal | None:
    known = [line.points for line in lines if line.points is not None]
    return sum(known, ZERO) if len(known) == len(lines) else None


def share_text(share: Fraction | float) -> str:
    """As a percentage, rounded down so that a near miss never reads as the threshold itself."""
    return f"{math.floor(share * 1000) / 10:.1f}%"


def number_text(number: Decimal) -> str:
    """Without the zeros that say nothing: 20, 12.5 or 0.25."""
    return f"{Decimal(number).normalize():f}"


def _rounded(points: Decimal) -> Decimal:
    return points.quantize(CENT, ROUND_HALF_UP)
