"""Plays one game between players, and decides what their faults cost."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import msgspec

from engine.bundle import Bundle
from engine.chance import SeededChance, derive, pick
from engine.game import Action, Event, Game, State, View, rank, seen_by
from engine.limits import PlayLimits
from engine.options import Options
from engine.play.console import Console
from engine.play.fault import Fault, FaultError


class Seating(msgspec.Struct, frozen=True, array_like=True):
    """All that a bot's process is told before play. `seed` is its own, not the deal's."""

    game: str
    rules: int
    options: Options
    players: int
    seat: int
    seed: str


class Player(Protocol):
    """One fresh copy of a bot, for one game."""

    cpu_seconds: float
    idle_seconds: float  # asleep or blocked, when it should have been deciding
    memory_bytes: int  # the most that it held; known once it is closed

    def choose(self, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]) -> Action:
        """One of `legal`, or raises FaultError. `move` numbers the decision for the console."""

    def close(self) -> None:
        """Stops the bot. It may be called twice."""


class BotRunner(Protocol):
    """Where bots run: in the sandbox, or in this process."""

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> Player: ...


@dataclass
class Referee:
    """One game, which can stop at any decision and be brought back there by `apply`."""

    game: Game
    options: Options
    players: int
    seed: str  # the deal's
    rotation: int = 0
    moves: list[Action] = field(default_factory=list, init=False)
    faults: dict[int, tuple[int, Fault]] = field(default_factory=dict, init=False)  # by seat

    def __post_init__(self) -> None:
        self.state = self.game.start(self.players, self.options, SeededChance(self.seed))
        self._told = [0] * self.players  # by seat, how many events its player has had

    def seating(self, seat: int) -> Seating:
        own_seed = derive(self.seed, "bot", self.rotation, seat)
        return Seating(self.game.name, self.game.rules, self.options, self.players, seat, own_seed)

    def apply(self, action: Action) -> None:
        self.state.apply(action)
        self.moves.append(action)

    def play(self, players: Sequence[Player]) -> None:
        while (seat := self.state.to_move) is not None:
            self.apply(self.decide(seat, players[seat]))

    def decide(self, seat: int, player: Player) -> Action:
        """The player's choice, or after a fault the stand-in's. It is not yet applied."""
        move, legal = len(self.moves) + 1, self.state.legal()
        if seat not in self.faults:
            try:
                return player.choose(move, self._untold(seat), legal)
            except FaultError as error:
                self.faults[seat] = move, error.fault
                player.close()
        return legal[pick(len(legal), self.seed, "stand-in", self.rotation, seat, move)]

    def _untold(self, seat: int) -> tuple[Event, ...]:
        """The events that the seat's player has not had yet: in a resumed game, all of them."""
        events = self.state.events
        told, self._told[seat] = self._told[seat], len(events)
        return seen_by(seat, events[told:])


def place_of_answer(answer: object, legal: Sequence[Action]) -> int | None:
    """Where in `legal` a bot's answer is, or None if it is not a legal action."""
    try:
        if isinstance(answer, Action):
            place = legal.index(answer)
            if type(answer) is type(legal[place]):  # or an object equal to everything would pass
                return place
    except Exception:  # not among them, or it holds something that cannot be compared
        pass
    return None


def final_ranks(state: State[View], faulted: Collection[int]) -> tuple[int, ...]:
    """Each seat's rank. Faulted seats share last place, and the rest rank among themselves."""
    return rank([math.inf if seat in faulted else r for seat, r in enumerate(state.ranks())])
