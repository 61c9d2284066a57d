"""Runs trusted bots in this very process, with no sandbox. Never used by the service."""

import contextvars
import glob
import io
import logging
import os
import random
import signal
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from engine.bundle import Bundle
from engine.console import Console
from engine.fault import Fault, FaultError, idle_too_long, out_of_time
from engine.game import Action, Event
from engine.limits import PlayLimits
from engine.referee import Seating
from engine.runtime import report
from engine.runtime.bot import NoKeyboard, RunningBot, idle_allowance
from engine.runtime.listing import Listing

_TICK = 0.05

_listdir, _scandir = os.listdir, os.scandir


class InProcess:
    """A venue that keeps the time limit but not the memory limit."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch  # the caller removes it
        self._unpacked: list[tuple[Bundle, str]] = []

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> "InProcessPlayer":
        return InProcessPlayer(bundle, self._unpack(bundle), seating, limits, console)

    def _unpack(self, bundle: Bundle) -> str:
        for known, root in self._unpacked:
            if known == bundle:
                return root
        root = os.path.realpath(tempfile.mkdtemp(dir=self._scratch))
        bundle.write_to(Path(root))
        self._unpacked.append((bundle, root))
        return root


class _ConsoleStream(io.RawIOBase):
    name = "<console>"

    def __init__(self, console: Console) -> None:
        self.console, self.move = console, 1

    def writable(self) -> bool:
        return True

    def write(self, output: Any, /) -> int:
        self.console.write(self.move, bytes(output))
        return len(output)


class _SortedListing(Listing[os.DirEntry[Any]]):
    def __init__(self, path: Any = ".") -> None:
        super().__init__(sorted(_scandir(path), key=lambda entry: entry.name))


class _TimeIsUp(BaseException):
    """Not an Exception, so that a bot's ordinary `except` lets it through."""


class InProcessPlayer:
    def __init__(
        self, bundle: Bundle, root: str, seating: Seating, limits: PlayLimits, console: Console
    ) -> None:
        self.cpu_seconds = 0.0
        self.memory_bytes = 0  # not measured, since it shares this process
        self.idle_seconds = 0.0
        self._limit = limits.cpu_seconds
        self._time_fault: Fault | None = None
        self._root = self._folder = root
        self._bot = RunningBot(bundle, seating, root)
        self._stream = _ConsoleStream(console)
        output = io.TextIOWrapper(self._stream, "utf-8", "backslashreplace", write_through=True)
        # What a process of its own would hold for this bot, kept here between its decisions.
        self._attributes: dict[tuple[object, str], object] = {
            (sys, "stdin"): NoKeyboard(),
            (sys, "stdout"): output,
            (sys, "stderr"): output,
            (sys, "meta_path"): [self._bot.importer, *sys.meta_path],
            (sys, "argv"): [bundle.entry],
            (logging.root, "handlers"): [],
            (logging.root, "level"): logging.WARNING,
            (logging.root, "_cache"): {},
            (logging.root.manager, "loggerDict"): {},
            (warnings, "filters"): list(warnings.filters),
            # In the sandbox's order, rather than the disk's.
            (os, "listdir"): lambda path=".": sorted(_listdir(path)),
            (os, "scandir"): _SortedListing,
        }
        if globber := getattr(glob, "_StringGlobber", None):  # pathlib's, from Python 3.13
            self._attributes[globber, "scandir"] = _SortedListing
        self._context = contextvars.Context()  # where decimal and numpy keep their settings
        self._modules: dict[str, ModuleType] = {}
        self._generators: list[Any] = [(random.getstate, random.setstate)]
        if self._bot.uses_numpy:
            import numpy

            self._generators.append((numpy.random.get_state, numpy.random.set_state))
        self._random_states = [get_state() for get_state, _ in self._generators]

    def choose(self, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]) -> Action:
        self._stream.move = move
        try:
            with chdir(self._folder), self._own_process(), self._clock():
                index = self._context.run(self._bot.decide, events, self._limit - self.cpu_seconds)
                self._folder = os.getcwd()
        except (FaultError, _TimeIsUp):
            if self._time_fault is None:
                raise
        if self._time_fault or self.cpu_seconds > self._limit:
            raise FaultError(self._time_fault or out_of_time(self._limit))
        return legal[index]

    def close(self) -> None:
        self._modules.clear()

    @contextmanager
    def _own_process(self) -> Iterator[None]:
        self._exchange()
        try:
            yield
        finally:
            self._exchange()

    def _exchange(self) -> None:
        """Puts what is kept here into the interpreter, and keeps what the interpreter held."""
        for (owner, name), value in self._attributes.items():
            self._attributes[owner, name] = getattr(owner, name)
            setattr(owner, name, value)
        for index, (get_state, set_state) in enumerate(self._generators):
            kept, self._random_states[index] = self._random_states[index], get_state()
            set_state(kept)
        names = self._bot.importer.module_names
        held = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        sys.modules.update(self._modules)
        self._modules = held

    @contextmanager
    def _clock(self) -> Iterator[None]:
        """Charges the decision's CPU time. Where there are timers, it also ends a hang."""
        last_reading = time.process_time()

        def charge() -> float:
            nonlocal last_reading
            used, last_reading = time.process_time() - last_reading, time.process_time()
            self.cpu_seconds += used
            return used

        def on_tick(number: int, frame: FrameType | None) -> None:
            if charge() < _TICK / 100:
                self.idle_seconds += _TICK
            if self.cpu_seconds > self._limit:
                cause = out_of_time(self._limit).cause
            elif self.idle_seconds > idle_allowance(self._limit):
                cause = idle_too_long(idle_allowance(self._limit)).cause
            else:
                return
            self._time_fault = self._time_fault or report.from_interruption(
                frame, cause, self._root
            )
            raise _TimeIsUp

        with ExitStack() as stack:
            stack.callback(charge)
            if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
                stack.callback(
                    signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, on_tick)
                )
                stack.callback(signal.setitimer, signal.ITIMER_REAL, 0)
                signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
            yield
