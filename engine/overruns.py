"""Stops a game's own code when it does not come back. Bots have the sandbox for that."""

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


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
        interrupt(thread)
        raise OverrunError
    if errors:
        raise errors[0]
    return results[0]


def interrupt(thread: threading.Thread) -> None:
    """Raises OverrunError in a thread, at its next line of Python."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread.ident or 0), ctypes.py_object(OverrunError)
    )
