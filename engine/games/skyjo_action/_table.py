"""Where the cards lie, and what any turn may lead to: drawing, picking, stars and lines."""

from collections.abc import Iterable

from engine import kit
from engine.games.skyjo_action._actions import (
    KEEPS,
    REJECTS,
    Clear,
    Keep,
    Pass,
    Pick,
    PickBlind,
    Reject,
)
from engine.games.skyjo_action._cards import (
    ACTION_CARDS,
    ACTION_DECK,
    DECK,
    STAR,
    ActionCard,
    matching_lines,
)

MARKET_SIZE = 4


def kinds(cards: Iterable[ActionCard]) -> list[ActionCard]:
    """Each kind among these action cards once, in the order of `ACTION_CARDS`."""
    return sorted(set(cards), key=ACTION_CARDS.index)


class Table(kit.Rules):
    pile = kit.Pile(DECK)
    discards = kit.Pile(face_up=True)
    action_pile = kit.Pile(ACTION_DECK)
    market = kit.Row()
    action_discards = kit.Pile(face_up=True)
    grids = kit.per_seat(kit.Grid(4, 3))
    held = kit.per_seat(kit.Row())  # oldest first
    draws = kit.per_seat(kit.Row(private=True))

    closer: int | None = kit.public(None)

    # Drawing

    def draw(self, seat: int) -> None:
        self.refill(self.pile, self.discards)
        self.move(self.pile, self.draws[seat])

    def keeps(self, seat: int, *_: object) -> list[kit.Action]:
        return [KEEPS[slot] for slot in self.grids[seat].slots]

    def rejects(self, seat: int) -> list[kit.Action]:
        return [REJECTS[slot] for slot in self.grids[seat].face_down]

    def placings(self, seat: int) -> list[kit.Action]:
        return self.keeps(seat) + self.rejects(seat)

    @kit.decision(
        "Pick the card it replaces. Or pick the discards to drop it, then a card to turn up.",
        placings,
    )
    def drawn(self, seat: int, action: Keep | Reject) -> None:
        self.place(seat, action, 0)

    def place(self, seat: int, action: Keep | Reject, position: int) -> None:
        """Keeps the drawn card at that position, or none of them. The others are discarded."""
        spot, draws = self.grids[seat].at(action.slot), self.draws[seat]
        if isinstance(action, Keep):
            self.move(spot, self.discards)
            self.move(draws.at(position), spot, face_up=True)
        if draws:
            self.move_all(draws, self.discards)
        if isinstance(action, Reject):
            self.turn_up(spot)
        self.settle(seat, spot.card)

    # Picking

    def picks(self) -> list[kit.Action]:
        picks: list[kit.Action] = list(map(Pick, kinds(self.market)))
        return [*picks, PickBlind()] if self.has_action_card() else picks

    def has_action_card(self) -> bool:
        return bool(self.action_pile) or len(self.action_discards) > 1

    def draw_action_card(self, target: kit.Place) -> None:
        self.refill(self.action_pile, self.action_discards)
        self.move(self.action_pile, target)

    def pick(self, seat: int, action: Pick | PickBlind) -> None:
        if isinstance(action, Pick):
            self.move(self.market, self.held[seat], action.card, quiet=True)
        else:
            self.draw_action_card(self.held[seat])
        while len(self.market) < MARKET_SIZE and self.has_action_card():
            self.draw_action_card(self.market)

    # After a grid changes

    def settle(self, seat: int, card: kit.Card) -> None:
        """Deals with a card that has come face up in a grid: first a star, and then the lines."""
        if card == STAR and self.closer is None and self.picks():
            self.ask(seat, self.star)
            self.then(self.settle_lines, seat)
        else:
            self.settle_lines(seat)

    def rewards(self, seat: int) -> list[kit.Action]:
        return [*self.picks(), Pass()]

    @kit.decision(
        "Your star lets you pick an action card. Each one left at the round's end costs 10.",
        rewards,
    )
    def star(self, seat: int, action: Pick | PickBlind | Pass) -> None:
        if not isinstance(action, Pass):
            self.pick(seat, action)

    def settle_lines(self, seat: int) -> None:
        while found := matching_lines(self.grids[seat]):
            if len(found) > 1 or Pass() in self.clearings(seat):
                self.ask(seat, self.lines)
                return
            self.clear(seat, *found)

    def clearings(self, seat: int) -> list[kit.Action]:
        grid, found = self.grids[seat], matching_lines(self.grids[seat])
        may_pass = all(STAR in [grid[slot] for slot in line] for line in found.values())
        return [*map(Clear, found), *[Pass()] * may_pass]

    @kit.decision(
        "A line of yours matches. Clear it, or if it has a star, you may pass.", clearings
    )
    def lines(self, seat: int, action: Clear | Pass) -> None:
        if isinstance(action, Clear):
            self.clear(seat, action.line)
            self.settle_lines(seat)

    def clear(self, seat: int, name: str) -> None:
        grid = self.grids[seat]
        slots = sorted(matching_lines(grid)[name], key=lambda slot: grid[slot] != STAR)
        what = "stars" if grid[slots[-1]] == STAR else f"{grid[slots[-1]]}s"
        self.say(f"{self.name(seat)} clears a {'row' if name[0] == 'r' else 'column'} of {what}.")
        for slot in slots:
            self.move(grid.at(slot), self.discards, quiet=True)
