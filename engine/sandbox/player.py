"""The referee's side of one sealed bot. Nothing that comes from the bot is trusted."""

import os
import random
import select
import signal
import time
from contextlib import ExitStack, suppress

import msgspec

from engine.bundle import Bundle
from engine.console import Console
from engine.errors import ArenaError
from engine.fault import (
    CAUSE_LENGTH,
    TRACEBACK_LENGTH,
    Fault,
    FaultError,
    idle_too_long,
    naming_memory_limit,
    out_of_time,
)
from engine.game import Action, Event
from engine.limits import PlayLimits
from engine.referee import Seating
from engine.runtime.bot import idle_allowance
from engine.sandbox import wire
from engine.sandbox.clock import ProcessClock, peak_address_space
from engine.sandbox.host import PATIENCE_SECONDS, Template
from engine.text import one_line, printable

_CHECK_SECONDS = (0.002, 0.02)  # the least and the most time between two looks at a bot
_LAST_WORDS_MS = 500
_PIPE_SIZE = 65536

_unforeseeable = random.SystemRandom()

# A sealed process can bring only these on itself. Any other signal came from outside, such as
# from the kernel's out-of-memory killer, and must not cost the bot a game.
_OWN_SIGNALS = {"SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGSEGV", "SIGSYS", "SIGTRAP"}

_GARBLED = Fault("illegal", "The bot wrote to the arena's own channel. Return the action from act.")


class SandboxedPlayer:
    def __init__(
        self,
        template: Template,
        bundle: Bundle,
        seating: Seating,
        limits: PlayLimits,
        console: Console,
    ) -> None:
        self.cpu_seconds = 0.0
        self.memory_bytes = self._inherited_bytes = 0
        self._idle_seconds = 0.0
        self._template, self._console, self._memory_limit = template, console, limits.memory_bytes
        self._limit: float = PATIENCE_SECONDS  # until the bot's own time starts
        self._move = 1
        self._unsent = memoryview(b"")
        self._pid: int | None = None
        self._pipes = ExitStack()
        self._poll = select.poll()
        try:
            self._start(limits.memory_bytes)
            self._welcome(wire.Welcome(bundle, seating))
            self._clock.restart()
        except BaseException:
            self.close()
            raise
        self.cpu_seconds, self._idle_seconds, self._limit = 0.0, 0.0, limits.cpu_seconds

    def choose(self, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]) -> Action:
        self._move = move
        self._send(wire.frame((self._limit - self.cpu_seconds, events)))
        status, number = wire.REPLY.unpack(self._receive(wire.REPLY.size))
        self.cpu_seconds = self._clock.cpu_seconds()
        if self.cpu_seconds > self._limit:
            raise FaultError(out_of_time(self._limit))
        if status == wire.CHOSE and number < len(legal):
            return legal[int(number)]
        fault = read_fault(self._receive(number)) if status == wire.FAILED else _GARBLED
        raise FaultError(naming_memory_limit(fault, self._memory_limit))

    def close(self) -> None:
        with suppress(ArenaError):  # a dead template took the process with it
            self._stop()
        self._pipes.close()

    def _start(self, memory_bytes: int) -> None:
        with ExitStack() as their_pipes:
            requests, self._requests = _pipe(their_pipes, self._pipes)
            self._output, output = _pipe(self._pipes, their_pipes)
            self._replies, replies = _pipe(self._pipes, their_pipes)
            self._pid = self._template.ask(wire.Start(memory_bytes), [requests, output, replies])
        os.set_blocking(self._requests, False)
        # Replies first: whatever was printed before a reply then shows in the same poll.
        self._poll.register(self._replies, select.POLLIN)
        self._poll.register(self._output, select.POLLIN)
        if _read_within(self._replies, PATIENCE_SECONDS * 1000) != wire.REPLY.pack(wire.SEALED, 0):
            raise ArenaError("A bot's process could not be sealed, so it was given no code.")
        self._clock = ProcessClock(self._pid)
        self._inherited_bytes = peak_address_space(self._pid)

    def _welcome(self, welcome: wire.Welcome) -> None:
        self._send(wire.frame(welcome))
        with suppress(FaultError):
            if self._receive(wire.REPLY.size) == wire.REPLY.pack(wire.WELCOMED, 0):
                return
        raise ArenaError("A bot's process failed before it ran any of the bot's code.")

    def _stop(self) -> int:
        pid, self._pid = self._pid, None
        if pid is None:
            return 0
        self.memory_bytes = max(0, peak_address_space(pid) - self._inherited_bytes)
        return self._template.ask(wire.Stop(pid))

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
        received, stalled = b"", 0.0
        while True:
            # Printing does not put off the next check, and a sleeper cannot wake just in time.
            wait = _unforeseeable.uniform(*_CHECK_SECONDS)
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
        before, self.cpu_seconds = self.cpu_seconds, self._clock.cpu_seconds()
        # The wait that we asked for is counted, not the time that passed, which would include
        # our own freezes. The last poll rules out a bot that is asleep because it just answered.
        slept = self._clock.is_asleep() and not self._poll.poll(0)
        if slept:
            self._idle_seconds += max(0.0, waited - (self.cpu_seconds - before))
        if self.cpu_seconds > self._limit:
            raise FaultError(self._located(out_of_time(self._limit)))
        if self._idle_seconds > idle_allowance(self._limit):
            raise FaultError(self._located(idle_too_long(idle_allowance(self._limit))))
        return slept or self.cpu_seconds > before

    def _located(self, fault: Fault) -> Fault:
        """Adds the line that the bot was at, if it will say so at once."""
        assert self._pid is not None
        self._template.ask(wire.Interrupt(self._pid))
        where = read_fault(_read_within(self._replies, _LAST_WORDS_MS)[wire.REPLY.size :])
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


def _pipe(reader: ExitStack, writer: ExitStack) -> tuple[int, int]:
    """A new pipe, each of whose ends is closed with its owner."""
    read_end, write_end = os.pipe()
    reader.callback(os.close, read_end)
    writer.callback(os.close, write_end)
    return read_end, write_end


def _read_within(pipe: int, milliseconds: int) -> bytes:
    poll = select.poll()
    poll.register(pipe, select.POLLIN)
    return os.read(pipe, _PIPE_SIZE) if poll.poll(milliseconds) else b""


def read_fault(report: bytes) -> Fault:
    """A bot's account of its own failure, cut to size and made safe to show."""
    try:
        told = msgspec.json.decode(report, type=Fault)
    except (ValueError, RecursionError):
        return _GARBLED
    return Fault(
        told.reason,
        printable(told.cause)[:CAUSE_LENGTH],
        told.file and one_line(told.file)[:255],
        told.line if told.line and 0 < told.line < 2**31 else None,
        printable(told.traceback)[:TRACEBACK_LENGTH],
    )
