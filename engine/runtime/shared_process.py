"""Lets several bots share one interpreter, and each behave as if it had a process to itself."""

import contextvars
import gc
import linecache
import logging
import os
import random
import signal
import sys
import time
import warnings
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from types import FrameType
from typing import Any

from engine.bundle import Bundle
from engine.play.referee import Seating
from engine.runtime import library_patches, packages
from engine.runtime.bot import RunningBot
from engine.runtime.importer import copy_of_builtins, main_module
from engine.runtime.signals import HAS_TIMERS, Signals

_OWNER = "__arena_bot__"  # among a bot's builtins, and so within reach of each of its frames
_NEED_THE_REAL_SYSTEM = (
    "importlib._bootstrap",
    "_frozen_importlib",
    "bdb",
    "pdb",
    "_pydev",
    "pydev",
)

_LONGEST_NAP = 0.01

_sleep = time.sleep


class Guest:
    """One bot's share of the interpreter. With `charged_time`, a debugger holds its alarms."""

    def __init__(
        self,
        bundle: Bundle,
        seating: Seating,
        root: str,
        console: Callable[[bytes], object],
        charged_time: bool = False,
    ) -> None:
        library_patches.install()
        library_patches.find_caller = _bot_on_the_stack
        own_builtins = copy_of_builtins()
        signals = Signals(self._charged_seconds) if charged_time else Signals()
        self.bot = RunningBot(bundle, seating, root, console, signals, own_builtins)
        uses_packages = packages.uses_any(bundle)
        self.bot.uses_numpy = bundle.uses_numpy or uses_packages
        for name in packages.offered() if uses_packages else ():
            packages.load(name)
        vars(own_builtins)[_OWNER] = self.bot
        self.context = contextvars.Context()  # where decimal and numpy keep their settings
        # What a process of its own would hold, kept here between the bot's decisions.
        self.attributes: dict[tuple[object, str], object] = {
            (sys, "meta_path"): [self.bot.importer, *sys.meta_path],
            (sys, "path"): sys.path.copy(),
            (sys, "argv"): [bundle.entry],
            (os, "environ"): dict(os.environ),
            (time, "sleep"): self._sleep,
            (linecache, "cache"): {},
            (logging, "_handlers"): weakref.WeakValueDictionary(),
            (logging, "_handlerList"): [],
            (logging.root, "handlers"): [],
            (logging.root, "level"): logging.WARNING,
            (logging.root, "_cache"): {},
            (logging.root.manager, "loggerDict"): {},
            (logging.root.manager, "disable"): logging.NOTSET,
            (warnings, "filters"): list(warnings.filters),
            (weakref.finalize, "_registry"): {},
        }
        self._settings: list[Any] = [
            (random.getstate, random.setstate),
            (sys.getrecursionlimit, sys.setrecursionlimit),
            (gc.isenabled, lambda enabled: gc.enable() if enabled else gc.disable()),
        ]
        if self.bot.uses_numpy:
            import numpy

            from engine.runtime import numpy_files

            numpy_files.install()
            self._settings.append((numpy.random.get_state, numpy.random.set_state))
        self._values = [get() for get, _ in self._settings]
        self._modules = {"__main__": main_module(self.bot.importer.find_in_main)}
        self.slept_seconds, self.is_asleep = 0.0, False

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Makes the interpreter the bot's. Its code is to be run in `context`."""
        with ExitStack() as stack:
            if HAS_TIMERS:
                before = signal.signal(signal.SIGALRM, self.bot.signals.on_alarm)
                stack.callback(signal.signal, signal.SIGALRM, before)
                stack.callback(self.bot.signals.hold)
            self._exchange()
            stack.callback(self._exchange)
            stack.enter_context(self._own_modules())
            yield

    def _exchange(self) -> None:
        """Puts what is kept here into the interpreter, and keeps what the interpreter held."""
        for (owner, name), value in self.attributes.items():
            self.attributes[owner, name] = getattr(owner, name)
            setattr(owner, name, value)
        for index, (get, put) in enumerate(self._settings):
            kept, self._values[index] = self._values[index], get()
            put(kept)

    @contextmanager
    def _own_modules(self) -> Iterator[None]:
        importer, modules = self.bot.importer, sys.modules
        importer.displaced = {name: modules.pop(name) for name in importer.names if name in modules}
        others = len(modules)
        modules.update(self._modules)
        try:
            yield
        finally:
            added = islice(reversed(modules), len(modules) - others + len(importer.displaced))
            importer.names |= dict.fromkeys(filter(importer.is_alias, list(added)))
            self._modules = {name: modules.pop(name) for name in importer.names if name in modules}
            modules.update(importer.displaced)

    def _sleep(self, seconds: float, /) -> None:
        """Sleeps in short naps, so that a signal handler's work is not taken for sleep."""
        until = time.monotonic() + seconds
        _sleep(min(0, seconds))  # which refuses a negative length
        while (nap := min(until - (began := time.monotonic()), _LONGEST_NAP)) > 0:
            self.is_asleep = True
            try:
                _sleep(nap)
            finally:
                self.is_asleep = False
                self.slept_seconds += min(time.monotonic() - began, nap)

    def _charged_seconds(self) -> float:
        return time.thread_time() + self.slept_seconds


def _bot_on_the_stack() -> RunningBot | None:
    """The bot whose code is calling, if any.

    Going by frames also catches a `__del__` that runs after its game, and spares a debugger.
    """
    frame: FrameType | None = sys._getframe(1)
    while frame:
        if bot := frame.f_builtins.get(_OWNER):
            return bot  # type: ignore[no-any-return]
        if str(frame.f_globals.get("__name__")).startswith(_NEED_THE_REAL_SYSTEM):
            return None
        frame = frame.f_back
    return None
