"""The game in words and pictures. A shared card is drawn in both of its areas."""

from collections.abc import Sequence
from typing import Any

import msgspec

from engine import kit
from engine.games.allegra import _actions as act
from engine.games.allegra._cards import ROWS, home
from engine.games.allegra._view import View

_COLOURS: dict[int, kit.Colour] = {-1: "blue", 0: "teal", 3: "green", 7: "yellow", 11: "red"}
_LAID_OUT = tuple(slot for row in ROWS for slot in row)
_COLUMNS = len(ROWS[0])


class Display(kit.Display):
    def face(self, card: kit.Card) -> tuple[kit.Colour, str]:
        return next(colour for most, colour in _COLOURS.items() if card <= most), str(card)

    # Choosing

    def prompt(self, view: View) -> str:
        card = view.drawn
        match view.decision:
            case "turn" if view.closer is not None:
                return f"Your last turn. {super().prompt(view)}"
            case "drawn" if act.Pass() in view.legal:
                return f"Pick a slot for the {card}, or the discards to be rid of it."
            case "knock":
                return f"Knock for the {card}? If you get it, the drawer takes one of your cards."
            case "answer":
                return f"Accept a knock to give up the {card}, and take a card from that player."
            case "receive":
                return f"The {card} is yours. Pick a slot for it. The card there stays with you."
        return super().prompt(view)

    def label(self, action: kit.Action, names: Sequence[str]) -> str:
        match action:
            case act.Flip(slot):
                return f"Turn up slot {slot}"
            case act.Take(slot):
                return f"Take the discard into slot {slot}"
            case act.Keep(slot):
                return f"Keep the card in slot {slot}"
            case act.Reject(slot):
                return f"Discard the card, and turn up slot {slot}"
            case act.Accept(partner):
                return f"Accept {names[partner]}'s knock"
        return super().label(action, names)

    def clicks(self, view: View, action: kit.Action) -> Sequence[str]:
        match action:
            case act.Draw():
                return [kit.key("pile")]
            case act.Flip(slot) | act.Keep(slot):
                return [_key(view.seat, slot)]
            case act.Take(slot) | act.Reject(slot):
                return [kit.key("discards"), _key(view.seat, slot)]
            case act.Choose(owner, slot):
                return [_key(owner, slot)]
            case act.Pass() if view.decision == "drawn":
                return [kit.key("discards")]
        return []

    # The table

    def note(self, view: View, seat: int | None) -> str:
        if seat is None:
            return ""
        showing = sum(filter(None, view.area_of(seat).values()))
        marks = ", closed" * (seat == view.closer) + ", knocks" * (seat in view.knockers)
        marks += ", drew" * (seat == view.mover != view.to_move)
        return f"Total {view.totals[seat]}, showing {showing}{marks}"

    def draw(self, view: View, secrets: Any, names: Sequence[str]) -> list[kit.Area]:
        cards = self.pictures(view, secrets)
        areas = [
            kit.Area("Draw pile", _count(view.pile), cards["pile"]),
            kit.Area("Discards", _count(view.discards), cards["discards"]),
            kit.Area("Taken" if view.decision == "chosen" else "Drawn", "", cards["offer"]),
        ]
        if view.aside:
            areas.append(kit.Area("Held", "", cards["aside"]))
        for seat, name in enumerate(names):
            laid_out = []
            for slot in _LAID_OUT:
                owner, theirs = home(seat, slot, view.players)
                card, other = cards[kit.key("grids", owner)][theirs], view.shared_with(slot, seat)
                shared = "" if other is None else f", shared with {names[other]}"
                label = f"Slot {slot}{shared}:{card.label.partition(':')[2]}"
                laid_out.append(msgspec.structs.replace(card, label=label, key=_key(seat, slot)))
            after, before = (seat + 1) % view.players, seat - 1
            bands = (  # each has the colour of the seat whose grid it is in
                kit.Band(0, f"with {names[after]}", after),
                kit.Band(_COLUMNS - 1, f"with {names[before]}", seat),
            )
            note = self.note(view, seat)
            areas.append(kit.Area(name, note, tuple(laid_out), seat, _COLUMNS, _LAID_OUT, bands))
        return areas

    # Sentences

    def describe(self, event: kit.Event, names: Sequence[str]) -> str:
        match event:
            case kit.Chose(seat, act.Draw()):
                return f"{names[seat]} draws."
            case kit.Chose(seat, act.Reject(slot)):
                return f"{names[seat]} rejects the card, and turns up slot {slot}."
            case kit.Moved():
                return "" if event.quiet else _move_in_words(event)
            case kit.Turned((card,)):
                return f"Up comes {_a(card)}."
            case kit.Shuffled():
                return ""  # the deal, or the move of the discards, has said so
        return super().describe(event, names)


def _move_in_words(event: kit.Moved) -> str:
    """A grid's own slot numbers would mislead for a shared card, so only the moves name slots."""
    card = event.cards[0]
    match event.source.partition("[")[0], event.target.partition("[")[0]:
        case _, "offer":
            return f"It is {_a(card)}."
        case "grids", "discards":
            return f"Out goes {_a(card)}."
        case "grids", "aside":
            return f"The {card} that lay there is held."
        case "aside", _:
            return f"The held {card} fills the gap."
        case _, "grids":
            return f"In comes the {card}." if event.face_up else ""
        case _, "pile":
            return "The discards are shuffled into a new pile."
        case "pile", _:
            return f"The first discard is {_a(card)}."
    return f"The {card} is discarded."


def _a(card: kit.Card) -> str:
    return f"{'an' if card in (8, 11) else 'a'} {card}"


def _count(pile: Sequence[object]) -> str:
    return f"{len(pile)} card{'s' * (len(pile) != 1)}"


def _key(seat: int, slot: int) -> str:
    return kit.key("areas", seat, slot=slot)
