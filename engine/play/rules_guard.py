"""Holds a plug-in's rules to a limit, and tells their failures from a bot's.

Built-in games are not watched: their tests show that they end, and watching costs time.
"""

import functools
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec

from engine.bundle import Bundle
from engine.errors import GameError, InputError
from engine.game import Action, Event, Game
from engine.games import game_folder
from engine.games._loading import describe_error
from engine.limits import PlayLimits
from engine.overruns import OverrunError, Stopwatch, call_within
from engine.play.console import Console
from engine.play.fault import FaultError
from engine.play.referee import BotRunner, Player, Seating

T = TypeVar("T")

CPU_SECONDS = 5.0  # for the rules in one game. Its bots' time does not count
WAITING_SECONDS = 20.0  # the same by the clock, for rules that sleep or block


@contextmanager
def watched(game: Game) -> Iterator[Stopwatch]:
    """Raises GameError if the block raises or runs too long, unless its stopwatch is paused."""
    stopwatch = Stopwatch(CPU_SECONDS, WAITING_SECONDS)
    try:
        with stopwatch:
            yield stopwatch
    except (Exception, SystemExit, OverrunError) as error:
        if error is stopwatch.raised_while_paused:
            raise
        raise _failure(game, error) from error


@contextmanager
def refereeing(game: Game, runner: BotRunner) -> Iterator[BotRunner]:
    """Watches the rules for one game. Seat its bots with the runner that this gives."""
    if game_folder(game.name) is None:
        yield runner
    else:
        with watched(game) as stopwatch:
            yield _UntimedRunner(game, runner, stopwatch)


def call_rules(game: Game, function: Callable[[], T], passing: type[Exception] = InputError) -> T:
    """Runs a game's code outside a match. Any error but `passing` is raised as the game's.

    A plug-in's runs on a thread of its own, since no signal can wake a page's thread. So the
    function must not use the database.
    """
    if game_folder(game.name) is None:
        return function()
    try:
        return call_within(WAITING_SECONDS, function)
    except (InputError, GameError, passing):
        raise
    except (Exception, SystemExit, OverrunError) as error:
        raise _failure(game, error) from error


def _failure(game: Game, error: BaseException) -> GameError:
    cause = describe_error(error, game_folder(game.name))
    if isinstance(error, OverrunError):
        cause = cause.replace(OverrunError.__name__, "they hung, or the game does not end")
    return GameError(f"The rules of {game.name} failed, through no fault of any bot: {cause}.")


@dataclass(frozen=True)
class _UntimedRunner:
    """Seats bots whose time and errors are not counted as the rules'."""

    game: Game
    runner: BotRunner
    stopwatch: Stopwatch

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> Player:
        player = self.stopwatch.untimed(self.runner.seat, bundle, seating, limits, console)
        untimed: Any = _UntimedPlayer(self.game, seating, player, self.stopwatch)
        return untimed  # type: ignore[no-any-return]


@dataclass
class _UntimedPlayer:
    game: Game
    seating: Seating
    player: Player
    stopwatch: Stopwatch
    told: list[tuple[Event, ...]] = field(default_factory=list)

    def __getattr__(self, name: str) -> object:
        return getattr(self.player, name)  # what it has used

    def choose(self, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]) -> Action:
        self.told.append(events)
        try:
            return self.stopwatch.untimed(self.player.choose, move, events, legal)
        except FaultError:
            self._make_its_views()
            raise

    def close(self) -> None:
        self.stopwatch.untimed(self.player.close)

    def _make_its_views(self) -> None:
        """Does what the game's code did in the bot's process. If that fails, the bot did not."""
        seating = self.seating
        event: Any = functools.reduce(operator.or_, self.game.events)
        decode = msgspec.msgpack.Decoder(tuple[event, ...]).decode
        observer = self.game.observer(seating.seat, seating.players, seating.options)
        for events in map(decode, map(msgspec.msgpack.encode, self.told)):
            observer.see_all(events)
            observer.view(events, 1.0, True)
