"""Hands a template the games that its bots will need, since it can read nothing once sealed.

A plug-in's code goes from the referee's memory, and not from the disk, where it may have been
edited since. So a bot always runs the same rules as its referee.
"""

import os
from collections.abc import Iterable
from contextlib import redirect_stdout, suppress
from importlib import import_module
from io import StringIO
from pathlib import Path
from typing import BinaryIO

import msgspec

from engine.game import Game
from engine.games import GameFolder, every_version, game_folder
from engine.games._discovery import FIRST_GAMES
from engine.games._importer import IMPORTER
from engine.games._loading import load_from
from engine.games._source import Source
from engine.sandbox.wire import GameCode, encode

ALWAYS = frozenset(FIRST_GAMES)  # any other game is loaded once a bot needs it


def packed(names: Iterable[str]) -> BinaryIO:
    """A file in memory that holds these games, for `load`."""
    file = open(os.memfd_create("games"), "w+b")  # noqa: SIM115 (the caller closes it)
    file.write(encode([_code(name) for name in sorted(names)]))
    file.seek(0)
    return file


def _code(name: str) -> GameCode:
    if (folder := game_folder(name)) is None:
        return GameCode(name)
    return GameCode(name, os.fsencode(folder.path), folder.source.files, folder.source.libraries)


def load(descriptor: int) -> list[Game]:
    """Imports the games that `packed` wrote, and gives every version of each."""
    with open(descriptor, "rb") as file:
        wanted = msgspec.msgpack.decode(file.read(), type=list[GameCode])
    plug_ins = [game for game in wanted if game.folder]
    for game in plug_ins:  # all of them first, as one may import another
        IMPORTER.folders[game.name] = folder = GameFolder(game.name, Path(os.fsdecode(game.folder)))
        vars(folder)["source"] = Source(game.files)
    with redirect_stdout(StringIO()):  # nobody reads the template's own
        for game in plug_ins:
            load_from(IMPORTER.folders[game.name])
            for library in game.libraries:  # which it may import only in the middle of a game
                with suppress(ImportError):
                    import_module(library)
    return [version for game in wanted for version in every_version(game.name)]
