"""What is archived is read-only."""

from arena.models import Contest, Course
from arena.services.common.refusals import require


def require_not_archived(of: Contest | Course | None) -> None:
    """Refuses a change to an archived course, to a contest in one, or to an archived contest."""
    if isinstance(of, Contest):
        require_not_archived(of.course)
    if of:
        problem = f"This {of._meta.verbose_name} is archived, so nothing in it can change."
        require(not of.archived_at, f"{problem} Whoever runs it can bring it back.")
