"""What an organiser does with a contest as a whole."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from arena.models import Board, Contest, Tournament, User
from arena.services import lineups, terms, times, totals, tournaments
from arena.services.refusals import RefusalError, about, clean_text, locked, require
from bots import house_bots
from engine.chance import fresh_seed
from engine.errors import unknown_name
from engine.stats.pairing import tables_to_meet

Kind, Status = Tournament.Kind, Tournament.Status

MOST_BENCHMARK_DEALS = 5000
LARGEST_TEAM = 20


@dataclass(frozen=True, kw_only=True)
class Draft(terms.TermsDraft):
    name: str
    deadline: datetime
    time_zone: str = "UTC"
    private: bool = True
    team_size: int = 1
    benchmarks: Sequence[str] = ()
    benchmark_deals: int = 100


def require_manager(user: User, contest: Contest) -> None:
    require(contest.is_managed_by(user), "Only the contest's organiser can do that.")


def require_organiser(user: User) -> None:
    require(user.can_organise, "Only an organiser can create a contest. Ask an administrator.")


@transaction.atomic
def create(*, user: User, draft: Draft) -> Contest:
    require_organiser(user)
    contest = Contest(organiser=user, private=draft.private, seed=fresh_seed())
    contest.invitation = secrets.token_hex(16)
    _fill(contest, draft)
    _schedule_final(contest, Tournament())
    return contest


def as_draft(contest: Contest) -> Draft:
    return Draft(**{name: getattr(contest, name) for name in Draft.__dataclass_fields__})


@transaction.atomic
def change(*, user: User, contest: Contest, draft: Draft) -> Contest:
    require_manager(user, contest)
    contest = locked(contest)
    before, final = as_draft(contest), locked(contest.final)
    if (draft.game, draft.private) != (before.game, before.private):
        raise RefusalError("A contest's game and privacy cannot change. Create another contest.")
    if final.status in (Status.RUNNING, Status.FINISHED):
        # A form shows the deadline to the minute.
        moved = abs(draft.deadline - before.deadline) >= timedelta(minutes=1)
        if moved or (draft.seats, draft.deals, _measure(draft)) != (
            before.seats,
            before.deals,
            _measure(before),
        ):
            raise RefusalError(
                "The final has begun, so only the name can change. To give someone more time, "
                "extend their deadline."
            )
        contest.name = clean_text(draft.name, field="name", length=100)
        contest.save(update_fields=["name"])
        return contest
    if contest.rounds.filter(kind=Kind.BENCHMARK).exists() and _measure(draft) != _measure(before):
        raise RefusalError("Benchmarks have been played, so their terms can no longer change.")
    _fill(contest, draft)
    _schedule_final(contest, final if final.status == Status.SCHEDULED else Tournament())
    return contest


def close_now(*, user: User, contest: Contest) -> Contest:
    return change(
        user=user, contest=contest, draft=replace(as_draft(contest), deadline=timezone.now())
    )


@transaction.atomic
def schedule_practice(
    *,
    user: User,
    contest: Contest,
    starts_at: datetime | None = None,
    time_zone: str = "",
    repeat: str = "",
) -> Tournament:
    """The working entries, with the house bots to spar against."""
    require_manager(user, contest)
    practice = _fill_round(Tournament(), contest, Kind.PRACTICE)
    zone = time_zone or contest.time_zone
    tournaments.set_times(practice, starts_at=starts_at, time_zone=zone, repeat=repeat)
    if practice.starts_at >= contest.deadline:
        raise RefusalError("A practice round must start before the deadline.", field="starts_at")
    practice.save()
    return practice


@transaction.atomic
def publish(*, user: User, contest: Contest) -> None:
    require_manager(user, contest)
    contest = locked(contest)
    final = contest.final
    if final.status != Status.FINISHED:
        raise RefusalError(
            f"The final is {final.status}. Results can be published once it finishes."
        )
    if contest.published_at:
        return
    contest.published_at = timezone.now()
    contest.save(update_fields=["published_at"])
    if final.rated:
        final.matches.update(rated=True)
        [leaderboard] = (
            Board.objects.leaderboards().filter(game=final.game, seats=final.seats).touch()
        )
        totals.merge(final.board, into=leaderboard)


def replace_invitation(*, user: User, contest: Contest) -> None:
    require_manager(user, contest)
    contest.invitation = secrets.token_hex(16)
    contest.save(update_fields=["invitation"])


def forecast_final(contest: Contest) -> tournaments.Forecast:
    """If every entrant has a working entry."""
    bots = max(contest.entrants.count(), contest.seats)
    tables = tables_to_meet(bots, contest.seats)
    games = tables * contest.deals * contest.seats
    seconds = tournaments.estimate_seconds(contest.game, contest.seats, games)
    return tournaments.Forecast(bots, tables, games, seconds, contest.final.unrated_because)


def new_round(contest: Contest, kind: Tournament.Kind) -> Tournament:
    """Not yet saved, and due now."""
    return _fill_round(Tournament(starts_at=timezone.now()), contest, kind)


def _fill_round(tournament: Tournament, contest: Contest, kind: Tournament.Kind) -> Tournament:
    for name, value in contest.shared_terms().items():
        setattr(tournament, name, value)
    tournament.contest, tournament.creator, tournament.kind = contest, contest.organiser, kind
    tournament.name, tournament.time_zone = f"{contest.name:.85}: {kind}", contest.time_zone
    tournament.deals, tournament.seed = contest.deals, fresh_seed()
    tournament.unrated_because = terms.why_unrated(tournament)
    return tournament


def _schedule_final(contest: Contest, final: Tournament) -> None:
    _fill_round(final, contest, Kind.FINAL).starts_at = contest.deadline
    lineups.count_tables(final, max(contest.entrants.count(), contest.seats))  # within the limit?
    final.save()


def _fill(contest: Contest, draft: Draft) -> None:
    contest.name = clean_text(draft.name, field="name", length=100)
    terms.apply(draft, to=contest)
    times.check_zone(draft.time_zone)
    times.check_upcoming(draft.deadline, field="deadline")
    contest.deadline = contest.review_at = max(draft.deadline, timezone.now())
    known = house_bots(draft.game)
    with about("benchmarks"):
        for name in set(draft.benchmarks) - set(known):
            raise unknown_name("house bot", name, known)
    for field, most in (("team_size", LARGEST_TEAM), ("benchmark_deals", MOST_BENCHMARK_DEALS)):
        if not 1 <= getattr(draft, field) <= most:
            raise RefusalError(f"This must be from 1 to {most:,}.", field=field)
    contest.time_zone, contest.team_size = draft.time_zone, draft.team_size
    contest.benchmarks, contest.benchmark_deals = (
        sorted(set(draft.benchmarks)),
        draft.benchmark_deals,
    )
    contest.save()


def _measure(draft: Draft) -> tuple[object, ...]:
    return draft.options, draft.time_limit, sorted(draft.benchmarks), draft.benchmark_deals
