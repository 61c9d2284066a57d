"""What can happen. `card` is what now lies in `slot`; `discarded` went on the pile."""

from typing import Generic, Self

from engine.game import Event, events_in
from engine.games._grid.layout import Card


class RoundStarted(Event, Generic[Card], frozen=True):
    """Every seat has a grid of new face-down cards, and `discard` starts the discard pile."""

    round: int
    discard: Card


class Flipped(Event, Generic[Card], frozen=True):
    seat: int
    slot: int
    card: Card


class TurnsStarted(Event, frozen=True):
    """The opening flips are over, and `seat` has the first turn."""

    seat: int


class Took(Event, Generic[Card], frozen=True):
    seat: int
    slot: int
    card: Card
    discarded: Card


class Reshuffled(Event, frozen=True):
    """All discards but the top one became the new draw pile."""


class Drew(Event, Generic[Card], frozen=True):
    """`seat` drew from the pile. No other seat is told the card."""

    seat: int
    card: Card | None

    def seen_by(self, seat: int) -> Self:
        return self if seat == self.seat else type(self)(self.seat, None)


class Kept(Event, Generic[Card], frozen=True):
    seat: int
    slot: int
    card: Card
    discarded: Card


class Rejected(Event, Generic[Card], frozen=True):
    seat: int
    slot: int
    card: Card
    discarded: Card


class ColumnRemoved(Event, Generic[Card], frozen=True):
    """The `slots` all showed `card`, and those cards went on top of the discard pile."""

    seat: int
    slots: tuple[int, ...]
    card: Card


class Closed(Event, frozen=True):
    """`seat` has no face-down card left. Every other seat gets one more turn."""

    seat: int


class Revealed(Event, Generic[Card], frozen=True):
    """A card that was still face down when the round ended."""

    seat: int
    slot: int
    card: Card


class RoundEnded(Event, frozen=True):
    """`scores` are this round's, after doubling. `doubled` is the seat that it hit, if any."""

    round: int
    scores: tuple[int, ...]
    totals: tuple[int, ...]
    doubled: int | None


EVENTS = events_in(__name__)
