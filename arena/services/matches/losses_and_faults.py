"""Where an author should look first: a version's worst losses, its faults, and its time."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from arena.models import Match, Seat, Version, Viewer

_LATEST_MATCHES = 200
_SHOWN = 5


@dataclass(frozen=True)
class Moment:
    """A place in a game that is worth watching."""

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
    """Finds the version's worst losses, its latest faults and the time that it takes.

    Losses and times come from its latest matches only, since a house bot never stops playing.
    """
    seats = Seat.objects.visible_to(viewer).filter(version=version).order_by("-match_id")
    played = seats.filter(wins__isnull=False)[:_LATEST_MATCHES]
    latest = list(played.values_list("pk", "worst_loss", "cpu_seconds"))
    worst = [pk for pk, _, _ in sorted(latest, key=lambda row: -(row[1] or 0))[:_SHOWN]]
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
    """The games that were lost by the most points, faults aside."""
    losses = [
        (game.lost_by(game.seat_of(seat.position)), seat.match, number)
        for seat in seats
        for number, game in enumerate(seat.match.result.records, start=1)
    ]
    return [
        Moment(match, number, 0, f"{points} point{'s' * (points != 1)} from the winner")
        for points, match, number in sorted(losses, key=lambda loss: -loss[0])[:_SHOWN]
        if points
    ]


def _first_fault(seat: Seat) -> Moment:
    return next(
        Moment(seat.match, number, move, reason)
        for number, game in enumerate(seat.match.result.records, start=1)
        for move, faulted, reason in game.faults
        if faulted == game.seat_of(seat.position)
    )
