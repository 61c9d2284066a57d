"""Creates and changes a contest, schedules its practice and its final, and publishes it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from arena.models import Board, Contest, Course, Tournament, User
from arena.services.accounts import removed_names
from arena.services.common import descriptions, match_settings, times
from arena.services.common.archives import require_not_archived
from arena.services.common.refusals import RefusalError, about, clean_text, locked
from arena.services.contests import enrolling
from arena.services.contests.permissions import require_manager, require_may_create_contest
from arena.services.matches import table_totals, timings
from arena.services.tournaments import lineups, scheduling
from bots import house_bots
from engine.chance import fresh_seed
from engine.errors import unknown_name

Kind, Status = Tournament.Kind, Tournament.Status

MOST_BENCHMARK_DEALS = 5000
LARGEST_TEAM = 20
INVITATION_BYTES = 16


@dataclass(frozen=True, kw_only=True)
class Draft(match_settings.MatchSettingsDraft):
    name: str
    deadline: datetime
    course: Course | None = None
    description: str = ""
    time_zone: str = "UTC"
    private: bool = True
    team_size: int = 1
    benchmarks: Sequence[str] = ()
    benchmark_deals: int = 100
    allows_reviews: bool = True


@transaction.atomic
def create(*, user: User, draft: Draft) -> Contest:
    """Makes a contest, and schedules its final for the deadline."""
    require_may_create_contest(user, draft.course)
    if draft.course and not draft.private:
        raise RefusalError("A course's contests are private to it.", field="private")
    course = draft.course and locked(draft.course)
    require_not_archived(course)
    contest = Contest(organiser=user, course=course, private=draft.private, seed=fresh_seed())
    contest.invitation = secrets.token_hex(INVITATION_BYTES)
    removed_names.check_not_removed(user, name=draft.name, description=draft.description)
    _check_and_save(contest, draft)
    enrolling.enter_students(contest)
    _schedule_final(contest, Tournament())
    return contest


def as_draft(contest: Contest) -> Draft:
    return Draft(**{name: getattr(contest, name) for name in Draft.__dataclass_fields__})


@transaction.atomic
def change(*, user: User, contest: Contest, draft: Draft) -> Contest:
    """Saves new settings, and brings the rounds that are still to come into line.

    New match settings or a new deadline also replace a final that failed or was cancelled.
    """
    require_manager(user, contest)
    contest = locked(contest)
    before, final = as_draft(contest), locked(contest.rounds.final())
    if _differ(before, draft, "game", "private"):
        raise RefusalError("A contest's game and privacy cannot change. Create another contest.")
    if _differ(before, draft, "course"):
        raise RefusalError("A contest cannot move to another course. Copy it.", field="course")
    removed_names.check_not_removed(user, name=draft.name, description=draft.description)
    _check_and_save(contest, draft)
    after = as_draft(contest)
    if _differ(before, after, "deadline", "seats", "deals", "options", "time_limit"):
        if final.status in (Status.RUNNING, Status.FINISHED):
            raise RefusalError(
                "The final has begun, so its deadline and settings cannot change. To give someone "
                "more time, extend their deadline."
            )
        _schedule_final(contest, final if final.status == Status.SCHEDULED else Tournament())
        _update_practice(contest)
    if _differ(before, after, "benchmarks", "benchmark_deals", "options", "time_limit"):
        _discard_benchmarks(contest)
    rename_rounds(contest)
    return contest


def rename_rounds(contest: Contest) -> None:
    for kind in set(contest.rounds.values_list("kind", flat=True)):
        contest.rounds.filter(kind=kind).update(name=_round_name(contest, Kind(kind)))


def can_hold_again(final: Tournament) -> bool:
    return final.status in (Status.FAILED, Status.CANCELLED)


@transaction.atomic
def close_now(*, user: User, contest: Contest) -> Contest:
    """Starts the final. If one has failed or was cancelled, another has the same deadline."""
    require_manager(user, contest)
    contest = locked(contest)
    if not contest.is_closed:
        draft = replace(as_draft(contest), deadline=timezone.now())
        return change(user=user, contest=contest, draft=draft)
    if can_hold_again(contest.rounds.final()):
        _schedule_final(contest, Tournament())
    return contest


@transaction.atomic
def schedule_practice(
    *,
    user: User,
    contest: Contest,
    starts_at: datetime | None = None,
    time_zone: str = "",
    repeat: str = "",
) -> Tournament:
    """Schedules a round of the working entries, with the house bots to spar against."""
    require_manager(user, contest)
    # A series ends with its creator's account, so it must not be a deactivated organiser's.
    creator = contest.organiser if contest.organiser and contest.organiser.is_active else user
    practice = _fill_round(Tournament(creator=creator), contest, Kind.PRACTICE)
    zone = time_zone or contest.time_zone
    scheduling.set_times(practice, starts_at=starts_at, time_zone=zone, repeat=repeat)
    if practice.starts_at >= contest.deadline:
        raise RefusalError("A practice round must start before the deadline.", field="starts_at")
    practice.save()
    return practice


def can_publish(contest: Contest, final: Tournament) -> bool:
    return final.status == Status.FINISHED and not contest.published_at


@transaction.atomic
def publish(*, user: User, contest: Contest) -> None:
    """Shows entrants the final and, if it is rated, adds its games to the leaderboard."""
    require_manager(user, contest)
    contest = locked(contest)
    final = contest.rounds.final()
    if contest.published_at:
        return
    if not can_publish(contest, final):
        problem = f"The final is {final.status}. Results can be published once it finishes."
        raise RefusalError(problem)
    contest.published_at = timezone.now()
    contest.save(update_fields=["published_at"])
    # Its entries may now play on the ladder. This locks the boards, so it comes before counting.
    Board.objects.filter(tournament=None, game=final.game).touch()
    if final.rated:
        final.matches.update(rated=True)
        leaderboard = Board.objects.leaderboard_for(final)
        table_totals.count(list(table_totals.read(final.board.totals.all())), leaderboard.touch())


def invitation_path(contest: Contest) -> str:
    return reverse("contest-invitation", args=[(contest.course or contest).invitation])


def replace_invitation(*, user: User, contest: Contest) -> None:
    require_manager(user, contest)
    holder = contest.course or contest  # a course's contests share its invitation
    holder.invitation = secrets.token_hex(INVITATION_BYTES)
    holder.save(update_fields=["invitation"])


def forecast_final(contest: Contest) -> scheduling.Forecast:
    """The final's size and length, if every entrant has an entry as quick as those so far."""
    final, bots = contest.rounds.final(), max(contest.entrants.count(), contest.seats)
    tables = lineups.tables_at_start(final, bots)
    games = tables * contest.deals * contest.seats
    seconds = timings.estimate_seconds(final, contest.bots.all(), games)
    return scheduling.Forecast(bots, tables, games, seconds, final.unrated_because)


def new_round(contest: Contest, kind: Tournament.Kind) -> Tournament:
    """An unsaved round on the contest's settings, due now."""
    due = Tournament(starts_at=timezone.now(), time_zone=contest.time_zone)
    return _fill_round(due, contest, kind)


def _round_name(contest: Contest, kind: Tournament.Kind) -> str:
    return f"{contest.name:.85}: {kind}"


def _fill_round(tournament: Tournament, contest: Contest, kind: Tournament.Kind) -> Tournament:
    for name, value in contest.match_settings().items():
        setattr(tournament, name, value)
    tournament.contest, tournament.kind = contest, kind
    tournament.creator = tournament.creator or contest.organiser
    tournament.name = _round_name(contest, kind)
    tournament.deals, tournament.seed = contest.deals, fresh_seed()
    tournament.unrated_because = match_settings.why_unrated(tournament)
    return tournament


def _schedule_final(contest: Contest, final: Tournament) -> None:
    _fill_round(final, contest, Kind.FINAL)
    final.starts_at, final.time_zone = contest.deadline, contest.time_zone
    lineups.tables_at_start(final, max(contest.entrants.count(), contest.seats))  # can it be held?
    final.save()


def _update_practice(contest: Contest) -> None:
    """Gives scheduled practice the new settings, and cancels any that is past the deadline."""
    for practice in contest.rounds.filter(kind=Kind.PRACTICE, status=Status.SCHEDULED):
        if practice.starts_at >= contest.deadline:
            scheduling.stop(practice)
        elif (practice := locked(practice)).status == Status.SCHEDULED:
            _fill_round(practice, contest, Kind.PRACTICE).save()


def _discard_benchmarks(contest: Contest) -> None:
    """Cancels every benchmark round, so that all are measured again over the same games."""
    benchmarks = contest.rounds.filter(kind=Kind.BENCHMARK)
    for benchmark in benchmarks.unfinished():
        scheduling.stop(benchmark)
    benchmarks.update(status=Status.CANCELLED)
    contest.ask_for_review()


def _check_and_save(contest: Contest, draft: Draft) -> None:
    contest.name = clean_text(draft.name, field="name", length=100)
    contest.description = descriptions.clean(draft.description)
    match_settings.apply(draft, to=contest)
    times.check_zone(draft.time_zone)
    if draft.deadline != contest.deadline:
        times.check_deadline(draft.deadline, is_new=contest.pk is None)
        contest.deadline = contest.review_at = max(draft.deadline, timezone.now())
    known = house_bots(draft.game)
    with about("benchmarks"):
        for name in set(draft.benchmarks) - set(known):
            raise unknown_name("house bot", name, known)
    for field, most in (("team_size", LARGEST_TEAM), ("benchmark_deals", MOST_BENCHMARK_DEALS)):
        if not 1 <= getattr(draft, field) <= most:
            raise RefusalError(f"This must be from 1 to {most:,}.", field=field)
    contest.time_zone, contest.team_size = draft.time_zone, draft.team_size
    contest.benchmarks = sorted(set(draft.benchmarks))
    contest.benchmark_deals, contest.allows_reviews = draft.benchmark_deals, draft.allows_reviews
    contest.save()


def _differ(before: Draft, after: Draft, *fields: str) -> bool:
    return any(getattr(before, field) != getattr(after, field) for field in fields)
