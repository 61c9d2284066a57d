"""Making matches, choosing the next one, playing it, and counting it once."""

import logging
import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.db.models import Count, F, Q
from django.db.models.functions import Now

from arena.models import Board, Console, Match, Result, Seat, Source, Tournament
from arena.services import consoles, leases, totals
from engine import match as engine
from engine.record import GameRecord, pack_records
from engine.tally import Tally

logger = logging.getLogger(__name__)


def create(matches: Sequence[Match], tables: Sequence[Sequence[int]]) -> None:
    """Saves matches, each with its table of version ids."""
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(
        Seat(match=match, position=position, version_id=version)
        for match, table in zip(matches, tables, strict=True)
        for position, version in enumerate(table)
    )


def claim_next() -> Match | None:
    """From the tournament with the fewest workers, so that they share. The ladder comes last."""
    playing = Match.objects.filter(status=Match.Status.RUNNING, available_at__gt=Now()).order_by()
    workers = dict(playing.values_list("tournament").annotate(Count("pk")))
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING)
    ids = running.values_list("pk", flat=True)
    for tournament in [*sorted(ids, key=lambda pk: (workers.get(pk, 0), random.random())), None]:
        waiting = Match.objects.open().filter(tournament=tournament)
        # Interrupted matches first. Ordered by id alone, the search would read every finished one.
        order = ["-status", "experience", "pk"]
        if match := leases.claim(waiting, order=order, status=Match.Status.RUNNING):
            return match
    return None


def play_next(venue: engine.Venue, on_renewal: Callable[[], None] = lambda: None) -> bool:
    """Says whether there was a match to play."""
    match = claim_next()
    if match is None:
        return False
    with leases.working_on(Match.objects.open(), match, on_renewal) as lost:
        play(match, venue, lost.is_set)
    return True


def play(match: Match, venue: engine.Venue, is_lost: Callable[[], bool] = lambda: False) -> None:
    seats = list(match.table.select_related("version"))
    sources = Source.objects.in_bulk([seat.version_id for seat in seats])
    if len(sources) < len(seats):
        _drop(match)
        return
    bundles = [sources[seat.version_id].bundle for seat in seats]
    limits = replace(settings.ARENA_LIMITS.play, cpu_seconds=match.time_limit)
    table = engine.Match(match.rule_set, match.rule_options, match.seed, bundles, limits)
    started, records = time.monotonic(), []
    for record in table.play(venue, range(match.deals)):
        if is_lost():
            return
        records.append(record)
    _finish(match, seats, table.entrants, records, time.monotonic() - started)


def fail_exhausted() -> None:
    exhausted = leases.exhausted(Match.objects.open())
    for match in exhausted.order_by():
        cause = match.last_failure or "Its worker stopped every time."
        with transaction.atomic():
            # Unless its worker has woken, or its organiser has retried it, since it was read.
            if leases.held(exhausted, match).update(status=Match.Status.FAILED, last_failure=cause):
                logger.error("%s keeps failing, and has been set aside: %s", match, cause)
                _wake_ladder(match)


@transaction.atomic
def _finish(
    match: Match,
    seats: list[Seat],
    entrants: Sequence[engine.Entrant],
    records: list[GameRecord],
    seconds: float,
) -> None:
    progress = {"games_played": F("games_played") + match.games}
    if not _close(match, Match.Status.FINISHED, progress, finished_at=Now(), seconds=seconds):
        logger.info("%s was cancelled or passed on, so attempt %d is dropped", match, match.attempt)
        return
    Result.objects.create(match=match, packed=pack_records(records))
    printed = []
    for seat, entrant in zip(seats, entrants, strict=True):
        tally = Tally.of(records, seat.position)
        seat.wins, seat.mean_score, seat.faults = tally.wins, tally.mean_score, tally.faults
        seat.cpu_seconds = entrant.most_cpu_seconds
        seat.save(update_fields=["wins", "mean_score", "faults", "cpu_seconds"])
        if entries := entrant.console.entries():
            printed.append(Console.of(seat, entries))
    totals.count_match(_boards(match), [seat.version_id for seat in seats], records)
    consoles.keep(printed)
    logger.debug("%s finished in %.1f s", match, seconds)


@transaction.atomic
def _drop(match: Match) -> None:
    """One of its bots has been deleted."""
    if _close(match, Match.Status.CANCELLED, {"games_total": F("games_total") - match.games}):
        _wake_ladder(match)


def _close(match: Match, status: str, progress: Mapping[str, object], **changes: object) -> bool:
    """Call this in a transaction. If the match is no longer ours, nothing is changed."""
    with transaction.atomic():
        if match.tournament_id:  # before the match, as a cancel locks them, or they would deadlock
            Tournament.objects.filter(pk=match.tournament_id).update(**progress)
        closed = leases.held(Match.objects.open(), match).update(status=status, **changes)
        transaction.set_rollback(not closed)
    return bool(closed)


def _boards(match: Match) -> list[int]:
    counted_on = Q(pk__in=[])
    if match.tournament_id:
        counted_on |= Q(tournament=match.tournament_id)
    if match.rated:
        counted_on |= Q(tournament=None, game=match.game, seats=match.seats)
    return Board.objects.filter(counted_on).touch()


def _wake_ladder(match: Match) -> None:
    if match.tournament_id is None:
        Board.objects.leaderboards().filter(game=match.game, seats=match.seats).touch()
