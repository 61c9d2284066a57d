"""Starts tournaments, makes their matches, ends them, and schedules their next occurrences.

Each step is one conditional write, so it is safe to repeat and safe for two schedulers.
"""

import logging
import struct

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from arena.models import Board, Entry, Match, Schedule, Tournament
from arena.services.common import match_settings, times
from arena.services.common.refusals import locked
from arena.services.games import availability
from arena.services.matches import playing
from arena.services.ratings import fitting
from arena.services.tournaments import lineups, scheduling, seasons
from engine.chance import derive, fresh_seed
from engine.errors import InputError
from engine.play.match import DEALS_PER_MATCH

Kind, Status = Tournament.Kind, Tournament.Status

# A million rows at once would hold the database for minutes, so matches are made as needed.
_BACKLOG, _BATCH = 200, 400

_COPIED_TO_RECURRENCE = (
    "name kind creator contest game rules seats deals options time_limit every_bot max_games "
    "time_zone repeat first_starts_at tables games_total description"
).split()

logger = logging.getLogger(__name__)


def needing_attention() -> list[Tournament]:
    is_due = Q(status=Status.SCHEDULED, starts_at__lte=timezone.now())
    playable = Tournament.objects.filter(availability.playable())
    return list(playable.filter(is_due | Q(status=Status.RUNNING)).order_by("pk"))


def advance(tournament: Tournament) -> None:
    if tournament.status == Status.SCHEDULED and not lineups.awaits_checks(tournament):
        start(tournament)
        tournament.refresh_from_db()
    if tournament.status != Status.RUNNING:
        return
    waiting = Match.objects.open().filter(tournament=tournament).count()
    if tournament.matches_made < tournament.matches_total:
        if waiting < _BACKLOG:
            _make_matches(tournament)
    elif not waiting:
        _end(tournament)


def start(tournament: Tournament) -> None:
    lineup, tables, problem = lineups.at_start(tournament), [], ""
    tournament.seats = lineup.seats or tournament.seats
    try:
        tables = lineups.seat(tournament, lineup)
    except InputError as error:
        problem = f"It could not start. {error}"
    with transaction.atomic():
        if creator := tournament.creator if tournament.repeat else None:
            locked(creator)  # whose room for the next occurrence is counted below
        # A contest's round gets a new seed with new settings, which this lineup would not suit.
        unstarted = Tournament.objects.filter(
            pk=tournament.pk,
            status=Status.SCHEDULED,
            starts_at=tournament.starts_at,
            seed=tournament.seed,
        )
        if not unstarted.update(
            status=Status.FAILED if problem else Status.RUNNING,
            problem=problem,
            ended_at=timezone.now() if problem else None,
            seats=tournament.seats,
            tables=len(tables),
            games_total=len(tables) * tournament.deals * tournament.seats,
        ):
            return
        logger.info("Tournament %d starts with %d tables. %s", tournament.pk, len(tables), problem)
        if tournament.repeat:
            if tournament.contest or problem or not creator or scheduling.has_room(creator):
                _schedule_recurrence(tournament)
            else:
                Tournament.objects.filter(pk=tournament.pk).update(recurs_at_end=True)
        if not problem:
            _store_entries_and_tables(tournament, lineup, tables)


def _store_entries_and_tables(
    tournament: Tournament, lineup: lineups.Lineup, tables: list[list[int]]
) -> None:
    entries = (
        Entry(tournament=tournament, version_id=version, opponent=version in lineup.opponents)
        for version in (*lineup.players, *lineup.opponents)
    )
    Entry.objects.bulk_create(entries, ignore_conflicts=True)
    table_format = _table_format(tournament)
    packed = b"".join(table_format.pack(*table) for table in tables)
    Schedule.objects.create(tournament=tournament, packed=packed)
    Board.objects.create(tournament=tournament, **Board.key_for(tournament))
    if tournament.rated:
        Board.objects.get_or_create(tournament=None, **Board.key_for(tournament))


def _schedule_recurrence(tournament: Tournament) -> None:
    first = tournament.first_starts_at or tournament.starts_at
    moment = times.next_occurrence(first, tournament.repeat, tournament.time_zone, timezone.now())
    if tournament.contest and moment >= tournament.contest.deadline:
        return
    tournament.refresh_from_db(fields=["name", "description"])  # an administrator may have acted
    following = Tournament(**{name: getattr(tournament, name) for name in _COPIED_TO_RECURRENCE})
    following.starts_at, following.seed = moment, fresh_seed()
    following.first_occurrence = tournament.series
    following.unrated_because = match_settings.why_unrated(following)
    following.save()
    following.invited.set(tournament.invited.all())


@transaction.atomic
def _make_matches(tournament: Tournament) -> None:
    """Makes the next batch. All tables play a lap before any plays more, so a cancel is fair."""
    made = tournament.matches_made
    numbers = range(made, min(made + _BATCH, tournament.matches_total))
    unchanged = Tournament.objects.filter(
        pk=tournament.pk, status=Status.RUNNING, matches_made=made
    )
    if not unchanged.update(matches_made=numbers.stop):
        return
    schedule, table_format = Schedule.objects.get(tournament=tournament), _table_format(tournament)
    new, tables = [], []
    for number in numbers:
        lap, table = divmod(number, tournament.tables)
        tables.append(table_format.unpack_from(schedule.packed, table * table_format.size))
        new.append(_match(tournament, number, lap))
    playing.create(new, tables)
    if numbers.stop == tournament.matches_total:
        schedule.delete()


def _match(tournament: Tournament, number: int, lap: int) -> Match:
    return Match(
        tournament=tournament,
        number=number + 1,
        deals=min(DEALS_PER_MATCH, tournament.deals - lap * DEALS_PER_MATCH),
        seed=derive(tournament.seed, "match", lap if tournament.kind == Kind.BENCHMARK else number),
        # A final reaches the leaderboard when it is published, or that would give it away.
        rated=tournament.rated and tournament.kind != Kind.FINAL,
        **tournament.match_settings(),
    )


def _end(tournament: Tournament) -> None:
    # Whoever sees that it has finished must find its results in the ratings.
    boards = Q(tournament=tournament)
    if tournament.rated:
        boards |= Q(tournament=None, **Board.key_for(tournament))
    for board in Board.objects.stale().filter(boards):
        fitting.refit(board)
    with transaction.atomic():
        if tournament.contest:
            tournament.contest.ask_for_review()
        row = Tournament.objects.filter(pk=tournament.pk)
        running = row.filter(status=Status.RUNNING)
        if not running.update(ended_at=timezone.now(), status=Status.FINISHED):
            return
        if Match.objects.open().filter(tournament=tournament).exists():  # just retried
            transaction.set_rollback(True)
            return
        if row.filter(recurs_at_end=True).update(recurs_at_end=False):
            _schedule_recurrence(tournament)
        if failed := tournament.matches.filter(status=Match.Status.FAILED).count():
            problem = f"The arena kept failing to play {failed:,} of its matches. No bot is blamed."
            row.update(status=Status.FAILED, problem=problem)
            logger.error("Tournament %d failed. %s", tournament.pk, problem)
        else:
            seasons.award_points(tournament)
            logger.info("Tournament %d finished", tournament.pk)


def _table_format(tournament: Tournament) -> struct.Struct:
    return struct.Struct(f"<{tournament.seats}Q")
