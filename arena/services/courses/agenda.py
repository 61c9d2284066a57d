"""A student's agenda: what is due, and where they stand in each of their contests."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Case, F, QuerySet, When
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from arena.models import Contest, Course, Entrant, Member, User
from arena.services.bots import deadlines
from arena.services.contests.entry_status import EntryState, state_of
from arena.services.grading.points import places_of
from arena.services.grading.progress import Progress, progress_of


@dataclass(frozen=True)
class Item:
    """One contest, as its entrant may know it. Ranks and points wait for it to be published."""

    state: EntryState
    rank: int | None
    ranked: int | None  # how many entries the rank is among
    progress: Progress | None  # if the contest has milestones

    @property
    def contest(self) -> Contest:
        return self.state.entrant.contest

    @property
    def points(self) -> Decimal | None:
        return self.progress.points.total if self.progress and self.progress.points else None


def entrants_of(user: User, course: Course | None = None) -> QuerySet[Entrant]:
    """The user's places in one course, or else in every contest that is not archived.

    What is still due comes first, the soonest on top. Then comes the rest, the latest on top.
    """
    contests = course.contests.all() if course else Contest.objects.archived(False)
    own = Member.objects.current().filter(user=user).values("entrant")
    entrants = Entrant.objects.filter(pk__in=own, contest__in=contests).annotate(
        due=Greatest("contest__deadline", Coalesce("extended_to", "contest__deadline"))
    )
    still_due = Case(When(due__gt=timezone.now(), then=F("due"))).asc(nulls_last=True)
    in_order = entrants.order_by(still_due, "-due", "pk")
    return deadlines.with_entries(in_order.select_related("contest__course"))


def items(entrants: Iterable[Entrant], *, user: User) -> list[Item]:
    """The item of each of these entrants, who are all or a page of `entrants_of`."""
    states = [state_of(entrant) for entrant in entrants]
    places = places_of([state for state in states if state.entrant.contest.published_at])
    progress = progress_of(user, [state.entrant.contest for state in states])
    found = []
    for state in states:
        place = places.get(state.entrant.pk)
        rank, ranked = (place.rank, place.rivals + 1) if place else (None, None)
        found.append(Item(state, rank, ranked, progress.get(state.entrant.contest_id)))
    return found
