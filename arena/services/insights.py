"""Where an author should look first: a version's worst losses, its faults, and its time."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter
from statistics import fmean

from django.db.models import F, OuterRef, Subquery

from arena.models import Match, Seat, Version, Viewer
from engine.record import GameRecord

_LATEST_MATCHES = 200
_SHOWN = 5
# Not by a join, for which PostgreSQL would walk through every later match.
_GAMES = Match.objects.filter(pk=OuterRef("match")).order_by().values_list(F("deals") * F("seats"))
_WIN_SHARE = F("wins") / Subquery(_GAMES)


@dataclass(frozen=True)
class Moment:
    match: Match
    game: int  # from 1
    move: int  # 0 for the start
    what: str


@dataclass(frozen=True)
class Insights:
    losses: list[Moment]
    faults: list[Moment]
    # Of each match's slowest game. None until it has played.
    usual_seconds: float | None
    most_seconds: float | None


def about(viewer: Viewer, version: Version) -> Insights:
    """Losses and times are from its latest matches, since a house bot's have no end."""
    seats = Seat.objects.visible_to(viewer).filter(version=version).order_by("-match_id")
    played = seats.filter(wins__isnull=False)[:_LATEST_MATCHES]
    latest = list(played.values_list("pk", _WIN_SHARE, "cpu_seconds"))
    worst = [pk for pk, _, _ in sorted(latest, key=itemgetter(1))[:_SHOWN]]
    faulty = list(seats.filter(faults__gt=0).values_list("pk", flat=True)[:_SHOWN])
    shown = Seat.objects.select_related("match__result").in_bulk(worst + faulty)
    seconds = [cpu_seconds or 0 for _, _, cpu_seconds in latest]
    return Insights(
        losses=_worst_losses(shown[pk] for pk in worst),
        faults=[_first_fault(shown[pk]) for pk in faulty],
        usual_seconds=fmean(seconds) if seconds else None,
        most_seconds=max(seconds, default=None),
    )


def _worst_losses(seats: Iterable[Seat]) -> list[Moment]:
    """From each match, the game that was lost by the most, faults aside."""
    moments = []
    for seat in seats:
        games = enumerate(seat.match.result.records, start=1)
        gap, number = max((_gap(game, seat.position), number) for number, game in games)
        if gap:
            moments.append((gap, Moment(seat.match, number, 0, f"{gap} points from the winner")))
    return [moment for _, moment in sorted(moments, key=lambda pair: -pair[0])]


def _first_fault(seat: Seat) -> Moment:
    return next(
        Moment(seat.match, number, move, reason)
        for number, game in enumerate(seat.match.result.records, start=1)
        for move, faulted, reason in game.faults
        if faulted == game.seat_of(seat.position)
    )


def _gap(game: GameRecord, position: int) -> int:
    seat = game.seat_of(position)
    if game.ranks[seat] == 1 or game.fault_of(seat):
        return 0
    return abs(game.scores[seat] - game.scores[game.ranks.index(1)])
