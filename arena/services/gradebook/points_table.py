"""A table of points, with a row for each person and a column for each graded contest."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet

from arena.models import Contest, Course, Enrolment, Entrant, Member, User
from arena.services.bots import deadlines
from arena.services.contests.permissions import require_staff
from arena.services.grading.lines import ZERO
from arena.services.grading.points import points_for
from arena.services.grading.schemes import Scheme, schemes_of


@dataclass(frozen=True)
class Row:
    person: Enrolment | Member
    by_contest: dict[int, Decimal | None]  # None while it is not complete, which is not zero
    total: Decimal | None  # of the contests that they have a place in, once all are complete

    @property
    def points(self) -> list[Decimal | None]:
        return list(self.by_contest.values())

    @property
    def has_left(self) -> bool:
        return isinstance(self.person, Enrolment) and self.person.left_at is not None


@dataclass(frozen=True)
class Gradebook:
    of: Course | Contest
    roster: Course | Contest  # a contest in a course has the course's
    columns: list[Scheme]

    @property
    def people(self) -> QuerySet[Any]:
        roster = self.roster
        people = roster.enrolments if isinstance(roster, Course) else roster.members
        return people.select_related("user")

    @property
    def sections(self) -> list[str]:
        return self.roster.sections() if isinstance(self.roster, Course) else []

    def rows(self, people: Iterable[Enrolment | Member]) -> list[Row]:
        """The points of all or some of `people`, in a fixed number of queries."""
        people, schemes = list(people), {scheme.contest.pk: scheme for scheme in self.columns}
        key = "enrolment" if isinstance(self.roster, Course) else "pk"
        members = Member.objects.filter(
            contest__in=schemes, **{f"{key}__in": [p.pk for p in people]}
        )
        entrants = Entrant.objects.filter(pk__in=members.values("entrant"))
        entrants = deadlines.with_entries(entrants.prefetch_related("contest"))
        points, earned = points_for(list(entrants), schemes), defaultdict[int, Any](dict)
        for person, contest, entrant in members.values_list(key, "contest", "entrant"):
            if entrant in points:  # not one who was added this instant
                earned[person][contest] = points[entrant].total
        return [
            Row(person, dict.fromkeys(schemes) | earned[person.pk], _total(earned[person.pk]))
            for person in people
        ]


def _total(by_contest: dict[int, Decimal | None]) -> Decimal | None:
    known = [points for points in by_contest.values() if points is not None]
    return sum(known, ZERO) if known and len(known) == len(by_contest) else None


def gradebook(*, user: User, of: Course | Contest) -> Gradebook:
    """The contests that have milestones and are past their deadline, the earliest first."""
    require_staff(user, of)
    contests = list(of.contests.order_by("deadline", "pk")) if isinstance(of, Course) else [of]
    schemes = schemes_of(contest for contest in contests if contest.is_closed)
    roster = of if isinstance(of, Course) else of.course or of
    return Gradebook(of, roster, [scheme for scheme in schemes.values() if scheme.milestones])
