"""What a bot is shown."""

from typing import Literal

from engine import kit
from engine.games.allegra._cards import SHARED, Area, shared_with

Decision = Literal["flip", "turn", "drawn", "knock", "answer", "receive", "choose", "chosen", ""]


class View(kit.View):
    """What one seat knows of a game of Allegra, which is all that any seat knows."""

    decision: Decision
    pile: tuple[None, ...]
    discards: tuple[int, ...]  # the last is on top
    offer: tuple[int, ...]  # `drawn`, if there is such a card
    aside: tuple[int, ...]  # in a trade, the card that the partner holds
    removed: tuple[int, ...]  # the cards that have left this round in runs
    grids: tuple[kit.GridView, ...]  # by seat, slots 0 to 11 alone, so no card is there twice
    closer: int | None
    knockers: tuple[int, ...]  # for the drawn card, until the drawer answers
    claims: tuple[int, ...]  # by seat, the sum of its opening flips
    turns: int  # towards `max_turns`

    @property
    def area(self) -> Area:
        """Your own cards by slot, with None for a face-down one. It is a new dict each time."""
        return self.area_of(self.seat)

    @property
    def areas(self) -> tuple[Area, ...]:
        """Every seat's area. A shared card is in two of them."""
        return tuple(map(self.area_of, range(self.players)))

    def area_of(self, seat: int) -> Area:
        """One seat's area."""
        own, next_seats = self.grids[seat], self.grids[(seat + 1) % self.players]
        area = {slot: own.cards[slot] for slot in own.slots}
        for slot, theirs in SHARED.items():
            if theirs in next_seats.slots:
                area[slot] = next_seats.cards[theirs]
        return area

    def shared_with(self, slot: int, seat: int | None = None) -> int | None:
        """Who else plays and scores this slot of your area, or of that seat's. None if nobody."""
        return shared_with(self.seat if seat is None else seat, slot, self.players)

    @property
    def drawn(self) -> int | None:
        """The card that is to be laid: the one that was drawn, or taken from a partner."""
        return self.offer[0] if self.offer else None

    @property
    def mover(self) -> int | None:
        """The seat whose turn it is, even while another is asked to knock or to lay its card."""
        return int(self.arguments[0]) if self.decision in ("knock", "receive") else self.to_move
