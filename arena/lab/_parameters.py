"""Parameters, as in `mybot.py:limit=4,depth=2`, which replace a bot's top-level constants."""

import ast
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from arena.lab._arguments import plain
from arena.lab._constants import Assignment, assignments, overridden
from engine.bundle import Bundle
from engine.errors import InputError, unknown_name
from engine.text import shown

_NAME = r"\s*([^\W\d]\w*)\s*="
_START = re.compile(f":(?={_NAME})")  # which no drive letter's colon is, nor that of `house:`
_QUOTED = "|".join(rf"{quote}(?:\\.|[^\\{quote}])*{quote}" for quote in "\"'")
_PARAMETER = re.compile(rf"{_NAME}((?:{_QUOTED}|(?!,{_NAME}).)*),?", re.DOTALL)
_WORDS = {"true": True, "false": False, "none": None, "inf": float("inf"), "-inf": -float("inf")}
_LONGEST_VALUE = 10_000  # characters
_NO_LITERAL = object()


def with_parameters(bot: str | os.PathLike[str], /, **parameters: object) -> str:
    """The text for a bot with these parameters: `"mybot.py:limit=4"` for `limit=4`."""
    if not isinstance(bot, str | os.PathLike):
        raise InputError(
            f"Parameters are for a path or house:NAME, not {bot!r:.60}. "
            "For a function, use functools.partial."
        )
    source, written = split_parameters(os.fspath(bot))
    for name, value in parameters.items():
        written[name] = repr(plain(value))
    return source + as_suffix(written)


def split_parameters(given: str) -> tuple[str, dict[str, str]]:
    """The path or house bot, and the text of each parameter. A file's whole name is left whole."""
    starts = [found.start() for found in _START.finditer(given)]
    if not starts or os.path.lexists(given):
        return given, {}
    start = next((each for each in starts if os.path.lexists(given[:each])), starts[0])
    parameters: dict[str, str] = {}
    for name, value, _ in _PARAMETER.findall(given, start + 1):
        if name in parameters:
            raise InputError(f"The parameter {name} is given twice.")
        parameters[name] = value.strip().removesuffix(",")
    return given[:start], parameters


def split_suffix(name: str) -> tuple[str, str]:
    """A bot's name in a log, cut before its parameters: `mybot` and `:limit=4`."""
    start = found.start() if (found := _START.search(name)) else len(name)
    return name[:start], name[start:]


def as_suffix(parameters: dict[str, str]) -> str:
    written = ",".join(f"{name}={value}" for name, value in parameters.items())
    return f":{written}" if written else ""


def apply_parameters(bundle: Bundle, parameters: dict[str, str]) -> Bundle:
    """The bot with those constants replaced, in each of its files that defines one."""
    if not parameters:
        return bundle
    sources = {path: data.decode() for path, data in bundle.files.items() if path.endswith(".py")}
    found = {path: _assignments(path, source) for path, source in sources.items()}
    defined = [each for in_file in found.values() for each in in_file]
    values: dict[str, object] = {}
    for written, text in parameters.items():
        name = _constant_called(written, (each.name for each in defined))
        if name in values:
            raise InputError(f"The parameter {written} is given twice.")
        now = next(each.value for each in defined if each.name == name)
        values[name] = _value(written, text, _literal(now))
    files = dict(bundle.files)
    for path, in_file in found.items():
        if changes := {each: values[each.name] for each in in_file if each.name in values}:
            files[path] = overridden(sources[path], changes).encode()
    return Bundle(bundle.entry, files)


def _assignments(path: str, source: str) -> list[Assignment]:
    try:
        return list(assignments(source))
    except SyntaxError as error:
        raise InputError(
            f"Parameters cannot be set, as {shown(path)} has a mistake at line {error.lineno}: "
            f"{error.msg}."
        ) from None


def _constant_called(written: str, defined: Iterable[str]) -> str:
    names = list(dict.fromkeys(defined))
    alike = [name for name in names if name.casefold() == written.casefold()]
    if written in alike or len(alike) == 1:
        return written if written in alike else alike[0]
    if alike:
        raise InputError(f"The bot has {' and '.join(alike)}. Write {written} as one of those.")
    if not names:
        raise InputError(
            f"The bot has no top-level constants, so {written} cannot be set. "
            f"Define one outside any function, as in `{written.upper()} = 4`."
        )
    raise unknown_name("top-level constant", written, (name.lower() for name in names[:100]))


def _value(name: str, text: str, now: object) -> object:
    """Reads a value. It must be of the kind that the constant has now, where that is plain."""
    value = _literal(text)
    if isinstance(now, str):
        return value if isinstance(value, str) else text
    value = _WORDS.get(text.lower(), value)
    is_number = type(value) in (int, float)
    if isinstance(now, bool):
        fits, wanted = value in (0, 1), "true or false"
    elif isinstance(now, int | float):
        fits, wanted = is_number or value is None, "a number, such as 4 or 0.5"
    else:
        fits, wanted = value is not _NO_LITERAL, "a Python literal, such as 4, [1, 2] or 'text'"
    if not fits:
        raise InputError(
            f"The parameter {name} must be {wanted}, not {text!r:.60}. "
            "Write parameters as NAME=VALUE, with commas between them."
        )
    return bool(value) if isinstance(now, bool) else value


def _literal(text: str) -> Any:
    if len(text) <= _LONGEST_VALUE:
        with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            return ast.literal_eval(text)
    return _NO_LITERAL
