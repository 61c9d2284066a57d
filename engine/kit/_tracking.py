"""What one seat can tell of the cards that it does not know, and deals that agree with that.

Each card is followed as a token. Where the seat loses track of which card is which, at a shuffle or
when a card leaves a hidden hand unseen, the tokens go into a `Mix` and new ones come out. A token
that is seen later claims its face from its mix, or through it from an earlier one.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from engine.game import Event
from engine.kit import _events as ev
from engine.kit._matching import match
from engine.kit._places import Card, Hand, Place, exchange

Tokens = Sequence[int]

_NOTHING: frozenset[Card] = frozenset()


class WrongGuessError(Exception):
    """A guess at which unknown card was which has led to a contradiction."""


class Mix:
    def __init__(self, faces: list[Card], inputs: list[int], outputs: range) -> None:
        self.faces = faces  # the known cards that went in, and have not been seen since
        self.inputs = inputs  # the same for the unknown ones
        self.outputs = outputs


class Tracker:
    """Follows one round. Where the events leave open which token was seen, it guesses."""

    def __init__(self, places: dict[str, Place], rng: Random, caution: float) -> None:
        self.places = places
        self.rng = rng
        self.caution = caution  # how often to make the safest guess, and not a random one
        self.guessed = False
        self.faces: list[Card] = []  # by token; None while it is unknown
        self.mix_of: dict[int, Mix] = {}
        self.mixes: list[Mix] = []
        self.banned: dict[int, frozenset[Card]] = {}  # by token, the faces that it cannot have
        self.hidden: list[tuple[int, Tokens]] = []  # events that hid cards: where, and which
        for place in places.values():
            for slot in place._filled():
                self.faces.append(place._cards[slot])
                place._cards[slot] = len(self.faces) - 1

    def follow(self, events: Iterable[tuple[int, Event]]) -> None:
        for index, event in events:
            if type(event) is ev.Moved:
                self._moved(index, event)
            elif type(event) is ev.Turned or type(event) is ev.Shown:
                self._looked_at(index, event)
            elif type(event) is ev.Shuffled:
                place = self.places[event.place]
                place._cards, place._up = self._mix(place._cards), [False] * len(place)
            elif type(event) is ev.Swapped:
                one, other = self.places[event.place], self.places[event.other]
                exchange(one, event.slot, other, event.other_slot)
            elif type(event) is ev.RuledOut:
                self._ruled_out(event)

    def deal(self, rng: Random) -> list[Card]:
        """A face for every token. It leaves the tracker as it was."""
        faces, banned = self.faces.copy(), self.banned.copy()
        links: list[tuple[int, int]] = []
        for mix in reversed(self.mixes):  # so that a ban reaches the mix that must honour it
            unknown = [token for token in mix.outputs if faces[token] is None]
            offered = [*mix.faces, *[None] * len(mix.inputs)]
            bans = [banned.get(token, _NOTHING) for token in unknown] if banned else []
            picks = match(offered, bans, rng)
            if picks is None:
                raise WrongGuessError
            known = len(mix.faces)
            for token, pick in zip(unknown, picks, strict=True):
                if pick < known:
                    faces[token] = offered[pick]
                else:
                    links.append((token, source := mix.inputs[pick - known]))
                    if token in banned:
                        banned[source] = banned.get(source, _NOTHING) | banned[token]
        for token, source in reversed(links):
            faces[token] = faces[source]
        return faces

    def _moved(self, index: int, event: ev.Moved) -> None:
        source, target = self.places[event.source], self.places[event.target]
        if type(source) is Hand:
            whole = len(event.cards) == len(source) and type(target) is Hand
            tokens = self._in_hand(source, event.cards, whole)
            for token in tokens:
                source._take(source._cards.index(token))
        else:
            tokens = list(map(source._take, event.source_slots))
        self._note(index, tokens, event.cards)
        for slot, token in zip(event.target_slots or [0] * len(tokens), tokens, strict=True):
            target._put(slot, token, event.face_up)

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

    def _ruled_out(self, event: ev.RuledOut) -> None:
        absent = frozenset(event.cards)
        for token in self.places[event.place]:
            if self.faces[token] is None:
                self.banned[token] = self.banned.get(token, _NOTHING) | absent
            elif self.faces[token] in absent:
                raise WrongGuessError

    def _note(self, index: int, tokens: Tokens, cards: ev.Faces) -> None:
        if cards[0] is None:
            self.hidden.append((index, tokens))
            return
        for token, card in zip(tokens, cards, strict=True):
            if self.faces[token] != card and not self._claim(token, card, set()):
                raise WrongGuessError

    def _in_hand(self, hand: Place, cards: ev.Faces, whole: bool) -> list[int]:
        """The tokens of these cards of a hand."""
        if cards[0] is None:
            if not whole and len(hand) > 1:
                hand._cards = self._mix(hand._cards)
            return hand._cards[: len(cards)]
        left, found, faces = hand._cards.copy(), [], self.faces
        for card in cards:
            held = [faces[token] for token in left]
            if card in held:
                token = left[held.index(card)]
            else:
                token = self._claim_among([t for t in left if faces[t] is None], card, set())
                if token is None:
                    raise WrongGuessError
            left.remove(token)
            found.append(token)
        return found

    def _mix(self, tokens: Tokens) -> list[int]:
        faces = self.faces
        outputs = range(len(faces), len(faces) + len(tokens))
        known = [faces[token] for token in tokens if faces[token] is not None]
        mix = Mix(known, [token for token in tokens if faces[token] is None], outputs)
        faces += [None] * len(tokens)
        self.mixes.append(mix)
        self.mix_of.update(dict.fromkeys(outputs, mix))
        return list(outputs)

    def _claim(self, token: int, card: Card, lacking: set[Mix]) -> bool:
        """Gives an unknown token this face if it can have it. The `lacking` mixes cannot."""
        if self.faces[token] is not None or card in self.banned.get(token, _NOTHING):
            return False
        mix = self.mix_of[token]
        if mix in lacking:
            return False
        if card in mix.faces:
            mix.faces.remove(card)
        elif (source := self._claim_among(mix.inputs, card, lacking)) is not None:
            mix.inputs.remove(source)
        else:
            lacking.add(mix)
            return False
        self.faces[token] = card
        return True

    def _claim_among(self, tokens: list[int], card: Card, lacking: set[Mix]) -> Any:
        """The one of these tokens that now has this face, or None."""
        if len(tokens) > 1:
            self.guessed = True
            start = self.rng.randrange(len(tokens))
            tokens = tokens[start:] + tokens[:start]
            if self.caution and self.rng.random() < self.caution:
                # The most bound and the oldest first, which leaves the freest for later cards.
                tokens.sort(key=lambda token: (-len(self.banned.get(token, _NOTHING)), token))
        for token in tokens:
            if self._claim(token, card, lacking):
                return token
        return None
