"""The whole contract that a game implements.

A `State` knows every card and records what happens as events. A seat learns only its own
reading of those events, from which an `Observer` builds its `View`. So a view cannot hold more
than the events gave away, and the sandbox needs to be sent nothing else. A `Sampler` goes
the other way, from those same events to a `State` that could have caused them.

A game subclasses these four and overrides their public hooks. Names with an underscore are for
those subclasses alone. Pickles hold the attributes of a `State`, so they keep their names.
"""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, dataclass_transform

import msgspec

from engine import options
from engine.chance import Chance, SeededChance
from engine.errors import InputError
from engine.options import Option, Options
from engine.picture import Area, Choice, Part

if TYPE_CHECKING:  # it needs numpy, which most bots' processes do without
    from engine.estimate import Moments


def _kind(class_name: str) -> str:
    """The name that logs use: `round_ended` for `RoundEnded`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


class _Value(msgspec.Struct, frozen=True, array_like=True, gc=False, tag=_kind):
    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.kind = _kind(cls.__name__)
        # msgspec hashes the class's address, so a bot's set of actions would not repeat its order.
        cls.__hash__ = _Value._stable_hash  # type: ignore[method-assign, assignment]

    def _stable_hash(self) -> int:
        return hash((self.kind, *msgspec.structs.astuple(self)))


@dataclass_transform(frozen_default=True)  # so that type checkers need no `frozen=True` either
class Action(_Value, frozen=True):
    """One choice of a seat. Its fields are numbers, strings, or tuples of them."""


_WITH_SECRETS: set[type] = set()  # the events that override `seen_by`; the rest skip the call


class Event(_Value, frozen=True):
    """One thing that happened."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.seen_by is not Event.seen_by:
            _WITH_SECRETS.add(cls)

    def seen_by(self, seat: int) -> Self:
        """This event with what `seat` may not know set to None. Override it to keep a secret."""
        return self


def seen_by(seat: int, events: Sequence[Event]) -> tuple[Event, ...]:
    """What that seat may know of these events."""
    seen = []  # a comprehension's own call would cost as much as these few events
    for event in events:
        seen.append(event.seen_by(seat) if type(event) in _WITH_SECRETS else event)
    return tuple(seen)


class GameEnded(Event, frozen=True):
    scores: tuple[int, ...]


def events_in(module: str) -> tuple[type[Event], ...]:
    """A game's `events`: each kind that the module has defined, in order, and then `GameEnded`."""
    return (*(kind for kind in Event.__subclasses__() if kind.__module__ == module), GameEnded)


class IllegalActionError(ValueError):
    """An action was played that is not among the legal ones."""


def unhandled(value: Action | Event) -> NotImplementedError:
    """The error to raise where a game's code has no branch for this kind of action or event."""
    return NotImplementedError(f"this part of the game does not handle {value!r}")


class History(msgspec.Struct, eq=False):
    """All that a seat had seen when a view was made, and so all that a sample may depend on."""

    rules: "type[State[Any]]"
    seat: int
    players: int
    options: Options
    growing: list[Event]  # the observer's own list, since a copy for each view would be quadratic
    length: int
    news: int  # how many of the last events were the view's `events`
    time_left: float
    sampler: "Sampler[Any] | None" = None

    def events(self) -> list[Event]:
        return self.growing[: self.length]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and self.events() == other.events()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"<{self.length} events>"

    def __deepcopy__(self, memo: object) -> Self:
        return self  # what it stands for never changes

    def __reduce__(self) -> tuple[Any, ...]:
        table = self.rules, self.seat, self.players, self.options
        return History, (*table, self.events(), self.length, self.news, self.time_left)


class _WithHistory(msgspec.Struct, kw_only=True):
    _history: History  # keyword-only, which puts it after every game's own fields


class View(_WithHistory):
    """What one seat knows at one moment. Each game adds its own attributes."""

    seat: int
    players: int
    options: Options
    round: int
    time_left: float
    legal: tuple[Action, ...]
    events: tuple[Event, ...]

    def sample(self, rng: Random) -> "State[Self]":
        """A complete game that agrees with all this seat has seen. `rng` decides the rest."""
        history = self._history
        if history.sampler is None:
            history.sampler = _SAMPLERS[history.rules](history)
        state: State[Self] = history.sampler.sample(rng)
        return state

    def __repr__(self) -> str:
        names = (name for name in self.__struct_fields__ if name != "_history")
        shown = (f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({', '.join(shown)})"


T = TypeVar("T")
V = TypeVar("V", bound=View, covariant=True)


class Observer(ABC, Generic[V]):
    """Follows a game from one seat, by that seat's events alone."""

    def __init__(self, rules: "type[State[V]]", seat: int, players: int, options: Options) -> None:
        self.rules = rules
        self.seat = seat
        self.players = players
        self.options = options.copy()
        self.seen: list[Event] = []  # views refer to this, so it may only grow

    @abstractmethod
    def see_all(self, events: Sequence[Event]) -> None:
        """Appends the events to `seen`, and follows them."""

    @abstractmethod
    def view(self, events: tuple[Event, ...], time_left: float, to_move: bool) -> V:
        """Builds a view that shares nothing changeable with this observer or any other view."""

    @abstractmethod
    def copy_containers(self) -> None:
        """Replaces each list, dict and set that play changes with a copy. `clone` calls it."""

    def clone(self, options: Options) -> Self:
        twin = _shallow_copy(self)
        twin.options, twin.seen = options.copy(), self.seen.copy()
        twin.copy_containers()
        return twin

    def _history(self, events: tuple[Event, ...], time_left: float) -> History:
        seen, news = self.seen, len(events)
        return History(
            self.rules, self.seat, self.players, self.options, seen, len(seen), news, time_left
        )


class State(ABC, Generic[V]):
    """A complete game in progress. A subclass deals in `__init__` and appends to `_events`.

    Its `apply` begins with `_accept`, and calls `_end_game` after the last move.
    """

    lowest_wins: ClassVar[bool]  # whether a low score beats a high one
    observer_class: type[Observer[V]]  # what builds this game's views

    def __init__(self, players: int, options: Options, chance: Chance) -> None:
        self.players = players
        self.options = options
        self.round = 1
        self.to_move: int | None = 0
        self._chance = chance
        self._events: list[Event] = []
        self._legal: tuple[Action, ...] | None = None
        self._last_decision = [0] * players  # by seat, as positions in `_events`
        self._observers: dict[int, Observer[V]] = {}
        # Of a sample, by seat: a state whose events that seat reads as the start of these.
        self._origins: Mapping[int, State[V]] = {}
        self._time_left = math.inf

    @abstractmethod
    def scores(self) -> tuple[int, ...]:
        """Each seat's score, as things stand."""

    @abstractmethod
    def list_legal(self, seat: int) -> tuple[Action, ...]:
        """Works out the choices of the seat to move, which `legal` keeps until the next move."""

    @abstractmethod
    def apply(self, action: Action) -> None:
        """Plays one of `legal()`, in place, and goes on to the next decision."""

    @abstractmethod
    def copy_containers(self) -> None:
        """Replaces each list, dict and set that play changes with a copy. `clone` calls it."""

    @abstractmethod
    def all_cards(self) -> list[Any]:
        """Every card, wherever it lies, so that it can be shown that none is made or lost."""

    @property
    def events(self) -> Sequence[Event]:
        """All that has happened, with nothing hidden. It grows as the game goes on."""
        return self._events

    def forget_events(self) -> None:
        """Empties `events`, so that a long replay takes flat memory. No view can be made after."""
        self._events.clear()

    def legal(self) -> tuple[Action, ...]:
        """The choices of the seat `to_move`; none once the game is over."""
        if self._legal is None:
            self._legal = () if self.to_move is None else self.list_legal(self.to_move)
        return self._legal

    def _accept(self, action: Action) -> tuple[int, Action]:
        """Checks that the action is legal, and returns the seat and the game's own equal action.

        The caller's may hold `True` or a numpy integer, which must not get into an event.
        """
        seat, legal = self.to_move, self.legal()
        if seat is None:
            raise IllegalActionError("the game is over")
        try:
            action = legal[legal.index(action)]
        except ValueError:
            raise IllegalActionError(f"{action!r} is not legal for seat {seat} now") from None
        self._legal = None
        self._last_decision[seat] = len(self._events)
        return seat, action

    def ranks(self) -> tuple[int, ...]:
        """By seat: 1 plus the number of seats with a better score."""
        scores = self.scores()
        return rank(scores if self.lowest_wins else [-score for score in scores])

    def view(self, seat: int) -> V:
        """What that seat knows of this game."""
        observer = self._observers.get(seat) or self._new_observer(seat)
        known, since = len(observer.seen), self._last_decision[seat]
        news = seen_by(seat, self._events[known:])
        observer.see_all(news)
        if since != known:  # `events` begins with the outcome of the seat's last decision
            news = tuple(observer.seen[since:])
        return observer.view(news, self._time_left, seat == self.to_move)

    def clone(self) -> Self:
        """An independent copy, with the same cards and the same shuffles to come."""
        twin = _shallow_copy(self)
        twin.options = self.options.copy()
        twin._events = self._events.copy()
        twin._last_decision = self._last_decision.copy()
        twin._observers = {}
        twin.copy_containers()
        return twin

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        """Unpickles without the observers, a cache that another release may lay out differently."""
        for name, value in {**pickled, "_observers": {}}.items():
            setattr(self, name, value)

    def _observer(self, seat: int) -> Observer[V]:
        """The seat's observer, brought up to date."""
        observer = self._observers.get(seat) or self._new_observer(seat)
        observer.see_all(seen_by(seat, self._events[len(observer.seen) :]))
        return observer

    def _new_observer(self, seat: int) -> Observer[V]:
        if not 0 <= seat < self.players:
            raise ValueError(f"there is no seat {seat} at a table of {self.players}")
        if seat in self._origins:  # so that the samples of a view follow their common past once
            observer = self._origins[seat]._observer(seat).clone(self.options)
        else:
            observer = self.observer_class(type(self), seat, self.players, self.options)
        self._observers[seat] = observer
        return observer

    def _end_game(self) -> None:
        self.to_move = None
        self._events.append(GameEnded(self.scores()))


S = TypeVar("S", bound=State[Any])

# By the class of state. Each `Game` enters its own, so that rules need not import their sampler.
_SAMPLERS: "dict[type[State[Any]], type[Sampler[Any]]]" = {}


class Sampler(ABC, Generic[S]):
    """Makes the samples of one view. A subclass puts all that is known into `template`, once."""

    def __init__(self, history: History) -> None:
        template: Any = history.rules(history.players, history.options, SeededChance(""))
        self.template: S = template
        self.template._time_left = history.time_left

    @abstractmethod
    def deal(self, state: S, rng: Random) -> None:
        """Gives a clone of the template its unknown cards, in its events too."""

    def sample(self, rng: Random) -> S:
        state = self.template.clone()
        # A seed and not `rng` itself, so that the sample and `rng` go their own ways from here.
        state._chance = SeededChance(f"{rng.getrandbits(128):032x}")
        self.deal(state, rng)
        return state

    def _mark_decisions(self, history: History, decisions: tuple[type[Event], ...]) -> None:
        """Finds where each seat's news begins. Each of `decisions` has the deciding `seat`."""
        marks = {history.seat: history.length - history.news}
        for place in reversed(range(history.length)):
            event: Any = history.growing[place]
            if type(event) in decisions:
                marks.setdefault(event.seat, place)
                if len(marks) == history.players:
                    break
        self.template._last_decision = [marks.get(seat, 0) for seat in range(history.players)]


def _shallow_copy(original: T) -> T:
    """Copies the attributes one by one. After `copy.copy`, each use of them is slower by half."""
    twin = object.__new__(type(original))
    for name, value in vars(original).items():
        setattr(twin, name, value)
    return twin


def rank(costs: Sequence[float]) -> tuple[int, ...]:
    """Each seat's rank is 1 plus the number of seats with a lower cost."""
    return tuple(1 + sum(other < cost for other in costs) for cost in costs)


@dataclass(frozen=True)
class StoredGame:
    """A game that has been played, as a luck estimate is given it."""

    players: int
    options: Options
    chance: Chance  # gives the game's shuffles, once and in order
    moves: Sequence[Action]
    every_move: bool = False  # whether to say how it stands after moves that show no card, too
    seed: str = ""  # for an estimate that samples. It tells nothing of the shuffles


def _no_parts(*_: object) -> Sequence[Part]:
    return ()


def _no_sentence(*_: object) -> str:
    return ""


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
    sampler: type[Sampler[Any]]
    # A stored move is its position here, so this may grow at the end but never be reordered.
    actions: tuple[Action, ...]
    events: tuple[type[Event], ...]
    describe: Callable[[Event, Sequence[str]], str]  # a sentence or "", given the seats' names
    # The table as a view shows it, and with a state, what is hidden too.
    draw: Callable[[Any, Any, Sequence[str]], list[Area]]
    prompt: Callable[[Any], str]  # what a person is to do with this view
    offer: Callable[[Action, Sequence[str]], Choice]  # how a person picks this action
    estimate: "Callable[[StoredGame], Moments] | None" = None  # for taking luck out of results
    # Given a view of a round's end, whose `events` are the whole round's, and the seats' names:
    # the parts of one seat's points, and a sentence about the round.
    explain: Callable[[Any, int, Sequence[str]], Sequence[Part]] = _no_parts
    sum_up: Callable[[Any, Sequence[str]], str] = _no_sentence
    ending: Callable[[Options], str] = _no_sentence  # when the game ends, as a sentence

    def __post_init__(self) -> None:
        _SAMPLERS[self.state] = self.sampler

    def start(self, players: int, options: Options, chance: Chance) -> State[View]:
        return self.state(players, options, chance)

    def observer(self, seat: int, players: int, options: Options) -> Observer[View]:
        return self.state.observer_class(self.state, seat, players, options)

    def choices(self, view: Any, names: Sequence[str]) -> list[Choice]:
        """How a person picks each of the view's legal actions."""
        return [self.offer(action, names) for action in view.legal]

    def tell(self, events: Sequence[Event], names: Sequence[str]) -> list[str]:
        """The events as sentences, without those for which `describe` has none."""
        return [sentence for event in events if (sentence := self.describe(event, names))]

    def goal(self, options: Options) -> str:
        """Who wins, and when the game ends."""
        best = "Lowest" if self.state.lowest_wins else "Highest"
        return f"{best} score wins. {self.ending(options)}".rstrip()

    def first_totals(self, players: int) -> tuple[int, ...]:
        """Each seat's score before anything has happened."""
        return (0,) * players

    def resolve_options(self, given: Mapping[str, object]) -> Options:
        return options.resolve(self.options, given)

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            least, most = self.seats[0], self.seats[-1]
            allowed = least if least == most else f"{least} to {most}"
            raise InputError(f"{self.title} is for {allowed} seats, not {count}.")

    @cached_property
    def action_codes(self) -> dict[Action, int]:
        return {action: code for code, action in enumerate(self.actions)}

    @cached_property
    def action_codes_by_id(self) -> dict[int, int]:
        """The codes of the very objects in `actions`, by `id`, since an action's hash is slow."""
        return {id(action): code for code, action in enumerate(self.actions)}
