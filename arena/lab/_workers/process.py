"""The program of a worker that `pool` starts. It runs jobs until its stdin ends."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

from arena.lab._workers.function_bots import MixedRunner
from engine.bundle import Bundle
from engine.errors import ArenaError
from engine.game import Action, Event
from engine.limits import PlayLimits
from engine.play.console import Console
from engine.play.match import BotRunner
from engine.play.referee import Player, Seating


@dataclass(frozen=True)
class _Caller:
    """The process that started this one. It is also the runner of its own functions."""

    from_caller: IO[bytes]
    to_caller: IO[bytes]

    def exchange(self, *message: object) -> Any:
        pickle.dump(message, self.to_caller)
        self.to_caller.flush()
        return pickle.load(self.from_caller)

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> Player:
        self.exchange("seat", bundle, seating, limits)
        return _CallersPlayer(self, seating.seat)


@dataclass
class _CallersPlayer:
    """A seat whose moves are made by a function in the caller's process."""

    caller: _Caller
    seat: int
    cpu_seconds: float = 0.0
    idle_seconds: float = 0.0
    memory_bytes: int = 0

    def choose(self, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]) -> Action:
        index: int = self.caller.exchange("choose", self.seat, move, events, legal)
        return legal[index]

    def close(self) -> None:
        pass


def _runner_for_files(sandboxed: bool) -> BotRunner:
    if sandboxed:
        from engine.sandbox.template_pool import Sandbox

        return Sandbox()
    from engine.runtime.in_process import InProcess

    return InProcess()


def _serve(parent: int, sandboxed: bool) -> None:
    # Only on Windows does Ctrl-C get here. Ending at once wakes the caller, to handle its own.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "linux":
        from engine.sandbox.seal import die_with_parent

        die_with_parent(parent)
    with open(os.dup(0), "rb") as from_caller, open(os.dup(1), "wb") as to_caller:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1):  # a bot that uses these directly must not garble our messages
            os.dup2(nowhere, descriptor)
        caller = _Caller(from_caller, to_caller)
        runner = MixedRunner(caller, _runner_for_files(sandboxed))
        job = pickle.load(from_caller)
        while True:
            try:
                result = job(runner)
            except ArenaError as error:
                job = caller.exchange("failed", error)
            else:
                job = caller.exchange("done", result)


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        _serve(int(sys.argv[1]), sandboxed=sys.argv[2] != "unconfined")
