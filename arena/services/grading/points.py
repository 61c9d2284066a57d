"""Each entrant's points, and the lines that explain them. They are worked out on every read.

Nothing here asks who is reading. Entrants read theirs through `progress`.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Count, Q

from arena.models import Contest, Entrant, Measurement, Milestone, Override, Rating, Tournament
from arena.services.contests.entry_status import (
    EntryState,
    EntryStatus,
    entrants_with_versions,
    state_of,
)
from arena.services.grading import lines
from arena.services.grading.lines import ZERO, Line, Place
from arena.services.grading.schemes import Scheme, scheme_of

_DELETED = "The entry was deleted before it was measured. A teacher must set the grade."
_EARNS_NOTHING = {
    EntryStatus.MISSING: "Nothing was uploaded.",
    EntryStatus.BROKEN: "No upload passed its check.",
}


@dataclass(frozen=True)
class Points:
    state: EntryState
    lines: list[Line]
    most: Decimal
    override: Override | None  # even one that is set aside

    @property
    def earned(self) -> Decimal | None:
        """The sum of the lines, or None until all are known."""
        return lines.total_of(self.lines) if self.lines else None

    @property
    def override_in_force(self) -> Override | None:
        is_disqualified = bool(self.state.entrant.disqualified_for)
        holds = self.override and self.override.while_disqualified == is_disqualified
        return self.override if holds else None

    @property
    def total(self) -> Decimal | None:
        """The grade. It is None while it is not complete, which must never be taken for zero."""
        return self.override_in_force.points if self.override_in_force else self.earned

    @property
    def awaits(self) -> str:
        """Why there is no total yet, or "" if there is one."""
        if self.total is not None:
            return ""
        unknown = (line.reason for line in self.lines if line.points is None)
        return next(unknown, "This contest has no milestones.")


def most_points(contest: Contest) -> Decimal:
    """What all its milestones are worth: 0 for a contest that has none."""
    return scheme_of(contest).most_points


def points_of(contest: Contest) -> dict[int, Points]:
    """By entrant id, in a fixed number of queries. Without milestones every total is None."""
    return points_for(list(entrants_with_versions(contest)), {contest.pk: scheme_of(contest)})


def points_for(entrants: Sequence[Entrant], schemes: Mapping[int, Scheme]) -> dict[int, Points]:
    """By entrant id. They may be of several contests, and come with their versions."""
    states = [state_of(entrant) for entrant in entrants]
    places, overrides = places_of(states), Override.objects.filter(entrant__in=entrants).in_bulk()
    played = defaultdict[int, dict[int, Measurement]](dict)
    versions = [state.version for state in states if state.version]
    graded = Measurement.objects.filter(version__in=versions, is_graded=True, is_finished=True)
    for each in graded.defer("by_deal"):
        if schemes[each.contest_id].counts(each):
            played[each.version_id][each.opponent_id] = each
    found = {}
    for state in states:
        pk, scheme = state.entrant.pk, schemes[state.entrant.contest_id]
        own = played[state.version.pk] if state.version else {}
        explained = _lines(scheme, state, own, places.get(pk))
        override = overrides.get(pk) if scheme.milestones else None
        found[pk] = Points(state, explained, scheme.most_points, override)
    return found


def _lines(
    scheme: Scheme, state: EntryState, played: Mapping[int, Measurement], place: Place | None
) -> list[Line]:
    if verdict := _verdict_on_all(state):
        return [Line(str(each), *verdict, each) for each in scheme.milestones]
    assert state.version  # or there would be a verdict
    found = []
    for milestone in scheme.milestones:
        if milestone.kind == Milestone.Kind.WORKS:
            found.append(lines.works(milestone, state.version.number))
        elif milestone.opponent_id and milestone.opponent_id in played:
            found.append(lines.beats(milestone, played[milestone.opponent_id]))
        elif milestone.kind == Milestone.Kind.RANK and place:
            found.append(lines.rank(milestone, place))
        else:
            found.append(Line(str(milestone), None, _why_unknown(milestone, state), milestone))
    if state.status == EntryStatus.LATE and scheme.terms.late_percent_per_day:
        late_by = state.version.created_at - state.entrant.deadline
        found.append(lines.late_penalty(scheme.terms, late_by, lines.total_of(found)))
    return found


def _verdict_on_all(state: EntryState) -> tuple[Decimal | None, str] | None:
    """The points and the reason of every line, unless the entry is one to be measured."""
    if state.entrant.disqualified_for:
        return ZERO, f"Disqualified: {state.entrant.disqualified_for}"
    if not state.is_past_deadline:
        is_extended = state.entrant.contest.is_closed
        return None, f"It is graded after {'its extension' if is_extended else 'the deadline'}."
    if state.is_checking or state.status == EntryStatus.CHECKING:
        return None, "An upload is still being checked."
    if state.status in _EARNS_NOTHING:
        return ZERO, _EARNS_NOTHING[state.status]
    if state.status == EntryStatus.DELETED:
        return None, _DELETED
    return None


def _why_unknown(milestone: Milestone, state: EntryState) -> str:
    if milestone.opponent is None:
        return "The round that ranks it has not finished."
    if state.is_deleted:
        return _DELETED
    if milestone.opponent.bot.deleted:
        return "Its opponent was deleted. A teacher must choose another."
    return "Its graded games have not finished."


def places_of(states: Sequence[EntryState]) -> dict[int, Place]:
    """By entrant id, the place of each version that has played for its rank."""
    kind, finished = Tournament.Kind, Tournament.Status.FINISHED
    contests = {state.entrant.contest_id for state in states}
    ranked = Count("board__ratings", filter=Q(board__ratings__rank__isnull=False))
    finals = Tournament.objects.filter(contest__in=contests, kind=kind.FINAL).order_by("pk")
    newest = {
        contest: (pk, field)
        for contest, pk, field in finals.annotate(field=ranked).values_list(
            "contest", "pk", "field"
        )
    }
    ratings = Rating.objects.filter(
        version__bot__in=[state.entrant.bot_id for state in states if state.version],
        rank__isnull=False,
        board__tournament__kind__in=[kind.FINAL, kind.LATE],
        board__tournament__status=finished,
    ).values_list("version__bot", "version", "board__tournament", "rank")
    by_bot = defaultdict[int | None, list[tuple[int, int, int | None]]](list)
    for bot, version, tournament, rank in ratings:
        by_bot[bot].append((version, tournament, rank))
    places = {}
    for state in states:
        final, field = newest[state.entrant.contest_id]
        own = by_bot[state.entrant.bot_id]
        # With an extension, its own earlier version may be in the final, and is no rival.
        rivals = field - any(tournament == final for _, tournament, _ in own)
        for version, tournament, rank in own:
            if rank and state.version and version == state.version.pk and tournament >= final:
                places[state.entrant.pk] = Place(rank, rivals, is_late=tournament != final)
    return places
