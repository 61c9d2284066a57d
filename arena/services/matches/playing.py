"""Making matches, playing one, and counting it once."""

import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.db.models import F, Max, Q
from django.db.models.functions import Now

from arena.models import Board, Console, Match, Result, Seat, Tournament
from arena.models.ratings import BoardQuerySet
from arena.services.common import match_settings
from arena.services.games import availability
from arena.services.jobs import leases
from arena.services.jobs.fair_shares import Line
from arena.services.jobs.job_queue import JobKind
from arena.services.matches import consoles, table_totals, timings
from engine.errors import GameError
from engine.play import match as engine
from engine.play.record import GameRecord
from engine.play.tally import Tally
from engine.sandbox import InterruptedPlayError

_FIGURES = ["wins", "mean_score", "faults", "worst_loss", "cpu_seconds"]  # of a seat

logger = logging.getLogger(__name__)


def create(matches: Sequence[Match], tables: Sequence[Sequence[int]]) -> None:
    """Saves matches, each with its table of version ids."""
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(
        Seat(match=match, tournament_id=match.tournament_id, position=position, version_id=version)
        for match, table in zip(matches, tables, strict=True)
        for position, version in enumerate(table)
    )


def play(match: Match, runner: engine.BotRunner) -> None:
    """Plays its deals. If its bots are slow or it is interrupted, it ends after some of them."""
    seats = seats_of(match)
    if not all(hasattr(seat.version, "source") for seat in seats):
        _drop(match)
        return
    bundles = [seat.version.source.bundle for seat in seats]
    limits = replace(settings.ARENA_LIMITS.play, cpu_seconds=match.time_limit)
    table = engine.Match(match.rule_set, match.rule_options, match.seed, bundles, limits)
    started, records = time.monotonic(), list[GameRecord]()
    try:
        for deal in range(match.first_deal, match.first_deal + match.deals):
            records += list(table.play(runner, [deal]))  # all of its games, or none
            # By the bots' clocks, so that a busy machine does not change where a match ends.
            if sum(entrant.seconds for entrant in table.entrants) > engine.MATCH_SECONDS:
                break
    except InterruptedPlayError:
        if not records:
            raise
    except GameError as error:
        availability.note_failure(match, error)
        raise
    finish(match, seats, table.entrants, records, time.monotonic() - started)
    if match_settings.are_default(match):
        for seat, entrant in zip(seats, table.entrants, strict=True):
            timings.update_estimate(seat.version, entrant.seconds / len(records))


def seats_of(match: Match) -> list[Seat]:
    """The match's seats, with their versions and source, in one query."""
    seats = Seat.objects.filter(match=match).select_related("version__source")
    return list(seats.defer("version__console", "version__error"))


def finish(
    match: Match,
    seats: list[Seat],
    entrants: Sequence[engine.Entrant],
    records: list[GameRecord],
    seconds: float,
) -> None:
    """Counts the games. Deals that were not played go on as new matches, with the same cards.

    All that can be is worked out before the transaction, which other workers must wait for.
    """
    result, printed = Result(match=match, packed=Result.pack(records)), []
    for seat, entrant in zip(seats, entrants, strict=True):
        tally = Tally.of(records, seat.position)
        seat.wins, seat.mean_score, seat.faults = tally.wins, tally.mean_score, tally.faults
        seat.worst_loss = max(game.lost_by(game.seat_of(seat.position)) for game in records)
        seat.cpu_seconds = entrant.most_cpu_seconds
        if entries := [e for e in entrant.console.entries() if e.game <= len(records)]:
            printed.append(Console.of(seat, entries))
    table = table_totals.TableResults.of_match([seat.version_id for seat in seats], records)
    boards, faults = _boards(match), sum(tally.faults for tally in table.tallies)
    games, deals = len(records), len(records) // match.seats
    on_tournament = _increments(games_played=games, faults=faults)
    on_ladder = {} if match.tournament_id else _increments(ladder_games=games, ladder_faults=faults)
    outcome = {"deals": deals, "finished_at": Now(), "seconds": seconds}

    with transaction.atomic():
        if not _close(match, Match.Status.FINISHED, on_tournament, **outcome):
            logger.info("%s was cancelled or passed on: dropped attempt %d", match, match.attempt)
            return
        if not availability.confirm(match):
            raise InterruptedPlayError  # so it waits for a worker that has the new code
        result.save(force_insert=True)
        if deals < match.deals:
            per_game = sum(timings.seat_seconds(e.seconds / games) for e in entrants)
            _queue_unplayed_deals(match, seats, deals, engine.deals_that_fit(per_game, match.seats))
        Seat.objects.bulk_create(  # which is the quickest way to update several rows
            seats, update_conflicts=True, unique_fields=["pk"], update_fields=_FIGURES
        )
        table_totals.count([table], boards.touch(**on_ladder))
        consoles.keep(printed)
    logger.debug("%s finished in %.1f s", match, seconds)


def fail_exhausted() -> None:
    exhausted = leases.exhausted(Match.objects.open())
    for match in exhausted.order_by():
        cause = match.last_failure or "Its worker stopped every time."
        with transaction.atomic():
            # Unless its worker has woken, or its organiser has retried it, since it was read.
            if leases.held(exhausted, match).update(status=Match.Status.FAILED, last_failure=cause):
                logger.error("%s keeps failing, and has been set aside: %s", match, cause)
                _wake_ladder(match)


def _queue_unplayed_deals(match: Match, seats: list[Seat], played: int, size: int) -> None:
    """Makes matches of `size` deals from those that are left. The tournament must be locked.

    Even on the ladder none is left out, or a bot could escape a bad deal by stalling in it.
    """
    end = match.first_deal + match.deals
    same = ("tournament_id", "played_for_id", "experience", "seed", "rated")
    shared = match.match_settings() | {name: getattr(match, name) for name in same}
    rest = [
        Match(first_deal=first, deals=min(size, end - first), **shared)
        for first in range(match.first_deal + played, end, size)
    ]
    if tournament := match.tournament:  # after every number that its schedule has yet to use
        last = max(tournament.matches_total, tournament.matches.aggregate(n=Max("number"))["n"])
        for number, each in enumerate(rest, start=last + 1):
            each.number = number
    create(rest, [[seat.version_id for seat in seats]] * len(rest))


@transaction.atomic
def _drop(match: Match) -> None:
    """Cancels a match, because one of its bots has been deleted."""
    if _close(match, Match.Status.CANCELLED, _increments(games_total=-match.games)):
        _wake_ladder(match)


def _close(
    match: Match, status: str, on_tournament: Mapping[str, object], **changes: object
) -> bool:
    """Gives the match its last status, and returns whether this worker still held it.

    Call this first in a transaction, which it rolls back if not.
    """
    if match.tournament_id:  # before the match, as a cancel locks them, or they would deadlock
        Tournament.objects.filter(pk=match.tournament_id).update(**on_tournament)
    closed = leases.held(Match.objects.open(), match).update(status=status, **changes)
    transaction.set_rollback(not closed)
    return bool(closed)


def _increments(**amounts: int) -> dict[str, object]:
    return {field: F(field) + amount for field, amount in amounts.items()}


def _boards(match: Match) -> BoardQuerySet:
    counted_on = Q(pk__in=[])
    if match.tournament_id:
        counted_on |= Q(tournament=match.tournament_id)
    if match.rated:
        counted_on |= Q(tournament=None, **Board.key_for(match))
    return Board.objects.filter(counted_on)


def _wake_ladder(match: Match) -> None:
    if match.tournament_id is None:
        Board.objects.leaderboard_for(match).touch()


def _line(tournament: int | None, owner: int | None, creator: int | None, *rights: bool) -> Line:
    """The line that a match waits in. Organisers, other users and the ladder get equal shares."""
    if tournament is None:
        return Line(f"ladder of {owner}", f"ladder of {owner}", "ladder", is_background=not owner)
    return Line.of_user(f"tournament {tournament}", creator, is_organiser=any(rights))


JOBS = JobKind(
    open=Match.objects.open,
    fields=["tournament", "played_for"],
    details=[f"tournament__creator{right}" for right in ("", "__is_organiser", "__is_superuser")],
    line=_line,
    # Those of a dead worker first. By id alone, the search would read every finished match.
    order=["-status", "experience", "pk"],
    do=play,
    playable=lambda: availability.playable(resting_too=False),
    when_claimed={"status": Match.Status.RUNNING},
    when_given_back={"status": Match.Status.QUEUED},
)
