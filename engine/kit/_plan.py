"""All that a `Rules` class declares, read once and checked."""

import dataclasses
import functools
import operator
from collections.abc import Collection, Iterable
from typing import Any

import msgspec

from engine.errors import InputError
from engine.game import Action
from engine.kit._declarations import Decision, Declared, frozen, is_argument
from engine.kit._errors import RulesError
from engine.kit._events import Chose
from engine.kit._places import Card, Grid, Hand, Place
from engine.options import Option, Options

MOST_ACTIONS = 50_000  # a stored move is one character, and the surrogates begin at 55,296
_MOST_LISTINGS = 1000

Listing = tuple[tuple[int, ...], tuple[Action, ...]]  # positions in `actions`, and those actions

_encode = msgspec.msgpack.Encoder().encode  # a far quicker key than an action's own hash


class Setting:
    """The table as each round begins, for one number of seats and one set of options."""

    def __init__(self, plan: "Plan", players: int, options: Options) -> None:
        self.places: dict[str, Place] = {}  # by the names that events use
        self.members: dict[str, list[str]] = {}  # those names, by the attribute that holds them
        for name, declared in plan.places.items():
            start = declared.start._start
            cards = list(start(players, options) if callable(start) else start)
            self.members[name] = []
            for owner in range(players) if declared.per_seat else [None]:
                place = declared.start._copy()
                place.name, place.owner = name if owner is None else f"{name}[{owner}]", owner
                place._lay(cards.copy())
                self.places[place.name] = place
                self.members[name].append(place.name)
        self.attribute = {one: name for name, all_ in self.members.items() for one in all_}
        self.cards = [card for place in self.places.values() for card in place]
        for card in self.cards:
            if type(card) not in (int, str):
                raise RulesError(f'A card is an int or a str, such as 7 or "QS", not {card!r:.40}.')
        # Hands are kept in this order, so that theirs tells nothing of how the cards came.
        self.order: dict[Card, int] = {c: i for i, c in enumerate(dict.fromkeys(self.cards))}
        self.order[None] = len(self.order)  # a view lists the unknown cards last
        for place in self.places.values():
            if isinstance(place, Hand):
                place._cards.sort(key=self.order.__getitem__)

    def new_places(self) -> dict[str, Place]:
        return {name: place._copy() for name, place in self.places.items()}


class Plan:
    # `kit.game` sets these two.
    game: Any
    view: Any  # the class

    def __init__(self, rules: type[Any], reserved: Collection[str]) -> None:
        self.places: dict[str, Declared] = {}
        self.variables: dict[str, Declared] = {}
        self.decisions: dict[str, Decision] = {}
        self.constants: dict[str, tuple[object, object]] = {}  # changeable ones, and their copies
        self.options: list[Option] = []
        body = {name: value for base in rules.__mro__[::-1] for name, value in vars(base).items()}
        for name, value in body.items():
            self._read(name, value, reserved)
        # By method, what queues it.
        self.verbs = {name: "then" for name, value in body.items() if callable(value)}
        for name, decision in self.decisions.items():
            self.verbs[name] = "ask_together" if decision.together else "ask"
        self.attributes: frozenset[str] = frozenset()  # of a state, known once one is set up
        self.variable_names = list(self.variables)
        self.lists = [n for n, d in self.variables.items() if d.per_seat or type(d.start) is list]
        self.actions = _checked(body.get("actions", ()))
        self._codes = {_encode(action): code for code, action in enumerate(self.actions)}
        kinds = functools.reduce(operator.or_, dict.fromkeys(map(type, self.actions)))
        # The sandbox decodes events by their annotations, so this one must name the actions.
        self.chose: Any = msgspec.defstruct(
            "Chose", [("action", kinds | None)], bases=(Chose,), module=rules.__module__
        )
        self._listings: dict[bytes, Listing] = {}
        self._settings: dict[tuple[object, ...], Setting] = {}

    def _read(self, name: str, value: object, reserved: Collection[str]) -> None:
        if isinstance(value, Place):
            value = Declared(value, per_seat=False)
        if isinstance(value, Declared | Option) and (name in reserved or name.startswith("_")):
            raise RulesError(f"The kit keeps the name {name} for itself. Choose another.")
        if isinstance(value, Option):
            self.options.append(dataclasses.replace(value, name=name))
            try:
                self.options[-1].check(value.default)
            except InputError as error:
                raise RulesError(f"An option's default is outside its limits. {error}") from None
        elif isinstance(value, Declared) and isinstance(value.start, Place):
            if value.start._private and not value.start._open and not value.per_seat:
                raise RulesError(f"Only its owner sees {name}, so declare it with kit.per_seat.")
            self.places[name] = value
        elif isinstance(value, Declared):
            frozen(name, [value.start] if value.per_seat else value.start)
            self.variables[name] = value
        elif isinstance(value, list | tuple) and any(isinstance(part, Place) for part in value):
            raise RulesError(f"Declare {name} with kit.per_seat, or give each place its own name.")
        elif isinstance(value, list | dict | set) and name not in reserved and name[0] != "_":
            self.constants[name] = value, value.copy()
        elif isinstance(marked := getattr(value, "decision", None), Decision):
            self.decisions[name] = marked

    def setting(self, players: int, options: Options) -> Setting:
        key = (players, *options.items())
        if (setting := self._settings.get(key)) is None:
            if len(self._settings) > 100:  # a service meets ever new options
                self._settings.clear()
            self._settings[key] = setting = Setting(self, players, options)
        return setting

    def listing(self, choices: Iterable[Action], decision: str) -> Listing:
        """Checks a decision's choices. One that is given twice counts once."""
        if choices is None or isinstance(choices, Action):
            raise RulesError(f"The choices of {decision} must be a list, not {choices!r}.")
        listed = choices if type(choices) is list else list(choices)
        try:
            key = _encode(listed)
            if (found := self._listings.get(key)) is None:
                if len(self._listings) > _MOST_LISTINGS:
                    self._listings.clear()
                codes = tuple(dict.fromkeys(map(self._codes.__getitem__, map(_encode, listed))))
                self._listings[key] = found = codes, tuple(map(self.actions.__getitem__, codes))
        except (KeyError, TypeError):
            known = list(map(repr, self.actions))
            stranger = next(choice for choice in listed if repr(choice) not in known)
            raise RulesError(
                f"The decision {decision} offers {stranger!r:.60}, which is not in `actions`."
            ) from None
        return found

    def is_grid(self, attribute: str) -> bool:
        return isinstance(self.places[attribute].start, Grid)


def _checked(declared: Iterable[Any]) -> tuple[Action, ...]:
    actions = tuple(declared)
    if not 0 < len(actions) <= MOST_ACTIONS:
        raise RulesError(
            f"`actions` must list every action of the game, from 1 to {MOST_ACTIONS:,} of them, "
            f"but it has {len(actions):,}. A large choice can be split into several decisions."
        )
    for action in actions:
        if not isinstance(action, Action):
            raise RulesError(f"`actions` holds actions, such as Play(3), and not {action!r:.60}.")
        if taken := {"seat", "type", "kind"}.intersection(action.__struct_fields__):
            raise RulesError(f"Logs use the name {min(taken)}. Rename that field of {action!r}.")
        if not all(map(is_argument, msgspec.structs.astuple(action))):
            raise RulesError(f"The fields of {action!r} must be numbers, text or tuples of them.")
        try:  # as the sandbox will
            msgspec.msgpack.decode(_encode(action), type=type(action))
        except msgspec.ValidationError as error:
            raise RulesError(f"{action!r} does not fit its annotations: {error}.") from None
    return tuple(dict.fromkeys(actions))
