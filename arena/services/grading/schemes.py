"""Reads how contests are graded: their milestones and terms together."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from arena.models import Contest, Grading, Measurement, Milestone, Version

TRIAL_DEALS = 100


@dataclass(frozen=True)
class Scheme:
    contest: Contest
    terms: Grading
    milestones: list[Milestone]

    @property
    def most_points(self) -> Decimal:
        return sum((milestone.points for milestone in self.milestones), Decimal("0.00"))

    @property
    def opponents(self) -> list[Version]:
        return list(dict.fromkeys(each.opponent for each in self.milestones if each.opponent))

    @property
    def seats(self) -> int:
        """The game's smallest table. The opponent takes every seat but the entry's."""
        return self.contest.rule_set.seats[0]

    def deals(self, *, is_graded: bool) -> int:
        return self.terms.deals if is_graded else TRIAL_DEALS

    def counts(self, measurement: Measurement) -> bool:
        """Whether it is played on the settings that hold now."""
        deals = self.deals(is_graded=measurement.is_graded)
        played = (measurement.options, measurement.time_limit, measurement.deals)
        return measurement.rules == self.contest.rules and played == (
            self.contest.options,
            self.contest.time_limit,
            deals,
        )


def scheme_of(contest: Contest) -> Scheme:
    return schemes_of([contest])[contest.pk]


def schemes_of(contests: Iterable[Contest]) -> dict[int, Scheme]:
    """By contest id, in one query. A contest that gives no points has no milestones."""
    by_id = {contest.pk: contest for contest in contests}
    milestones, terms = defaultdict[int, list[Milestone]](list), {}
    rows = Milestone.objects.filter(contest__in=by_id)
    for each in rows.select_related("opponent__bot", "contest__grading").defer("opponent__console"):
        milestones[each.contest_id].append(each)
        terms[each.contest_id] = each.contest.grading
    return {
        pk: Scheme(contest, terms.get(pk) or Grading(contest_id=pk), milestones[pk])
        for pk, contest in by_id.items()
    }
