"""A recurring tournament as a whole: when it runs next, and ending it."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from arena.models import Tournament, User
from arena.services.common import times
from arena.services.common.refusals import RefusalError, locked
from arena.services.tournaments import scheduling

Status = Tournament.Status

_WILL_RECUR = Q(status=Status.RUNNING, recurs_at_end=True)


@dataclass(frozen=True)
class NextRun:
    starts_at: datetime
    # None while its creator has no room for it. It is then scheduled when the running one ends.
    occurrence: Tournament | None


def next_run(tournament: Tournament) -> NextRun | None:
    """When its series runs next, or None if that has ended or there is none."""
    if tournament.series is None:
        return None
    newest = _occurrences(tournament).filter(Q(status=Status.SCHEDULED) | _WILL_RECUR).first()
    if newest is None:
        return None
    if newest.status == Status.SCHEDULED:
        return NextRun(newest.starts_at, newest)
    first = newest.first_starts_at or newest.starts_at
    return NextRun(
        times.next_occurrence(first, newest.repeat, newest.time_zone, timezone.now()), None
    )


@transaction.atomic
def end(*, user: User, tournament: Tournament) -> None:
    """Ends the series that it is part of. An occurrence that is running plays to its end."""
    scheduling.require_manager(user, tournament)
    if tournament.series is None:
        raise RefusalError("This tournament does not recur. To stop it, cancel it.")
    if tournament.creator:
        locked(tournament.creator)  # as a start does, so none adds an occurrence meanwhile
    _occurrences(tournament).filter(_WILL_RECUR).update(recurs_at_end=False)
    for scheduled in _occurrences(tournament).filter(status=Status.SCHEDULED):
        scheduling.stop(scheduled)


def _occurrences(tournament: Tournament) -> QuerySet[Tournament]:
    return Tournament.objects.in_series(tournament.series or 0)
