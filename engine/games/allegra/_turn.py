"""One turn: taking or drawing, and the trade that a knock may lead to."""

from engine import kit
from engine.games.allegra._actions import (
    KEEPS,
    REJECTS,
    TAKES,
    Accept,
    Choose,
    Draw,
    Keep,
    Knock,
    Pass,
    Reject,
    Take,
)
from engine.games.allegra._table import Table

SEATS_TO_KNOCK = 3


class Turn(Table):
    closer: int | None = kit.public(None)
    knockers: tuple[int, ...] = kit.public(())  # for the drawn card, until the drawer answers

    def turn_choices(self, seat: int) -> list[kit.Action]:
        return [Draw(), *[TAKES[slot] for slot in self.slots(seat)]]

    @kit.decision(
        "Draw from the pile. Or pick the top discard, then the card it replaces.", turn_choices
    )
    def turn(self, seat: int, action: Draw | Take) -> None:
        if isinstance(action, Take):
            spot = self.spot(seat, action.slot)
            self.move(spot, self.discards.at(-1))  # just under the card that it makes way for
            self.move(self.discards, spot)
            return
        self.refill(self.pile, self.discards)
        self.move(self.pile, self.offer)
        if self.players >= SEATS_TO_KNOCK:
            for other in self.in_turn(seat)[1:]:
                if other != self.closer and len(self.outside(other, seat)) >= 2:
                    self.ask(other, self.knock, seat)
        self.then(self.hear_knocks, seat)

    def keeps(self, seat: int, *_: int) -> list[kit.Action]:
        return [KEEPS[slot] for slot in self.slots(seat)]

    def placings(self, seat: int) -> list[kit.Action]:
        rejects = [REJECTS[slot] for slot in self.face_down(seat)]
        return [*self.keeps(seat), *(rejects or [Pass()])]

    @kit.decision(
        "Pick the card it replaces. Or pick the discards to drop it, then a card to turn up.",
        placings,
    )
    def drawn(self, seat: int, action: Keep | Reject | Pass) -> None:
        if isinstance(action, Keep):
            self.lay(seat, action.slot, self.discards)
            return
        self.move(self.offer, self.discards)
        if isinstance(action, Reject):
            self.turn_up(self.spot(seat, action.slot))

    # Knocking

    @kit.decision("Knock to ask for the drawn card, or pass.", [Pass(), Knock()])
    def knock(self, seat: int, action: Knock | Pass, drawer: int) -> None:
        if isinstance(action, Knock):
            self.knockers += (seat,)

    def hear_knocks(self, drawer: int) -> None:
        self.ask(drawer, self.answer if self.knockers else self.drawn)

    def answers(self, seat: int) -> list[kit.Action]:
        return [Pass(), *map(Accept, self.knockers)]

    @kit.decision("Accept a knock, or pass and play the card yourself.", answers)
    def answer(self, seat: int, action: Accept | Pass) -> None:
        self.knockers = ()
        if isinstance(action, Accept):
            self.ask(action.partner, self.receive, seat)
        else:
            self.ask(seat, self.drawn)

    @kit.decision("Pick a slot for the card that you knocked for.", keeps)
    def receive(self, seat: int, action: Keep, drawer: int) -> None:
        self.lay(seat, action.slot, self.aside)
        self.ask(drawer, self.choose, seat, action.slot)

    def takings(self, seat: int, partner: int, laid: int) -> list[kit.Action]:
        return [Choose(partner, slot) for slot in self.outside(partner, seat) if slot != laid]

    @kit.decision("In return, pick one of that player's cards to take.", takings)
    def choose(self, seat: int, action: Choose, partner: int, laid: int) -> None:
        self.move(self.spot(partner, action.slot), self.offer)
        self.ask(seat, self.chosen, partner, action.slot)

    @kit.decision("Pick the card of yours that it replaces.", keeps)
    def chosen(self, seat: int, action: Keep, partner: int, gap: int) -> None:
        self.lay(seat, action.slot, self.discards)
        self.move(self.aside, self.spot(partner, gap))
