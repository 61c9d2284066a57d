"""Reads a log's lines into typed values."""

import io
import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import msgspec

from engine.errors import InputError
from engine.play.fault import Reason
from engine.text import one_line

LONGEST_LINE = 1_000_000  # characters; ours are under 1,000


class LogError(Exception):
    """A line of the log breaks the format or the rules."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {one_line(problem)}")
        self.line = line


class Seat(msgspec.Struct):
    name: str


class Header(msgspec.Struct):
    format: int
    game: str
    seats: list[Seat]
    options: dict[str, bool | int | float | str | None] = {}  # nothing too deep to quote
    rules: int = 1
    seed: str | None = None
    code: Any = None  # a digest of a plug-in's code, as it was


class Shuffle(msgspec.Struct):
    cards: list[int | str]


class Move(msgspec.Struct):
    seat: int
    kind: str


class FaultLine(msgspec.Struct):
    seat: int
    reason: Reason


class Result(msgspec.Struct):
    scores: list[int]
    ranks: list[int]


Content = Header | Shuffle | Move | FaultLine | Result

_TYPES: dict[str, type[Content]] = {
    "game": Header,
    "shuffle": Shuffle,
    "move": Move,
    "fault": FaultLine,
    "result": Result,
}


class Line(msgspec.Struct):
    number: int
    content: Content
    fields: dict[str, Any]  # as written, for the fields that depend on the game


def read_lines(file: BinaryIO) -> Iterator[Line]:
    """Yields the lines of known types. Raises InputError if the file is not a log at all."""
    text = _as_text(file)
    is_log = False
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), start=1):
        # Joining logs that an editor saved leaves byte order marks in the middle.
        if not (content := line.lstrip("\ufeff").strip()):
            continue
        fields = _parse(content) if len(line) <= LONGEST_LINE else None
        if fields is None:
            problem = 'this is not one JSON object with a "type", on one line'
            if is_log:
                raise LogError(number, problem)
            raise InputError(f"This is not a game log (JSON Lines): at line {number}, {problem}.")
        is_log = True
        if line_type := _TYPES.get(fields["type"]):
            try:
                yield Line(number, msgspec.convert(fields, line_type), fields)
            except msgspec.ValidationError as error:
                raise LogError(
                    number, f"this {fields['type']} line is malformed: {error}"
                ) from None


def _as_text(file: BinaryIO) -> io.TextIOWrapper:
    """Decodes as `json.loads` would, but piece by piece, since a log can be larger than memory."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek()), errors="replace")


def _parse(line: str) -> dict[str, Any] | None:
    try:
        fields = msgspec.json.decode(line)
    except (msgspec.DecodeError, RecursionError):
        return None
    return fields if isinstance(fields, dict) and isinstance(fields.get("type"), str) else None
