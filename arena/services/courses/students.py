"""A course's students: its invitation, its list, and who has left. Rosters are in `contests`."""

import secrets

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, QuerySet, TextChoices, Value, When
from django.urls import reverse
from django.utils import timezone

from arena.models import Course, Enrolment, Entrant, Override, User
from arena.services.common.refusals import RefusalError, clean_text, locked
from arena.services.contests import enrolling
from arena.services.contests.life_cycle import INVITATION_BYTES
from arena.services.contests.permissions import linkable, require_manager, require_staff
from arena.services.contests.rosters import saving_changes, sign_in_links

NAME_LENGTH = SECTION_LENGTH = 200


class Status(TextChoices):
    ACTIVE = "active"
    NOT_SIGNED_IN = "not_signed_in", "Not signed in yet"
    LEFT = "left"
    DELETED = "deleted", "Account deleted"


def listed(*, user: User, course: Course) -> QuerySet[Enrolment]:
    """Everyone who is or was a student, with their `status` and whether the user `can_link`."""
    require_staff(user, course)
    own_row = Enrolment.objects.filter(pk=OuterRef("pk"))
    status = Case(
        When(left_at__isnull=False, then=Value(Status.LEFT)),
        When(user=None, then=Value(Status.DELETED)),
        When(Exists(own_row.awaiting_first_use()), then=Value(Status.NOT_SIGNED_IN)),
        default=Value(Status.ACTIVE),
    )
    rows = course.enrolments.select_related("user").defer("cells")
    return rows.annotate(status=status, can_link=Exists(linkable(user, own_row.current())))


def invitation_path(course: Course) -> str:
    return reverse("contest-invitation", args=[course.invitation])


def replace_invitation(*, user: User, course: Course) -> None:
    require_manager(user, course)
    course.invitation = secrets.token_hex(INVITATION_BYTES)
    course.save(update_fields=["invitation"])


@transaction.atomic
def accept_invitation(*, user: User, course: Course, name: str = "") -> Enrolment:
    """Enrols the holder of the course's invitation. Only the staff see the name that they give."""
    if locked(course).staff.filter(user=user).exists():
        raise RefusalError("You are on this course's staff. The invitation is for its students.")
    name = name.strip() and clean_text(name, field="name", length=NAME_LENGTH)
    return enrolling.enrol(user=user, course=course, name=name)


def set_section(*, user: User, student: Enrolment, section: str) -> None:
    require_manager(user, student.course)
    section = section.strip() and clean_text(section, field="section", length=SECTION_LENGTH)
    Enrolment.objects.filter(pk=student.pk).update(section=section)


@transaction.atomic
def reissue_link(*, user: User, student: Enrolment) -> str:
    """The path of a new sign-in link. A student whose account was deleted first gets another."""
    require_manager(user, course := locked(student.course))
    student = locked(student)
    if student.user_id is None and not student.has_left:
        student.user = saving_changes.new_account(student.address.partition("@")[0])
        student.roster_key, student.imported_by = student.roster_key or student.name, user
        student.save(update_fields=["user", "roster_key", "imported_by"])
        student.members.update(user=student.user, roster_key=student.roster_key)
        enrolling.enter_in_all(course)
    return sign_in_links.reissue_link(user=user, place=course, person=student)


@transaction.atomic
def mark_as_left(*, user: User, student: Enrolment) -> None:
    """Ends a student's access. Their entries, teams, extensions and grades all stay."""
    require_manager(user, locked(student.course))
    Enrolment.objects.current().filter(pk=student.pk).update(left_at=timezone.now())


@transaction.atomic
def bring_back(*, user: User, student: Enrolment) -> None:
    """Gives back a leaver's access, and a place in each contest that was added meanwhile."""
    require_manager(user, course := locked(student.course))
    Enrolment.objects.filter(pk=student.pk).update(left_at=None)
    enrolling.enter_in_all(course)


@transaction.atomic
def remove(*, user: User, student: Enrolment) -> None:
    """Deletes a row that should never have been there. The account stays."""
    require_manager(user, locked(student.course))
    student = locked(student)
    own = Entrant.objects.filter(pk__in=student.members.values("entrant"))
    has_entry = any(entrant.bot_id for entrant in own.select_for_update(no_key=True))
    if has_entry or Override.objects.filter(entrant__in=own).exists():
        raise RefusalError(f"{student} has an entry or a grade. Mark them as having left instead.")
    enrolling.take_off_roster(student)
