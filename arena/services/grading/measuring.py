"""A worker's job: playing the next few deals of a measurement."""

from collections.abc import Sequence
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.db.models.functions import Now

from arena.models import GradedGames, Measurement, Result, Source
from arena.models.jobs import TRIES
from arena.services.games import availability
from arena.services.jobs import leases
from arena.services.jobs.fair_shares import Line
from arena.services.jobs.job_queue import JobKind
from engine.errors import GameError
from engine.play import match as engine
from engine.play.record import GameRecord, ranks_by_deal
from engine.play.tally import Tally
from engine.sandbox import InterruptedPlayError
from engine.stats.totals import Totals
from engine.stats.win_share_interval import share_interval

TRIAL_SECONDS = 60  # by the bots' clocks. A slow bot's trial then ends, with a wider interval


def play(measurement: Measurement, runner: engine.BotRunner) -> None:
    """Plays as many deals as a match would, and adds them to the measurement."""
    unfinished = Measurement.objects.unfinished()
    sources = Source.objects.in_bulk([measurement.version_id, measurement.opponent_id])
    if len(sources) < 2:  # a bot has been deleted
        leases.held(unfinished, measurement).delete()
        return
    own, theirs = sources[measurement.version_id].bundle, sources[measurement.opponent_id].bundle
    table = engine.Match(
        measurement.rule_set,
        measurement.rule_options,
        measurement.seed,
        [own, *[theirs] * (measurement.seats - 1)],
        replace(settings.ARENA_LIMITS.play, cpu_seconds=measurement.time_limit),
    )
    records = list[GameRecord]()
    try:
        for deal in range(measurement.deals_played, measurement.deals)[: engine.DEALS_PER_MATCH]:
            records += list(table.play(runner, [deal]))  # all of its games, or none
            if _seconds(table) > engine.MATCH_SECONDS:
                break
    except InterruptedPlayError:
        if not records:
            raise
    except GameError as error:
        availability.note_failure(measurement, error)
        raise
    changes = _with_games(measurement, records, _seconds(table))
    # A new attempt number, so that this worker cannot renew the lease that it gives back.
    given_back = {"attempt": measurement.attempt + 1, "available_at": Now(), "claimed_at": None}
    with transaction.atomic():
        if not availability.confirm(measurement):
            raise InterruptedPlayError  # so it waits for a worker that has the new code
        held = leases.held(unfinished, measurement)
        if held.update(tries_left=TRIES, **given_back, **changes) and measurement.is_graded:
            GradedGames.objects.create(measurement=measurement, packed=Result.pack(records))


def _seconds(table: engine.Match) -> float:
    return sum(entrant.seconds for entrant in table.entrants)


def _with_games(
    measurement: Measurement, records: Sequence[GameRecord], seconds: float
) -> dict[str, object]:
    """The measurement's figures once these games are added. The entry is at position 0."""
    positions = range(measurement.seats)
    deals = (Totals.from_deals([deal]) for deal in ranks_by_deal(records, positions))
    new = bytes(sum(deal.half_points(0, other) for other in positions[1:]) for deal in deals)
    by_deal = bytes(measurement.by_deal) + new
    low, high = share_interval([each / measurement.half_points_per_deal for each in by_deal])
    seconds += measurement.seconds
    is_out_of_time = not measurement.is_graded and seconds >= TRIAL_SECONDS
    theirs = sum(any(game.fault_of(game.seat_of(p)) for p in positions[1:]) for game in records)
    return {
        "by_deal": by_deal,
        "deals_played": len(by_deal),
        "half_points": sum(by_deal),
        "low": low,
        "high": high,
        "faults": measurement.faults + Tally.of(records, 0).faults,
        "opponent_faults": measurement.opponent_faults + theirs,
        "seconds": seconds,
        "is_finished": len(by_deal) == measurement.deals or is_out_of_time,
    }


def _line(contest: int, is_graded: bool, organiser: int | None) -> Line:
    """Graded games take the organiser's time. A whole class's trials take one user's share."""
    if is_graded:
        return Line.of_user(f"graded games of {contest}", organiser, is_organiser=True)
    return Line(f"trials of {contest}", f"trials of {contest}", "users")


JOBS = JobKind(
    open=Measurement.objects.unfinished,
    fields=["contest", "is_graded"],
    details=["contest__organiser"],
    line=_line,
    order=["seconds", "pk"],  # so a new upload soon has figures, and a slow bot holds up no other
    do=play,
    playable=lambda: availability.playable(resting_too=False),
)
