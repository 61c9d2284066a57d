"""The referee's side of one sealed bot. Nothing that comes from the bot is trusted."""

import os
import select
import signal
from contextlib import suppress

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
    out_of_time,
)
from engine.game import Action, Event
from engine.limits import PlayLimits
from engine.referee import Seating
from engine.runtime.bot import idle_allowance
from engine.sandbox import wire
from engine.sandbox.clock import ProcessClock
from engine.sandbox.host import PATIENCE_SECONDS, Template
from engine.text import one_line, printable

_FIRST_WAIT_MS, _LONGEST_WAIT_MS = 4, 32
_LAST_WORDS_MS = 200
_PIPE_SIZE = 65536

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
        self._idle_seconds = 0.0
        self._template, self._limit, self._console = template, limits.cpu_seconds, console
        self._move = 1
        self._unsent = memoryview(b"")
        self._pid: int | None = None
        their_requests, self._requests = os.pipe()
        self._output, their_output = os.pipe()
        self._replies, their_replies = os.pipe()
        self._pipes = [self._requests, self._output, self._replies]
        os.set_blocking(self._requests, False)
        self._poll = select.poll()
        # Replies first: whatever was printed before a reply then shows in the same poll.
        self._poll.register(self._replies, select.POLLIN)
        self._poll.register(self._output, select.POLLIN)
        try:
            self._start(limits.memory_bytes, [their_requests, their_output, their_replies])
            self._welcome(wire.Welcome(bundle, seating))
        except BaseException:
            self.close()
            raise

    def choose(self, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]) -> Action:
        self._move = move
        self._send(wire.frame((self._limit - self.cpu_seconds, events)))
        status, number = wire.REPLY.unpack(self._receive(wire.REPLY.size))
        self.cpu_seconds = self._clock.cpu_seconds()
        if self.cpu_seconds > self._limit:
            raise FaultError(out_of_time(self._limit))
        if status == wire.CHOSE and number < len(legal):
            return legal[int(number)]
        raise FaultError(read_fault(self._receive(number)) if status == wire.FAILED else _GARBLED)

    def close(self) -> None:
        with suppress(ArenaError):  # a dead template took the process with it
            self._stop()
        while self._pipes:
            os.close(self._pipes.pop())

    def _start(self, memory_bytes: int, their_pipes: list[int]) -> None:
        try:
            self._pid = self._template.ask(wire.Start(memory_bytes), their_pipes)
        finally:
            for pipe in their_pipes:
                os.close(pipe)
        if self._read_within(PATIENCE_SECONDS * 1000) != wire.REPLY.pack(wire.SEALED, 0):
            raise ArenaError("A bot's process could not be sealed, so it was given no code.")
        self._clock = ProcessClock(self._pid)

    def _welcome(self, welcome: wire.Welcome) -> None:
        self._send(wire.frame(welcome))
        with suppress(FaultError):
            if self._receive(wire.REPLY.size) == wire.REPLY.pack(wire.WELCOMED, 0):
                return
        raise ArenaError("A bot's process failed before it ran any of the bot's code.")

    def _stop(self) -> int:
        pid, self._pid = self._pid, None
        return 0 if pid is None else self._template.ask(wire.Stop(pid))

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
        received, wait_ms, stalled_ms = b"", _FIRST_WAIT_MS, 0
        while len(received) < size:
            ready = self._poll.poll(wait_ms)
            for pipe, _ in reversed(ready):
                if pipe == self._output:
                    self._console.write(self._move, os.read(pipe, _PIPE_SIZE))
                elif pipe == self._requests:
                    self._poll.unregister(pipe)
                    self._send(self._unsent)
                elif part := os.read(pipe, size - len(received)):
                    received += part
                else:
                    raise FaultError(self._cause_of_death())
            if len(received) < size:
                progressed = self._check_time(waited_ms=0 if ready else wait_ms)
                stalled_ms = 0 if progressed else stalled_ms + wait_ms
                wait_ms = min(2 * wait_ms, _LONGEST_WAIT_MS)
                if stalled_ms > PATIENCE_SECONDS * 1000:
                    raise ArenaError("A bot's process was stopped, or got no core, for too long.")
        return received

    def _check_time(self, waited_ms: int) -> bool:
        """Raises a time fault when one is due. Says whether any time was charged."""
        before, self.cpu_seconds = self.cpu_seconds, self._clock.cpu_seconds()
        # The wait that we asked for is counted, not the time that passed, which would include
        # our own freezes. The last poll rules out a bot that is asleep because it just answered.
        slept = waited_ms > 0 and self._clock.is_asleep() and not self._poll.poll(0)
        if slept:
            self._idle_seconds += max(0.0, waited_ms / 1000 - (self.cpu_seconds - before))
        if self.cpu_seconds > self._limit:
            raise FaultError(self._located(out_of_time(self._limit)))
        if self._idle_seconds > idle_allowance(self._limit):
            raise FaultError(self._located(idle_too_long(idle_allowance(self._limit))))
        return slept or self.cpu_seconds > before

    def _located(self, fault: Fault) -> Fault:
        """Adds the line that the bot was at, if it will say so at once."""
        assert self._pid is not None
        self._template.ask(wire.Interrupt(self._pid))
        where = read_fault(self._read_within(_LAST_WORDS_MS)[wire.REPLY.size :])
        if where.reason != "time" or where.file is None:
            return fault
        traceback = f"{where.traceback.rstrip()}\n{fault.cause}\n"
        return msgspec.structs.replace(where, cause=fault.cause, traceback=traceback)

    def _read_within(self, milliseconds: int) -> bytes:
        poll = select.poll()
        poll.register(self._replies, select.POLLIN)
        return os.read(self._replies, _PIPE_SIZE) if poll.poll(milliseconds) else b""

    def _cause_of_death(self) -> Fault:
        code = self._stop()
        if code >= 0:
            return Fault("crash", f"The bot ended its own process, with exit status {code}.")
        name = next((known.name for known in signal.Signals if known == -code), str(-code))
        if name not in _OWN_SIGNALS:
            raise ArenaError(f"A bot's process was killed from outside, by signal {name}.")
        return Fault("crash", f"The bot crashed the Python interpreter ({name}).")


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
