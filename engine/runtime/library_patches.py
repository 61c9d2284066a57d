"""Replaces the library functions that reach the system, so that a bot gets its own instead.

This lets ordinary programs run. It is no guard: the sandbox's kernel filter is.
"""

import builtins
import errno
import io
import os
import signal
import sys
import time
from collections.abc import Callable
from functools import cache, wraps
from operator import attrgetter
from typing import Any, Protocol

from engine.runtime.disk import Disk, failure
from engine.runtime.open_files import OpenFiles
from engine.runtime.signals import Signals


class Caller(Protocol):
    signals: Signals

    @property
    def disk(self) -> Disk: ...

    @property
    def files(self) -> OpenFiles: ...


def _nobody() -> Caller | None:
    return None


# Gives the bot that is making a call. For anyone else, the real function runs.
find_caller: Callable[[], Caller | None] = _nobody

# By module: the part of the bot that serves it, and the names. `a=b` has `b` serve for `a`.
_SERVED = (
    (builtins, "files", "open=file_object"),
    (io, "files", "open=file_object"),
    (os, "files", "open close read write lseek fsync fdatasync=fsync stat lstat=stat fstat=stat"),
    (os, "files", "truncate ftruncate=truncate"),
    (os, "disk", "access chdir getcwd listdir scandir readlink mkdir rmdir link utime"),
    (os, "disk", "remove unlink=remove rename replace=rename chmod chown=chmod"),
    # Elsewhere these rest on `os`, but on Windows they ask the system themselves.
    (os.path, "disk", "exists lexists=exists isfile isdir abspath realpath=abspath"),
    (os, "signals", "kill"),
    (signal, "signals", "signal getsignal alarm setitimer getitimer raise_signal pause"),
    (signal, "signals", "pthread_sigmask sigpending sigwait siginterrupt"),
)


def _refuse(*_: object, **__: object) -> None:
    raise failure(errno.EPERM)


# What a bot is told about the machine, and what it may not make on its disk.
_ANSWERS: dict[str, Callable[..., object]] = {
    "cpu_count": lambda: 1,
    "process_cpu_count": lambda: 1,
    "sched_getaffinity": lambda pid: {0},
    "sched_yield": lambda: None,
    "getcwdb": lambda: os.fsencode(os.getcwd()),
    "nice": lambda increment: 0,
    "umask": lambda mask: 0o022,
    "uname": lambda: os.uname_result(("Linux", "arena", "", "", "")),
    "times": lambda: os.times_result((time.process_time(), 0.0, 0.0, 0.0, time.monotonic())),
    **dict.fromkeys(("symlink", "mkfifo", "mknod"), _refuse),
}

_CPU_CLOCKS: tuple[Any, ...] = ("process_time", "thread_time")


@cache
def install() -> None:
    """Replaces the functions for good. Call it early: some libraries keep the `open` they saw."""
    for module, part, names in _SERVED:
        for name, _, method in (each.partition("=") for each in names.split()):
            replace(module, name, attrgetter(f"{part}.{method or name}"))
    for name, answer in _ANSWERS.items():
        replace(os, name, _for_any_bot(answer))
    clocks: dict[str, object] = {name: time.get_clock_info(name) for name in _CPU_CLOCKS}
    replace(time, "get_clock_info", _for_any_bot(lambda name: clocks.get(name, NotImplemented)))
    io.FileIO = _FileIO  # type: ignore[misc, assignment]
    if bz2 := sys.modules.get("bz2"):
        vars(bz2)["_builtin_open"] = builtins.open
    if globber := getattr(sys.modules.get("glob"), "_StringGlobber", None):  # pathlib's, from 3.13
        for module, name in ((os, "scandir"), (os, "lstat"), (os.path, "lexists")):
            if getattr(globber, name, None) is getattr(module, name).__wrapped__:
                setattr(globber, name, staticmethod(getattr(module, name)))


def replace(module: Any, name: str, served_by: Callable[[Any], Callable[..., Any]]) -> None:
    """Sends a bot's calls to its own function, which may decline by returning NotImplemented."""
    real = getattr(module, name, None)
    if real is None:  # not on this system
        return

    @wraps(real, updated=())
    def stand_in(*arguments: Any, **keywords: Any) -> Any:
        if bot := find_caller():
            answer = served_by(bot)(*arguments, **keywords)
            if answer is not NotImplemented:
                return answer
        return real(*arguments, **keywords)

    setattr(module, name, stand_in)


def _for_any_bot(function: Callable[..., Any]) -> Callable[[Any], Callable[..., Any]]:
    return lambda bot: function


_RealFileIO = io.FileIO


class _OpensAFile(type):
    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        bot = find_caller()
        return (bot.files.raw_file if bot else _RealFileIO)(*arguments, **keywords)

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, _RealFileIO)


class _FileIO(metaclass=_OpensAFile):
    """Stands in for `io.FileIO`. It is a class, since libraries ask whether a file is one."""
