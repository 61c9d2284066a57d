"""Events and actions in words, made from the names that the game gave its parts."""

import re
from collections.abc import Sequence

import msgspec

from engine.game import Action, Event, GameEnded, unhandled
from engine.kit import _events as ev
from engine.kit._cards import STANDARD_DECK
from engine.kit._places import Card
from engine.kit._plan import Plan
from engine.picture import count_of, listed

SEAT_FIELDS = ("owner", "partner", "player", "opponent")  # an action's fields that name a seat

_SIGNS = {"S": "♠", "C": "♣", "H": "♥", "D": "♦"}
_STANDARD = {card: card[:-1] + _SIGNS[card[-1]] for card in STANDARD_DECK}
_MOST_NAMED = 13  # cards in one sentence


def words(name: str) -> str:
    return name.replace("_", " ")


def singular(name: str) -> str:
    """`hand` for `hands`: what one seat's part of a place or variable is called."""
    return name[:-1] if name.endswith("s") and not name.endswith("ss") else name


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Sentences:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def card_name(self, card: Card) -> str:
        """What a card is called in sentences."""
        return _STANDARD.get(card) or str(card)

    def label(self, action: Action, names: Sequence[str]) -> str:
        """An action as an order, such as "Play Q♠". It is on buttons, and makes the sentence."""
        fields = msgspec.structs.asdict(action)
        seats = [
            field in SEAT_FIELDS and type(value) is int and 0 <= value < len(names)
            for field, value in fields.items()
        ]
        parts = [words(action.kind)]
        for index, (field, value) in enumerate(fields.items()):
            if seats[index]:
                owns_the_next = index + 1 < len(seats) and not seats[index + 1]
                if index and not owns_the_next:
                    parts[-1] += f", {field}"
                parts.append(names[value] + "'s" * owns_the_next)
            elif isinstance(value, tuple):
                parts.append(listed(list(map(self.card_name, value))))
            elif type(value) is int and field != "card":
                parts.append(str(value) if field == "amount" else f"{words(field)} {value}")
            else:
                parts.append(self.card_name(value))
        return capital(" ".join(parts))

    def describe(self, event: Event, names: Sequence[str]) -> str:
        """An event as a sentence, or "" for one that needs none."""
        match event:
            case ev.Chose(seat, action, sealed):
                if sealed or action is None:
                    return f"{names[seat]} chooses in secret."
                verb, space, rest = self.label(action, names).partition(" ")
                return f"{names[seat]} {_third_person(verb.lower())}{space}{rest}."
            case ev.Moved():
                return "" if event.quiet else self._moved(event, names)
            case ev.Turned(cards, place, slots, face_up):
                verb = f"{'is' if len(cards) == 1 else 'are'} turned {'up' if face_up else 'down'}"
                return f"{self._subject(cards)} {verb} in {self._where(place, slots, names)}."
            case ev.Shown(cards, place, slots, audience):
                who = "Everyone" if audience is None else names[audience[0]]
                return f"{who} sees {self._cards(cards)} in {self._where(place, slots, names)}."
            case ev.Swapped(place, slot, other, other_slot):
                one, two = (
                    self._where(place, [slot], names),
                    self._where(other, [other_slot], names),
                )
                return f"The cards in {one} and {two} change places."
            case ev.Shuffled(place):
                return f"The cards of {self._where(place, (), names)} are shuffled."
            case ev.Said(text):
                return re.sub(r"<seat (\d+)>", lambda found: names[int(found[1])], text)
            case ev.RoundStarted(number):
                return "The game begins." if number == 1 else f"Round {number} begins."
            case ev.Changed("totals", tuple(totals)):
                scores = (f"{name} {total}" for name, total in zip(names, totals, strict=True))
                return f"Totals: {', '.join(scores)}."
            case ev.Changed() | ev.Asked() | ev.RuledOut():
                return ""
            case GameEnded():
                return "The game is over."
        raise unhandled(event)

    def tell_move(self, events: Sequence[Event], names: Sequence[str]) -> list[str]:
        """A decision and what follows it as sentences, of which one may tell several events."""
        return [sentence for event in events if (sentence := self.describe(event, names))]

    def _moved(self, event: ev.Moved, names: Sequence[str]) -> str:
        single = len(event.cards) == 1
        source = self._where(event.source, event.source_slots * single, names)
        target = self._where(event.target, event.target_slots * single, names)
        return f"{self._subject(event.cards)} go{'es' * single} from {source} to {target}."

    def _subject(self, cards: ev.Faces) -> str:
        if cards[0] is None or len(cards) > _MOST_NAMED:
            return capital(self._cards(cards))
        return f"The {self._cards(cards)}"

    def _cards(self, cards: ev.Faces) -> str:
        if cards[0] is None or len(cards) > _MOST_NAMED:
            return "a card" if len(cards) == 1 else count_of(len(cards))
        return listed(list(map(self.card_name, cards)))

    def _where(self, place: str, slots: Sequence[int], names: Sequence[str]) -> str:
        attribute, _, owner = place.rstrip("]").partition("[")
        whose = f"{names[int(owner)]}'s" if owner else "the"
        if slots and self._plan.is_grid(attribute):
            numbers = f"slot{'s' * (len(slots) > 1)} {listed(list(map(str, slots)))}"
            if owner and sum(map(self._plan.is_grid, self._plan.places)) == 1:
                return f"{whose} {numbers}"
            return f"{numbers} of {self._where(place, (), names)}"
        return f"{whose} {words(singular(attribute) if owner else attribute)}"


def _third_person(verb: str) -> str:
    if verb.endswith(("s", "sh", "ch", "x", "z", "o")):
        return verb + "es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", verb) + "s"
