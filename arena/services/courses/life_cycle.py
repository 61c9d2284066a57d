"""Creates and changes a course."""

import secrets
from dataclasses import dataclass

from django.db import transaction

from arena.models import Course, Staff, User
from arena.services.accounts import removed_names
from arena.services.common import descriptions, times
from arena.services.common.refusals import clean_text, locked
from arena.services.contests.life_cycle import INVITATION_BYTES
from arena.services.contests.permissions import require_manager, require_organiser


@dataclass(frozen=True, kw_only=True)
class Draft:
    name: str
    description: str = ""
    time_zone: str = "UTC"


@transaction.atomic
def create(*, user: User, draft: Draft) -> Course:
    """Makes a course, with the user as its teacher."""
    require_organiser(user, "a course")
    course = Course(invitation=secrets.token_hex(INVITATION_BYTES))
    removed_names.check_not_removed(user, name=draft.name, description=draft.description)
    _check_and_save(course, draft)
    course.staff.create(user=user, role=Staff.Role.TEACHER)
    return course


def as_draft(course: Course) -> Draft:
    return Draft(name=course.name, description=course.description, time_zone=course.time_zone)


@transaction.atomic
def change(*, user: User, course: Course, draft: Draft) -> Course:
    require_manager(user, course)
    course = locked(course)
    removed_names.check_not_removed(user, name=draft.name, description=draft.description)
    _check_and_save(course, draft)
    return course


def _check_and_save(course: Course, draft: Draft) -> None:
    course.name = clean_text(draft.name, field="name", length=100)
    course.description = descriptions.clean(draft.description)
    times.check_zone(draft.time_zone)
    course.time_zone = draft.time_zone
    course.save()
