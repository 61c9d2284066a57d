"""The games, built in and plugged in. `engine.games.NAME` is the public bot API of each.

A game is loaded when it is first asked for, so a command pays only for the one that it uses.
"""

from importlib import import_module
from types import ModuleType

from engine.games._discovery import BUILT_IN, GameFolder, GameUnavailableError, game_folder
from engine.games._loading import GAMES, code_of, every_version, find_game, game_problems

__all__ = [
    "BUILT_IN",
    "GAMES",
    "GameFolder",
    "GameUnavailableError",
    "code_of",
    "every_version",
    "find_game",
    "game_folder",
    "game_problems",
]


def __getattr__(name: str) -> ModuleType:
    """Lets `engine.games.golf` follow a plain `import engine.games`."""
    if name not in BUILT_IN:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
