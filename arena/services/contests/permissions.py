"""Who may create a contest or a course, and who may run one."""

from typing import Any, TypeVar

from django.db.models import Exists, OuterRef

from arena.models import Contest, Course, Enrolment, Member, User
from arena.models.courses import RosterRowQuerySet
from arena.services.common.refusals import require

Rows = TypeVar("Rows", bound=RosterRowQuerySet[Any])


def require_manager(user: User, of: Contest | Course) -> None:
    """Lets through a contest's organiser, a course's teachers, and administrators."""
    in_course = isinstance(of, Course) or of.course_id
    who = "the course's teachers" if in_course else "the contest's organiser"
    require(of.is_managed_by(user), f"Only {who} can do that.")


def require_staff(user: User, of: Contest | Course) -> None:
    """Lets through those who manage it, and a course's assistants."""
    in_course = isinstance(of, Course) or of.course_id
    who = "the course's staff" if in_course else "the contest's organiser"
    require(of.is_staffed_by(user), f"Only {who} can do that.")


def linkable(user: User, rows: Rows) -> Rows:
    """The rows whose sign-in link this user may have.

    A link opens the whole account, so they must run every course and contest that it is in.
    """
    account = OuterRef("user")
    courses, contests = Course.objects.managed_by(user), Contest.objects.managed_by(user)
    return rows.awaiting_first_use().filter(
        ~Exists(Enrolment.objects.filter(user=account).exclude(course__in=courses)),
        ~Exists(Member.objects.filter(user=account).exclude(contest__in=contests)),
    )


def require_organiser(user: User, to_create: str = "a contest") -> None:
    require(user.can_organise, f"Only an organiser can create {to_create}. Ask an administrator.")


def require_may_create_contest(user: User, course: Course | None) -> None:
    if course:
        require_manager(user, course)
    else:
        require_organiser(user)
