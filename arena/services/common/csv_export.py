"""Writes CSV that Excel and LibreOffice open as it is meant, and that never holds a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from engine.text import printable

Value = str | int | float | bool | datetime | None

PLAIN = re.compile(r"[A-Za-z0-9. ]*|-")  # a dash alone is no formula, and means "no grade"
FORMULA_SIGN = r"[=+\-@\uff1d\uff0b\uff0d\uff20]"  # East Asian Excel takes the full-width ones too
FORMULA_AT_START = re.compile(rf'[\s\ufeff"]*{FORMULA_SIGN}')
# A spreadsheet that expects another separator ignores our quotes, and starts a cell here.
FORMULA_AFTER_SEPARATOR = re.compile(rf'(?<=[,;\t\n])(?=(?:[^\S\t\n]|")*{FORMULA_SIGN})')


def to_csv(header: Sequence[str], rows: Iterable[Sequence[Value]]) -> bytes:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\r\n")
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return output.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a code page


def _cell(value: Value) -> str:
    match value:
        case None:
            return ""
        case str() if PLAIN.fullmatch(value):  # as most of a gradebook is
            return value
        case str():
            return _without_formulas(value)
        case bool():
            return "TRUE" if value else "FALSE"
        case datetime():
            aware = value.replace(tzinfo=UTC) if value.utcoffset() is None else value
            return aware.isoformat(timespec="seconds")
        case float() if not math.isfinite(value):
            return ""  # spreadsheets have no such numbers, and would read -inf as a formula
    return str(value)


def _without_formulas(text: str) -> str:
    """The text with an apostrophe wherever a formula could start."""
    text = printable(text.replace("\r\n", "\n").replace("\r", "\n"))
    text = FORMULA_AFTER_SEPARATOR.sub("'", text)
    return f"'{text}" if FORMULA_AT_START.match(text) else text
