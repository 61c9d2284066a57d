"""Seats plain functions in this process, beside bot files that run outside it."""

import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from arena.lab._unconfined import Unconfined
from engine.bundle import DEFAULT_ENTRY, Bundle
from engine.game import Action, Event, IllegalActionError
from engine.games import find_game
from engine.limits import PlayLimits
from engine.play.console import Console
from engine.play.referee import Player, Seating, place_of_answer
from engine.runtime import report

if TYPE_CHECKING:
    from engine.sandbox.runner import Sandbox

Act = Callable[[Any], Action]


class MixedRunner:
    def __init__(self, sandbox: bool) -> None:
        self._functions: list[tuple[Bundle, Act]] = []
        self._outside = _runner_for_files(sandbox)

    def add_function(self, act: Act) -> Bundle:
        """A match knows its bots as bundles, so an empty one stands for the function."""
        token = Bundle(DEFAULT_ENTRY, {})
        self._functions.append((token, act))
        return token

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> Player:
        for token, act in self._functions:
            if token is bundle:
                return _FunctionPlayer(act, seating, limits.cpu_seconds)
        return self._outside.seat(bundle, seating, limits, console)

    def close(self) -> None:
        self._outside.close()


def _runner_for_files(sandbox: bool) -> "Sandbox | Unconfined":
    """Neither starts a process until it seats a bot."""
    if sandbox and sys.platform == "linux":
        from engine.sandbox.runner import Sandbox

        return Sandbox()
    return Unconfined()


class _FunctionPlayer:
    def __init__(self, act: Act, seating: Seating, limit: float) -> None:
        self.cpu_seconds = self.idle_seconds = 0.0
        self.memory_bytes = 0  # measured only in the sandbox
        self._act, self._limit = act, limit
        game = find_game(seating.game, seating.rules)
        self._observer = game.observer(seating.seat, seating.players, seating.options)

    def choose(self, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]) -> Action:
        for event in events:
            self._observer.see(event)
        # The limit is not enforced, but a bot that searches needs a finite budget.
        view = self._observer.view(events, max(0.0, self._limit - self.cpu_seconds), True)
        started = time.process_time()
        returned = self._act(view)
        self.cpu_seconds += time.process_time() - started
        if (place := place_of_answer(returned, legal)) is not None:
            return legal[place]
        raise IllegalActionError(report.illegal_action(returned, legal, None, "").cause)

    def close(self) -> None:
        pass
