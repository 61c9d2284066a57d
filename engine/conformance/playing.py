"""Plays the seeded games that every other check looks at."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from engine import kit
from engine.chance import Chance, SeededChance
from engine.conformance.findings import BrokenRuleError, Case, require, short
from engine.game import Action, Event, Game, GameEnded, State
from engine.options import Options
from engine.play.match import deal_seed

MOST_DECISIONS = 100_000
HABITS = {"first": 0, "last": -1}  # seeds whose players always take that one of the legal actions
_SHORT_RANGE = 20
_NAMES_AND_NUMBERS = re.compile(r"\S*[^a-zA-Z\s.]\S*|\b[A-Z]{2}\b")  # seats and cards too


def tables(game: Game) -> list[tuple[int, Options]]:
    """Each table size in each variant, and the smallest and largest at each number's limits."""
    variants: list[Options] = [{}]
    limits: list[Options] = []
    for option in game.options:
        variants += [{option.name: value} for value in option.menu if value != option.default]
        if not option.menu:  # a far limit mostly makes a game long, and no different
            is_near = option.greatest - option.least <= _SHORT_RANGE
            values = {option.least, option.greatest if is_near else option.least}
            limits += [{option.name: value} for value in sorted(values - {option.default})]
    extremes = sorted({game.seats[0], game.seats[-1]})
    return [(players, variant) for variant in variants for players in game.seats] + [
        (players, limit) for limit in limits for players in extremes
    ]


@dataclass
class Playout:
    """One game, kept so that it can be gone through again. Move 0 is the deal."""

    game: Game
    case: Case
    actions: list[Action] = field(default_factory=list)
    events: Sequence[Event] = ()
    marks: list[int] = field(default_factory=list)  # by move, how many events there were after it
    move: int = 0  # the one that is being looked at

    @property
    def options(self) -> Options:
        return self.game.resolve_options(self.case.variant)

    def chance(self) -> Chance:
        return SeededChance(deal_seed(self.case.seed, 0))  # as in a match, which a log is made of

    def start(self, chance: Chance | None = None) -> State[Any]:
        return self.game.start(self.case.players, self.options, chance or self.chance())

    def before(self, move: int) -> State[Any]:
        state = self.start()
        for action in self.actions[: move - 1]:
            state.apply(action)
        return state

    def events_of(self, move: int) -> Sequence[Event]:
        return self.events[self.marks[move - 1] if move else 0 : self.marks[move]]

    def sorts_of(self, move: int) -> set[Hashable]:
        """Moves of one sort probably ran the same code, so a few of each sort stand for all."""
        kind = move and self.actions[move - 1].kind
        return {(kind, _sort_of_event(event)) for event in self.events_of(move)}

    def play(self) -> State[Any]:
        rng, habit = Random(self.case.seed), HABITS.get(self.case.seed)
        by_kind = self.case.seed.endswith(tuple("13579"))  # so that rare kinds get their share
        state = self.start()
        self.events, self.marks = state.events, [len(state.events)]
        while state.to_move is not None:
            self.move += 1
            if not (legal := state.legal()):
                raise BrokenRuleError("ends", f"Seat {state.to_move} is to move, but cannot.")
            if self.move > MOST_DECISIONS:
                raise BrokenRuleError(
                    "ends",
                    f"It is not over after {MOST_DECISIONS:,} decisions, of which the last were "
                    f"{short(self.actions[-4:])}. Limit the turns and rounds, whatever bots do.",
                )
            if by_kind:
                kind = rng.choice(sorted({action.kind for action in legal}))
                legal = tuple(action for action in legal if action.kind == kind)
            self.actions.append(rng.choice(legal) if habit is None else legal[habit])
            state.apply(self.actions[-1])
            self.marks.append(len(state.events))
        _check_the_end(state)
        return state


def _sort_of_event(event: Event) -> Hashable:
    if type(event) is kit.Changed:
        return event.name
    if type(event) is kit.Asked:
        return event.agenda[0][:1]
    if type(event) is kit.Said:
        return _NAMES_AND_NUMBERS.sub("", event.text)[:12]
    return type(event)


def _check_the_end(state: State[Any]) -> None:
    scores = state.scores()
    require(
        list(map(type, scores)) == [int] * state.players,
        "ends",
        f"The scores must be a whole number for each seat, not {short(scores)}.",
    )
    endings = [event for event in state.events if type(event) is GameEnded]
    require(
        endings == list(state.events[-1:]) == [GameEnded(scores)],
        "ends",
        "The last event, and no other, must be GameEnded with the final scores.",
    )
