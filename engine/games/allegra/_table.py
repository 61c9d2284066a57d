"""Where the cards lie: grids, the areas that overlap them, and the runs that leave them."""

from engine import kit
from engine.games.allegra._cards import DECK, RUNS, SHARED, home, shared_with


class Table(kit.Rules):
    pile = kit.Pile(DECK)
    discards = kit.Pile(face_up=True)
    offer = kit.Row()  # the card that is to be laid: drawn, or chosen from a partner
    aside = kit.Row()  # the card that a partner holds
    removed = kit.Row()  # the runs of this round
    grids = kit.per_seat(kit.Grid(4, 3))

    def spot(self, seat: int, slot: int) -> kit.Spot:
        """Where a slot of the seat's area lies."""
        owner, slot = home(seat, slot, self.players)
        return self.grids[owner].at(slot)

    def slots(self, seat: int) -> list[int]:
        """The slots of the seat's area that hold a card."""
        return _joined(self.grids[seat].slots, self.grids[self.after(seat)].slots)

    def face_down(self, seat: int) -> list[int]:
        """The slots of the seat's area that hold a face-down card."""
        return _joined(self.grids[seat].face_down, self.grids[self.after(seat)].face_down)

    def outside(self, seat: int, other: int) -> list[int]:
        """The seat's slots with a card that is not in the other's area too."""
        return [slot for slot in self.slots(seat) if shared_with(seat, slot, self.players) != other]

    def showing(self, seat: int) -> list[int | None]:
        """For each slot of the seat's area its face-up card, or None."""
        return self.grids[seat].showing + self.grids[self.after(seat)].showing[3::4]

    def lay(self, seat: int, slot: int, old_card_to: kit.Place) -> None:
        """Puts the card on offer into a slot."""
        spot = self.spot(seat, slot)
        self.move(spot, old_card_to)
        self.move(self.offer, spot)

    def remove_runs(self, mover: int) -> None:
        for seat in self.in_turn(mover):
            cards = self.showing(seat)
            for left, middle, right in RUNS:
                card = cards[left]
                if card is not None and card == cards[middle] == cards[right]:
                    self.say(f"A run of three {card}s leaves {self.name(seat)}'s area.")
                    for slot in left, middle, right:
                        self.move(self.spot(seat, slot), self.removed, quiet=True)
                        cards[slot] = None


def _joined(own: list[int], next_seats: list[int]) -> list[int]:
    return own + [slot for slot, theirs in SHARED.items() if theirs in next_seats]
