"""Plays a bot for as many games as fit into the time that its author will wait."""

from collections.abc import Iterator
from time import monotonic

import msgspec

from engine.play.console import Entry
from engine.play.fault import Fault
from engine.play.hints import with_hint
from engine.play.match import BotRunner, Match
from engine.play.record import GameRecord, win_share


class Outcome(msgspec.Struct, frozen=True):
    """How the first bot of a table did."""

    records: list[GameRecord] = []
    console: list[Entry] = []
    fault: Fault | None = None  # in the last game
    cpu_seconds: float = 0.0  # the most that one game took
    bytes_left_out: int = 0  # of the console

    @classmethod
    def of(cls, match: Match, records: list[GameRecord]) -> "Outcome":
        entrant = match.entrants[0]
        console = [entry for entry in entrant.console.entries() if entry.game <= len(records)]
        fault = next((entry.fault for entry in console if entry.fault), None)
        fault = fault and with_hint(fault, entrant.bundle, match.game)
        return cls(records, console, fault, entrant.most_cpu_seconds, entrant.console.left_out)

    @property
    def wins(self) -> list[float]:
        """By game, its part of the win."""
        return [win_share(record.ranks, record.seat_of(0)) for record in self.records]


def play_within(
    match: Match, runner: BotRunner, deals: int, *, seconds: float, longest: float
) -> Iterator[GameRecord]:
    """Yields at least one game, and stops at the first bot's first fault.

    A deal is begun only if it should end within `seconds`. It is then played from every seat,
    unless that would take until after `longest`.
    """
    seats = len(match.entrants)
    started = last_ended = monotonic()
    for record in match.play(runner, range(deals)):
        yield record
        now = monotonic()
        # By the last game alone, since the first also pays for compiling and for loading numpy.
        per_game, last_ended = now - last_ended, now
        games, limit = (seats, seconds) if record.rotation == seats - 1 else (1, longest)
        if record.fault_of(record.seat_of(0)) or now - started + games * per_game > limit:
            return
