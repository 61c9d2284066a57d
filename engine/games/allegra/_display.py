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
        usual, card = super().prompt(view), view.drawn
        drew = f"drew {kit.with_article(card)}."
        match view.decision:
            case "turn" if view.closer is not None:
                return f"Your last turn of the round. {usual}"
            case "drawn" if act.Pass() in view.legal:
                return f"You {drew} Pick the card it replaces, or the discards to drop it."
            case "drawn":
                return f"You {drew} {usual}"
            case "knock":
                return f"Someone {drew} Knock to ask for it? They would take a card of yours."
            case "answer":
                return f"Accept a knock to trade the {card} for one of their cards, or pass."
            case "receive":
                return f"The {card} is yours. Pick its place. The card there stays with you."
            case "chosen":
                return f"You took {kit.with_article(card)}. {usual}"
        return usual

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
            kit.Area("Draw pile", kit.count_of(len(view.pile)), cards["pile"]),
            kit.Area("Discards", kit.count_of(len(view.discards)), cards["discards"]),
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

    # Scores

    def ending(self, options: dict[str, int]) -> str:
        return f"The game ends after round {options['rounds']}."

    def explain(self, view: View, seat: int, names: Sequence[str]) -> list[kit.Part]:
        area, by_sharer = view.area_of(seat), dict[int | None, list[int]]()
        for slot, card in sorted(area.items()):
            by_sharer.setdefault(view.shared_with(slot, seat), []).append(card or 0)
        parts = []
        for other, cards in by_sharer.items():
            whose = "not shared" if other is None else f"shared with {names[other]}"
            parts.append((f"{kit.count_of(len(cards))} {whose}", sum(cards)))
        if cleared := len(_LAID_OUT) - len(area):
            parts.append((f"{kit.count_of(cleared)} cleared in runs", 0))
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
            case kit.Chose(seat, act.Draw()), kit.Moved((card,), target="offer"), *rest:
                deed = f"draws {kit.with_article(card)}"
            case kit.Chose(seat, act.Take(slot)), kit.Moved((old,)), kit.Moved((card,)), *rest:
                deed = f"takes the discarded {card}, {_replacing(old, slot)}"
            case (
                kit.Chose(seat, act.Keep(slot)),
                kit.Moved((old,), target="aside"),
                kit.Moved((card,)),
                *rest,
            ):
                deed = f"lays the {card} in slot {slot}, and keeps the {old} from there in hand"
            case kit.Chose(seat, act.Keep(slot)), kit.Moved((old,)), kit.Moved((card,)), *rest:
                deed = f"keeps the {card}, {_replacing(old, slot)}"
            case kit.Chose(seat, act.Reject(slot)), kit.Moved((old,)), kit.Turned((card,)), *rest:
                deed = f"discards the {old}, and turns up {kit.with_article(card)} in slot {slot}"
            case kit.Chose(seat, act.Flip(slot)), kit.Turned((card,)), *rest:
                deed = f"turns up {kit.with_article(card)} in slot {slot}"
            case kit.Chose(seat, act.Choose(owner, slot)), kit.Moved((card,)), *rest:
                deed = f"takes {kit.with_article(card)} from {names[owner]}'s slot {slot} in return"
            case _:
                return super().tell_move(events, names)
        return [f"{names[seat]} {deed}.", *super().tell_move(rest, names)]

    def describe(self, event: kit.Event, names: Sequence[str]) -> str:
        match event:
            case kit.Chose(seat, act.Draw()):
                return f"{names[seat]} draws."
            case kit.Chose(seat, act.Knock()):
                return f"{names[seat]} knocks, to ask for the card."
            case kit.Moved():
                return "" if event.quiet else _move_in_words(event)
            case kit.Shuffled():
                return ""  # the deal, or the move of the discards, has said so
        return super().describe(event, names)


def _move_in_words(event: kit.Moved) -> str:
    """A grid's own slot numbers would mislead for a shared card, so only the moves name slots."""
    card = event.cards[0]
    match event.source.partition("[")[0], event.target.partition("[")[0]:
        case _, "offer":
            return f"It is {kit.with_article(card)}."
        case "aside", _:
            return f"The held {card} fills the gap."
        case _, "grids":
            return ""  # the deal
        case _, "pile":
            return "The discards are shuffled into a new pile."
        case "pile", _:
            return f"The first discard is {kit.with_article(card)}."
    return f"The {card} is discarded."


def _replacing(old: kit.Card, slot: int) -> str:
    return f"in place of {kit.with_article(old)} in slot {slot}"


def _key(seat: int, slot: int) -> str:
    return kit.key("areas", seat, slot=slot)
