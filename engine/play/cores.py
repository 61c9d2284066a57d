"""Keeps a game on one core. Referee and bots take turns, and waking another core costs double."""

import ctypes
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_SECONDS_BETWEEN_CHOICES = 0.5

_next_choice = 0.0


@contextmanager
def one_core() -> Iterator[None]:
    """Holds this thread to the core that it is on. The kernel still chooses which that is."""
    if sys.platform != "linux":
        yield
        return
    _let_the_kernel_choose()
    allowed = os.sched_getaffinity(0)
    _hold(0, {_current_core()})
    try:
        yield
    finally:
        _hold(0, allowed)


def share_with(pid: int) -> None:
    """Gives that process the cores of this thread."""
    _hold(pid, os.sched_getaffinity(0))


def _let_the_kernel_choose() -> None:
    """Sleeps for a moment now and then, since a thread that wakes is moved to an idle core.

    That keeps two workers from sharing one core for long.
    """
    global _next_choice
    if time.monotonic() > _next_choice:
        time.sleep(1e-5)
        _next_choice = time.monotonic() + _SECONDS_BETWEEN_CHOICES


def _hold(pid: int, cores: set[int]) -> None:
    with suppress(OSError):  # some containers refuse, and games are then only slower
        os.sched_setaffinity(pid, cores)


if sys.platform == "linux":
    _current_core = ctypes.CDLL(None).sched_getcpu
