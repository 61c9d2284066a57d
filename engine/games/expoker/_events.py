"""What can happen in Expoker. A field that may be None is None for seats that may not know it."""

from typing import Self

from engine.game import Event, events_in


class HandDealt(Event, frozen=True):
    seat: int
    cards: tuple[str, ...] | None

    def seen_by(self, seat: int) -> Self:
        return self if seat == self.seat else type(self)(self.seat, None)


class TargetNamed(Event, frozen=True):
    seat: int
    suit: str


class RoundStarted(Event, frozen=True):
    """`table` was dealt from the deck, and the seats that hold a card will act in `order`."""

    round: int
    table: tuple[str, ...]
    order: tuple[int, ...]


class Swapped(Event, frozen=True):
    seat: int
    card: str
    table_card: str


class Captured(Event, frozen=True):
    seat: int
    card: str
    table_card: str


class Swept(Event, frozen=True):
    seat: int
    card: str
    taken: tuple[str, ...]


class BidPlaced(Event, frozen=True):
    seat: int
    card: str | None

    def seen_by(self, seat: int) -> Self:
        return self if seat == self.seat else type(self)(self.seat, None)


class Discarded(Event, frozen=True):
    seat: int
    card: str


class JackCleared(Event, frozen=True):
    """The Jack that `seat` swapped in sent these table cards, itself too, to the discards."""

    seat: int
    discarded: tuple[str, ...]


class KingTook(Event, frozen=True):
    """The King that `seat` swapped in gave it these table cards."""

    seat: int
    taken: tuple[str, ...]


class TradeOpened(Event, frozen=True):
    """The Queen that `seat` swapped in makes it name a partner."""

    seat: int


class PartnerNamed(Event, frozen=True):
    seat: int
    partner: int


class GiftChosen(Event, frozen=True):
    """`seat` chose its card for the trade. The card has not moved yet."""

    seat: int
    card: str | None

    def seen_by(self, seat: int) -> Self:
        return self if seat == self.seat else type(self)(self.seat, None)


class Traded(Event, frozen=True):
    """`seat` handed `given` to `partner`, and got `received` from it."""

    seat: int
    partner: int
    given: str | None
    received: str | None

    def seen_by(self, seat: int) -> Self:
        if seat in (self.seat, self.partner):
            return self
        return type(self)(self.seat, self.partner, None, None)


class Reshuffled(Event, frozen=True):
    """A Joker was next in a refill, so the deck was shuffled."""


class Refilled(Event, frozen=True):
    card: str


class BidsShown(Event, frozen=True):
    """`bids` are (seat, card). The winner's is discarded for a Joker; the others go back."""

    bids: tuple[tuple[int, str], ...]
    winner: int | None  # None when the highest bid is tied


class RoundEnded(Event, frozen=True):
    """What was left on the table was discarded."""

    round: int
    discarded: tuple[str, ...]


class HandShown(Event, frozen=True):
    """A hand, laid open for scoring after the last round."""

    seat: int
    cards: tuple[str, ...]


EVENTS = events_in(__name__)
