"""The whole contract that a game implements.

A `State` knows every card and records what happens as events. A seat learns only its own
reading of those events, from which an `Observer` builds its `View`. So a view cannot hold more
than the events gave away, and the sandbox needs to be sent nothing else.
"""

import copy
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec

from engine import options
from engine.chance import Chance
from engine.errors import InputError
from engine.options import Option, Options


def _kind(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class _Value(msgspec.Struct, frozen=True, array_like=True, gc=False, tag=_kind):
    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = _kind(cls.__name__)
        # msgspec hashes the class's address, so a bot's set of actions would not repeat its order.
        cls.__hash__ = _Value._stable_hash  # type: ignore[method-assign, assignment]

    def _stable_hash(self) -> int:
        return hash((self.kind, *msgspec.structs.astuple(self)))


class Action(_Value, frozen=True):
    """One choice of a seat."""


class Event(_Value, frozen=True):
    """One thing that happened."""

    def _seen_by(self, seat: int) -> Self:
        """This event with whatever `seat` may not know set to None."""
        return self


class GameEnded(Event, frozen=True):
    scores: tuple[int, ...]


class IllegalActionError(ValueError):
    pass


class View(msgspec.Struct):
    """What one seat knows at one moment. Each game adds its own attributes."""

    seat: int
    players: int
    options: Options
    round: int
    time_left: float
    legal: tuple[Action, ...]
    events: tuple[Event, ...]


V = TypeVar("V", bound=View, covariant=True)


class Observer(ABC, Generic[V]):
    """Follows a game from one seat, by that seat's events alone."""

    def __init__(self, seat: int, players: int, options: Options) -> None:
        self.seat = seat
        self.players = players
        self.options = options

    @abstractmethod
    def see(self, event: Event) -> None: ...

    @abstractmethod
    def view(self, events: tuple[Event, ...], time_left: float, to_move: bool) -> V:
        """A new view that shares nothing changeable with this observer or any other view."""


class State(ABC, Generic[V]):
    """A complete game in progress. A subclass deals in `__init__` and appends to `_events`."""

    _lowest_wins: ClassVar[bool]
    _observer_class: type[Observer[V]]

    def __init__(self, players: int, options: Options, chance: Chance) -> None:
        self.players = players
        self.options = options
        self.round = 1
        self.to_move: int | None = 0
        self._chance = chance
        self._events: list[Event] = []
        self._legal: tuple[Action, ...] | None = None
        self._last_decision = [0] * players  # by seat, as positions in `_events`
        self._observers: dict[int, tuple[Observer[V], int]] = {}

    @abstractmethod
    def scores(self) -> tuple[int, ...]: ...

    @abstractmethod
    def _list_legal(self, seat: int) -> tuple[Action, ...]: ...

    @abstractmethod
    def _play(self, seat: int, action: Action) -> None:
        """Carries out a legal action and all that follows, up to the next decision."""

    @abstractmethod
    def _unshare(self) -> None:
        """Replaces each changeable container of a shallow copy with one of its own."""

    @abstractmethod
    def _all_cards(self) -> list[Any]:
        """Every card, wherever it lies, so that it can be shown that none is made or lost."""

    def legal(self) -> tuple[Action, ...]:
        if self._legal is None:
            self._legal = () if self.to_move is None else self._list_legal(self.to_move)
        return self._legal

    def apply(self, action: Action) -> None:
        seat, legal = self.to_move, self.legal()
        if seat is None:
            raise IllegalActionError("the game is over")
        try:
            # Play our own object: an equal one may hold `True` or a numpy integer as its slot.
            action = legal[legal.index(action)]
        except ValueError:
            raise IllegalActionError(f"{action!r} is not legal for seat {seat} now") from None
        self._legal = None
        self._last_decision[seat] = len(self._events)
        self._play(seat, action)

    def ranks(self) -> tuple[int, ...]:
        scores = self.scores()
        return rank(scores if self._lowest_wins else [-score for score in scores])

    def view(self, seat: int) -> V:
        if not 0 <= seat < self.players:
            raise ValueError(f"there is no seat {seat} at a table of {self.players}")
        observer, seen = self._observers.get(seat) or (
            self._observer_class(seat, self.players, self.options),
            0,
        )
        for event in self._events[seen:]:
            observer.see(event._seen_by(seat))
        self._observers[seat] = observer, len(self._events)
        return observer.view(self._news(seat), math.inf, seat == self.to_move)

    def clone(self) -> Self:
        twin = copy.copy(self)
        twin._events = self._events.copy()
        twin._last_decision = self._last_decision.copy()
        twin._observers = {}
        twin._unshare()
        return twin

    def _news(self, seat: int) -> tuple[Event, ...]:
        """What `seat` has seen since its last decision, that decision's own outcome included."""
        return tuple([event._seen_by(seat) for event in self._events[self._last_decision[seat] :]])

    def _end_game(self) -> None:
        self.to_move = None
        self._events.append(GameEnded(self.scores()))


def rank(costs: Sequence[float]) -> tuple[int, ...]:
    """Each seat's rank is 1 plus the number of seats with a lower cost."""
    return tuple(1 + sum(other < cost for other in costs) for cost in costs)


@dataclass(frozen=True)
class Game:
    """One version of one game's rules."""

    name: str
    title: str
    summary: str
    rules: int
    seats: range
    options: tuple[Option, ...]
    state: type[State[Any]]
    # A stored move is its position here, so this may grow at the end but never be reordered.
    actions: tuple[Action, ...]
    events: tuple[type[Event], ...]
    describe: Callable[[Event, Sequence[str]], str]  # one sentence, given the seats' names

    def start(self, players: int, options: Options, chance: Chance) -> State[View]:
        return self.state(players, options, chance)

    def observer(self, seat: int, players: int, options: Options) -> Observer[View]:
        return self.state._observer_class(seat, players, options)

    def resolve_options(self, given: Mapping[str, object]) -> Options:
        return options.resolve(self.options, given)

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            least, most = self.seats[0], self.seats[-1]
            raise InputError(f"{self.title} is for {least} to {most} seats, not {count}.")

    @cached_property
    def action_codes(self) -> dict[Action, int]:
        return {action: code for code, action in enumerate(self.actions)}
