"""What the staff can know and do about the graded games: their progress, logs and retries."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Count, F, Q, Sum
from django.db.models.functions import Now

from arena.models import Bot, Contest, Entrant, Measurement, Result, User
from arena.models.jobs import TRIES
from arena.services.common.archives import require_not_archived
from arena.services.common.downloads import Download, safe_name, zipped
from arena.services.common.refusals import RefusalError
from arena.services.contests.permissions import require_manager, require_staff
from arena.services.grading.points import points_for
from arena.services.grading.schemes import scheme_of
from arena.services.jobs import leases
from arena.services.matches import timings
from engine.games import find_game
from engine.log.write import write_log


@dataclass(frozen=True)
class Backlog:
    deals_left: int  # of the graded games
    failed: int  # measurements that the arena kept failing to play
    is_playing: bool


def backlog(contest: Contest) -> Backlog:
    unfinished = contest.measurements.unfinished()
    sums = unfinished.aggregate(
        left=Sum(F("deals") - F("deals_played"), filter=Q(is_graded=True), default=0),
        failed=Count("pk", filter=Q(tries_left=0, available_at__lte=Now())),
        to_play=Count("pk", filter=Q(is_graded=True, tries_left__gt=0)),
    )
    is_to_plan = contest.is_closed and contest.is_review_due
    return Backlog(sums["left"], sums["failed"], bool(sums["to_play"]) or is_to_plan)


@dataclass(frozen=True)
class Forecast:
    games: int
    seconds: float


def forecast(contest: Contest, entries: int) -> Forecast | None:
    """The graded games of so many entries, or None if no milestone has an opponent."""
    scheme = scheme_of(contest)
    if not scheme.opponents:
        return None
    games = entries * len(scheme.opponents) * scheme.deals(is_graded=True) * scheme.seats
    terms = Measurement(**contest.match_settings() | {"seats": scheme.seats})
    opponents = Bot.objects.filter(pk__in=[version.bot_id for version in scheme.opponents])
    own = timings.estimate_seconds(terms, contest.bots.filter(secret=False), games)
    theirs = timings.estimate_seconds(terms, opponents, games)
    return Forecast(games, (own + theirs * (scheme.seats - 1)) / scheme.seats)


def retry(*, user: User, contest: Contest) -> None:
    """Goes on with the games that the arena had given up on."""
    require_manager(user, contest)
    require_not_archived(contest)
    if not leases.exhausted(contest.measurements.unfinished()).update(tries_left=TRIES):
        raise RefusalError("No games have failed, so there is nothing to try again.")


def logs(*, user: User, entrant: Entrant) -> Download:
    """A zip of the logs of the games behind a grade, with a folder for each opponent."""
    contest = entrant.contest
    require_staff(user, contest)
    lines = points_for([entrant], {contest.pk: scheme_of(contest)})[entrant.pk].lines
    played = dict.fromkeys(line.measurement for line in lines if line.measurement)
    if not played:
        raise RefusalError("This entry has no finished graded games.", status=409)
    for each in played:
        find_game(each.game, each.rules)  # which refuses now, and not halfway through
    files = (file for measurement in played for file in _logs(measurement))
    return zipped(f"contest-{contest.pk}-entrant-{entrant.pk}-graded-games.zip", files)


def _logs(played: Measurement) -> Iterator[tuple[str, Iterator[bytes]]]:
    versions = [played.version, *[played.opponent] * (played.seats - 1)]
    bots = [{"name": version.bot.name, "version": version.number} for version in versions]
    folder = f"{played.opponent.bot_id}_{safe_name(played.opponent.bot.name)}"
    for games in played.graded_games.all():
        records = Result(packed=games.packed).records
        name = f"{folder}/deals-{records[0].deal + 1}-to-{records[-1].deal + 1}.jsonl"
        yield name, write_log(played.rule_set, played.rule_options, played.seed, bots, records)
