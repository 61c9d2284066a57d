"""The house bots. Each file or folder in a game's folder is exactly what a user could upload.

A plug-in keeps its own in `bots/`, beside its `game.py`. `review/` is no game: it grades moves.
"""

import re
from pathlib import Path

from engine.bundle import DEFAULT_ENTRY, Bundle
from engine.errors import InputError
from engine.games import game_folder
from engine.games._discovery import BOTS_FOLDER, STARTER_FILE
from engine.intake import read_path
from engine.unpacking import is_clutter

YARDSTICK = "steady"  # rated 1500 on every leaderboard of a game that has one
RANDOM = "random"
EXPERT = "expert"

_HERE = Path(__file__).parent
_SHARED_FOLDERS = {"skyjo": "grid", "golf": "grid"}  # for bots that play more than one game
_RANDOM_SOURCE = '''\
"""Picks any legal action. The arena seeds `random`, so its games repeat exactly."""

import random


def act(view):
    return random.choice(view.legal)
'''


def starter(game: str) -> str:
    """The source that a newcomer begins with. For a game that has none, it is the random bot."""
    folder = game_folder(game)
    file = folder.path / STARTER_FILE if folder else _HERE / game / "_starter.py"
    try:
        bundle = read_path(file)
    except InputError:
        return _RANDOM_SOURCE
    return bundle.files[bundle.entry].decode()


def house_bots(game: str) -> dict[str, Bundle]:
    """A game's house bots, by name. There is always a `random`."""
    folder = game_folder(game)
    bots = _read_plug_in(folder.path)[0] if folder else _read_built_in(game)
    bots.setdefault(RANDOM, Bundle(DEFAULT_ENTRY, {DEFAULT_ENTRY: _RANDOM_SOURCE.encode()}))
    return dict(sorted(bots.items()))


def yardstick(game: str) -> str:
    """The house bot that a game's other bots are measured against: `steady`, or else `random`."""
    if folder := game_folder(game):
        return (
            YARDSTICK if _read_plug_in(folder.path, f"{YARDSTICK}*")[0].get(YARDSTICK) else RANDOM
        )
    return YARDSTICK if any((_HERE / game).glob(f"{YARDSTICK}*")) else RANDOM


def adviser(game: str) -> Bundle:
    """The bot that gives a person hints: `expert`, `steady`, or else one that plays any game."""
    bots = house_bots(game)
    return bots.get(EXPERT) or bots.get(YARDSTICK) or read_path(_HERE / "_by_trial.py")


def unreadable_bots(game: str) -> list[str]:
    """Says which of a plug-in's house bots, or its starter, had to be left out, and why."""
    if (folder := game_folder(game)) is None:
        return []
    messages = _read_plug_in(folder.path)[1]
    if (folder.path / STARTER_FILE).exists():
        try:
            read_path(folder.path / STARTER_FILE)
        except InputError as error:
            messages.append(f"The starter of {game} is left out. {error}")
    return messages


def _read_plug_in(folder: Path, pattern: str = "[!_.]*") -> tuple[dict[str, Bundle], list[str]]:
    """Reads a plug-in's bots as uploads are read. Gives them, and a message for each left out."""
    bots, messages = {}, []
    for path in sorted((folder / BOTS_FOLDER).glob(pattern)):
        if is_clutter(path.name) or not (path.suffix == ".py" or (path / DEFAULT_ENTRY).exists()):
            continue
        try:
            if not re.fullmatch(r"\w[\w-]{0,59}", name := path.name.removesuffix(".py")):
                raise InputError("Its name may have up to 60 letters, digits, - and _.")
            bots[name] = read_path(path)
        except InputError as error:
            messages.append(f"The house bot {path.stem} of {folder.name} is left out. {error}")
    return bots, messages


def _read_built_in(game: str) -> dict[str, Bundle]:
    bots = {}
    for folder in {game, _SHARED_FOLDERS.get(game, game)}:
        for file in (_HERE / folder).glob("[!_]*.py"):
            bots[file.stem] = {DEFAULT_ENTRY: _read(file)}
        for entry in (_HERE / folder).glob(f"*/{DEFAULT_ENTRY}"):
            files = sorted(file for file in entry.parent.iterdir() if not is_clutter(file.name))
            bots[entry.parent.name] = {file.name: _read(file) for file in files}
    return {name: Bundle(DEFAULT_ENTRY, files) for name, files in bots.items()}


def _read(file: Path) -> bytes:
    """Source is read as text, since git on Windows may have changed its line ends."""
    return file.read_text("utf-8").encode() if file.suffix == ".py" else file.read_bytes()
