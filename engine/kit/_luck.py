"""Finds the luck in any game of the kit, from its author's guess at each seat's chance to win.

The game is played again with a blank in place of each shuffled card. A blank gets its face when a
seat is shown it, or when the rules try to read it. So nothing that has happened depends on the
faces of the blanks that are left, and every way to share out their shuffle's other faces is as
likely as any other. A move that needs faces is then also played with the others that it could
have got: all of them where they are few, and otherwise a fair sample.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NoReturn

import numpy as np

from engine.chance import Label, RecordedChance
from engine.estimate import Moments
from engine.game import Action, StoredGame
from engine.kit import _events as ev
from engine.kit._errors import RulesError
from engine.kit._places import Card
from engine.kit._rules import Rules

MOST_LISTED = 60  # outcomes of one move
SAMPLED = 20  # outcomes of a move that has more. They add a twentieth of its luck's variance

_LEAST_CHANCE = 1e-6
_PER_RANK = 30.0  # a strength that makes a finished game's order certain

Shuffle = tuple[Label, ...]
Choose = Callable[["_Blank", list[Card]], Card]  # a blank's face, out of those that are left


class _FaceNeeded(BaseException):
    """Stops rules that cannot go on with a blank. Their own `except Exception` lets it by."""


class _Blank:
    """A shuffled card that nobody has seen. Any use of it but moving it gives it a face."""

    __slots__ = ("_look", "key")

    def __init__(self, shuffle: Shuffle, place: int, look: "Callable[[_Blank], Card]") -> None:
        self.key, self._look = (shuffle, place), look

    # These two go on as the card would, so that one try finds all the cards of a deal.
    def __eq__(self, other: object) -> bool:
        return bool(self._look(self) == other)

    def __hash__(self) -> int:
        return hash(self._look(self))

    def _stop(self, *arguments: object) -> NoReturn:
        self._look(self)
        raise _FaceNeeded

    # Any other use raises a TypeError, which `_Replay.play` answers too, though less precisely.
    __getattr__ = __getitem__ = __iter__ = __len__ = __bool__ = __index__ = __repr__ = _stop
    __lt__ = __le__ = __gt__ = __ge__ = __add__ = __radd__ = __sub__ = __rsub__ = __neg__ = _stop
    __mul__ = __rmul__ = __mod__ = __floordiv__ = __truediv__ = __abs__ = _stop
    __class__: Any = property(_stop)  # which `isinstance` and `match` ask for


class _Replay:
    """One game, kept with blanks. It is also the `Chance` of the moves that it tries."""

    def __init__(self, rules: type[Rules], stored: StoredGame) -> None:
        self._rules, self._stored = rules, stored
        self._state: Rules | None = None  # before the move in hand
        self._left: dict[Shuffle, list[Card]] = {}  # the faces that its blanks share
        self._trying: _Outcome

    def play(self, action: Action | None, choose: Choose) -> "_Outcome":
        """Tries the move, or with None the deal, until it has every face that it needs."""
        outcome = self._trying = _Outcome(choose, self._left.copy(), {})
        while True:
            known = len(outcome.faces)
            try:
                outcome.state = self._try(action)
            except (_FaceNeeded, Exception):
                if len(outcome.faces) == known and not self._look_at_any():
                    raise
            if len(outcome.faces) == known:
                return outcome

    def go_on_from(self, outcome: "_Outcome") -> None:
        self._state, self._left = outcome.state, outcome.left
        outcome.state.forget_events()

    def shuffle(self, cards: Sequence[Any], *label: Label) -> list[Any]:
        # A new shuffle's faces must be known as a set, so any blanks that go into it get theirs.
        faces = [self._look(card) if type(card) is _Blank else card for card in cards]
        self._trying.left.setdefault(label, faces)
        blanks = [_Blank(label, place, self._look) for place in range(len(cards))]
        self._blanks += blanks
        return [self._trying.faces.get(blank.key, blank) for blank in blanks]

    def _try(self, action: Action | None) -> Rules:
        self._blanks: list[_Blank] = []
        if self._state is None or action is None:
            state = self._rules(self._stored.players, self._stored.options, self)
        else:
            state, faces = self._state.clone(), self._trying.faces
            for place in state._places.values():
                self._blanks += [card for card in place._cards if type(card) is _Blank]
                place._cards = [
                    faces.get(card.key, card) if type(card) is _Blank else card
                    for card in place._cards
                ]
            state.apply(action)
        for event in state.events:
            if type(event) is ev.Turned or (
                isinstance(event, ev.Moved | ev.Shown) and event.shown_to != ()
            ):
                for card in event.cards:
                    if isinstance(card, _Blank):
                        self._look(card)
        return state

    def _look(self, blank: Any) -> Card:
        outcome = self._trying
        if blank.key not in outcome.faces:
            shuffle, _ = blank.key
            left = outcome.left[shuffle] = outcome.left[shuffle].copy()
            face = outcome.faces[blank.key] = outcome.choose(blank, left)
            left.remove(face)
        return outcome.faces[blank.key]

    def _look_at_any(self) -> bool:
        """After an error that names no blank. With none left, it is the rules' own error."""
        blanks = [blank for blank in self._blanks if blank.key not in self._trying.faces]
        for blank in blanks:
            self._look(blank)
        return bool(blanks)


@dataclass
class _Outcome:
    """One way for a move to go."""

    choose: Choose
    left: dict[Shuffle, list[Card]]
    faces: dict[Hashable, Card]  # that it gave to blanks, by their keys
    state: Any = None


def estimate(
    rules: type[Rules], win_chances: Callable[[Any], Sequence[float]], stored: StoredGame
) -> Moments:
    """A moment for each move that gave a blank its face."""
    recorded = RecordedChance(stored.chance)
    real = rules(stored.players, stored.options, recorded)
    for move in stored.moves:
        real.apply(move)
    shuffles, replay = dict(recorded.shuffles), _Replay(rules, stored)
    rng = Random(stored.seed)
    moves, first, odds, states = [], [], list[float](), []
    for number, action in enumerate([None, *stored.moves]):
        came = replay.play(action, lambda blank, left: shuffles[blank.key[0]][blank.key[1]])
        if came.faces or stored.every_move or not number:
            others = _could_have_come(replay, action, rng) if came.faces else [(1.0, came.state)]
            moves.append(number)
            first.append(len(odds))
            for chance, state in [(0.0, came.state), *others]:
                odds.append(chance)
                states.append((_strengths(state, win_chances), state.to_move is not None))
        replay.go_on_from(came)
    strengths, is_open = (np.array(part, float) for part in zip(*states, strict=True))
    starts = np.array(first)
    return Moments(np.array(moves), starts, starts, np.array(odds), strengths.T, is_open)


def _could_have_come(
    replay: _Replay, action: Action | None, rng: Random
) -> list[tuple[float, Rules]]:
    listed: list[tuple[float, Rules]] = []
    for chance, state in _every_outcome(replay, action):
        listed.append((chance, state))
        if len(listed) > MOST_LISTED or chance < 0.1 / MOST_LISTED:
            sample = (replay.play(action, lambda _, left: rng.choice(left)) for _ in range(SAMPLED))
            return [(1 / SAMPLED, outcome.state) for outcome in sample]
    return listed


def _every_outcome(replay: _Replay, action: Action | None) -> Iterator[tuple[float, Rules]]:
    """Walks the tree of faces. Which blank needs one next may depend on those that came before."""
    untried: list[tuple[Card, ...]] = [()]  # each is the faces that begin a branch
    given: list[Card] = []
    chances: list[float] = []

    def choose(blank: _Blank, left: list[Card]) -> Card:
        if len(given) == len(chances):
            face, *others = Counter(left)
            untried.extend((*given, other) for other in others)
            given.append(face)
        face = given[len(chances)]
        chances.append(left.count(face) / len(left))
        return face

    while untried:
        given[:], chances[:] = untried.pop(), []
        state = replay.play(action, choose).state
        yield math.prod(chances), state


def _strengths(state: Rules, win_chances: Callable[[Any], Sequence[float]]) -> list[float]:
    if state.to_move is None:
        return [-_PER_RANK * rank for rank in state.ranks()]
    shown = state.clone()
    shown.forget_events()
    for place in shown._places.values():
        place._cards = [None if type(card) is _Blank else card for card in place._cards]
    chances = list(win_chances(shown))
    if len(chances) != state.players or not all(0 <= chance < math.inf for chance in chances):
        raise RulesError(
            f"win_chances must give a number from 0 up for each of the {state.players} seats, "
            f"not {chances!r:.80}."
        )
    total = sum(chances) or 1
    return [math.log(max(chance / total, _LEAST_CHANCE)) for chance in chances]
