"""The arena's plug-ins, as files of the workbench's wheel. Installed, they are entry points."""

from collections.abc import Iterator
from functools import cache

from bots import house_bots, starter
from engine.games import GAMES, GameFolder, game_folder
from engine.games._discovery import BOTS_FOLDER, ENTRY_POINT_GROUP, RULES_FILE, STARTER_FILE
from engine.games._source import digest_of

_PACKAGE = "card_bot_arena_games"


def files() -> dict[str, bytes]:
    """By path in the wheel: each game's rules, rules page, starter and house bots, and no more."""
    return {
        f"{_package_of(folder).replace('.', '/')}/{path}": content
        for folder in _folders()
        for path, content in _files_of(folder).items()
    }


def entry_points() -> str:
    lines = [f"{folder.name} = {_package_of(folder)}\n" for folder in _folders()]
    return f"\n[{ENTRY_POINT_GROUP}]\n{''.join(lines)}" if lines else ""


def version_label() -> str:
    """What to add to the wheel's version, so that pip sees new games as a new release."""
    return f"+games.g{digest_of(packed)[:10]}" if (packed := files()) else ""


def _folders() -> Iterator[GameFolder]:
    return filter(None, map(game_folder, GAMES))


def _package_of(folder: GameFolder) -> str:
    """An installed game keeps its package's name, by which its files may import each other."""
    return folder.package or f"{_PACKAGE}.{folder.name}"


@cache
def _files_of(folder: GameFolder) -> dict[str, bytes]:
    packed = {
        "__init__.py": b"",
        **folder.source.files,
        STARTER_FILE: starter(folder.name).encode(),
    }
    if (folder.path / RULES_FILE).is_file():
        packed[RULES_FILE] = (folder.path / RULES_FILE).read_bytes()
    for name, bundle in house_bots(folder.name).items():
        if len(bundle.files) == 1:
            packed[f"{BOTS_FOLDER}/{name}.py"] = bundle.files[bundle.entry]
        else:
            packed |= {f"{BOTS_FOLDER}/{name}/{path}": data for path, data in bundle.files.items()}
    return packed
