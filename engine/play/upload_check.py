"""The few games that an upload must get through to be called ready."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from engine.bundle import Bundle
from engine.game import Game
from engine.limits import PlayLimits
from engine.options import Options
from engine.play.fault import Fault
from engine.play.hints import with_hint
from engine.play.match import BotRunner, Match

_SEED = "trial"  # fixed, so that the same bot always gets the same verdict
_GAMES = 4


@dataclass(frozen=True)
class Verdict:
    """How a trial went. The bot passed if there is no fault."""

    fault: Fault | None
    console: str
    cpu_seconds: float  # the most that one game took
    memory_bytes: int
    seconds_per_game: float  # of thinking and sleeping


def try_bot(
    runner: BotRunner, game: Game, options: Options, table: Sequence[Bundle], limits: PlayLimits
) -> Verdict:
    """Tries the first bot of the table, and stops at its first fault."""
    match = Match(game, options, _SEED, table, limits)
    games = 0
    for record in match.play(runner, range(math.ceil(_GAMES / len(table)))):
        games += 1
        if record.fault_of(record.seat_of(0)):
            break
    entrant = match.entrants[0]
    entries = entrant.console.entries()
    fault = next((entry.fault for entry in entries if entry.fault), None)
    fault = fault and with_hint(fault, table[0], game)
    console = "".join(entry.text for entry in entries)
    most = entrant.most_cpu_seconds, entrant.most_memory_bytes
    return Verdict(fault, console, *most, seconds_per_game=entrant.seconds / games)
