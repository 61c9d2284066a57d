"""The few games that an upload must get through to be called ready."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from engine.bundle import Bundle
from engine.fault import Fault
from engine.game import Game
from engine.games import GAMES
from engine.limits import PlayLimits
from engine.match import Match, Venue
from engine.options import Options

_SEED = "trial"  # fixed, so that the same bot always gets the same verdict
_GAMES = 4
_SOMETHING_MISSING = ("ModuleNotFoundError", "FileNotFoundError")
_IMPORT_OF_GAMES = re.compile(rb"engine\.games(\.\w+| import [\w, ]+)")


@dataclass(frozen=True)
class Verdict:
    fault: Fault | None
    console: str
    cpu_seconds: float  # the most that one game took
    memory_bytes: int


def try_bot(
    venue: Venue, game: Game, options: Options, table: Sequence[Bundle], limits: PlayLimits
) -> Verdict:
    """Tries the first bot of the table, and stops at its first fault."""
    match = Match(game, options, _SEED, table, limits)
    for record in match.play(venue, range(math.ceil(_GAMES / len(table)))):
        if record.fault_of(record.seat_of(0)):
            break
    entrant = match.entrants[0]
    entries = entrant.console.entries()
    fault = next((entry.fault for entry in entries if entry.fault), None)
    if fault and (hint := _hint(fault, table[0], game)):
        fault = msgspec.structs.replace(fault, cause=f"{fault.cause} ({hint})")
    console = "".join(entry.text for entry in entries)
    return Verdict(fault, console, entrant.most_cpu_seconds, entrant.most_memory_bytes)


def _hint(fault: Fault, bundle: Bundle, game: Game) -> str:
    """A likely reason for the fault that its own cause does not show."""
    if len(bundle.files) == 1 and fault.cause.startswith(_SOMETHING_MISSING):
        return "The bot is one file. If it has more, give their folder, or upload a zip of it."
    imports = b" ".join(_IMPORT_OF_GAMES.findall(bundle.files[bundle.entry]))
    named = [each for each in GAMES.values() if each.name.encode() in imports]
    if named and game not in named:
        return f"The bot imports {named[0].title}'s API, but was tried at {game.title}."
    return ""
