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

from arena.models import Board, Console, Match, Result, Seat, Tournament
from arena.models.boards import BoardQuerySet
from arena.services import consoles, heartbeats, leases, totals
from engine import match as engine
from engine.record import GameRecord
from engine.tally import Tally

_RECENT_MATCHES = 100
_UNMEASURED_SECONDS_PER_SEAT = 0.02
_FIGURES = ["wins", "mean_score", "faults", "cpu_seconds"]  # of a seat

logger = logging.getLogger(__name__)


def create(matches: Sequence[Match], tables: Sequence[Sequence[int]]) -> None:
    """Saves matches, each with its table of version ids."""
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(
        Seat(match=match, tournament_id=match.tournament_id, position=position, version_id=version)
        for match, table in zip(matches, tables, strict=True)
        for position, version in enumerate(table)
    )


def claim_next() -> Match | None:
    """The ladder comes last."""
    for tournament in [*_tournaments_in_turn(), None]:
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
    seats = seats_of(match)
    if not all(hasattr(seat.version, "source") for seat in seats):
        _drop(match)
        return
    bundles = [seat.version.source.bundle for seat in seats]
    limits = replace(settings.ARENA_LIMITS.play, cpu_seconds=match.time_limit)
    table = engine.Match(match.rule_set, match.rule_options, match.seed, bundles, limits)
    started, records = time.monotonic(), []
    for record in table.play(venue, range(match.deals)):
        if is_lost():
            return
        records.append(record)
    finish(match, seats, table.entrants, records, time.monotonic() - started)


def seats_of(match: Match) -> list[Seat]:
    """With all that playing needs, in one query."""
    seats = Seat.objects.filter(match=match).select_related("version__source")
    return list(seats.defer("version__console", "version__error"))


def finish(
    match: Match,
    seats: list[Seat],
    entrants: Sequence[engine.Entrant],
    records: list[GameRecord],
    seconds: float,
) -> None:
    """All that can be is worked out before the transaction, which other workers must wait for."""
    result, printed = Result(match=match, packed=Result.pack(records)), []
    for seat, entrant in zip(seats, entrants, strict=True):
        tally = Tally.of(records, seat.position)
        seat.wins, seat.mean_score, seat.faults = tally.wins, tally.mean_score, tally.faults
        seat.cpu_seconds = entrant.most_cpu_seconds
        if entries := entrant.console.entries():
            printed.append(Console.of(seat, entries))
    table = totals.Table.of_match([seat.version_id for seat in seats], records)
    boards, faults = _boards(match), sum(tally.faults for tally in table.tallies)
    progress = _raised(games_played=match.games, faults=faults)
    on_ladder = (
        {} if match.tournament_id else _raised(ladder_games=match.games, ladder_faults=faults)
    )
    with transaction.atomic():
        if not _close(match, Match.Status.FINISHED, progress, finished_at=Now(), seconds=seconds):
            logger.info("%s was cancelled or passed on: dropped attempt %d", match, match.attempt)
            return
        result.save(force_insert=True)
        Seat.objects.bulk_create(  # which is the quickest way to update several rows
            seats, update_conflicts=True, unique_fields=["pk"], update_fields=_FIGURES
        )
        totals.count([table], boards.touch(**on_ladder))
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


def estimate_seconds(game: str, seats: int, games: int) -> float:
    """From how long such games have lately taken here, and the workers that are alive now."""
    alike = Match.objects.filter(game=game, seats=seats, seconds__isnull=False)
    recent = list(alike.values_list("seconds", "deals")[:_RECENT_MATCHES])
    per_seat = _UNMEASURED_SECONDS_PER_SEAT
    if recent:
        per_seat = sum(s or 0 for s, _ in recent) / sum(deals * seats**2 for _, deals in recent)
    return games * seats * per_seat / heartbeats.match_slots()


def _tournaments_in_turn() -> list[int]:
    """The one with the fewest workers first, so that they share."""
    running = Tournament.objects.filter(status=Tournament.Status.RUNNING).order_by()
    ids = list(running.values_list("pk", flat=True))
    if len(ids) < 2:
        return ids
    playing = Match.objects.filter(status=Match.Status.RUNNING, available_at__gt=Now()).order_by()
    workers = dict(playing.values_list("tournament").annotate(Count("pk")))
    return sorted(ids, key=lambda pk: (workers.get(pk, 0), random.random()))


@transaction.atomic
def _drop(match: Match) -> None:
    """One of its bots has been deleted."""
    if _close(match, Match.Status.CANCELLED, _raised(games_total=-match.games)):
        _wake_ladder(match)


def _close(match: Match, status: str, progress: Mapping[str, object], **changes: object) -> bool:
    """Call this first in a transaction, which it undoes if the match is no longer ours."""
    if match.tournament_id:  # before the match, as a cancel locks them, or they would deadlock
        Tournament.objects.filter(pk=match.tournament_id).update(**progress)
    closed = leases.held(Match.objects.open(), match).update(status=status, **changes)
    transaction.set_rollback(not closed)
    return bool(closed)


def _raised(**amounts: int) -> dict[str, object]:
    return {field: F(field) + amount for field, amount in amounts.items()}


def _boards(match: Match) -> BoardQuerySet:
    counted_on = Q(pk__in=[])
    if match.tournament_id:
        counted_on |= Q(tournament=match.tournament_id)
    if match.rated:
        counted_on |= Q(tournament=None, game=match.game, seats=match.seats)
    return Board.objects.filter(counted_on)


def _wake_ladder(match: Match) -> None:
    if match.tournament_id is None:
        Board.objects.leaderboards().filter(game=match.game, seats=match.seats).touch()
