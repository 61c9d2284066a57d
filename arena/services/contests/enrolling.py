"""Keeps a course's contests in step with its students. Each has a place in every contest.

A course is always locked before its contests.
"""

from django.db import transaction
from django.db.models import F, OuterRef, Subquery

from arena.models import Contest, Course, Enrolment, Entrant, Member, User
from arena.services.accounts import users
from arena.services.common.archives import require_not_archived
from arena.services.common.refusals import locked, require
from arena.services.contests.entrants import HAS_LEFT, new_entrant

_COPIED_TO_MEMBER = ("name", "address", "roster_key", "cells")
_COPIED_TO_CONTEST = ("roster_columns", "roster_roles", "roster_twins")


@transaction.atomic
def enrol(*, user: User, course: Course, name: str = "") -> Enrolment:
    """Makes the user a student, if they are not one. The caller has checked that they may be."""
    course = locked(course)
    require_not_archived(course)
    enrolment, is_new = course.enrolments.get_or_create(
        user=user, defaults={"name": name or user.username}
    )
    require(not enrolment.has_left, HAS_LEFT)
    if is_new:
        enter_in_all(course)
    return enrolment


@transaction.atomic
def enter_students(contest: Contest) -> None:
    """Gives a place in the contest to each current student of its course who has none."""
    if contest.course is None:
        return
    course = locked(contest.course)  # so that no import passes a new contest by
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
            user_id=student.user_id,
            **{field: getattr(student, field) for field in _COPIED_TO_MEMBER},
        )
        for student, entrant in zip(students, entrants, strict=True)
    )


def enter_in_all(course: Course) -> None:
    """Gives each current student a place in each contest that is not archived, closed or not."""
    for contest in course.contests.filter(archived_at=None).order_by("pk"):
        enter_students(contest)


@transaction.atomic
def bring_into_step(course: Course) -> None:
    """Passes a change of the roster on to the contests that are not archived."""
    enter_in_all(course)
    contests = course.contests.filter(archived_at=None)
    members = Member.objects.filter(contest__in=contests).exclude(enrolment=None)
    # An entrant with no team name of its own is called after one of its people.
    renamed = members.filter(entrant__roster_team="", entrant__name=F("name"))
    renamed = renamed.exclude(name=F("enrolment__name"))
    new_name = renamed.filter(entrant=OuterRef("pk")).values("enrolment__name")[:1]
    Entrant.objects.filter(pk__in=renamed.values("entrant")).update(name=Subquery(new_name))
    own = Enrolment.objects.filter(pk=OuterRef("enrolment"))
    members.update(**{field: Subquery(own.values(field)) for field in _COPIED_TO_MEMBER})


def take_off_roster(person: Enrolment | Member) -> None:
    """Deletes someone's row and their places. The caller has checked that they have no entry."""
    places = list(person.members.all()) if isinstance(person, Enrolment) else [person]
    Member.objects.filter(pk__in=[member.pk for member in places]).delete()
    if isinstance(person, Enrolment):
        left = Entrant.objects.filter(pk__in=[member.entrant_id for member in places])
        left.filter(members=None, bot=None).delete()
        Enrolment.objects.filter(pk=person.pk).delete()
    account = person.user if person.roster_key else None
    if account and not (
        account.last_login or account.enrolments.exists() or account.memberships.exists()
    ):
        users.withdraw_link(account)  # or it would open an account that belongs nowhere
