"""After the deadline, measures entries against house bots, and gives each late one a round."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from arena.models import HOUSE, Bot, Comparison, Contest, Entry, Tournament, Version
from arena.services.common.refusals import locked
from arena.services.contests.entry_status import (
    counted_version,
    entrants_with_versions,
    is_checking,
)
from arena.services.contests.life_cycle import new_round
from arena.services.games import availability

Kind = Tournament.Kind


def contests_to_review() -> list[Contest]:
    return list(Contest.objects.filter(availability.playable(), review_at__lte=timezone.now()))


@transaction.atomic
def review(contest: Contest) -> list[Version]:
    """Schedules the rounds that entries still lack, and sets the time of the next review.

    Returns the versions that are to be graded. An upload's check or a final that it has to wait
    for asks for another review when it ends.
    """
    contest, now = locked(contest), timezone.now()
    if contest.deadline > now:
        Contest.objects.filter(pk=contest.pk).update(review_at=contest.deadline)
        return []
    entrants = list(entrants_with_versions(contest).filter(disqualified_for=""))
    frozen = [
        entrant for entrant in entrants if entrant.deadline <= now and not is_checking(entrant)
    ]
    versions = map(counted_version, frozen)
    counted = [version for version in versions if version and not version.bot.deleted]
    _add_benchmark(contest, counted)
    if contest.rounds.final().status == Tournament.Status.FINISHED:
        _add_late_rounds(contest, counted)
    deadlines_ahead = (e.deadline for e in entrants if e.deadline > now)
    contest.review_at = min(deadlines_ahead, default=None)
    contest.save(update_fields=["review_at"])
    return counted


def is_under_way(contest: Contest) -> bool:
    """Whether a closed contest has rounds to schedule or to finish, so that grades may change."""
    comparing = Comparison.objects.open().filter(contest=contest, tries_left__gt=0)
    return contest.is_closed and (
        contest.is_review_due or contest.rounds.unfinished().exists() or comparing.exists()
    )


def failed_rounds(contest: Contest) -> QuerySet[Tournament]:
    return contest.rounds.filter(
        kind__in=[Kind.BENCHMARK, Kind.LATE], status=Tournament.Status.FAILED
    )


def _add_benchmark(contest: Contest, counted: list[Version]) -> None:
    standing = contest.rounds.exclude(status=Tournament.Status.CANCELLED)
    played = _players(standing.filter(kind=Kind.BENCHMARK))
    unmeasured = [version.pk for version in counted if version.pk not in played]
    if not (contest.benchmarks and unmeasured):
        return
    benchmark = new_round(contest, Kind.BENCHMARK)
    # The contest's own seed, so that an entry that comes later gets the very same deals.
    benchmark.deals, benchmark.seed = contest.benchmark_deals, contest.seed
    benchmark.seats = contest.rule_set.seats[0]
    house = Bot.objects.filter(
        owner__username=HOUSE, game=contest.game, name__in=contest.benchmarks, retired=False
    )
    _save(benchmark, unmeasured, opponents=house.values_list("active_version", flat=True))


def _add_late_rounds(contest: Contest, counted: list[Version]) -> None:
    """Gives each version that missed the final a round against the final's entries."""
    final = contest.rounds.final()
    played = _players(contest.rounds.filter(kind__in=[Kind.FINAL, Kind.LATE], pk__gte=final.pk))
    may_play = Q(bot__entrant__disqualified_for="") | Q(bot__owner__username=HOUSE)
    field = Version.objects.filter(may_play, entries__tournament=final, bot__deleted=False)
    for version in counted:
        if version.pk not in played:
            opponents = field.exclude(bot=version.bot_id).values_list("pk", flat=True)
            late = new_round(contest, Kind.LATE)
            late.seats = final.seats  # which had fewer if it could not fill its tables
            _save(late, [version.pk], opponents)


def _players(rounds: QuerySet[Tournament]) -> set[int]:
    entries = Entry.objects.filter(tournament__in=rounds, opponent=False)
    return set(entries.values_list("version", flat=True))


def _save(tournament: Tournament, players: Iterable[int], opponents: Iterable[int]) -> None:
    tournament.save()
    Entry.objects.bulk_create(
        Entry(tournament=tournament, version_id=version, opponent=is_opponent)
        for is_opponent, versions in ((False, players), (True, opponents))
        for version in versions
    )
