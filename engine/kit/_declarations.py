"""What the body of a `Rules` class declares, besides its places."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias, TypeVar, cast, overload

from engine.game import Action
from engine.kit._errors import RulesError
from engine.kit._events import Value
from engine.kit._places import Place
from engine.options import Option

T = TypeVar("T")
P = TypeVar("P", bound=Place)
A = TypeVar("A", bound=Action)
Method = TypeVar("Method", bound=Callable[..., object])
Choices: TypeAlias = Iterable[Action] | Callable[..., Iterable[Action]]

SCALARS = frozenset({int, float, str, bool, type(None)})


@dataclass(frozen=True)
class Declared:
    """A place or a variable as the class declares it. Each game gets a copy of its own."""

    start: Any
    per_seat: bool


@dataclass(frozen=True)
class Decision:
    prompt: str
    choices: Callable[..., Iterable[Action]]  # given the rules, the seat and the step's arguments
    secret: bool
    together: bool


def public(start: T) -> T:
    """Declares a variable that all see: a number, text, None, or a tuple or list of them."""
    return cast(T, Declared(start, per_seat=False))


@overload
def per_seat(start: P) -> Sequence[P]: ...  # type: ignore[overload-overlap]
@overload
def per_seat(start: T) -> list[T]: ...
def per_seat(start: object) -> object:
    """Declares a place, or a public variable, for each seat."""
    return Declared(start, per_seat=True)


def option(
    default: int,
    help: str,
    least: int = 0,
    greatest: int = 1000,
    *,
    choices: Iterable[int] = (),
) -> int:
    """Declares a rule option: a switch, a number within limits, or one of some `choices`."""
    return cast(int, Option("", default, help, least, greatest, tuple(choices)))


def decision(prompt: str, choices: Choices, *, secret: bool = False) -> Callable[[Method], Method]:
    """Marks a method `(self, seat, action, *arguments)` that carries out a seat's choice.

    `choices` is a list of actions, or a method `(self, seat, *arguments)` that gives one. Everyone
    is told which was chosen, unless the decision is `secret`.
    """
    return _marker(prompt, choices, secret, together=False)


def together(prompt: str, choices: Choices) -> Callable[[Method], Method]:
    """Marks a method `(self, actions, *arguments)` for choices that are made at the same time.

    `actions` maps each seat to its choice. No seat learns another's until all have chosen.
    """
    return _marker(prompt, choices, secret=False, together=True)


def _marker(prompt: str, choices: Choices, secret: bool, together: bool) -> Callable[[T], T]:
    if not isinstance(prompt, str):
        raise RulesError('A decision takes its prompt first: @kit.decision("Play.", choices).')
    listing = choices if callable(choices) else partial(_always, tuple(choices))

    def mark(method: T) -> T:
        vars(method)["decision"] = Decision(prompt, listing, secret, together)
        return method

    return mark


def _always(choices: tuple[Action, ...], *_: object) -> tuple[Action, ...]:
    """Lists fixed choices. It is no lambda, so that a sample can be pickled."""
    return choices


def every(kind: Callable[..., A], *values: Iterable[Any]) -> list[A]:
    """An action of this kind for each combination of its fields' values."""
    return list(itertools.starmap(kind, itertools.product(*values)))


def is_argument(value: object) -> bool:
    """Whether this is a number, text, None, or a flat tuple of them."""
    if type(value) is tuple:
        return SCALARS.issuperset(map(type, value))
    return type(value) in SCALARS


def frozen(name: str, value: Any) -> Value:
    """A variable's value as events and views hold it."""
    if type(value) in SCALARS:
        return value  # type: ignore[no-any-return]
    if type(value) in (list, tuple) and (
        SCALARS.issuperset(map(type, value)) or all(map(is_argument, value))
    ):
        return tuple(value)
    raise RulesError(
        f"The variable {name} cannot hold {value!r:.60}. It may hold a number, text, True, False "
        "or None, a tuple of those, or one list or tuple of any of these."
    )
