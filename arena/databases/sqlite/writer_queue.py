"""A queue for the one right to write, shared by all threads and processes through two files."""

import fcntl
import os
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO


def take_turn(database: str, keep_waiting: Callable[[], bool], every: float) -> IO[bytes] | None:
    """Waits for the turn, which lasts until the returned file is closed.

    Asks `keep_waiting` at that many seconds' intervals, and returns None once it says no.
    """
    with ExitStack() as on_failure:
        turn = on_failure.enter_context(_open(f"{database}-writer"))
        queue = _open(f"{database}-queue")
        try:
            _pass_through(queue, turn, fcntl.LOCK_NB)
            queue.close()
        except BlockingIOError:
            # `flock` has no time limit, so a thread waits, with a copy of our descriptor.
            copy = open(os.dup(turn.fileno()), "rb", buffering=0)  # noqa: SIM115
            waiter = threading.Thread(target=_wait, args=(queue, copy), daemon=True)
            waiter.start()
            waiter.join(every)
            while waiter.is_alive():
                if not keep_waiting():
                    return None
                waiter.join(every)
        on_failure.pop_all()
    return turn


def _wait(queue: IO[bytes], turn: IO[bytes]) -> None:
    with queue, turn:
        _pass_through(queue, turn)


def _pass_through(queue: IO[bytes], turn: IO[bytes], flags: int = 0) -> None:
    """Locks the queue and then the turn, so that a writer cannot take two turns in a row."""
    fcntl.flock(queue, fcntl.LOCK_EX | flags)
    fcntl.flock(turn, fcntl.LOCK_EX | flags)


def _open(path: str) -> IO[bytes]:
    # To read, which is enough even if root has made the file.
    return open(os.open(path, os.O_RDONLY | os.O_CREAT, 0o644), "rb", buffering=0)
