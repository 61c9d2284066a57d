"""One copy of a bot in one game: loading it, showing it its view, and checking its answer."""

import io
import operator
import random
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from types import ModuleType
from typing import NoReturn

import msgspec

from engine.bundle import Bundle
from engine.game import Event, View
from engine.games import find_game
from engine.play.fault import Fault, FaultError
from engine.play.referee import Seating, place_of_answer
from engine.runtime import fault_report
from engine.runtime.disk import Disk
from engine.runtime.importer import BundleImporter
from engine.runtime.open_files import OpenFiles
from engine.runtime.signals import Signals

_real_handler = signal.getsignal  # from before the stand-ins

# For any process that runs bots, so that sets keep their order and sums their rounding.
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONBREAKPOINT": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "TZ": "UTC",
}


class NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1, /) -> NoReturn:
        raise EOFError("a bot has no keyboard, so input() cannot work. Decide from the view.")

    readline = read

    def reconfigure(self, **_: object) -> None:
        """Does nothing. It exists because scripts often set the encoding of every stream."""


def flush_own_streams(console: object) -> None:
    """Flushes whatever a bot has put in the place of the console."""
    for stream in (sys.stdout, sys.stderr):
        if stream is not console:
            with suppress(Exception):
                stream.flush()


class RunningBot:
    """One bot in one game. The caller gives it a process of its own, or makes it seem so."""

    uses_numpy = False  # the caller's to set, since finding out is a search of every file

    def __init__(
        self,
        bundle: Bundle,
        seating: Seating,
        root: str,
        console: Callable[[bytes], object],
        signals: Signals,
        own_builtins: ModuleType,
    ) -> None:
        self.signals, self._console = signals, console
        self.importer = BundleImporter(bundle, lambda: self.disk, root, own_builtins)
        self._bundle, self._seed, self._root = bundle, int(seating.seed, 16), root
        game = find_game(seating.game, seating.rules)
        self._observer = game.observer(seating.seat, seating.players, seating.options)
        self._act: Callable[[View], object] | None = None

    @cached_property
    def disk(self) -> Disk:
        """The bot's files. It is made on first use, since most bots touch none."""
        return Disk(self._bundle.files, self._root, self._console)

    @cached_property
    def files(self) -> OpenFiles:
        return OpenFiles(self.disk)

    def see(self, events: tuple[Event, ...], time_left: float) -> View:
        self._observer.see_all(events)
        return self._observer.view(events, time_left, True)

    def answer(self, view: View, call: Callable[..., object] = operator.call) -> int:
        """Asks the bot to act, loading it first if need be. Returns the action's index."""
        legal, signals = view.legal, self.signals
        try:
            try:
                if signals.timers:
                    signals.resume()
                act = self._act or self._load()
                returned = call(act, view)
            finally:
                if signals.timers:
                    signals.hold()
        except FaultError as error:
            raise FaultError(self.with_stage(error.fault)) from None
        except BaseException as error:
            signals.hold()  # in case a handler broke into the call above
            if isinstance(error, KeyboardInterrupt) and callable(_real_handler(signal.SIGINT)):
                raise  # this process heeds Ctrl-C, so it is the author's
            fault = fault_report.from_exception(error, self._root)
            raise FaultError(self.with_stage(fault)) from None
        if (place := place_of_answer(returned, legal)) is None:
            raise FaultError(fault_report.illegal_action(returned, legal, act, self._root))
        return place

    def with_stage(self, fault: Fault) -> Fault:
        """The fault, saying whether the bot's code was still being loaded."""
        return msgspec.structs.replace(fault, while_loading=self._act is None)

    def _load(self) -> Callable[[View], object]:
        random.seed(self._seed)
        if self.uses_numpy:
            import numpy

            # Byte by byte: given the same 32-bit words, it would repeat `random`'s very numbers.
            numpy.random.seed(list(self._seed.to_bytes(16)))
        act: object = getattr(self.importer.load_entry(), "act", None)
        if not callable(act):
            raise FaultError(fault_report.missing_act(self._bundle.entry))
        self._act = act
        return act
