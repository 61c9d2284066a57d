"""Who may create a contest or a course, and who may run one."""

from arena.models import Contest, Course, User
from arena.services.common.refusals import require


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


def require_organiser(user: User, to_create: str = "a contest") -> None:
    require(user.can_organise, f"Only an organiser can create {to_create}. Ask an administrator.")


def require_may_create_contest(user: User, course: Course | None) -> None:
    if course:
        require_manager(user, course)
    else:
        require_organiser(user)
