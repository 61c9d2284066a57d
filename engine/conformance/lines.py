"""Finds the line of a game's own code that is to blame."""

import inspect
import linecache
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from types import FrameType
from typing import Any

from engine import games
from engine.game import Game, State


def folder_of(game: Game) -> str:
    """Where the game's code lies. Built-in games share some."""
    folder = games.game_folder(game.name)
    return f"{folder.path if folder else os.path.dirname(games.__file__)}{os.sep}"


def first_own_line(game: Game, places: Iterable[tuple[str, int | None]]) -> str:
    """The first of these files and line numbers that is the game's, with its code, or ""."""
    folder = folder_of(game)
    for file, number in places:
        if number and file.startswith(folder):
            code = linecache.getline(file, number).strip()
            return f"{file.removeprefix(folder)}, line {number}: {code}"
    return ""


def line_of_error(game: Game, error: BaseException) -> str:
    frames = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(error.__traceback__)]
    return first_own_line(game, reversed(frames))


def line_of_definition(game: Game, defined: Any) -> str:
    """Where a function or a class begins."""
    with suppress(OSError, TypeError):  # it was made by the kit, and has no source
        place = inspect.getsourcefile(defined) or "", inspect.getsourcelines(defined)[1]
        return first_own_line(game, [place])
    return ""


def changes(
    game: Game, step: Callable[[], object], watch: Callable[[Any], object]
) -> list[tuple[object, str]]:
    """Runs the step. Gives each new value of `watch(state)`, with the line that brought it."""
    folder, seen, state = folder_of(game), list[tuple[object, str]](), None
    last: tuple[str, int | None] = "", None

    def trace(frame: FrameType, event: str, _: object) -> Any:
        nonlocal state, last
        if not frame.f_code.co_filename.startswith(folder):
            return None
        if state is None and isinstance(frame.f_locals.get("self"), State):
            state = frame.f_locals["self"]
        with suppress(Exception):  # a state that is half made may not be readable
            value = watch(state)
            if not seen or value != seen[-1][0]:
                seen.append((value, first_own_line(game, [last])))
        # What follows a return is the doing of the line that made the call.
        at = frame.f_back if event == "return" and frame.f_back else frame
        if at.f_code.co_filename.startswith(folder):
            last = at.f_code.co_filename, at.f_lineno
        return trace

    tracer = sys.gettrace()
    sys.settrace(trace)
    try:
        step()
    finally:
        sys.settrace(tracer)
    return seen
