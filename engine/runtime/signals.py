"""A bot's signal handlers, mask and timers, kept as plain data.

The kernel learns of none of them but the next alarm. So they cannot touch the signals by which
the arena stops a bot, and bots that share a process do not share them.
"""

import errno
import os
import signal
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from types import FrameType
from typing import Any

HAS_TIMERS = sys.platform != "win32"

_set_real_timer: Any = getattr(signal, "setitimer", None)
_REAL, _WATCH = 0, -1  # ITIMER_REAL, and the arena's own timer
_SENT_BY_TIMER = ("SIGALRM", "SIGVTALRM", "SIGPROF")
_IGNORED_BY_DEFAULT = ("SIGCHLD", "SIGCONT", "SIGPIPE", "SIGURG", "SIGWINCH", "SIGXFSZ")
_UNCATCHABLE = ("SIGKILL", "SIGSTOP")
_LEAST_WAIT, _RETRY, _NAP = 0.0005, 0.05, 0.005


class UnhandledSignal(BaseException):
    """A signal that would have ended an ordinary program. No `except Exception` catches it."""


@dataclass
class _Timer:
    clock: Callable[[], float]
    due: float
    interval: float

    def left(self) -> float:
        return self.due - self.clock()


class Signals:
    """One bot's signals. Most methods mirror `signal`, and `on_alarm` must handle SIGALRM."""

    def __init__(self, wall_clock: Callable[[], float] = time.monotonic) -> None:
        self.timers: dict[int, _Timer] = {}
        self._wall_clock = wall_clock
        self._left_when_held: dict[int, float] = {}
        self._handlers: dict[int, Any] = {signal.SIGINT: signal.default_int_handler}
        self._blocked: set[int] = set()
        self._pending: set[int] = set()
        self._delivered = 0

    # For the arena

    def watch(self, interval: float, check: Callable[[FrameType | None], None]) -> None:
        """Has `check` called at intervals once resumed, whatever the bot does with its timers."""
        self._check = check
        self.timers[_WATCH] = _Timer(time.monotonic, 0, interval)
        self._left_when_held[_WATCH] = interval

    def hold(self) -> None:
        """Stops the timers between decisions, so that a slow opponent sets none off."""
        if not self._left_when_held:
            self._left_when_held = {which: timer.left() for which, timer in self.timers.items()}
        self._arm()

    def resume(self) -> None:
        for which, timer in self.timers.items():
            timer.due = timer.clock() + self._left_when_held.get(which, 0)
        self._left_when_held = {}
        self._arm()

    def on_alarm(self, number: int, frame: FrameType | None) -> None:
        if self._left_when_held:
            return
        due = {which: timer for which, timer in self.timers.copy().items() if timer.left() <= 0}
        for which, timer in due.items():
            timer.due = timer.clock() + timer.interval
            if not timer.interval:
                self.timers.pop(which, None)
        self._arm()
        if due.pop(_WATCH, None):
            self._check(frame)
        self._pending.update(signal.Signals[_SENT_BY_TIMER[which]] for which in due)
        self._deliver(frame)

    # For the bot

    def signal(self, signalnum: int, handler: Any) -> Any:
        if not callable(handler) and handler not in (signal.SIG_DFL, signal.SIG_IGN):
            raise TypeError("a signal handler must be SIG_IGN, SIG_DFL or callable")
        if _name(signalnum) in _UNCATCHABLE:
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        before, self._handlers[signalnum] = self.getsignal(signalnum), handler
        return before

    def getsignal(self, signalnum: int) -> Any:
        return self._handlers.get(signalnum, signal.SIG_DFL)

    def alarm(self, seconds: int) -> int:
        left, _ = self.setitimer(_REAL, seconds)
        return max(1, round(left)) if left else 0

    def setitimer(self, which: int, seconds: float, interval: float = 0.0) -> tuple[float, float]:
        before = self.getitimer(which)
        if not (0 <= seconds < 2**32 and 0 <= interval < 2**32):
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        if seconds:
            clock = self._wall_clock if which == _REAL else time.process_time
            self.timers[which] = _Timer(clock, clock() + seconds, float(interval))
        else:
            self.timers.pop(which, None)
        self._arm()
        return before

    def getitimer(self, which: int) -> tuple[float, float]:
        if which not in range(len(_SENT_BY_TIMER)):
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        timer = self.timers.get(which)
        return (max(timer.left(), 1e-6), timer.interval) if timer else (0.0, 0.0)

    def raise_signal(self, signalnum: int) -> None:
        _name(signalnum)
        self._pending.add(signalnum)
        self._deliver(sys._getframe(2))

    def kill(self, pid: int, signalnum: int) -> Any:
        if pid != os.getpid():
            return NotImplemented
        return self.raise_signal(signalnum) if signalnum else None

    def pthread_sigmask(self, how: int, mask: Iterable[int]) -> set[int]:
        before = self._blocked
        given = {number for number in mask if _name(number) not in _UNCATCHABLE}
        changed = {"SIG_BLOCK": before | given, "SIG_UNBLOCK": before - given, "SIG_SETMASK": given}
        self._blocked = changed[signal.Sigmasks(how).name]
        self._deliver(sys._getframe(2))
        return set(before)

    def sigpending(self) -> set[int]:
        return set(self._pending)

    def sigwait(self, sigset: Iterable[int]) -> int:
        wanted = set(sigset)
        while not (arrived := wanted & self._pending):
            time.sleep(_NAP)
        self._pending.remove(first := min(arrived))
        return first

    def pause(self) -> None:
        before = self._delivered
        while self._delivered == before:
            time.sleep(_NAP)

    def siginterrupt(self, signalnum: int, flag: bool) -> None:
        """Does nothing, since Python repeats an interrupted call either way."""

    def _arm(self) -> None:
        """Sets the one real timer for the soonest of the bot's. CPU time cannot outrun it."""
        if not HAS_TIMERS:
            return
        waits = [timer.left() for timer in self.timers.copy().values()]
        if waits and not self._left_when_held:
            _set_real_timer(_REAL, max(min(waits), _LEAST_WAIT), _RETRY)  # in case `on_alarm` fails
        else:
            _set_real_timer(_REAL, 0)

    def _deliver(self, frame: FrameType | None) -> None:
        while ready := self._pending - self._blocked:
            self._pending.discard(number := min(ready))
            handler = self.getsignal(number)
            if callable(handler):
                self._delivered += 1
                handler(int(number), frame)
            elif handler == signal.SIG_DFL and _name(number) not in _IGNORED_BY_DEFAULT:
                raise UnhandledSignal(f"{_name(number)} arrived, and the bot has no handler for it")


def _name(number: int) -> str:
    if not 0 < number < signal.NSIG:
        raise ValueError("signal number out of range")
    return next((known.name for known in signal.Signals if known == number), f"Signal {number}")
