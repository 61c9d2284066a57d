"""Likely reasons for a fault that its own cause does not show."""

import re

from engine.bundle import Bundle
from engine.game import Game
from engine.games import GAMES
from engine.play.fault import Fault

_SOMETHING_MISSING = ("ModuleNotFoundError", "FileNotFoundError")
_IMPORT_OF_GAMES = re.compile(rb"engine\.games(\.\w+| import [\w, ]+)")


def hint_for(fault: Fault, bundle: Bundle, game: Game) -> str:
    """A sentence on the fault's likely reason, or an empty string."""
    if len(bundle.files) == 1 and fault.cause.startswith(_SOMETHING_MISSING):
        return "The bot is one file. If it has more, give their folder, or upload a zip of it."
    imports = b" ".join(_IMPORT_OF_GAMES.findall(bundle.files[bundle.entry]))
    named = [each for each in GAMES.values() if each.name.encode() in imports]
    if named and game not in named:
        return f"The bot imports {named[0].title}'s API, but was tried at {game.title}."
    return ""
