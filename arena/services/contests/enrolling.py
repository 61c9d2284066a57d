"""Keeps a course's contests in step with its students. Each has a place in every contest."""

from django.db import transaction
from django.db.models import OuterRef, Subquery

from arena.models import Contest, Course, Enrolment, Entrant, Member, User
from arena.services.common.refusals import RefusalError, locked
from arena.services.contests.entrants import new_entrant

_COPIED_TO_MEMBER = ("user_id", "name", "address", "roster_key", "cells")
_COPIED_TO_CONTEST = ("roster_columns", "roster_roles", "roster_twins")


@transaction.atomic
def enrol(*, user: User, course: Course, name: str = "") -> Enrolment:
    """Makes the user a student, if they are not one. The caller has checked that they may be."""
    course = locked(course)
    enrolment, is_new = course.enrolments.get_or_create(
        user=user, defaults={"name": name or user.username}
    )
    if enrolment.left_at:
        raise RefusalError(
            "You are marked as having left this course. Ask its teacher.", status=403
        )
    if is_new:
        for contest in course.contests.order_by("pk"):
            enter_students(contest)
    return enrolment


@transaction.atomic
def enter_students(contest: Contest) -> None:
    """Gives a place in the contest to each current student of its course who has none."""
    if contest.course is None:
        return
    course = locked(contest.course)  # first, as everywhere, and so that no import passes this by
    locked(contest)
    for field in _COPIED_TO_CONTEST:
        setattr(contest, field, getattr(course, field))
    contest.save(update_fields=_COPIED_TO_CONTEST)
    own = course.enrolments.filter(user=OuterRef("user")).values("pk")
    contest.members.filter(enrolment=None).update(enrolment=Subquery(own))
    placed = contest.members.exclude(enrolment=None).values("enrolment")
    students = list(course.enrolments.current().exclude(user=None).exclude(pk__in=placed))
    entrants = Entrant.objects.bulk_create(new_entrant(contest, each.name) for each in students)
    Member.objects.bulk_create(
        Member(
            contest=contest,
            entrant=entrant,
            enrolment=student,
            **{field: getattr(student, field) for field in _COPIED_TO_MEMBER},
        )
        for student, entrant in zip(students, entrants, strict=True)
    )
