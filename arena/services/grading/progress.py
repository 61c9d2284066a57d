"""What an entrant may know: how their upload fares in its trials, and their published grade."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.db.models import TextChoices

from arena.models import Contest, Entrant, Measurement, Member, Milestone, Version, Viewer
from arena.services.bots import deadlines
from arena.services.contests.entry_status import EntryState, state_of
from arena.services.grading.points import Points, points_for
from arena.services.grading.schemes import Scheme, schemes_of


class Outlook(TextChoices):
    MET = "met"
    PROBABLY_MET = "probably_met", "Probably met"  # the threshold is within the interval
    PROBABLY_NOT_MET = "probably_not_met", "Probably not met"
    NOT_MET = "not_met", "Not met"
    UNKNOWN = "unknown", "Not known yet"


@dataclass(frozen=True)
class Prospect:
    """How an upload stands at one milestone."""

    milestone: Milestone
    outlook: Outlook
    trial: Measurement | None = None  # once it has played a deal


@dataclass(frozen=True)
class Progress:
    scheme: Scheme
    version: Version | None  # the working one that counts
    prospects: list[Prospect]
    is_playing: bool
    points: Points | None  # once the contest is published

    @property
    def met(self) -> int:
        return sum(each.outlook in (Outlook.MET, Outlook.PROBABLY_MET) for each in self.prospects)

    @property
    def checkable(self) -> int:
        """How many milestones an upload can show that it meets. A rank takes the final."""
        return sum(each.milestone.kind != Milestone.Kind.RANK for each in self.prospects)


def progress_of(user: Viewer, contests: Iterable[Contest]) -> dict[int, Progress]:
    """By contest id, for those that have milestones and the user in them. Queries are fixed."""
    return progress_in(user, schemes_of(contests))


def progress_in(user: Viewer, schemes: Mapping[int, Scheme]) -> dict[int, Progress]:
    graded = [pk for pk, scheme in schemes.items() if scheme.milestones]
    if not (graded and user.is_authenticated):
        return {}
    own = Entrant.objects.filter(
        contest__in=graded, members__in=Member.objects.current().filter(user=user)
    ).select_related("contest")
    entrants = list(deadlines.with_entries(own))
    points = points_for([each for each in entrants if each.contest.published_at], schemes)
    states = [state_of(entrant) for entrant in entrants]
    trials = defaultdict[int, dict[int | None, Measurement]](dict)
    versions = [state.version for state in states if state.version]
    for each in Measurement.objects.filter(version__in=versions, is_graded=False):
        if schemes[each.contest_id].counts(each):
            trials[each.version_id][each.opponent_id] = each
    return {
        state.entrant.contest_id: _progress(
            schemes[state.entrant.contest_id],
            state,
            trials[state.version.pk] if state.version else {},
            points.get(state.entrant.pk),
        )
        for state in states
    }


def _progress(
    scheme: Scheme,
    state: EntryState,
    trials: Mapping[int | None, Measurement],
    points: Points | None,
) -> Progress:
    version = state.version if state.counts and not state.entrant.disqualified_for else None
    prospects = [
        _prospect(each, version, trials.get(each.opponent_id)) for each in scheme.milestones
    ]
    is_to_play = any(each.tries_left and not each.is_finished for each in trials.values())
    is_to_plan = bool(scheme.opponents) and state.entrant.contest.is_review_due
    return Progress(
        scheme, version, prospects, bool(version) and (is_to_play or is_to_plan), points
    )


def _prospect(milestone: Milestone, version: Version | None, trial: Measurement | None) -> Prospect:
    if version is None:
        return Prospect(milestone, Outlook.NOT_MET)
    if milestone.kind == Milestone.Kind.WORKS:
        return Prospect(milestone, Outlook.MET)
    if not (trial and trial.deals_played):
        return Prospect(milestone, Outlook.UNKNOWN)
    if milestone.is_met_by(trial.win_share):
        outlook = Outlook.MET if milestone.is_met_by(trial.low) else Outlook.PROBABLY_MET
    else:
        outlook = Outlook.PROBABLY_NOT_MET if milestone.is_met_by(trial.high) else Outlook.NOT_MET
    return Prospect(milestone, outlook, trial)
