"""The class that a game's rules extend: steps, decisions, rounds and the end.

What is still to be done is an agenda of method names with plain arguments, and not a suspended
function. So a state can be cloned, pickled and rebuilt from a seat's events.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count
from operator import ne
from types import MethodType
from typing import Any, ClassVar

from engine.chance import Chance
from engine.game import Action
from engine.kit import _events as ev
from engine.kit._declarations import SCALARS, frozen, is_argument, per_seat
from engine.kit._errors import RulesError
from engine.kit._plan import Listing
from engine.kit._table import Table
from engine.kit._view import Observer
from engine.options import Options

MOST_STEPS = 100_000  # between two decisions


class Rules(Table):
    """A game. A subclass declares its places, variables and options, and defines `start`.

    The first paragraph of its docstring is the game's summary.
    """

    title: ClassVar[str] = ""  # by default, made from the game's name
    seats: ClassVar[int | range] = 2
    actions: ClassVar[Sequence[Action]] = ()  # all that any decision may offer
    lowest_wins: ClassVar[bool] = False
    version: ClassVar[int] = 1  # raise it when the rules change

    totals = per_seat(0)  # the scores

    observer_class = Observer

    _agenda: tuple[Any, ...]  # each step is a method's name, and then its arguments
    _queued: list[ev.Step]  # by the method that is running
    _sealed: dict[int, Action]
    _told: list[Any]  # the variables, as the seats last heard them

    def __init__(self, players: int, options: Options, chance: Chance) -> None:
        self._set_up(players, options, chance)
        self._open_round()
        self.start()
        self._run()

    def start(self) -> None:
        """Deals, and asks for the first decision."""
        raise RulesError(f"{type(self).__name__} needs a start method, which deals and asks.")

    def ask(self, seat: int, decision: Callable[..., object], *arguments: ev.Argument) -> None:
        """Queues a `@kit.decision` for a seat. Its choices are listed when its turn comes."""
        self._check_seat(seat)
        self._queue(decision, "ask", (seat, *arguments))

    def ask_together(
        self, seats: Iterable[int], decision: Callable[..., object], *arguments: ev.Argument
    ) -> None:
        """Queues a `@kit.together` decision, which these seats make at the same time."""
        asked = tuple(dict.fromkeys(seats))
        for seat in asked or [-1]:
            self._check_seat(seat)
        self._queue(decision, "ask_together", (asked, *arguments))

    def then(self, step: Callable[..., object], *arguments: ev.Argument) -> None:
        """Queues a method. What one method queues is done in order, before anything older."""
        self._queue(step, "then", arguments)

    def end(self) -> None:
        """Drops all that is queued. The game is over whenever nothing is left to do."""
        self._queued.clear()
        self._agenda = ()

    def next_round(self) -> None:
        """Counts a new round, and puts every card back where it began. Variables stay."""
        self._tell_changes()
        self._check_class_attributes()
        self.round += 1
        self._places = self._plan.setting(self.players, self.options).new_places()
        self._bind_places()
        self._open_round()

    def after(self, seat: int, steps: int = 1) -> int:
        """The next seat round the table, or the one that many steps on."""
        return (seat + steps) % self.players

    def in_turn(self, first: int = 0) -> list[int]:
        """Every seat, in turn order from `first`."""
        return [(first + step) % self.players for step in range(self.players)]

    def say(self, sentence: str) -> None:
        """Tells everyone something. Use `name` for a seat in it."""
        self._events.append(ev.Said(str(sentence)))

    def name(self, seat: int) -> str:
        """What stands for the seat's name in `say`."""
        self._check_seat(seat)
        return f"<seat {seat}>"

    # The rest fulfils `State`, and is not for a game to call or override.

    def scores(self) -> tuple[int, ...]:
        return tuple(self.totals)

    def list_legal(self, seat: int) -> tuple[Action, ...]:
        return self._list_choices(seat)[1]

    def apply(self, action: Action) -> None:
        seat, action = self._accept(action)
        name, asked, *arguments = self._agenda[0]
        decision, chose = self._plan.decisions[name], self._plan.chose
        if not decision.together:
            self._agenda = self._agenda[1:]
            self._events.append(chose(seat, None if decision.secret else action, False))
            self._named = () if decision.secret else (getattr(action, "card", None),)
            getattr(self, name)(seat, action, *arguments)
        else:
            self._sealed = sealed = {**self._sealed, seat: action}
            self._events.append(chose(seat, action, True))
            if len(sealed) == len(asked):
                self._agenda, self._sealed = self._agenda[1:], {}
                self._events += [chose(*choice, False) for choice in sealed.items()]
                self._named = [getattr(action, "card", None) for action in sealed.values()]
                getattr(self, name)(sealed, *arguments)
        self._named = ()
        self._run()

    def copy_containers(self) -> None:
        self._places = {name: place._copy() for name, place in self._places.items()}
        self._bind_places()
        self._queued = []
        for name in self._plan.lists:
            setattr(self, name, getattr(self, name).copy())

    def _set_up(self, players: int, options: Options, chance: Chance) -> None:
        Table.__init__(self, players, options, chance)
        setting = self._plan.setting(players, options)
        self._places, self._members = setting.new_places(), setting.members
        self._order, self._shuffles, self._named = setting.order, {}, ()
        self._bind_places()
        self._agenda, self._queued, self._sealed, self._told = (), [], {}, []
        for option in self._plan.options:
            setattr(self, option.name, options[option.name])
        for name, declared in self._plan.variables.items():
            start = [declared.start] * players if declared.per_seat else declared.start
            setattr(self, name, _snapshot(start))
        if not self._plan.attributes:
            self._plan.attributes = frozenset(vars(self))

    def _bind_places(self) -> None:
        places = self._places
        for name, members in self._members.items():
            bound = places[name] if name in places else tuple(map(places.__getitem__, members))
            setattr(self, name, bound)

    def _open_round(self) -> None:
        self._shuffles = {}
        self._note_as_told()
        names = self._plan.variables
        variables = tuple([(name, frozen(name, getattr(self, name))) for name in names])
        self._events.append(ev.RoundStarted(self.round, variables))

    def _queue(self, method: Any, verb: str, arguments: tuple[Any, ...]) -> None:
        name = method.__name__ if type(method) is MethodType and method.__self__ is self else ""
        if self._plan.verbs.get(name) != verb:
            if name in self._plan.verbs:
                raise RulesError(f"Queue {name} with self.{self._plan.verbs[name]}, not {verb}.")
            raise RulesError(
                f"self.{verb} takes a method of the game, such as self.play, and then its "
                f"arguments. It was given {method!r:.60}."
            )
        if not SCALARS.issuperset(map(type, arguments)) and not all(map(is_argument, arguments)):
            raise RulesError(
                f"The arguments of {name} must be numbers, text, None or tuples of them, "
                f"not {arguments!r:.80}."
            )
        self._queued.append((name, *arguments))

    def _run(self) -> None:
        """Does the agenda's steps, up to the next decision or the end of the game."""
        decisions, queued = self._plan.decisions, self._queued
        known = len(self._agenda)  # how many of its last steps the seats have been told
        for _ in range(MOST_STEPS):
            agenda = self._agenda
            if len(agenda) < known:
                known = len(agenda)
            if queued:
                agenda = (*queued, *agenda)
                queued.clear()
            if not agenda:
                self._finish()
                return
            step = agenda[0]
            if step[0] in decisions:
                self._agenda = agenda
                self._tell_changes()
                self._pose(known - (known == len(agenda)))
                return
            if self.totals != self._told[0]:  # so that they are told before what the step does
                self._tell_changes()
            self._agenda = agenda[1:]
            getattr(self, step[0])(*step[1:])
        raise RulesError(f"The game took {MOST_STEPS:,} steps with no decision, up to {step[0]}.")

    def _pose(self, older: int) -> None:
        agenda = self._agenda
        asked = agenda[0][1]
        self.to_move = seat = asked if type(asked) is int else asked[len(self._sealed)]
        codes, self._legal = self._list_choices(seat)
        if not codes:
            name = agenda[0][0]
            raise RulesError(f"Seat {seat} has no choice in {name}. Ask only when it has one.")
        self._events.append(ev.Asked(seat, codes, agenda[: len(agenda) - older], older))

    def _list_choices(self, seat: int) -> Listing:
        step, plan = self._agenda[0], self._plan
        return plan.listing(plan.decisions[step[0]].choices(self, seat, *step[2:]), step[0])

    def _finish(self) -> None:
        self._tell_changes()
        self._check_class_attributes()
        if list(map(type, self.totals)) != [int] * self.players:
            raise RulesError(f"totals must be a whole number for each seat, not {self.totals}.")
        self._legal = None
        self._end_game()

    def _check_class_attributes(self) -> None:
        """Catches two slips that would otherwise go wrong in silence. Too slow for each move."""
        for name, (constant, copy) in self._plan.constants.items():
            if constant != copy:
                raise RulesError(
                    f"{name} is shared by every game, and it was changed. Declare it with "
                    "kit.public or kit.per_seat."
                )
        for name, members in self._members.items():
            places = [self._places[member] for member in members]
            if getattr(self, name) not in (places[0], tuple(places)):
                raise RulesError(f"{name} is a place, so do not assign to it. Move its cards.")

    def _tell_changes(self) -> None:
        plan, attributes = self._plan, vars(self)
        if len(attributes) > len(plan.attributes):
            name = min(attributes.keys() - plan.attributes)
            raise RulesError(
                f"self.{name} is not declared, so samples would lack it. Add {name} = "
                "kit.public(...) to the class. If it is a secret, keep it as a card in a place."
            )
        values = list(map(attributes.__getitem__, plan.variables))
        if values == self._told:
            return
        told = self._told.copy()  # clones share the old one
        for index in compress(count(), map(ne, values, self._told)):
            name, value = plan.variable_names[index], values[index]
            if (type(value) is list) != (name in plan.lists):
                raise RulesError(f"{name} must be a list always or never, but is {value!r:.60}.")
            self._events.append(ev.Changed(name, frozen(name, value)))
            told[index] = _snapshot(value)
        self._told = told

    def _note_as_told(self) -> None:
        self._told = [_snapshot(getattr(self, name)) for name in self._plan.variables]


def _snapshot(value: Any) -> Any:
    return value.copy() if type(value) is list else value
