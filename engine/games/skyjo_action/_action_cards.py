"""When each action card can be played, and what it does."""

from engine import kit
from engine.games.skyjo_action._actions import (
    Choose,
    Keep,
    Look,
    Play,
    Reject,
    Select,
    Steal,
    Strike,
)
from engine.games.skyjo_action._cards import LINES, ActionCard, Card, lines
from engine.games.skyjo_action._table import Table, kinds


class ActionCards(Table):
    """Each decision is named after its card. One that chooses twice is asked twice."""

    extra_turns = kit.public(0)  # still to come in this go

    def can_play(self, seat: int, card: ActionCard) -> bool:
        match card:
            case "rearrange":
                return len(self.grids[seat]) >= 2
            case "peek":
                return bool(self.looks(seat))
            case "replay":
                return bool(self.replays(seat))
            case "exchange":
                return sum(map(bool, self.grids)) >= 2
            case "thief":
                return bool(self.steals(seat))
            case "meteor":
                return any(self.grids[other] for other in self.rivals(seat))
        return True

    def carry_out(self, seat: int, card: ActionCard) -> None:
        match card:
            case "double":
                self.extra_turns += 2
            case "defence":
                self.extra_turns += 1
            case "three":
                for _ in range(3):
                    self.draw(seat)
                self.ask(seat, self.three)
            case "meteor":
                for other in self.rivals(seat):
                    self.then(self.aim_meteor, seat, other)
            case _:
                self.ask(seat, getattr(self, card))

    def rivals(self, seat: int) -> list[int]:
        return self.in_turn(seat)[1:]

    def cards_of(self, owner: int) -> list[kit.Action]:
        return [Choose(owner, slot) for slot in self.grids[owner].slots]

    def newest(self, owner: int, card: ActionCard) -> kit.Spot:
        """Of two held cards of a kind, an attack or a block takes the newer."""
        held = self.held[owner]
        return held.at(-1 - held[::-1].index(card))

    def blocks(self, owner: int) -> bool:
        """Spends a defence against an attack, if the seat holds one."""
        if "defence" not in self.held[owner]:
            return False
        self.say(f"{self.name(owner)} blocks with a Defence.")
        self.move(self.newest(owner, "defence"), self.action_discards, quiet=True)
        return True

    # Rearrange

    def own_cards(self, seat: int, first: int | None = None) -> list[kit.Action]:
        return [Choose(seat, slot) for slot in self.grids[seat].slots if slot != first]

    @kit.decision("Rearrange: pick two of your cards, to change places.", own_cards)
    def rearrange(self, seat: int, action: Choose, first: int | None = None) -> None:
        if first is None:
            self.ask(seat, self.rearrange, action.slot)
        else:
            self.swap(self.grids[seat].at(first), self.grids[seat].at(action.slot))
            self.settle_lines(seat)

    # Three

    def selections(self, seat: int) -> list[kit.Action]:
        return [*map(Select, dict.fromkeys(self.draws[seat])), *self.rejects(seat)]

    @kit.decision(
        "Three: pick the drawn card to keep. Or pick the discard pile, then a card to turn up.",
        selections,
    )
    def three(self, seat: int, action: Select | Reject) -> None:
        if isinstance(action, Reject):
            self.place(seat, action, 0)
        else:
            self.show(self.draws[seat], action.card)  # which the choice has told everyone
            self.ask(seat, self.selected, action.card)

    @kit.decision("Pick a slot for the card that you selected.", Table.keeps)
    def selected(self, seat: int, action: Keep, card: Card) -> None:
        self.place(seat, action, list(self.draws[seat]).index(card))

    # Peek

    def looks(self, seat: int) -> list[kit.Action]:
        return [
            Look(owner, name)
            for owner, grid in enumerate(self.grids)
            for name, line in lines(grid).items()
            if not set(line).isdisjoint(grid.face_down)
        ]

    @kit.decision(
        "Peek: pick the first face-down card of anyone's row or column, to see it.", looks
    )
    def peek(self, seat: int, action: Look) -> None:
        grid = self.grids[action.owner]
        for slot in LINES[action.line]:
            if slot in grid.face_down:
                self.show(grid.at(slot), to=seat)

    # Replay

    def replays(self, seat: int) -> list[kit.Action]:
        cards = kinds(self.action_discards)
        return [Play(card) for card in cards if card != "replay" and self.can_play(seat, card)]

    @kit.decision("Replay: pick one of the action discards, to play it again.", replays)
    def replay(self, seat: int, action: Play) -> None:
        self.carry_out(seat, action.card)

    # Exchange

    def any_cards(self, seat: int, owner: int | None = None, *_: int) -> list[kit.Action]:
        return [card for other in self.in_turn() if other != owner for card in self.cards_of(other)]

    @kit.decision("Exchange: pick two cards of different players, to change places.", any_cards)
    def exchange(self, seat: int, action: Choose, owner: int | None = None, slot: int = 0) -> None:
        if owner is None:
            self.ask(seat, self.exchange, action.owner, action.slot)
        elif not any(other != seat and self.blocks(other) for other in (owner, action.owner)):
            self.swap(self.grids[owner].at(slot), self.grids[action.owner].at(action.slot))
            self.then(self.settle_lines, owner)
            self.then(self.settle_lines, action.owner)

    # Thief

    def steals(self, seat: int) -> list[kit.Action]:
        owners = [owner for owner in self.in_turn() if owner != seat]
        return [Steal(owner, card) for owner in owners for card in kinds(self.held[owner])]

    @kit.decision("Thief: pick another player's action card, to steal it.", steals)
    def thief(self, seat: int, action: Steal) -> None:
        if not self.blocks(action.owner):
            self.move(self.newest(action.owner, action.card), self.held[seat])
        self.extra_turns += 1

    # Meteor

    def aim_meteor(self, seat: int, owner: int) -> None:
        if self.grids[owner] and not self.blocks(owner):
            self.ask(seat, self.meteor, owner)

    def targets(self, seat: int, owner: int) -> list[kit.Action]:
        return [*self.cards_of(owner), *(Strike(owner, card) for card in kinds(self.held[owner]))]

    @kit.decision("Meteor: pick one of the marked cards, to replace it with a new one.", targets)
    def meteor(self, seat: int, action: Choose | Strike, owner: int) -> None:
        if isinstance(action, Strike):
            self.move(self.newest(owner, action.card), self.action_discards, under=True, quiet=True)
            self.draw_action_card(self.held[owner])
        else:
            spot = self.grids[owner].at(action.slot)
            self.move(spot, self.discards, under=True, face_up=True)
            self.refill(self.pile, self.discards)
            self.settle(owner, self.move(self.pile, spot, face_up=True))
