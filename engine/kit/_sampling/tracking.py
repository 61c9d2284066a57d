"""Follows the cards of a round from one seat, as tokens whose faces may be unknown."""

from collections.abc import Sequence

from engine.game import Event
from engine.kit import _events as ev
from engine.kit._places import Hand, Place, exchange
from engine.kit._sampling.mixes import Mixes


class Tracker:
    def __init__(self, places: dict[str, Place]) -> None:
        self.places = places
        self.mixes = Mixes()
        self.hidden: list[tuple[int, Sequence[int]]] = []  # events that hid cards: where, and which
        self._alike: dict[str, set[int]] = {}  # by hand, tokens that another mix would not change
        for place in places.values():
            for slot in place._filled():
                place._cards[slot] = self.mixes.known(place._cards[slot])

    def follow(self, index: int, event: Event) -> None:
        if type(event) is ev.Moved:
            self._moved(index, event)
        elif type(event) is ev.Turned or type(event) is ev.Shown:
            self._looked_at(index, event)
        elif type(event) is ev.Shuffled:
            place = self.places[event.place]
            place._cards, place._up = self.mixes.mix(place._cards), [False] * len(place)
        elif type(event) is ev.Swapped:
            one, other = self.places[event.place], self.places[event.other]
            exchange(one, event.slot, other, event.other_slot)
        elif type(event) is ev.RuledOut:
            self.mixes.ban(self.places[event.place], frozenset(event.cards))

    def _moved(self, index: int, event: ev.Moved) -> None:
        source, target = self.places[event.source], self.places[event.target]
        if type(source) is Hand:
            whole = len(event.cards) == len(source) and type(target) is Hand
            tokens = self._in_hand(source, event.cards, whole)
            source._remove(tokens)
        else:
            tokens = source._take(event.source_slots)
        self._note(index, tokens, event.cards)
        target._put(event.target_slots, tokens, event.face_up)

    def _looked_at(self, index: int, event: ev.Turned | ev.Shown) -> None:
        place = self.places[event.place]
        if type(place) is Hand:
            tokens = self._in_hand(place, event.cards, len(event.cards) == len(place))
        else:
            tokens = [place._cards[slot] for slot in event.slots]
        self._note(index, tokens, event.cards)
        if type(event) is ev.Turned:
            for slot in event.slots:
                place._up[slot] = event.face_up

    def _note(self, index: int, tokens: Sequence[int], cards: ev.Faces) -> None:
        if cards[0] is None:
            self.hidden.append((index, tokens))
        else:
            for token, card in zip(tokens, cards, strict=True):
                self.mixes.see(token, card)

    def _in_hand(self, hand: Place, cards: ev.Faces, whole: bool) -> list[int]:
        """The tokens of these cards of a hand. Any card that could be meant is mixed first."""
        if cards[0] is None:
            if not whole and len(hand) > 1:
                hand._cards = self.mixes.mix(hand._cards)
            return hand._cards[: len(cards)]
        faces = self.mixes.faces
        known = [token for token in hand._cards if faces[token] is not None]
        unknown = [token for token in hand._cards if faces[token] is None]
        held, found = [faces[token] for token in known], list[int]()
        is_new = any(cards.count(card) > held.count(card) for card in cards)
        if is_new and len(unknown) > 1 and not self._alike.get(hand.name, set()) >= set(unknown):
            unknown = self.mixes.mix(unknown)
            hand._cards, self._alike[hand.name] = known + unknown, set(unknown)
        for card in cards:
            if card in held:
                found.append(known.pop(held.index(card)))
                held.remove(card)
            else:
                found.append(unknown.pop())
        return found
