"""Talks to one sealed process, and stops it at its time limit. Nothing from it is trusted."""

import os
import random
import select
import signal
import time
from contextlib import suppress

import msgspec

from engine.errors import ArenaError
from engine.limits import PlayLimits
from engine.play import cores
from engine.play.console import Console
from engine.play.fault import CAUSE_LENGTH, TRACEBACK_LENGTH, Fault, FaultError, overrun
from engine.sandbox import InterruptedPlayError, wire
from engine.sandbox.proc_readings import ProcessClock, peak_address_space
from engine.sandbox.template_handle import PATIENCE_SECONDS, Template
from engine.text import one_line, printable

_LAST_WORDS_MS = 500
_PIPE_SIZE = 65536

# Between two looks at a bot: unforeseeable, so that a sleeper cannot wake just in time, and longer
# than the kernel's tick, so that no hardware timer need be set.
_LEAST_WAIT_MS, _WAIT_SPREAD_MS = 5, 15
_unforeseeable = random.Random().random

# A sealed process can bring only these on itself. Any other signal came from outside, such as
# from the kernel's out-of-memory killer, and must not cost the bot a game.
_OWN_SIGNALS = {"SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGSEGV", "SIGSYS", "SIGTRAP"}

GARBLED = Fault("illegal", "The bot wrote to the arena's own channel. Return the action from act.")


class SealedProcess:
    """A bot's process, started and sealed, with its clock running. Subclasses send it requests."""

    def __init__(
        self, template: Template, welcome: wire.Welcome, limits: PlayLimits, console: Console
    ) -> None:
        self.cpu_seconds = 0.0
        self.memory_bytes = 0
        self.idle_seconds = 0.0
        self._template, self._console, self._memory_limit = template, console, limits.memory_bytes
        self._limit: float = PATIENCE_SECONDS  # until the bot's own time starts
        self._move = 1
        self._unsent = memoryview(b"")
        self._pid: int | None = None
        self._pipes: list[int] = []
        self._poll = select.poll()
        try:
            self._start()
            self._welcome(welcome)
            self._clock.restart()
        except BaseException:
            self.close()
            raise
        self.cpu_seconds, self.idle_seconds, self._limit = 0.0, 0.0, limits.cpu_seconds

    def close(self) -> None:
        with suppress(ArenaError):  # a dead template took the process with it
            self._stop()
        _close_all(self._pipes)

    def _start(self) -> None:
        theirs: list[int] = []
        try:
            self._requests = _pipe(theirs, self._pipes)[1]
            self._output = _pipe(self._pipes, theirs)[0]
            self._replies = _pipe(self._pipes, theirs)[0]
            cores.share_with(self._template.pid)
            self._pid = self._template.ask(wire.START, self._memory_limit, theirs)
        finally:
            _close_all(theirs)
        os.set_blocking(self._requests, False)
        # Replies first: whatever was printed before a reply then shows in the same poll.
        self._poll.register(self._replies, select.POLLIN)
        self._poll.register(self._output, select.POLLIN)
        self._only_a_reply = [(self._replies, select.POLLIN)]
        if _read_within(self._replies, PATIENCE_SECONDS * 1000) != wire.SEALED:
            raise ArenaError("A bot's process could not be sealed, so it was given no code.")
        self._clock = ProcessClock(self._pid)

    def _welcome(self, welcome: wire.Welcome) -> None:
        self._send(wire.frame(welcome))
        with suppress(FaultError):
            if self._receive(wire.REPLY_SIZE) == wire.WELCOMED:
                return
        raise ArenaError("A bot's process failed before it ran any of the bot's code.")

    def _stop(self) -> int:
        pid, self._pid = self._pid, None
        if pid is None:
            return 0
        self.memory_bytes = max(0, peak_address_space(pid) - self._template.address_space)
        return self._template.ask(wire.STOP, pid)

    def _send(self, request: bytes | memoryview) -> None:
        """Writes what fits now. `_receive` sends the rest as the pipe empties."""
        try:
            sent = os.write(self._requests, request)
        except BlockingIOError:
            sent = 0
        except BrokenPipeError:  # it died, and reading will tell how
            return
        if sent < len(request):
            self._unsent = memoryview(request)[sent:]
            self._poll.register(self._requests, select.POLLOUT)

    def _receive(self, size: int) -> bytes:
        if self._template.interruption.is_set():
            raise InterruptedPlayError
        wait_ms = _next_wait_ms()
        ready = self._poll.poll(wait_ms)
        received = os.read(self._replies, size) if ready == self._only_a_reply else b""
        if len(received) == size:  # nearly always
            return received
        stalled = 0.0
        if not ready:
            self._check_time(wait_ms / 1000)
        while True:
            # Printing does not put off the next check.
            wait = _next_wait_ms() / 1000
            deadline = time.monotonic() + wait
            while len(received) < size and (left := deadline - time.monotonic()) > 0:
                received += self._serve_pipes(left, size - len(received))
            if len(received) == size:
                return received
            stalled = 0.0 if self._check_time(wait) else stalled + wait
            if stalled > PATIENCE_SECONDS:
                raise ArenaError("A bot's process was stopped, or got no core, for too long.")

    def _serve_pipes(self, seconds: float, wanted: int) -> bytes:
        """Waits until a pipe is ready, and gives what has come of the reply."""
        part = b""
        for pipe, _ in reversed(self._poll.poll(seconds * 1000)):
            if pipe == self._output:
                self._console.write(self._move, os.read(pipe, _PIPE_SIZE))
            elif pipe == self._requests:
                self._poll.unregister(pipe)
                self._send(self._unsent)
            elif not (part := os.read(pipe, wanted)):
                raise FaultError(self._cause_of_death())
        return part

    def _check_time(self, waited: float) -> bool:
        """Raises a time fault when one is due. Says whether any time was charged."""
        if self._template.interruption.is_set():
            raise InterruptedPlayError
        before, self.cpu_seconds = self.cpu_seconds, self._clock.cpu_seconds()
        # The wait that we asked for is counted, not the time that passed, which would include
        # our own freezes. The last poll rules out a bot that is asleep because it just answered.
        slept = self._clock.is_asleep() and not self._poll.poll(0)
        if slept:
            self.idle_seconds += max(0.0, waited - (self.cpu_seconds - before))
        if fault := overrun(self.cpu_seconds, self.idle_seconds, self._limit):
            raise FaultError(self._located(fault))
        return slept or self.cpu_seconds > before

    def _located(self, fault: Fault) -> Fault:
        """Adds the line that the bot was at, if it will say so at once."""
        assert self._pid is not None
        self._template.ask(wire.INTERRUPT, self._pid)
        where = read_fault(_read_within(self._replies, _LAST_WORDS_MS)[wire.REPLY_SIZE :])
        self._console.write(self._move, _read_within(self._output, 0))
        if where.reason != "time" or where.file is None:
            return fault
        traceback = f"{where.traceback.rstrip()}\n{fault.cause}\n"
        return msgspec.structs.replace(where, cause=fault.cause, traceback=traceback)

    def _cause_of_death(self) -> Fault:
        code = self._stop()
        if code >= 0:
            return Fault("crash", f"The bot ended its own process, with exit status {code}.")
        name = next((known.name for known in signal.Signals if known == -code), str(-code))
        if name not in _OWN_SIGNALS:
            raise ArenaError(f"A bot's process was killed from outside, by signal {name}.")
        return Fault("crash", f"The bot crashed the Python interpreter ({name}).")


def _next_wait_ms() -> int:
    return _LEAST_WAIT_MS + int(_WAIT_SPREAD_MS * _unforeseeable())


def _pipe(readers: list[int], writers: list[int]) -> tuple[int, int]:
    """A new pipe, each of whose ends is added to its owner's list."""
    read_end, write_end = os.pipe()
    readers.append(read_end)
    writers.append(write_end)
    return read_end, write_end


def _close_all(pipes: list[int]) -> None:
    while pipes:
        os.close(pipes.pop())


def _read_within(pipe: int, milliseconds: int) -> bytes:
    poll = select.poll()
    poll.register(pipe, select.POLLIN)
    return os.read(pipe, _PIPE_SIZE) if poll.poll(milliseconds) else b""


def read_fault(report: bytes) -> Fault:
    """A bot's account of its own failure, cut to size and made safe to show."""
    try:
        told = msgspec.json.decode(report, type=Fault)
    except (ValueError, RecursionError):
        return GARBLED
    return Fault(
        told.reason,
        printable(told.cause)[:CAUSE_LENGTH],
        told.file and one_line(told.file)[:255],
        told.line if told.line and 0 < told.line < 2**31 else None,
        printable(told.traceback)[:TRACEBACK_LENGTH],
        told.while_loading,
    )
