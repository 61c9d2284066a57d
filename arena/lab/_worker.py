"""The process that `_unconfined` starts. It ends when its stdin does."""

import os
import pickle
import signal
from contextlib import suppress

from engine.bundle import Bundle
from engine.game import Action, Event
from engine.limits import PlayLimits
from engine.play.console import Console, Entry
from engine.play.fault import Fault, FaultError
from engine.play.referee import Player, Seating
from engine.runtime.in_process import InProcess


class _Table:
    def __init__(self) -> None:
        self._runner = InProcess()
        self._seated: dict[int, tuple[Player, Console]] = {}

    def seat(self, bundle: Bundle, seating: Seating, limits: PlayLimits) -> None:
        console = Console(limits.console_bytes)
        self._seated[seating.seat] = self._runner.seat(bundle, seating, limits, console), console

    def choose(
        self, seat: int, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]
    ) -> int | Fault:
        player, _ = self._seated[seat]
        try:
            return legal.index(player.choose(move, events, legal))
        except FaultError as error:
            return error.fault

    def leave(self, seat: int) -> tuple[float, list[Entry]]:
        player, console = self._seated.pop(seat)
        player.close()
        return player.cpu_seconds, console.entries()


def _serve(table: _Table) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as answers:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1):  # a bot that uses these directly must not garble our messages
            os.dup2(nowhere, descriptor)
        while True:
            method, arguments = pickle.load(requests)
            pickle.dump(getattr(table, method)(*arguments), answers)
            answers.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        _serve(_Table())
