"""Likely reasons for a fault that its own cause does not show."""

import re

import msgspec

from engine.bundle import Bundle
from engine.game import Game
from engine.games import GAMES
from engine.play.fault import Fault

_SOMETHING_MISSING = ("ModuleNotFoundError", "FileNotFoundError")
_IMPORT_OF_GAMES = re.compile(rb"engine\.games(?:\.(\w+)| +import +(\([\w,\s]+|[\w, ]+))")


def games_named_in(*contents: bytes) -> list[Game]:
    """The games that these files import, or whose classes they hold in a pickle."""
    imports = (b"".join(found) for text in contents for found in _IMPORT_OF_GAMES.findall(text))
    words = {word.decode() for each in imports for word in re.findall(rb"\b[a-z]\w*", each)}
    return [GAMES[word] for word in sorted(words) if word in GAMES]


def hint_for(fault: Fault, bundle: Bundle, game: Game) -> str:
    """A sentence on the fault's likely reason, or an empty string."""
    if len(bundle.files) == 1 and fault.cause.startswith(_SOMETHING_MISSING):
        return "The bot is one file. If it has more, give their folder, or upload a zip of it."
    named = games_named_in(bundle.files[bundle.entry])
    if named and game.name not in [each.name for each in named]:
        return f"The bot imports {named[0].title}'s API, but was tried at {game.title}."
    return ""


def with_hint(fault: Fault, bundle: Bundle, game: Game) -> Fault:
    """The fault, with its likely reason added to its cause."""
    hint = hint_for(fault, bundle, game)
    return msgspec.structs.replace(fault, cause=f"{fault.cause} ({hint})") if hint else fault
