"""Hands a template the games that its bots will need, since it can read nothing once sealed.

A plug-in's code goes from the referee's memory, and not from the disk, where it may have been
edited since. So a bot always runs the same rules as its referee.
"""

import os
from collections.abc import Iterable
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import BinaryIO

import msgspec

from engine.game import Game
from engine.games import GameFolder, every_version, game_folder
from engine.games._discovery import FIRST_GAMES
from engine.games._importer import IMPORTER
from engine.games._loading import load_from
from engine.sandbox.wire import GameCode, encode

ALWAYS = frozenset(FIRST_GAMES)  # any other game is loaded once a bot needs it


def packed(names: Iterable[str]) -> BinaryIO:
    """A file in memory that holds these games, for `load`."""
    games = [
        GameCode(name, os.fsencode(folder.path), folder.code) if folder else GameCode(name)
        for name, folder in ((name, game_folder(name)) for name in sorted(names))
    ]
    file = open(os.memfd_create("games"), "w+b")  # noqa: SIM115 (the caller closes it)
    file.write(encode(games))
    file.seek(0)
    return file


def load(descriptor: int) -> list[Game]:
    """Imports the games that `packed` wrote, and gives every version of each."""
    with open(descriptor, "rb") as file:
        wanted = msgspec.msgpack.decode(file.read(), type=list[GameCode])
    for game in wanted:
        if game.folder:
            folder = GameFolder(game.name, Path(os.fsdecode(game.folder)))
            vars(folder)["code"] = game.files
            IMPORTER.folders[game.name] = folder
    with redirect_stdout(StringIO()):  # nobody reads the template's own
        return [
            version
            for game in wanted
            for version in (
                load_from(IMPORTER.folders[game.name]) if game.folder else every_version(game.name)
            )
        ]
