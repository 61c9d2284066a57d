"""Finds where each game lies, without running any of them.

A name belongs to the first that claims it: a built-in game, then a folder in `ARENA_GAMES`, then
an installed package. So a plug-in can never take the place of a game that already works.
"""

import importlib.util
import keyword
import os
import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from engine.errors import InputError
from engine.games._source import GAME_FILE, Source, read_source

VARIABLE = "ARENA_GAMES"
ENTRY_POINT_GROUP = "card_bot_arena.games"
RULES_FILE, STARTER_FILE, BOTS_FOLDER = "rules.md", "starter.py", "bots"
LONGEST_NAME = 20  # what the database holds

FIRST_GAMES = ("skyjo", "expoker", "golf")  # which lead every list
_LATER_GAMES = {file.parent.name for file in Path(__file__).parent.glob("[!_]*/__init__.py")}
BUILT_IN = (*FIRST_GAMES, *sorted(_LATER_GAMES - {*FIRST_GAMES}))

# A game of one of these names would replace that function of `engine.games`.
_RESERVED = "code_of every_version find_game game_folder game_problems import_module".split()


class GameUnavailableError(InputError):
    """A game, or one version of its rules, cannot be used here. The message says why."""


@dataclass(frozen=True, eq=False)  # each stands for one reading of the files
class GameFolder:
    """A plug-in's files."""

    name: str
    path: Path
    package: str = ""  # its own name, if it is an installed package

    @cached_property
    def source(self) -> Source:
        """Its rules. They are read once, so that a process never runs half of an edit."""
        return read_source(self.path, (f"engine.games.{self.name}", *filter(None, [self.package])))


@dataclass
class Found:
    """The plug-ins that were found, and what was wrong with the others."""

    folders: dict[str, GameFolder] = field(default_factory=dict)
    problems: list[tuple[str, str]] = field(default_factory=list)  # a name, and a whole message

    def add(self, name: str, path: Path, package: str = "") -> None:
        if cause := fault_in_name(name):
            self.refuse(name, str(path), cause)
        elif not os.path.isfile(path / GAME_FILE):
            self.refuse(name, str(path), f"It has no {GAME_FILE}.")
        elif self.folders.setdefault(name, GameFolder(name, path, package)).path != path:
            other = self.folders[name].path
            self.refuse(name, str(path), f"The game in {other} has that name. Rename one of them.")

    def refuse(self, name: str, where: str, cause: str) -> None:
        self.problems.append((name, not_loaded(name, where, cause)))


def not_loaded(name: str, where: str, cause: str) -> str:
    return f"The game {name} in {where} is not loaded. {cause}"


def fault_in_name(name: str) -> str:
    """Why a plug-in cannot have this name, or an empty string."""
    if name in BUILT_IN:
        return "A built-in game has that name. Choose another."
    if not re.fullmatch("[a-z][a-z0-9_]*", name):
        return "A game's name has only a-z, 0-9 and _, and starts with a letter, as in gin_rummy."
    if len(name) > LONGEST_NAME:
        return f"A game's name has at most {LONGEST_NAME} characters."
    if keyword.iskeyword(name) or name in _RESERVED:
        return "Python or the arena reserves that name. Choose another."
    return ""


def game_folder(name: str) -> GameFolder | None:
    """The files of the plug-in of that name. A built-in game has none."""
    if name in BUILT_IN:
        return None
    return plug_ins_in_folders().folders.get(name) or plug_ins().folders.get(name)


def plug_ins_in_folders() -> Found:
    return _in_folders(named_folders())


def plug_ins() -> Found:
    """Those in folders and in installed packages. Looking through the packages is slow."""
    return _in_folders_and_packages(named_folders())


def named_folders() -> tuple[Path, ...]:
    """The folders in `ARENA_GAMES`.

    They are written back in full, so that they mean the same to a child process, or after `chdir`.
    """
    given = os.environ.get(VARIABLE, "").strip().strip("\"'")  # Docker passes quotes on
    parts = (os.path.abspath(os.path.expanduser(part)) for part in given.split(os.pathsep) if part)
    folders = list(dict.fromkeys(parts))
    if folders and os.environ[VARIABLE] != os.pathsep.join(folders):
        os.environ[VARIABLE] = os.pathsep.join(folders)
    return tuple(map(Path, folders))


@cache
def _in_folders(named: tuple[Path, ...]) -> Found:
    found = Found()
    for folder in named:
        try:
            games = [path for path in sorted(folder.iterdir()) if _looks_like_a_game(path)]
        except OSError as error:
            advice = "Correct it, or leave it unset."
            message = f"{VARIABLE} names {folder}, which cannot be read: {error.strerror}. {advice}"
            found.problems.append((VARIABLE, message))
            continue
        if not games and os.path.isfile(folder / GAME_FILE):
            games = [folder]  # it names a game, and not the folder above
        for path in games:
            if os.access(path, os.R_OK | os.X_OK):
                found.add(path.name, path)
            else:
                found.refuse(path.name, str(path), "This user may not read that folder.")
    return found


def _looks_like_a_game(path: Path) -> bool:
    if path.name.startswith((".", "_")) or path.name == "lost+found" or not os.path.isdir(path):
        return False
    is_closed = not os.access(path, os.R_OK | os.X_OK)
    return is_closed or any(os.path.exists(path / n) for n in (GAME_FILE, RULES_FILE, STARTER_FILE))


@cache
def _in_folders_and_packages(named: tuple[Path, ...]) -> Found:
    from importlib.metadata import entry_points  # here, as it is slow to import

    first = _in_folders(named)
    found = Found(dict(first.folders), list(first.problems))
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda e: (e.name, e.value)):
        # It should name the package, but may well name the module or the attribute.
        package = entry.value.partition(":")[0].strip().removesuffix(".game")
        try:
            path = _folder_of_package(package)
        except Exception as error:  # of any kind, since other packages take part in the search
            found.refuse(entry.name, f"the package {entry.value}", f"{error}.")
        else:
            found.add(entry.name, path, package)
    return found


def _folder_of_package(name: str) -> Path:
    """Where an installed package lies. None of its code is run."""
    top, *inner = name.split(".")
    spec = importlib.util.find_spec(top)
    for place in (spec and spec.submodule_search_locations) or ():
        path = Path(place, *inner)
        if path.is_dir():
            return path
    raise ModuleNotFoundError(f"No package {name} is installed")


def forget() -> None:
    _in_folders.cache_clear()
    _in_folders_and_packages.cache_clear()
