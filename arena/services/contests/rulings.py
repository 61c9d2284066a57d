"""The staff's rulings on one entrant, and their record."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import QuerySet

from arena.models import Board, Contest, Entrant, Ruling, Tournament, User
from arena.services.common import times
from arena.services.common.refusals import RefusalError, clean_text, locked, require
from arena.services.contests.permissions import require_manager, require_staff

REASON_LENGTH = 200


@transaction.atomic
def extend(*, user: User, entrant: Entrant, until: datetime) -> None:
    """Gives one entrant a later deadline. A time already past excuses an entry that came late."""
    require_staff(user, entrant.contest)
    if entrant.members.filter(user=user).exists():
        require(entrant.contest.is_managed_by(user), "Ask a teacher to extend your own deadline.")
    if until <= entrant.contest.deadline:
        raise RefusalError("An extension must end after the contest's deadline.", field="until")
    times.check_not_far_off(until, field="until")
    entrant.contest.ask_for_review()
    entrant.extended_to = until
    entrant.save(update_fields=["extended_to"])
    zone = entrant.contest.time_zone
    detail = f"Until {until.astimezone(ZoneInfo(zone)):%Y-%m-%d %H:%M} ({zone})"
    record(user=user, entrant=entrant, kind=Ruling.Kind.EXTENSION, detail=detail)


def disqualify(*, user: User, entrant: Entrant, reason: str) -> None:
    require_manager(user, entrant.contest)
    _set_disqualification(user, entrant, clean_text(reason, field="reason", length=REASON_LENGTH))


def reinstate(*, user: User, entrant: Entrant) -> None:
    require_manager(user, entrant.contest)
    if entrant.disqualified_for:
        _set_disqualification(user, entrant, reason="")


@transaction.atomic
def remove(*, user: User, entrant: Entrant) -> None:
    """Removes an entrant with no entry, such as a mistaken roster row. Accounts stay."""
    require_manager(user, entrant.contest)
    if entrant.members.exclude(enrolment=None).exists():
        raise RefusalError(
            f"{entrant} has this place through the course. Mark them as having left it instead."
        )
    if locked(entrant).bot_id:
        raise RefusalError(f"{entrant} has uploaded an entry. Disqualify it instead.")
    record(user=user, entrant=entrant, kind=Ruling.Kind.REMOVAL)
    entrant.delete()


def record(*, user: User, entrant: Entrant, kind: Ruling.Kind, detail: str = "") -> None:
    """Notes who made a ruling, and when. Call it in the ruling's own transaction."""
    entrant.rulings.create(
        contest=entrant.contest, about=entrant.name, kind=kind, detail=detail, by=user
    )


def recorded(*, user: User, contest: Contest) -> QuerySet[Ruling]:
    """The contest's rulings, newest first."""
    require_staff(user, contest)
    return contest.rulings.select_related("by")


def _set_disqualification(user: User, entrant: Entrant, reason: str) -> None:
    """Saves the reason, or "" for none, and fits the standings again."""
    from arena.services.ratings import fitting  # here, as SciPy is slow to import

    boards = Board.objects.filter(tournament__contest=entrant.contest)
    with transaction.atomic():
        entrant.contest.ask_for_review()
        entrant.disqualified_for = reason
        entrant.save(update_fields=["disqualified_for"])
        kind = Ruling.Kind.DISQUALIFICATION if reason else Ruling.Kind.REINSTATEMENT
        record(user=user, entrant=entrant, kind=kind, detail=reason)
        boards.touch()
    # Not left to the scheduler, since the organiser's next click may be on the grade sheet.
    for board in boards.filter(tournament__kind__in=[Tournament.Kind.FINAL, Tournament.Kind.LATE]):
        fitting.refit(board)
