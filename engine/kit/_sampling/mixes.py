"""What a seat can tell of the cards that it does not know, and deals that agree with that.

Each card is a token, which is a number. Where the seat loses track of which card is which, at a
shuffle or when a card leaves a hidden hand, the tokens go into a mix and new ones come out. A deal
first traces each card that was seen later back through the mixes, to one that it went into. Then
it spreads the cards that are left over the tokens that are left.
"""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from engine.kit._places import Card
from engine.kit._sampling.matching import match

_NOTHING: frozenset[Card] = frozenset()


class _Mix:
    def __init__(self, cards: list[Card], inputs: list[int], outputs: range) -> None:
        self.cards = cards  # the known ones that went in, and have not been seen since
        self.inputs = inputs  # the unknown tokens that went in
        self.outputs = outputs
        self.possible = frozenset(cards)  # with those of earlier mixes: all that can come out


class Mixes:
    def __init__(self) -> None:
        self.faces: list[Card] = []  # by token; None while it is unknown
        self._mixes: list[_Mix] = []
        self._mix_of: dict[int, _Mix] = {}
        self._banned: dict[int, frozenset[Card]] = {}  # by token, the faces that it cannot have
        self._untraced: list[int] = []  # seen tokens, whose cards were unknown as they went in

    def known(self, card: Card) -> int:
        """A new token for a card that is known."""
        self.faces.append(card)
        return len(self.faces) - 1

    def mix(self, tokens: Sequence[int]) -> list[int]:
        """New tokens for the same cards, in an unknown order."""
        faces = self.faces
        outputs = range(len(faces), len(faces) + len(tokens))
        cards = [faces[token] for token in tokens if faces[token] is not None]
        mix = _Mix(cards, [token for token in tokens if faces[token] is None], outputs)
        for possible in {self._mix_of[token].possible for token in mix.inputs}:
            mix.possible = mix.possible | possible if mix.possible else possible
        faces += [None] * len(tokens)
        self._mixes.append(mix)
        self._mix_of.update(dict.fromkeys(outputs, mix))
        return list(outputs)

    def see(self, token: int, card: Card) -> None:
        if self.faces[token] is None:
            self.faces[token], mix = card, self._mix_of[token]
            if card in mix.cards:  # of equal cards, it does not matter which this one is
                mix.cards.remove(card)
            else:
                self._untraced.append(token)

    def ban(self, tokens: Iterable[int], cards: frozenset[Card]) -> None:
        for token in tokens:
            self._banned[token] = self._banned.get(token, _NOTHING) | cards

    def deals(self, rng: Random, attempts: int) -> Iterator[list[Card]]:
        """Yields a face for every token, for each attempt that succeeds."""
        order = self._untraced.copy()
        for _ in range(attempts):
            faces = self.faces.copy()
            left = {mix: mix.cards.copy() for mix in self._mixes}
            stuck = next((t for t in order if not self._trace(t, faces, left, rng)), None)
            if stuck is not None:  # others took its way, so next time it goes first
                order.remove(stuck)
                order.insert(0, stuck)
            elif self._spread(faces, left, rng):
                yield faces

    def _trace(
        self, token: int, faces: list[Card], left: dict[_Mix, list[Card]], rng: Random
    ) -> bool:
        """Finds a random way back from a seen token to a mix that still has its card."""
        card, mix_of, banned = faces[token], self._mix_of, self._banned
        came_by: dict[_Mix, tuple[int, _Mix] | None] = {}
        ways: list[tuple[_Mix, tuple[int, _Mix] | None]] = [(mix_of[token], None)]
        while ways:
            mix, step = ways.pop()
            if mix in came_by or card not in mix.possible:
                continue
            came_by[mix] = step
            if card in left[mix]:
                left[mix].remove(card)
                while step is not None:
                    faces[step[0]], step = card, came_by[step[1]]
                return True
            free = [
                (mix_of[other], (other, mix))
                for other in mix.inputs
                if faces[other] is None and card not in banned.get(other, _NOTHING)
            ]
            first = int(rng.random() * len(free))
            ways += free[first:] + free[:first]
        return False

    def _spread(self, faces: list[Card], left: dict[_Mix, list[Card]], rng: Random) -> bool:
        """Gives each token that is still unknown a face, unless the bans allow none."""
        banned, links = self._banned.copy(), list[tuple[int, int]]()
        for mix in reversed(self._mixes):  # so that a ban reaches the mix that must honour it
            outputs = [token for token in mix.outputs if faces[token] is None]
            cards, inputs = left[mix], [token for token in mix.inputs if faces[token] is None]
            bans = [banned.get(token, _NOTHING) for token in outputs] if banned and cards else []
            picks = match(cards + [None] * len(inputs), bans, rng)
            if picks is None:
                return False
            for token, pick in zip(outputs, picks, strict=True):
                if pick < len(cards):
                    faces[token] = cards[pick]
                    continue
                links.append((token, source := inputs[pick - len(cards)]))
                if token in banned:
                    banned[source] = (
                        banned[token] | banned[source] if source in banned else banned[token]
                    )
        for token, source in reversed(links):
            faces[token] = faces[source]
        return True
