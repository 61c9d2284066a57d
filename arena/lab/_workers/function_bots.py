"""Seats plain functions as bots. They run in the caller's process, with no limits."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.bundle import Bundle
from engine.game import Action, Event, IllegalActionError
from engine.games import find_game
from engine.limits import PlayLimits
from engine.play.console import Console
from engine.play.match import BotRunner
from engine.play.referee import Player, Seating, place_of_answer
from engine.runtime import fault_report

Act = Callable[[Any], Action]


def is_function(bundle: Bundle) -> bool:
    """Whether the bundle is one that `FunctionRunner.add` made."""
    return not bundle.files


class FunctionRunner:
    """Holds the caller's functions, and seats them."""

    def __init__(self) -> None:
        self._functions: dict[str, Act] = {}

    def add(self, act: Act) -> Bundle:
        """Returns an empty bundle that stands for the function, since a match takes bundles."""
        key = str(len(self._functions))
        self._functions[key] = act
        return Bundle(key, {})

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> Player:
        return _FunctionPlayer(self._functions[bundle.entry], seating, limits.cpu_seconds)


@dataclass(frozen=True)
class MixedRunner:
    """Seats functions with one runner, and bot files with another."""

    functions: BotRunner
    files: BotRunner

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> Player:
        runner = self.functions if is_function(bundle) else self.files
        return runner.seat(bundle, seating, limits, console)


class _FunctionPlayer:
    def __init__(self, act: Act, seating: Seating, limit: float) -> None:
        self.cpu_seconds = self.idle_seconds = 0.0
        self.memory_bytes = 0  # measured only in the sandbox
        self._act, self._limit = act, limit
        game = find_game(seating.game, seating.rules)
        self._observer = game.observer(seating.seat, seating.players, seating.options)

    def choose(self, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]) -> Action:
        self._observer.see_all(events)
        # The limit is not enforced, but a bot that searches needs a finite budget.
        view = self._observer.view(events, max(0.0, self._limit - self.cpu_seconds), True)
        started = time.process_time()
        returned = self._act(view)
        self.cpu_seconds += time.process_time() - started
        if (place := place_of_answer(returned, legal)) is not None:
            return legal[place]
        raise IllegalActionError(fault_report.illegal_action(returned, legal, None, "").cause)

    def close(self) -> None:
        pass
