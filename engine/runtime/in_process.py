"""Runs trusted bots in this very process, with no sandbox. Never used by the service."""

import io
import sys
import time
from types import FrameType

from engine.bundle import Bundle
from engine.game import Action, Event
from engine.limits import PlayLimits
from engine.play.console import Console
from engine.play.fault import Fault, FaultError, overrun
from engine.play.hints import games_named_in
from engine.play.referee import Seating
from engine.runtime import fault_report
from engine.runtime.bot import NoKeyboard, flush_own_streams
from engine.runtime.disk import ROOT
from engine.runtime.shared_process import Guest

_TICK = 0.05


class InProcess:
    """A runner that keeps the time limit but not the memory limit."""

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> "InProcessPlayer":
        return InProcessPlayer(bundle, seating, limits, console)


class _TimeIsUp(BaseException):
    """Stops a bot that is out of time. An ordinary `except Exception` lets it through."""


class InProcessPlayer:
    def __init__(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> None:
        self.cpu_seconds = self.idle_seconds = 0.0
        self.memory_bytes = 0  # not measured, since it shares this process
        self._blocked_seconds = self._cpu_at_last_tick = self._last_reading = 0.0
        self._limit = limits.cpu_seconds
        self._time_fault: Fault | None = None
        self._console, self._move = console, 1
        games_named_in(*bundle.files.values())  # loads them, while files are still the real ones
        self._guest = Guest(bundle, seating, ROOT, self._write_to_console)
        stream = self._guest.bot.files.raw_file(1, "w")
        self._output = io.TextIOWrapper(
            stream, "utf-8", "backslashreplace", "\n", write_through=True
        )
        self._guest.attributes[sys, "stdin"] = NoKeyboard()
        for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
            self._guest.attributes[sys, name] = self._output
        self._guest.bot.signals.watch(_TICK, self._on_tick)

    def choose(self, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]) -> Action:
        self._move = move
        try:
            with self._guest.turn():
                index = self._guest.context.run(self._decide, events)
        except (FaultError, _TimeIsUp):
            if self._time_fault is None:
                raise
        if fault := self._time_fault or self._overrun():
            raise FaultError(fault)
        return legal[index]

    def close(self) -> None:
        self._console = Console(0)  # a `__del__` may yet write to it

    def _write_to_console(self, output: bytes) -> None:
        self._console.write(self._move, output)

    def _decide(self, events: tuple[Event, ...]) -> int:
        self._last_reading = time.process_time()
        try:
            bot = self._guest.bot
            return bot.answer(bot.see(events, self._limit - self.cpu_seconds))
        finally:
            flush_own_streams(self._output)
            self._charge()

    def _charge(self) -> None:
        before, self._last_reading = self._last_reading, time.process_time()
        self.cpu_seconds += self._last_reading - before

    def _on_tick(self, frame: FrameType | None) -> None:
        """Ends a hang, on the systems that have timers."""
        self._charge()
        used, self._cpu_at_last_tick = self.cpu_seconds - self._cpu_at_last_tick, self.cpu_seconds
        if used < _TICK / 100 and not self._guest.is_asleep:
            self._blocked_seconds += _TICK
        if fault := self._overrun():
            self._time_fault = self._time_fault or fault_report.from_interruption(
                frame, fault.cause, ROOT
            )
            raise _TimeIsUp

    def _overrun(self) -> Fault | None:
        self.idle_seconds = self._blocked_seconds + self._guest.slept_seconds
        return overrun(self.cpu_seconds, self.idle_seconds, self._limit)
