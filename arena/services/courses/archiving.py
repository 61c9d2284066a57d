"""Puts a course or a contest that is over out of the way, and brings it back."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arena.models import Contest, Course, Entrant, Measurement, Tournament, User
from arena.services.common.archives import require_not_archived
from arena.services.common.refusals import RefusalError, locked
from arena.services.contests import enrolling
from arena.services.contests.permissions import require_manager


@transaction.atomic
def archive(*, user: User, of: Contest | Course) -> None:
    """Makes it read-only. That is refused while any of its results can still change."""
    require_manager(user, of)
    of = locked(of)
    if of.archived_at:
        return
    contests = of.contests.all() if isinstance(of, Course) else Contest.objects.filter(pk=of.pk)
    _check_over(list(contests.select_for_update(no_key=True).order_by("pk")))
    of.archived_at = timezone.now()
    of.save(update_fields=["archived_at"])


@transaction.atomic
def bring_back(*, user: User, of: Contest | Course) -> None:
    require_manager(user, of)
    if isinstance(of, Contest):
        require_not_archived(of.course and locked(of.course))
    of.archived_at = None
    of.save(update_fields=["archived_at"])
    if isinstance(of, Contest) and of.course:  # its roster may have changed meanwhile
        enrolling.bring_into_step(of.course)


def _check_over(contests: list[Contest]) -> None:
    now = timezone.now()
    playing = Tournament.objects.unfinished().filter(contest__in=contests).values("contest")
    measuring = Measurement.objects.unfinished().filter(tries_left__gt=0).values("contest")
    waiting = Q(deadline__gt=now) | Q(review_at__lte=now) | Q(pk__in=playing) | Q(pk__in=measuring)
    if contest := Contest.objects.filter(waiting, pk__in=[each.pk for each in contests]).first():
        raise RefusalError(
            f"{contest} is not over. Close its entries and let its games finish, or delete it."
        )
    if entrant := Entrant.objects.filter(contest__in=contests, extended_to__gt=now).first():
        raise RefusalError(
            f"{entrant} still has an extension in {entrant.contest}. Wait for it, or shorten it."
        )
