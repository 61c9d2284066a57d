"""How long each version takes over a game, and so how long some games will take."""

from statistics import fmean

from django.conf import settings
from django.db.models import QuerySet

from arena.models import Bot, Version
from arena.models.games import MatchSettings
from arena.services.jobs import heartbeats
from engine.play.fault import idle_allowance
from engine.play.match import SECONDS_PER_SEAT

_UNMEASURED_SECONDS = 0.02
_NOTABLE_CHANGE = 0.25  # any less is not stored, so most matches write nothing
_PACED = 0.1  # a bot that reads its clock, and uses this much of its limit, would use more of more


def seat_seconds(measured: float | None) -> float:
    """A worker's time for one seat in one game, given the `seconds_per_game` of its version."""
    return SECONDS_PER_SEAT + (_UNMEASURED_SECONDS if measured is None else measured)


def update_estimate(version: Version, seconds_per_game: float) -> None:
    """Moves a version's figure towards what it has just taken, on the default settings."""
    known = version.seconds_per_game
    if known is None or abs(seconds_per_game - known) > _NOTABLE_CHANGE * seat_seconds(known):
        middle = seconds_per_game if known is None else (known + seconds_per_game) / 2
        Version.objects.filter(pk=version.pk).update(seconds_per_game=middle)


def at_default_limit(seconds: float, *, reads_time_left: bool, measured_at: float) -> float:
    """What to store for a version that took so long a game under some other time limit."""
    return _rescaled(seconds, reads_time_left, measured_at, settings.ARENA_LIMITS.play.cpu_seconds)


def estimate_seconds(played_with: MatchSettings, bots: QuerySet[Bot], games: int) -> float:
    """How long all the workers would take over games that seat these bots equally often."""
    limit, usual_limit = played_with.time_limit, settings.ARENA_LIMITS.play.cpu_seconds
    most = limit + idle_allowance(limit)
    versions = Version.objects.filter(pk__in=bots.values("active_version"))
    seats = [
        seat_seconds(seconds and min(most, _rescaled(seconds, reads_clock, usual_limit, limit)))
        for seconds, reads_clock in versions.values_list("seconds_per_game", "reads_time_left")
    ]
    deals = games // played_with.seats  # each is played whole by one worker
    workers = max(1, min(heartbeats.match_slots(), deals))
    return games * played_with.seats * fmean(seats or [seat_seconds(None)]) / workers


def _rescaled(seconds: float, reads_time_left: bool, measured_at: float, limit: float) -> float:
    is_paced = reads_time_left and seconds >= _PACED * measured_at
    return seconds * limit / measured_at if is_paced else seconds
