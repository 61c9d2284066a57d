"""Copies a contest or a whole course for next term: its settings, and none of its people."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction

from arena.models import Contest, Course, User
from arena.services.common.refusals import RefusalError
from arena.services.contests import life_cycle as contests
from arena.services.contests.permissions import require_manager
from arena.services.courses import life_cycle
from arena.services.grading.next_term import copy_grading
from engine.errors import InputError


@transaction.atomic
def copy_contest(
    *,
    user: User,
    contest: Contest,
    course: Course | None,
    deadline: datetime,
    name: str = "",
    time_zone: str = "",
) -> Contest:
    """Makes a contest like this one, in `course` or on its own."""
    require_manager(user, contest)
    draft = replace(
        contests.as_draft(contest),
        course=course,
        name=name or contest.name,
        time_zone=time_zone or contest.time_zone,
        deadline=deadline,
        private=contest.private or course is not None,
    )
    copy = contests.create(user=user, draft=draft)
    copy.copied_from = contest
    copy.save(update_fields=["copied_from"])
    copy_grading(contest, copy)
    return copy


@transaction.atomic
def copy_course(
    *, user: User, course: Course, name: str, first_deadline: date | None = None
) -> Course:
    """Makes a course like this one, whose only teacher is the user.

    Every deadline moves by the same number of days, and keeps its time of day.
    """
    require_manager(user, course)
    copy = life_cycle.create(user=user, draft=replace(life_cycle.as_draft(course), name=name))
    copy.copied_from = course
    copy.save(update_fields=["copied_from"])
    originals = list(course.contests.order_by("deadline", "pk"))
    if not originals:
        return copy
    if first_deadline is None:
        raise RefusalError("Say on which day the first contest is due.", field="first_deadline")
    shift = first_deadline - local_deadline(originals[0]).date()
    for contest in originals:
        try:
            deadline = _moved(contest, shift)
            copy_contest(user=user, contest=contest, course=copy, deadline=deadline)
        except InputError as error:
            field = "first_deadline" if getattr(error, "field", None) == "deadline" else None
            raise RefusalError(f"{contest} cannot be copied. {error}", field=field) from None
    return copy


def local_deadline(contest: Contest) -> datetime:
    return contest.deadline.astimezone(ZoneInfo(contest.time_zone))


def _moved(contest: Contest, shift: timedelta) -> datetime:
    try:
        return (local_deadline(contest) + shift).astimezone(UTC)
    except OverflowError:
        raise RefusalError("Check the year.", field="deadline") from None
