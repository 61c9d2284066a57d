"""Stops a game's own code when it does not come back. Bots have the sandbox for that."""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, Self, TypeVar

T = TypeVar("T")

_TICK_SECONDS = 0.1


class OverrunError(BaseException):
    """Code ran past its time. An ordinary `except Exception` in that code lets it through."""


def call_within(seconds: float, function: Callable[[], T]) -> T:
    """Calls the function on a thread, which is given up if it takes longer than that."""
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(function())
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(seconds)
    if thread.is_alive():
        _raise_in(thread)
        raise OverrunError
    if errors:
        raise errors[0]
    return results[0]


class Stopwatch:
    """Raises OverrunError in a `with` block that passes either of two limits.

    A thread looks in at each tick, so the block itself pays almost nothing for being timed.
    """

    def __init__(self, cpu_seconds: float, seconds: float) -> None:
        self.raised_while_paused: BaseException | None = None
        self._cpu_left, self._left = cpu_seconds, seconds
        self._is_running = False
        self._done, self._thread = threading.Event(), threading.current_thread()
        # Only a signal wakes a thread that sleeps, and only the main thread takes one.
        self._by_signal = sys.platform != "win32" and self._thread is threading.main_thread()

    def __enter__(self) -> Self:
        if self._by_signal:
            self._old_handler = signal.signal(signal.SIGURG, self._on_signal)
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()
        self._is_running = True
        return self

    def __exit__(self, *_: object) -> None:
        self._is_running = False
        self._done.set()
        self._watcher.join()
        if self._by_signal:
            signal.signal(signal.SIGURG, self._old_handler)

    def untimed(self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls the function with the stopwatch paused."""
        self._is_running = False
        try:
            return function(*arguments)
        except BaseException as error:
            self.raised_while_paused = error
            raise
        finally:
            self._is_running = True

    def _watch(self) -> None:
        cpu = time.process_time()
        while not self._done.wait(_TICK_SECONDS):
            before, cpu = cpu, time.process_time()
            if not self._is_running:
                continue
            self._cpu_left -= min(cpu - before, _TICK_SECONDS)
            self._left -= _TICK_SECONDS
            if min(self._cpu_left, self._left) > 0:
                continue
            if self._by_signal:
                signal.pthread_kill(self._thread.ident or 0, signal.SIGURG)
            else:
                _raise_in(self._thread)

    def _on_signal(self, *_: object) -> None:
        if self._is_running and min(self._cpu_left, self._left) <= 0:
            raise OverrunError


def _raise_in(thread: threading.Thread) -> None:
    """Raises OverrunError in a thread, at its next line of Python."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread.ident or 0), ctypes.py_object(OverrunError)
    )
