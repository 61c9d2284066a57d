"""Loads games as they are asked for, and keeps the reason why any could not be."""

import os
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from engine.errors import unknown_name
from engine.game import Game
from engine.games import _discovery
from engine.games._discovery import (
    BUILT_IN,
    VARIABLE,
    GameFolder,
    GameUnavailableError,
    game_folder,
    not_loaded,
    plug_ins,
)
from engine.games._importer import IMPORTER, PACKAGE
from engine.games._source import GAME_FILE, digest_of
from engine.overruns import OverrunError, call_within

IMPORT_SECONDS = 20.0

_versions: dict[str, tuple[Game, ...]] = {}  # by name, oldest first
_failures: dict[str, str] = {}  # by name, why it did not load
_withheld: Mapping[tuple[str, int | None], str] = {}  # see `withhold`

_discovery.named_folders()  # now, before anything can change the working folder


class _Games(Mapping[str, Game]):
    """The newest rules of every game that loads, by name. Built-in games come first."""

    def __getitem__(self, name: str) -> Game:
        versions = every_version(name)
        if versions and (name, versions[-1].rules) not in _withheld:
            return versions[-1]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        withheld = {name for name, _ in _withheld}
        yield from (name for name in BUILT_IN if name not in withheld or name in self)
        yield from (name for name in sorted(plug_ins().folders) if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


GAMES: Mapping[str, Game] = _Games()


def find_game(name: str, rules: int | None = None) -> Game:
    """A game by name, with its newest rules unless a version is given."""
    versions = every_version(name)
    if not versions:
        raise GameUnavailableError(_withheld.get((name, None)) or _why_missing(name))
    for game in reversed(versions):
        if rules in (None, game.rules):
            if _withheld and (reason := _withheld.get((name, game.rules))):
                raise GameUnavailableError(reason)
            return game
    newest = versions[-1].rules
    if rules is not None and rules < newest:
        raise GameUnavailableError(
            f"This belongs to version {rules} of the {name} rules. The game is now at version "
            f"{newest} and has not kept the old rules, so this cannot be played or replayed."
        )
    raise GameUnavailableError(
        f"That needs version {rules} of the {name} rules, and the newest here is {newest}. "
        f"Upgrade {'the arena' if name in BUILT_IN else 'the game'}."
    )


def every_version(name: str) -> tuple[Game, ...]:
    """Each version of a game's rules, oldest first. None, if it is unknown or does not load."""
    if name not in _versions and name not in _failures:
        if name in BUILT_IN:
            _versions[name] = _versions_in(import_module(f"{PACKAGE}.{name}"), name)
        elif folder := game_folder(name):
            _load_plug_in(folder)
    return _versions.get(name, ())


def game_problems() -> list[tuple[str, str]]:
    """Loads every plug-in. Gives the name of each that failed, and a message with the cause."""
    found = plug_ins()
    failed = [(name, _failures[name]) for name in found.folders if not every_version(name)]
    return sorted(found.problems + failed)


def code_of(name: str) -> str:
    """A digest of the code that this process runs for a game, in all its versions."""
    folder = IMPORTER.folders.get(name) or game_folder(name)
    return folder.source.digest if folder else _code_of_built_in(name)


@cache
def _code_of_built_in(name: str) -> str:
    """Any edit changes this one, since parsing every game would slow each start."""
    here = Path(__file__).parent
    files = [*here.glob(f"{name}/*.py"), *here.glob("_*/*.py")]
    return digest_of(
        {f"{f.parent.name}/{f.name}": f.read_bytes().replace(b"\r\n", b"\n") for f in files}
    )


def withhold(reasons: Mapping[tuple[str, int | None], str]) -> None:
    """Has `GAMES` and `find_game` refuse these games and rules versions, and no others.

    A version of None gives the words for a game that does not load at all. The service uses this
    for rules that it must not play, and to keep the server's paths out of what visitors read.
    """
    global _withheld
    _withheld = dict(reasons)


def load_from(folder: GameFolder) -> tuple[Game, ...]:
    """Loads a plug-in from these very files, and raises whatever its code raises."""
    IMPORTER.folders[folder.name] = folder
    _versions[folder.name] = _versions_in(import_module(f"{PACKAGE}.{folder.name}"), folder.name)
    return _versions[folder.name]


def forget_games() -> None:
    """Makes this process look for its games afresh, as a new one would."""
    for kept in (_versions, _failures):
        kept.clear()
    withhold({})
    IMPORTER.forget()
    _discovery.forget()


class _NoGameError(Exception):
    """The module ran, but does not hold what it must."""


def _load_plug_in(folder: GameFolder) -> None:
    folder = IMPORTER.folders.get(folder.name, folder)
    try:
        with redirect_stdout(sys.stderr):  # or a stray `print` would spoil a command's JSON
            call_within(IMPORT_SECONDS, lambda: load_from(folder))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        _failures[folder.name] = not_loaded(folder.name, str(folder.path), _cause(error, folder))


def _versions_in(module: ModuleType, name: str) -> tuple[Game, ...]:
    newest, older = getattr(module, "GAME", None), getattr(module, "OLD_GAMES", ())
    if not isinstance(newest, Game):
        raise _NoGameError(f"{GAME_FILE} must set GAME to the game. See docs/adding-a-game.md.")
    if not (isinstance(older, list | tuple) and all(isinstance(game, Game) for game in older)):
        raise _NoGameError("OLD_GAMES must be a list of games.")
    versions = (*older, newest)
    for game in versions:
        if game.name != name:
            raise _NoGameError(f"It calls itself {game.name!r}. The two names must be the same.")
        if type(game.rules) is not int or not 1 <= game.rules < 2**15:
            raise _NoGameError(f"Its rules version must be from 1 to 32767, not {game.rules!r}.")
        if not game.seats or min(game.seats) < 2:
            raise _NoGameError("A game needs 2 seats or more.")
    numbers = [game.rules for game in versions]
    if len(set(numbers)) < len(numbers) or max(numbers) != newest.rules:
        raise _NoGameError("Each of OLD_GAMES needs a rules version of its own, below GAME's.")
    return tuple(sorted(versions, key=lambda game: game.rules))


def _cause(error: BaseException, folder: GameFolder) -> str:
    if isinstance(error, _NoGameError):
        return str(error)
    if isinstance(error, OverrunError):
        return f"Importing it took over {IMPORT_SECONDS:g} s."
    return f"{describe_error(error, folder)}."


def describe_error(error: BaseException, folder: GameFolder | None) -> str:
    """An exception in one line, with the place in the plug-in's files where it arose."""
    text = str(error)
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        text = error.msg
        places.append((error.filename or "", error.lineno))
    what = f"{type(error).__name__}: {' '.join(text.split())[:300]}".rstrip(":. ")
    for file, line in reversed(places):
        if folder and file.startswith(f"{folder.path}{os.sep}"):
            return f"{os.path.relpath(file, folder.path)}, line {line}: {what}"
    return what


def _why_missing(name: str) -> str:
    if name in _failures:
        return _failures[name]
    found = plug_ins()
    for other, message in found.problems:
        if other == name:
            return message
    message = str(unknown_name("game", name, GAMES))
    if name.isidentifier() and os.path.isfile(os.path.join(name, GAME_FILE)):
        return f"{message} To use the folder {name} here, set {VARIABLE}=. in the environment."
    unread = [text for other, text in found.problems if other == VARIABLE]
    return message if (VARIABLE, None) in _withheld else " ".join([message, *unread])
