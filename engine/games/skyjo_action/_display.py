"""The game in words and pictures."""

from collections.abc import Sequence
from typing import Any

from engine import kit
from engine.games.skyjo_action import _actions as act
from engine.games.skyjo_action._cards import (
    ACTION_CARDS,
    HELD_CARD_POINTS,
    LINES,
    SLOTS,
    STAR,
    grid_score,
    points,
)
from engine.games.skyjo_action._table import kinds
from engine.games.skyjo_action._view import View

_EFFECTS = {  # what each card lets its holder do
    "rearrange": "swap two of your own cards",
    "double": "take two more turns",
    "three": "draw three cards, and keep one or none",
    "peek": "look at anyone's row or column",
    "replay": "play a card from the action discards",
    "defence": "take one more turn, or block an attack while you hold it",
    "exchange": "swap two players' cards",
    "thief": "steal an action card, and take one more turn",
    "meteor": "replace a card of every other player",
}
_PLAYED = _EFFECTS | {"rearrange": "swap two of its own cards", "defence": "take one more turn"}
_OBSTACLES = {  # to playing the cards that cannot always be played
    "rearrange": "you have fewer than two cards",
    "peek": "no row or column has a hidden card",
    "replay": "none of them can be played",
    "exchange": "no other player has a card",
    "thief": "no other player holds one",
    "meteor": "no other player has a card",
}
_ATTACKS = ("exchange", "thief", "meteor")
_COLOURS: dict[int, kit.Colour] = {-1: "blue", 0: "teal", 4: "green", 8: "yellow", 12: "red"}
_LINE_NAMES = dict(
    zip(
        LINES,
        [f"{nth} column" for nth in ("first", "second", "third", "fourth")]
        + [f"{which} row" for which in ("top", "middle", "bottom")],
        strict=True,
    )
)


class Display(kit.Display):
    def card_name(self, card: kit.Card) -> str:
        return "star" if card == STAR else str(card).capitalize()

    def face(self, card: kit.Card) -> tuple[kit.Colour, str]:
        if card == STAR:
            return "black", "★"
        if card in ACTION_CARDS:
            return "scarlet" if card in _ATTACKS else "black", self.card_name(card)
        return next(colour for most, colour in _COLOURS.items() if card <= most), str(card)

    # Choosing

    def prompt(self, view: View) -> str:
        usual = super().prompt(view)
        match view.decision, view.arguments:
            case "turn", _ if view.closer is not None:
                return f"Your last turn of the round. {usual}"
            case "turn", _:
                return f"{usual} Or pick an action card, to read what it does."
            case "drawn", _:
                return f"You drew {kit.with_article(self.card_name(view.drawn))}. {usual}"
            case "rearrange", (slot,):
                return f"Rearrange: pick the card to change places with your slot {slot}."
            case "exchange", (_, _):
                return "Exchange: now pick a different player's card, to change places with it."
            case "selected", (card,):
                return f"Pick the card that the {self.card_name(card)} replaces."
        return usual

    def label(self, action: kit.Action, names: Sequence[str]) -> str:
        match action:
            case act.Drop():
                return f"{super().label(action, names)} unused"
            case act.PickBlind():
                return "Pick the top action card, unseen"
            case act.Flip(slot):
                return f"Turn up slot {slot}"
            case act.Take(slot):
                return f"Take the discard into slot {slot}"
            case act.Keep(slot):
                return f"Keep the card in slot {slot}"
            case act.Reject(slot):
                return f"Keep nothing, and turn up slot {slot}"
            case act.Look(owner, line):
                return f"Look at {names[owner]}'s {_LINE_NAMES[line]}"
            case act.Clear(line):
                return f"Clear the {_LINE_NAMES[line]}"
        return super().label(action, names)

    def clicks(self, view: View, action: kit.Action) -> Sequence[str]:
        match action:
            case act.Draw():
                return [kit.key("pile")]
            case act.Take() | act.Reject():
                return [kit.key("discards"), *super().clicks(view, action)]
            case act.Pick(card):
                return [kit.key("market", card=card)]
            case act.PickBlind():
                return [kit.key("action_pile")]
            case act.Play(card) if view.decision == "replay":
                return [kit.key("action_discards", card=card)]
            case act.Look(owner, line):
                slot = min(set(LINES[line]).intersection(view.grids[owner].face_down))
                return [kit.key("grids", owner, slot=slot)]
        return super().clicks(view, action)

    def confirms(self, action: kit.Action) -> bool:
        """A person reads what the card does, or which line is meant, before it is too late."""
        return isinstance(action, act.Pick | act.PickBlind | act.Play | act.Drop | act.Look)

    def about(self, view: View, action: kit.Action) -> str:
        cost = f"costs {HELD_CARD_POINTS} points if you still hold it when the round ends."
        match action:
            case act.PickBlind():
                return f"You can play an action card on a later turn. It {cost}"
            case act.Pick(card):
                return f"{self._effect(card)} You can play it on a later turn. It {cost}"
            case act.Drop(card) if act.Play(card) not in view.legal:
                why = f"You cannot play it now, as {_OBSTACLES[card]}."
                return f"{self._effect(card)} {why} It {cost}"
            case act.Play(card) | act.Drop(card):
                return self._effect(card)
        return ""

    def _effect(self, card: str) -> str:
        return f"{self.card_name(card)} lets you {_EFFECTS[card]}."

    # The table

    def note(self, view: View, seat: int | None) -> str:
        if seat is None:
            return ""
        note = f"Total {view.totals[seat]}, showing {grid_score(view.grids[seat])}"
        if seat == view.closer:
            return f"{note}, closed"
        if view.extra_turns and seat == view.to_move and view.decision in ("turn", "drawn"):
            return f"{note}, {view.extra_turns} more turn{'s' * (view.extra_turns > 1)}"
        return note

    def draw(self, view: View, secrets: Any, names: Sequence[str]) -> list[kit.Area]:
        cards = self.pictures(view, secrets)
        if view.decision == "replay":  # the pile is spread out to choose from
            cards["action_discards"] = tuple(
                self.picture(card, kit.key("action_discards", card=card))
                for card in kinds(view.action_discards)
            )

        def pile(title: str, place: str) -> kit.Area:
            return kit.Area(title, kit.count_of(len(getattr(view, place))), cards[place])

        drawer = next((seat for seat, drawn in enumerate(view.draws) if drawn), 0)
        areas = [
            pile("Draw pile", "pile"),
            pile("Discards", "discards"),
            kit.Area("Drawn", "", cards[kit.key("draws", drawer)]),
            kit.Area("Market", "", cards["market"]),
            pile("Action pile", "action_pile"),
            pile("Action discards", "action_discards"),
        ]
        for seat, name in enumerate(names):
            grid, held = cards[kit.key("grids", seat)], cards[kit.key("held", seat)]
            areas.append(kit.Area(name, self.note(view, seat), grid, seat, columns=4))
            if cost := HELD_CARD_POINTS * len(view.held[seat]):
                areas.append(kit.Area("Action cards", f"{cost} points if kept", held, seat))
        return areas

    # Scores

    def ending(self, options: dict[str, int]) -> str:
        score, rounds = options["end_score"], options["max_rounds"]
        return f"The game ends when a total reaches {score}, or after round {rounds}."

    def explain(self, view: View, seat: int, names: Sequence[str]) -> list[kit.Part]:
        parts = _plain_parts(view, seat)
        plain = sum(each for _, each in parts)
        is_doubled = self.round_points(view)[seat] == 2 * plain != 0
        return parts + [("Penalty for closing", plain)] * is_doubled

    def sum_up(self, view: View, names: Sequence[str]) -> str:
        if view.closer is None:
            return "Nobody closed the round, so it ended at the limit of turns."
        rule = "A closer's score above 0 is doubled, unless it beats everyone's."
        return f"{names[view.closer]} closed the round. {rule}"

    # Sentences

    def tell_move(self, events: Sequence[kit.Event], names: Sequence[str]) -> list[str]:
        match events:
            case kit.Chose(seat, act.Take(slot)), kit.Moved(old), kit.Moved((new,)), *rest:
                deed = f"takes the discarded {self.card_name(new)}, {self._replacing(old, slot)}"
            case kit.Chose(seat, act.Keep(slot)), kit.Moved(old), kit.Moved((new,)), *rest:
                deed = f"keeps the drawn {self.card_name(new)}, {self._replacing(old, slot)}"
            case kit.Chose(seat, act.Reject(slot)), kit.Moved(drawn), kit.Turned(cards), *rest:
                dropped = kit.listed(list(map(self.card_name, drawn)))
                turning = f"turns up {self._the(cards)} in slot {slot}"
                deed = f"discards the drawn {dropped}, and {turning}"
            case (
                kit.Chose(seat, act.Choose(owner, slot)),
                kit.Moved(old, target="discards"),
                kit.Moved(cards, source="pile"),
                *rest,
            ):
                where = f"{names[owner]}'s slot {slot}"
                deed = f"replaces {self._the(old)} in {where} with {self._the(cards)}"
            case _:
                return super().tell_move(events, names)
        return [f"{names[seat]} {deed}.", *super().tell_move(rest, names)]

    def _replacing(self, old: Sequence[kit.Card], slot: int) -> str:
        return f"in place of {self._the(old)} in slot {slot}"

    def describe(self, event: kit.Event, names: Sequence[str]) -> str:
        match event:
            case kit.Chose(seat, act.Pick(card)):
                return f"{names[seat]} picks the action card {self.card_name(card)}."
            case kit.Chose(seat, act.Play(card)):
                return f"{names[seat]} plays {self.card_name(card)}, to {_PLAYED[card]}."
            case kit.Chose(seat, act.Choose(owner, slot)) if owner == seat:
                return f"{names[seat]} chooses its own slot {slot}."
            case kit.Chose(seat, act.Look(owner, line)) if owner == seat:
                return f"{names[seat]} looks at its own {_LINE_NAMES[line]}."
            case kit.Chose(seat, act.Select(card)):
                return f"{names[seat]} selects the {self.card_name(card)}."
            case kit.Chose(seat, act.Steal(owner, card)):
                return f"{names[seat]} reaches for {names[owner]}'s {self.card_name(card)}."
            case kit.Chose(_, act.Draw() | act.Flip() | act.Clear()):
                return ""  # what follows says it all
            case kit.Moved():
                return "" if event.quiet else self._move_in_words(event, names)
            case kit.Turned(cards, place, slots):
                where = f" in slot {slots[0]}" * (len(slots) == 1)
                return f"{_owner(place, names)} turns up {self._the(cards)}{where}."
            case kit.Shown(cards, place, slots):
                is_peek = place.startswith("grids") and cards[0] is not None
                return f"Slot {slots[0]} has {self._the(cards)}." if is_peek else ""
            case kit.Shuffled():
                return ""  # the deal, or the move of the discards, has said so
        return super().describe(event, names)

    def _move_in_words(self, event: kit.Moved, names: Sequence[str]) -> str:
        cards = self._the(event.cards)
        match event.source.partition("[")[0], event.target.partition("[")[0]:
            case "pile", "draws":
                return f"{_owner(event.target, names)} draws {cards}."
            case "grids", "discards":
                return f"Out goes {cards}."
            case _, "grids":
                return f"In comes {cards}." if event.face_up else ""
            case "pile", "discards":
                return f"The first discard is {cards}."
            case _, "discards":
                return f"The discards get {cards}."
            case _, "held":
                return f"{_owner(event.target, names)} gets {cards}."
            case _, "market":
                return f"The market gets {cards}."
            case _, "pile":
                return "The discards are shuffled into a new pile."
            case _, "action_pile":
                return "The action discards are shuffled into a new pile."
        return f"The action discards get {cards}."

    def _the(self, cards: Sequence[kit.Card]) -> str:
        if cards[0] is None:
            return "a card"
        text = kit.listed(list(map(self.card_name, cards)))
        return text if cards[0] in ACTION_CARDS else f"the {text}"


def _plain_parts(view: View, seat: int) -> list[kit.Part]:
    grid, held = view.grids[seat], len(view.held[seat])
    numbers = sum(points(card) for card in grid.showing if card is not None)
    parts = [(f"Sum of {kit.count_of(len(grid))}", numbers)]
    if cleared := len(SLOTS) - len(grid):
        parts.append((f"{kit.count_of(cleared)} cleared", 0))
    if bonus := grid_score(grid) - numbers:
        parts.append(("Bonus for stars in a line", bonus))
    if held:
        parts.append((f"{held} action card{'s' * (held > 1)} still held", HELD_CARD_POINTS * held))
    return parts


def _owner(place: str, names: Sequence[str]) -> str:
    return names[int(place.rstrip("]").partition("[")[2])]
