"""The grade sheet, with the points added for a contest that has milestones."""

from arena.models import Contest, Milestone, User
from arena.services.common.downloads import Download
from arena.services.contests import grades
from arena.services.contests.permissions import require_staff
from arena.services.grading.points import Points, points_of
from arena.services.grading.schemes import scheme_of


def grade_sheet(*, user: User, contest: Contest) -> Download:
    require_staff(user, contest)
    milestones = scheme_of(contest).milestones
    if not milestones:
        return grades.grade_sheet(user=user, contest=contest)
    header = ["points", "points_possible", *map(_column, milestones), "late_penalty", "points_note"]
    cells = {pk: _cells(points, milestones) for pk, points in points_of(contest).items()}
    return grades.grade_sheet(user=user, contest=contest, more=grades.MoreColumns(header, cells))


def _column(milestone: Milestone) -> str:
    if milestone.opponent:
        return f"points_beats_{milestone.opponent.bot.name}_{milestone.percent}"
    return f"points_{milestone.kind}"


def _cells(points: Points, milestones: list[Milestone]) -> list[object]:
    """What is not known yet is empty, and the note says why."""
    by_milestone = {line.milestone: line.points for line in points.lines}
    note = f"Not complete. {points.awaits}" if points.awaits else ""
    if override := points.override_in_force:
        note = f"Set by hand: {override.reason}"
    earned = map(by_milestone.get, milestones)
    return [points.total, points.most, *earned, by_milestone.get(None), note]
