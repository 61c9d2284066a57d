"""A course's teachers and assistants.

People become staff only by accepting a link. So a teacher never looks an account up, and nobody
is given a role unasked.
"""

import secrets

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from arena.models import Course, Staff, StaffInvitation, User
from arena.services.accounts import links
from arena.services.common.refusals import RefusalError, clean_text, locked
from arena.services.contests.permissions import require_manager
from arena.services.contests.rosters import sign_in_links

NOTE_LENGTH = 100
MOST_INVITATIONS = 100

Role = Staff.Role


@transaction.atomic
def invite(*, user: User, course: Course, role: str, note: str = "") -> tuple[StaffInvitation, str]:
    """Makes an invitation that works once. Its path is returned now, and is not stored."""
    require_manager(user, locked(course))
    if course.staff_invitations.open().count() >= MOST_INVITATIONS:
        raise RefusalError(f"The limit is {MOST_INVITATIONS} open invitations. Withdraw one.")
    token = secrets.token_hex(20)
    invitation = course.staff_invitations.create(
        role=role,
        note=clean_text(note, field="note", length=NOTE_LENGTH) if note.strip() else "",
        by=user,
        digest=StaffInvitation.digest_of(token),
        expires_at=timezone.now() + links.LIFETIME,
    )
    return invitation, reverse("staff-invitation", args=[token])


def withdraw(*, user: User, invitation: StaffInvitation) -> None:
    require_manager(user, invitation.course)
    invitation.delete()


@transaction.atomic
def accept(*, user: User, invitation: StaffInvitation) -> Staff:
    """Gives the user the invitation's role. A refusal leaves it for the person it was meant for."""
    locked(user)
    course = locked(invitation.course)
    if course.enrolments.filter(user=user, left_at=None).exists():
        raise RefusalError(
            "You are a student in this course, so you cannot be on its staff. Ask its teacher to "
            "mark you as having left first."
        )
    held = course.staff.filter(user=user).first()
    if held and held.role in (invitation.role, Role.TEACHER):
        raise RefusalError("You have these rights already. The link still works for someone else.")
    if not StaffInvitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise RefusalError(links.SPENT, status=404)
    return course.staff.update_or_create(user=user, defaults={"role": invitation.role})[0]


@transaction.atomic
def change_role(*, user: User, member: Staff, role: str) -> Staff:
    require_manager(user, locked(member.course))
    member = locked(member)
    if role != Role.TEACHER:
        _step_down(member)
    member.role = role
    member.save(update_fields=["role"])
    return member


@transaction.atomic
def remove(*, user: User, member: Staff) -> None:
    """Takes someone off the staff. Anyone may take themselves off. Their rulings stay."""
    course = locked(member.course)
    if member.user_id != user.pk:
        require_manager(user, course)
    member = locked(member)
    _step_down(member)
    member.delete()


def check_can_leave_all(user: User) -> None:
    """Refuses if the user is a course's only teacher. Call it in the transaction that ends that."""
    for member in user.staff_roles.order_by("course_id"):
        locked(member.course)
        _step_down(member)


def _step_down(member: Staff) -> None:
    """Ends a teacher's rights, unless no other could sign in. Lock the course first."""
    if member.role != Role.TEACHER:
        return
    teachers = member.course.staff.filter(role=Role.TEACHER, user__is_active=True)
    if not teachers.exclude(pk=member.pk).exists():
        raise RefusalError(
            f"{member.user} is the only teacher of {member.course}. Make someone else its teacher "
            "first, or delete the course."
        )
    # Or they could let themselves back in.
    member.course.staff_invitations.filter(by=member.user).delete()
    sign_in_links.replace_unused_links(member.course)
