"""The scheduler's step for a contest: which games its milestones still need, and which no more."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from arena.models import Contest, Grading, Measurement, Version
from arena.services.common.refusals import locked
from arena.services.contests import late_and_benchmark_rounds
from arena.services.grading.schemes import Scheme, scheme_of
from engine.chance import derive

_JUST_UPLOADED = timedelta(hours=1)


@transaction.atomic
def review(contest: Contest) -> None:
    """Schedules the rounds and the measurements that entries lack, and drops needless ones."""
    contest = locked(contest)
    counted = late_and_benchmark_rounds.review(contest)
    _follow_secret_bots(contest)
    scheme = scheme_of(contest)
    entries = contest.entrants.filter(disqualified_for="", bot__active_version__isnull=False)
    graded = [version.pk for version in counted]
    active = sorted({*entries.values_list("bot__active_version", flat=True), *graded})
    _bring_into_line(scheme, start=graded, keep=graded, is_graded=True)
    _bring_into_line(scheme, start=_worth_a_trial(contest, active), keep=active, is_graded=False)


def _follow_secret_bots(contest: Contest) -> None:
    """Points milestones at each secret bot's new version, once that has passed its check."""
    secret = contest.milestones.filter(opponent__bot__secret=True, opponent__bot__deleted=False)
    behind = secret.exclude(opponent__bot__active_version=F("opponent"))
    for pk, version in behind.values_list("pk", "opponent__bot__active_version"):
        contest.milestones.filter(pk=pk).update(opponent=version)
        if contest.published_at:
            Grading.objects.filter(contest=contest).update(regraded_at=timezone.now())


def _worth_a_trial(contest: Contest, active: list[int]) -> Iterable[int]:
    """A milestone that is added after the deadline needs none, as nobody could act on it."""
    now = timezone.now()
    if not contest.is_closed:
        return active
    useful = Q(bot__entrant__extended_to__gt=now) | Q(created_at__gt=now - _JUST_UPLOADED)
    return Version.objects.filter(useful, pk__in=active).values_list("pk", flat=True)


def _bring_into_line(
    scheme: Scheme, *, start: Iterable[int], keep: list[int], is_graded: bool
) -> None:
    """Starts what the versions in `start` lack. Unfinished work goes unless it is for `keep`.

    What is finished stays, so undoing a change brings the same figures back at once.
    """
    opponents = [version.pk for version in scheme.opponents if not version.bot.deleted]
    rows = scheme.contest.measurements.filter(is_graded=is_graded)
    kept, existing, needless = set(keep), set(), []
    for each in rows.filter(Q(version__in=keep) | Q(is_finished=False)).defer("by_deal"):
        if each.version_id in kept and each.opponent_id in opponents and scheme.counts(each):
            existing.add((each.version_id, each.opponent_id))
        else:
            needless.append(each.pk)
    rows.unfinished().filter(pk__in=needless).delete()
    wanted = ((version, opponent) for version in start for opponent in opponents)
    lacking = (pair for pair in wanted if pair not in existing)
    Measurement.objects.bulk_create(_new(scheme, lacking, is_graded=is_graded))


def _new(
    scheme: Scheme, pairs: Iterable[tuple[int, int]], *, is_graded: bool
) -> Iterator[Measurement]:
    contest = scheme.contest
    played_on = contest.match_settings() | {"seats": scheme.seats}
    for version, opponent in pairs:
        # One seed for every graded entry, however late. Each upload's trial has its own, so that
        # no bot can be tuned to a set of deals.
        label = ("graded",) if is_graded else ("trial", version)
        yield Measurement(
            contest=contest,
            version_id=version,
            opponent_id=opponent,
            is_graded=is_graded,
            deals=scheme.deals(is_graded=is_graded),
            seed=derive(contest.seed, *label),
            **played_on,
        )
