"""Where an author should look first: a version's worst losses, its faults, and its time."""

from dataclasses import dataclass

from django.db.models import Avg, F, Max, QuerySet

from arena.models import Match, Seat, Version, Viewer
from engine.record import GameRecord

_SHOWN = 5


@dataclass(frozen=True)
class Moment:
    match: Match
    game: int  # from 1
    move: int  # 0 for the start
    what: str


def worst_losses(viewer: Viewer, version: Version) -> list[Moment]:
    """From the matches that went worst, the game that was lost by the most, faults aside."""
    share = F("wins") / (F("match__deals") * F("match__seats"))
    moments = []
    for seat in _played(viewer, version).order_by(share, "-match_id")[:_SHOWN]:
        games = enumerate(seat.match.result.records, start=1)
        lost = [(_gap(game, seat.position), number) for number, game in games]
        gap, number = max(lost)
        if gap:
            moments.append((gap, Moment(seat.match, number, 0, f"{gap} points from the winner")))
    return [moment for _, moment in sorted(moments, key=lambda pair: -pair[0])]


def latest_faults(viewer: Viewer, version: Version) -> list[Moment]:
    """The first one of each match."""
    moments = []
    for seat in _played(viewer, version).filter(faults__gt=0).order_by("-match_id")[:_SHOWN]:
        faults = (
            Moment(seat.match, number, move, reason)
            for number, game in enumerate(seat.match.result.records, start=1)
            for move, faulted, reason in game.faults
            if faulted == game.seat_of(seat.position)
        )
        moments.append(next(faults))
    return moments


def time_used(viewer: Viewer, version: Version) -> dict[str, float | None]:
    """Of each match's slowest game: the `usual` and the `most` CPU seconds."""
    return _played(viewer, version).aggregate(usual=Avg("cpu_seconds"), most=Max("cpu_seconds"))


def _played(viewer: Viewer, version: Version) -> QuerySet[Seat]:
    finished = Match.objects.visible_to(viewer).filter(status=Match.Status.FINISHED)
    return version.seats.filter(match__in=finished).select_related("match__result")


def _gap(game: GameRecord, position: int) -> int:
    seat = game.seat_of(position)
    if game.ranks[seat] == 1 or game.fault_of(seat):
        return 0
    return abs(game.scores[seat] - game.scores[game.ranks.index(1)])
