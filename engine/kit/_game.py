"""Turns a `Rules` class into the `Game` that the rest of the arena works from."""

import inspect
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import Any

import msgspec

from engine.game import Action, Event, Game, GameEnded, StoredGame
from engine.game import Sampler as AnySampler
from engine.kit import _events as ev
from engine.kit._display import Display
from engine.kit._errors import RulesError
from engine.kit._features import Features
from engine.kit._plan import Plan
from engine.kit._rules import Rules
from engine.kit._sampling.sampler import Sampler
from engine.kit._sentences import capital, singular, words
from engine.kit._view import FIRST_OWN_FIELD, GridView, View
from engine.picture import Choice

_SETTINGS = {"title", "seats", "actions", "lowest_wins", "version", "start"}
_METHODS = {name for name in dir(Rules) if not name.startswith("__")} - _SETTINGS - {"totals"}
_RESERVED = {*_METHODS, *_SETTINGS, *View.__struct_fields__, "sample"} - {"totals"}
_NOT_TO_OVERRIDE = {*_METHODS, "players", "options", "round", "to_move", "__init__"} - {"_abc_impl"}
_EVENTS = (
    *(ev.RoundStarted, ev.Shuffled, ev.Moved, ev.Swapped, ev.Turned, ev.Shown),
    *(ev.RuledOut, ev.Said, ev.Changed, ev.Asked),
)


@dataclass(frozen=True, kw_only=True)
class KitGame(Game):
    view: type[View]
    features: Callable[[Any], list[float]]
    display: Display

    def choices(self, view: Any, names: Sequence[str]) -> list[Choice]:
        return self.display.choices(view, names)

    def tell(self, events: Sequence[Event], names: Sequence[str]) -> list[str]:
        starts = [place for place, event in enumerate(events) if isinstance(event, ev.Chose)]
        moves = (events[start:end] for start, end in pairwise([0, *starts, len(events)]))
        return [sentence for move in moves for sentence in self.display.tell_move(move, names)]

    def first_totals(self, players: int) -> tuple[int, ...]:
        rules: Any = self.state
        return (rules._plan.variables["totals"].start,) * players

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles it as the name of its rules, since its derived parts have no names."""
        return attrgetter("_plan.game"), (self.state,)


def game(
    rules: type[Rules],
    *,
    name: str = "",
    view: type[View] | None = None,
    display: type[Display] = Display,
    features: Callable[[Any], list[float]] | None = None,
    sampler: type[AnySampler[Any]] = Sampler,
    win_chances: Callable[[Any], Sequence[float]] | None = None,
) -> KitGame:
    """Makes the game, deriving each part that is not given. Its name is its folder's.

    The module of `rules` also gains the bot API that it does not define itself: `View`, `State`,
    `ACTIONS`, `features` and the events. With `win_chances`, luck can be taken out of its results.
    """
    _check_names(rules)
    rules._plan = plan = Plan(rules, _RESERVED)
    plan.view = _checked_view(view, plan) if view else _derived_view(plan, rules.__module__)
    name = name or rules.__module__.removeprefix("engine.games.").partition(".")[0]
    seats, shown = _seats(rules), display(plan)
    plan.game = made = KitGame(
        name=name,
        title=rules.title or capital(words(name)),
        summary=" ".join(inspect.cleandoc(rules.__doc__ or "").partition("\n\n")[0].split()),
        rules=rules.version,
        seats=seats,
        options=tuple(plan.options),
        state=rules,
        sampler=sampler,
        actions=plan.actions,
        events=(*_EVENTS, plan.chose, GameEnded),
        describe=shown.describe,
        draw=shown.draw,
        prompt=shown.prompt,
        offer=lambda action, names: Choice(shown.label(action, names)),
        estimate=partial(_estimate, rules, win_chances) if win_chances else None,
        explain=shown.explain,
        sum_up=shown.sum_up,
        ending=shown.ending,
        view=plan.view,
        features=features or Features(plan, seats[-1]),
        display=shown,
    )
    _export(made, rules)
    return made


def _estimate(rules: type[Rules], win_chances: Any, stored: StoredGame) -> Any:
    from engine.kit._luck import estimate  # here, so that no bot need load numpy

    return estimate(rules, win_chances, stored)


def _check_names(rules: type[Rules]) -> None:
    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        raise RulesError(f"kit.game takes a class that extends kit.Rules, not {rules!r:.60}.")
    for base in rules.__mro__:
        if base not in Rules.__mro__ and (taken := _NOT_TO_OVERRIDE.intersection(vars(base))):
            raise RulesError(f"The kit keeps the name {min(taken)} for itself. Choose another.")


def _seats(rules: type[Rules]) -> range:
    seats = range(rules.seats, rules.seats + 1) if isinstance(rules.seats, int) else rules.seats
    if not isinstance(seats, range) or not seats or seats.step != 1 or seats[0] < 2:
        raise RulesError(f"seats is a number from 2, or such as range(2, 5), not {rules.seats!r}.")
    return seats


def _derived_view(plan: Plan, module: str) -> Any:
    fields: list[tuple[str, Any]] = []
    own = {}
    for name, declared in plan.places.items():
        kind: Any = GridView if plan.is_grid(name) else tuple[int | str | None, ...]
        fields.append((name, tuple[kind, ...] if declared.per_seat else kind))
        if declared.per_seat and singular(name) not in {*plan.places, *plan.variables, *_RESERVED}:
            own[singular(name)] = property(lambda view, name=name: getattr(view, name)[view.seat])  # type: ignore[misc]
    for name in plan.variables:
        if name != "totals":
            fields.append((name, tuple[Any, ...] if name in plan.lists else Any))
    return msgspec.defstruct("View", fields, bases=(View,), module=module, namespace=own)


def _checked_view(view: type[View], plan: Plan) -> type[View]:
    fields, due = set(view.__struct_fields__[FIRST_OWN_FIELD:-1]), {*plan.places, *plan.variables}
    if fields != due:
        raise RulesError(
            f"A view has one field for each place and variable. {view.__name__} lacks "
            f"{sorted(due - fields)}, and should not have {sorted(fields - due)}."
        )
    return view


def _export(made: KitGame, rules: type[Rules]) -> None:
    names = {"View": made.view, "State": rules, "ACTIONS": made.actions, "features": made.features}
    names |= {"Action": Action, "Event": Event, **{kind.__name__: kind for kind in made.events}}
    module = vars(sys.modules[rules.__module__])
    for name, value in names.items():
        module.setdefault(name, value)
    # Pickles find the classes that were made here by name, even if the module's mean others.
    for made_here, path in ((made.view, "view"), (rules._plan.chose, "chose")):
        if (
            made_here.__module__ == rules.__module__
            and module.get(made_here.__name__) is not made_here
        ):
            made_here.__qualname__ = f"{rules.__qualname__}._plan.{path}"
