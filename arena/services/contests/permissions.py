"""Who may create a contest, and who may run one."""

from arena.models import Contest, User
from arena.services.common.refusals import require


def require_manager(user: User, contest: Contest) -> None:
    require(contest.is_managed_by(user), "Only the contest's organiser can do that.")


def require_organiser(user: User) -> None:
    require(user.can_organise, "Only an organiser can create a contest. Ask an administrator.")
