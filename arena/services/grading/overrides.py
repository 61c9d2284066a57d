"""A teacher sets one entrant's grade by hand, or takes that back."""

from decimal import Decimal

from django.db import transaction

from arena.models import Entrant, Override, Ruling, User
from arena.services.common.archives import require_not_archived
from arena.services.common.refusals import RefusalError, about, clean_text, locked
from arena.services.contests import rulings
from arena.services.contests.permissions import require_manager
from arena.services.grading.editing import check_number
from arena.services.grading.lines import number_text
from arena.services.grading.points import most_points

REASON_LENGTH = 500


@transaction.atomic
def override(*, user: User, entrant: Entrant, points: Decimal, reason: str) -> None:
    """Sets the final grade: no penalty is taken from it. Its entrant is shown the reason."""
    require_manager(user, entrant.contest)
    require_not_archived(entrant.contest)
    entrant, most = locked(entrant), most_points(entrant.contest)
    if not most:
        raise RefusalError("This contest gives no points. Set its milestones first.")
    with about("points"):
        check_number(points, most=most, what="The points")
    points, reason = abs(points), clean_text(reason, field="reason", length=REASON_LENGTH)  # not -0
    given = {"points": points, "reason": reason, "by": user}
    given["while_disqualified"] = bool(entrant.disqualified_for)
    Override.objects.update_or_create(entrant=entrant, defaults=given)
    detail = f"Set to {number_text(points)} of {number_text(most)} points: {reason}"
    rulings.record(user=user, entrant=entrant, kind=Ruling.Kind.OVERRIDE, detail=detail)


@transaction.atomic
def withdraw(*, user: User, entrant: Entrant) -> None:
    require_manager(user, entrant.contest)
    require_not_archived(entrant.contest)
    if Override.objects.filter(entrant=entrant).delete()[0]:
        detail = "Withdrawn, so the milestones decide the grade again."
        rulings.record(user=user, entrant=entrant, kind=Ruling.Kind.OVERRIDE, detail=detail)
