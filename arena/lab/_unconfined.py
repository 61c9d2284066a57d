"""Runs bot files without the sandbox, in one worker process.

The caller's own process will not do: its hash seed, and so the order of a bot's sets, differs
from that of `arena play`. Nor will `multiprocessing`, which runs the caller's script again.
"""

import os
import pickle
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, cast

from engine.bundle import Bundle
from engine.errors import ArenaError
from engine.game import Action, Event
from engine.limits import PlayLimits
from engine.play.console import Console
from engine.play.fault import Fault, FaultError
from engine.play.referee import Player, Seating
from engine.runtime.bot import ENVIRONMENT


class Unconfined:
    def __init__(self) -> None:
        self._worker: _Worker | None = None

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> Player:
        self._worker = self._worker or _Worker()
        self._worker.ask("seat", bundle, seating, limits)
        return _DistantPlayer(self._worker, seating.seat, console)

    def close(self) -> None:
        if self._worker:
            self._worker.close()


class _Worker:
    def __init__(self) -> None:
        self.is_open = True
        folders = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        self._process = subprocess.Popen(
            # -P, so that a `random.py` in the working directory shadows nothing.
            [sys.executable, "-P", "-m", "arena.lab._worker"],
            env={**os.environ, **ENVIRONMENT, "PYTHONPATH": os.pathsep.join(filter(None, folders))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)

    def ask(self, method: str, *arguments: object) -> Any:
        with ExitStack() as on_failure:
            on_failure.callback(self.close)  # after Ctrl-C too, or a late answer would be misread
            try:
                pickle.dump((method, arguments), self._requests)
                self._requests.flush()
                answer = pickle.load(self._answers)
            except (OSError, EOFError):
                raise ArenaError(
                    "A worker process died. Without the sandbox, a bot that exits can do that."
                ) from None
            on_failure.pop_all()
        return answer

    def close(self) -> None:
        self.is_open = False
        self._process.kill()
        self._process.wait()
        with suppress(OSError):  # it may hold a request that can no longer be sent
            self._requests.close()
        self._answers.close()


class _DistantPlayer:
    def __init__(self, worker: _Worker, seat: int, console: Console) -> None:
        self.cpu_seconds = self.idle_seconds = 0.0
        self.memory_bytes = 0  # measured only in the sandbox
        self._worker, self._seat, self._console = worker, seat, console
        self._is_seated = True

    def choose(self, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]) -> Action:
        answer: int | Fault = self._worker.ask("choose", self._seat, move, events, legal)
        if isinstance(answer, Fault):
            raise FaultError(answer)
        return legal[answer]

    def close(self) -> None:
        if self._is_seated and self._worker.is_open:
            self._is_seated = False
            self.cpu_seconds, printed = self._worker.ask("leave", self._seat)
            for entry in printed:
                self._console.write(entry.move, entry.text.encode())
