"""What the pages of a contest need to show its milestones."""

from django.http import HttpRequest

from arena.models import Contest
from arena.services.grading import graded_games, progress, secret_bots
from arena.services.grading.schemes import scheme_of
from arena.web.common.actions import person


def milestones(request: HttpRequest, contest: Contest) -> dict[str, object]:
    """For `grading/_milestones.html`."""
    scheme = scheme_of(contest)
    own = progress.progress_in(request.user, {contest.pk: scheme})
    return {"scheme": scheme, "progress": own.get(contest.pk)}


def warnings(request: HttpRequest, contest: Contest) -> dict[str, object]:
    """For `grading/_warnings.html`, which only the staff may see."""
    bots = secret_bots.listed(user=person(request), contest=contest)
    return {"backlog": graded_games.backlog(contest), "secret_bots": bots}
