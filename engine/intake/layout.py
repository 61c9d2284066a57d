"""Finds the bot among the files: which folder is its top, and which file defines `act`."""

import posixpath
import re
from collections.abc import Iterable

from engine.bundle import DEFAULT_ENTRY, Bundle
from engine.errors import InputError
from engine.intake.effort import Effort
from engine.intake.formats import SEND_SOURCE
from engine.intake.names import base_name, check_distinct, is_python, shown
from engine.intake.segments import defines_act, may_define_act
from engine.intake.source import check_not_other_format, read_source

PLAIN_NAME = re.compile(r"[A-Za-z0-9_-]{1,60}\.py")
PAPERWORK = re.compile(r"readme|licen[cs]e|requirements\.txt|pyproject\.toml", re.IGNORECASE)
MOST_NAMES_LISTED = 5


def bundle_of_one_file(content: bytes, name: str) -> Bundle:
    return _bundle(name, {name: read_source(content, name, Effort())}, {})


def bundle_of_files(files: dict[str, bytes], container: str) -> Bundle:
    files = _without_added_txt(_unwrapped(dict(sorted(files.items()))))
    paths = [path for path in files if is_python(path)]
    if not paths:
        raise _no_python(files, container)
    effort = Effort()
    sources = {path: read_source(files[path], path, effort) for path in paths}
    data = {path: content for path, content in files.items() if path not in sources}
    return _bundle(_find_entry(sources, container), sources, data)


def _unwrapped(files: dict[str, bytes]) -> dict[str, bytes]:
    """Drops the folders that merely wrap the bot, and any README or the like beside them."""
    essential = [path for path in files if is_python(path) or not PAPERWORK.match(base_name(path))]
    shared = posixpath.commonprefix(essential)
    wrapper = shared[: shared.rfind("/") + 1]
    return {
        path.removeprefix(wrapper): content
        for path, content in files.items()
        if path.startswith(wrapper)
    }


def _without_added_txt(files: dict[str, bytes]) -> dict[str, bytes]:
    """Notepad saves `bot.py` as `bot.py.txt`. Beside a real bot, such a file is just data."""
    names = {path.lower() for path in files}
    if any(map(is_python, names)):
        misnamed = set() if DEFAULT_ENTRY in names else {f"{DEFAULT_ENTRY}.txt"}
    else:
        misnamed = {name for name in names if name.endswith(".py.txt")}
    return {
        path[: -len(".txt")] if path.lower() in misnamed else path: content
        for path, content in files.items()
    }


def _find_entry(sources: dict[str, str], container: str) -> str:
    top = [path for path in sources if "/" not in path]
    named = [path for path in sources if base_name(path).lower() == DEFAULT_ENTRY]
    if named_on_top := [path for path in named if path in top]:
        return named_on_top[0]
    effort = Effort()  # once it runs out, a definition within a string counts too
    acting = [
        path
        for path in top
        if may_define_act(text := sources[path])
        and (not effort.spend(len(text)) or defines_act(text))
    ]
    if len(acting) == 1:
        return acting[0]
    if acting:
        raise InputError(
            f"{container} has several files that define act: {_listed(acting)}. "
            f"Name the one to play {DEFAULT_ENTRY}."
        )
    if named or not top:
        raise InputError(
            f"{container} has no {DEFAULT_ENTRY} at its top, only {_listed(named or sources)}. "
            f"Send just the folder that holds the bot, or move {DEFAULT_ENTRY} to the top."
        )
    if len(top) > 1:
        raise InputError(
            f"{container} has no {DEFAULT_ENTRY}, and none of {_listed(top)} defines act. "
            f"Name the main file {DEFAULT_ENTRY}."
        )
    return top[0]


def _bundle(entry: str, sources: dict[str, str], data: dict[str, bytes]) -> Bundle:
    if not sources[entry].strip():
        raise InputError(
            f"{shown(entry)} is empty. Save the bot's code in it, with a function act(view), "
            "and send it again."
        )
    # Only Windows imports a module that ends in `.PY`.
    stored = {path: f"{path[:-3]}.py" if is_python(path) else path for path in sources}
    stored[entry] = entry if PLAIN_NAME.fullmatch(entry) else DEFAULT_ENTRY
    check_distinct([*stored.values(), *data])
    files = data | {stored[path]: text.encode() for path, text in sources.items()}
    return Bundle(stored[entry], dict(sorted(files.items())))


def _no_python(files: dict[str, bytes], container: str) -> InputError:
    if not files:
        return InputError(
            f"{container} is empty, apart from any hidden files, caches and virtual environments. "
            f"{SEND_SOURCE}"
        )
    problem = f"{container} has no .py file, only {_listed(files)}."
    try:
        for path, content in files.items():
            check_not_other_format(content, path)
    except InputError as recognised:
        return InputError(f"{problem} {recognised}")
    return InputError(f"{problem} Add the bot's code as {DEFAULT_ENTRY}.")


def _listed(paths: Iterable[str]) -> str:
    names = [shown(path) for path in paths]
    more = len(names) - MOST_NAMES_LISTED
    return ", ".join(names[:MOST_NAMES_LISTED]) + (f" and {more} more" if more > 0 else "")
