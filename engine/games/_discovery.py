"""Finds where each game lies, without running any of them.

A name belongs to the first that claims it: a built-in game, then a folder in `ARENA_GAMES`, then
an installed package. So a plug-in can never take the place of a game that already works.
"""

import importlib.util
import keyword
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from engine.errors import InputError

VARIABLE = "ARENA_GAMES"
ENTRY_POINT_GROUP = "card_bot_arena.games"
GAME_FILE, RULES_FILE, STARTER_FILE, BOTS_FOLDER = "game.py", "rules.md", "starter.py", "bots"
LONGEST_NAME = 20  # what the database holds

FIRST_GAMES = ("skyjo", "expoker", "golf")  # which lead every list
_LATER_GAMES = {file.parent.name for file in Path(__file__).parent.glob("[!_]*/__init__.py")}
BUILT_IN = (*FIRST_GAMES, *sorted(_LATER_GAMES - {*FIRST_GAMES}))

# A game of one of these names would replace that function of `engine.games`.
_RESERVED = ("every_version", "find_game", "game_folder", "game_problems", "import_module")


class GameUnavailableError(InputError):
    """A game, or one version of its rules, cannot be used here. The message says why."""


@dataclass(frozen=True)
class GameFolder:
    """A plug-in's files."""

    name: str
    path: Path

    @cached_property
    def code(self) -> dict[str, bytes]:
        """The Python files that the rules may import, by relative path.

        They are read once, so that a process never runs half of an edit.
        """
        found = _python_files(self.path, leave_out=(BOTS_FOLDER, STARTER_FILE))
        return {file.relative_to(self.path).as_posix(): file.read_bytes() for file in found}


def _python_files(folder: Path, leave_out: tuple[str, ...] = ()) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name in leave_out or not path.name.removesuffix(".py").isidentifier():
            continue
        if path.suffix == ".py" and path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from _python_files(path)


@dataclass
class Found:
    """The plug-ins that were found, and what was wrong with the others."""

    folders: dict[str, GameFolder] = field(default_factory=dict)
    problems: list[tuple[str, str]] = field(default_factory=list)  # a name, and a whole message

    def add(self, name: str, path: Path) -> None:
        if cause := fault_in_name(name):
            self.refuse(name, str(path), cause)
        elif not os.path.isfile(path / GAME_FILE):
            self.refuse(name, str(path), f"It has no {GAME_FILE}.")
        elif self.folders.setdefault(name, GameFolder(name, path)).path != path:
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
    # Looking through the installed packages is slow, so it comes last.
    return _in_folders(named_folders()).folders.get(name) or plug_ins().folders.get(name)


def plug_ins() -> Found:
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
        try:
            path = _folder_of_package(entry.value.partition(":")[0].strip())
        except Exception as error:  # of any kind, since other packages take part in the search
            found.refuse(entry.name, f"the package {entry.value}", f"{error}.")
        else:
            found.add(entry.name, path)
    return found


def _folder_of_package(name: str) -> Path:
    """Where an installed package lies. None of its code is run."""
    top, *inner = name.split(".")
    spec = importlib.util.find_spec(top)
    for place in (spec and spec.submodule_search_locations) or ():
        path = Path(place, *inner)
        if path.is_dir():
            return path
        if inner[-1:] == [Path(GAME_FILE).stem]:  # it names the module, and not its package
            return path.parent
    raise ModuleNotFoundError(f"No package {name} is installed")


def forget() -> None:
    _in_folders.cache_clear()
    _in_folders_and_packages.cache_clear()
