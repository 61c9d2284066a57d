"""Finds the bot among the files: which folder is its top, and what it is stored as."""

import posixpath
import re

from engine.bundle import DEFAULT_ENTRY, FOLDER_MARKER, Bundle
from engine.errors import InputError
from engine.intake.effort import Effort
from engine.intake.entry import find_entry
from engine.intake.formats import SEND_SOURCE
from engine.intake.names import base_name, check_distinct, is_python, listed, shown
from engine.intake.packages import package_folders
from engine.intake.source import check_not_other_format, read_source

PLAIN_NAME = re.compile(r"[A-Za-z0-9_-]{1,60}\.py")
PAPERWORK = re.compile(r"readme|licen[cs]e|requirements\.txt|pyproject\.toml", re.IGNORECASE)


def bundle_of_one_file(content: bytes, name: str) -> Bundle:
    return _bundle(name, {name: read_source(content, name, Effort())}, {})


def bundle_of_files(files: dict[str, bytes], container: str, name: str) -> Bundle:
    """`container` is what held them, as a message calls it, and `name` is its bare name."""
    wrapper = _wrapper(files)
    inside = {p.removeprefix(wrapper): files[p] for p in sorted(files) if p.startswith(wrapper)}
    inside = _without_added_txt(inside)
    paths = [path for path in inside if is_python(path)]
    if not paths:
        raise _no_python({p: c for p, c in inside.items() if not _is_marker(p)}, container)
    effort = Effort()
    sources = {path: read_source(inside[path], path, effort) for path in paths}
    data = {path: content for path, content in inside.items() if path not in sources}
    entry = find_entry(sources, container)
    package = package_folders([name, *wrapper.split("/")[:-1]], entry, sources, list(data))
    return _bundle(entry, sources, data, "".join(f"{folder}/" for folder in package))


def _wrapper(files: dict[str, bytes]) -> str:
    """The folders that hold the whole bot, whatever README or the like lies beside them."""
    essential = [
        path
        for path in files
        if is_python(path) or not (PAPERWORK.match(base_name(path)) or _is_marker(path))
    ]
    shared = posixpath.commonpath([posixpath.dirname(path) for path in essential] or [""])
    return shared and f"{shared}/"


def _is_marker(path: str) -> bool:
    return base_name(path) == FOLDER_MARKER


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


def _bundle(entry: str, sources: dict[str, str], data: dict[str, bytes], top: str = "") -> Bundle:
    if not sources[entry].strip():
        raise InputError(
            f"{shown(entry)} is empty. Save the bot's code in it, with a function act(view), "
            "and send it again."
        )
    # Only Windows imports a module that ends in `.PY`.
    stored = {path: f"{path[:-3]}.py" if is_python(path) else path for path in sources}
    if not (top or "/" in entry):
        stored[entry] = entry if PLAIN_NAME.fullmatch(entry) else DEFAULT_ENTRY
    check_distinct([*stored.values(), *data])
    files = data | {stored[path]: text.encode() for path, text in sources.items()}
    return Bundle(top + stored[entry], {top + path: files[path] for path in sorted(files)})


def _no_python(files: dict[str, bytes], container: str) -> InputError:
    if not files:
        return InputError(
            f"{container} is empty, apart from any hidden files, caches and virtual environments. "
            f"{SEND_SOURCE}"
        )
    problem = f"{container} has no .py file, only {listed(files)}."
    try:
        for path, content in files.items():
            check_not_other_format(content, path)
    except InputError as recognised:
        return InputError(f"{problem} {recognised}")
    return InputError(f"{problem} Add the bot's code as {DEFAULT_ENTRY}.")
