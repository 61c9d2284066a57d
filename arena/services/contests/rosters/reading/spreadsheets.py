"""Reads a CSV file or a workbook into rows of clean text, within the limits on size."""

import csv
import io
import re
import subprocess
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from engine import limited_process
from engine.errors import InputError
from engine.limits import KB, MB, size_text
from engine.text import base_name, decode, one_line, shown

MOST_BYTES = 25 * MB
MOST_LINES = 2**20  # as in Excel, which may save every one of them, blank
MOST_ROWS = 200_000  # some platforms write a row for each person and assignment
MOST_COLUMNS = 2_000
MOST_CELLS = 5_000_000
WORKBOOK_MEMORY = 1024 * MB
WORKBOOK_SECONDS = 20

SAVE_AGAIN = "Open the list in a spreadsheet program, save it as CSV UTF-8, and upload that file."
MAKE_SMALLER = "Copy only the people, and the columns that you need, to a new file."

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
OTHER_DOCUMENT = re.compile(r"\s*(<(\?xml|!doctype|html|table)|\{\\rtf)", re.IGNORECASE)
INVISIBLE = re.compile("[\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
TEXT_FORMULA = re.compile(r'="([^"]*)"')  # how some systems keep leading zeros from Excel


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for a CSV file
    rows: list[Row]


def read_sheets(filename: str, content: bytes) -> list[Sheet]:
    """The file's visible sheets, without blank ones or blank rows. Fails only with `InputError`."""
    name = shown(base_name(filename)) or "The file"
    if len(content) > MOST_BYTES:
        raise InputError(f"{name} is over the limit of {size_text(MOST_BYTES)}. {MAKE_SMALLER}")
    if content.startswith(WORKBOOK_STARTS):
        sheets = _workbook_sheets(name, content)
    elif OTHER_DOCUMENT.match(text := decode(content, name)):
        raise InputError(f"{name} is neither a CSV file nor a workbook. {SAVE_AGAIN}")
    else:
        sheets = [Sheet("", _clean_rows(_csv_rows(text)))]
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise InputError(f"{name} is empty. Add a row for each person.")
    return sheets


def _workbook_sheets(name: str, content: bytes) -> list[Sheet]:
    """Reads a workbook in a process of its own: a few bytes can make calamine take all memory."""
    # Here, as few need calamine.
    from arena.services.contests.rosters.reading.workbook_process import read

    try:
        sheets = limited_process.call(
            read, content, MOST_CELLS, MOST_BYTES, memory=WORKBOOK_MEMORY, seconds=WORKBOOK_SECONDS
        )
    except subprocess.SubprocessError:
        raise InputError(f"{name} is too large a workbook to read. {MAKE_SMALLER}") from None
    if sheets is None:
        raise InputError(
            f"{name} is not a workbook that can be read. It may be damaged, have a password or "
            f"a cell far from the rest, or be another kind of document. {SAVE_AGAIN}"
        )
    return [Sheet(one_line(tab), _clean_rows(Row(*row) for row in rows)) for tab, rows in sheets]


def _csv_rows(text: str) -> Iterator[Row]:
    """Parses CSV strictly, since a stray quotation mark would otherwise swallow people."""
    from clevercsv.detect_pattern import pattern_score  # here, as it slows the start of a process
    from clevercsv.dialect import SimpleDialect

    if text.count("\n") > MOST_LINES:
        raise InputError(f"The file has more than {MOST_LINES:,} lines. {MAKE_SMALLER}")
    # clevercsv's `Detector` adds a score for types of cell, which takes minutes over a long one.
    sample = text[: 256 * KB]
    separator = max(",;\t|", key=lambda each: pattern_score(sample, SimpleDialect(each, '"', "")))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        if "limit" in str(error):
            problem = f"has more than {csv.field_size_limit():,} characters. Shorten it"
        else:
            problem = "does not end at a closing quotation mark. Make it do so"
        raise InputError(
            f'A cell on line {line} {problem}, or remove the quotation mark (") that starts it.'
        ) from None


def _clean_rows(rows: Iterable[Row]) -> list[Row]:
    """Cleans each cell, drops the rows that have no letter or digit, and applies the limits."""
    clean = cache(_clean_cell)  # a gradebook repeats a few marks a million times
    kept, count = [], 0
    for number, row in enumerate(rows, start=1):
        if any(row.cells[MOST_COLUMNS:]):
            problem = f"Line {row.line} has more than {MOST_COLUMNS:,} columns."
            raise InputError(f"{problem} {MAKE_SMALLER}")
        cells = list(map(clean, row.cells[:MOST_COLUMNS]))
        count += len(cells)
        if number > MOST_ROWS or count > MOST_CELLS:
            problem = f"The file has more than {MOST_ROWS:,} rows or {MOST_CELLS:,} cells."
            raise InputError(f"{problem} {MAKE_SMALLER}")
        if any(map(str.isalnum, "".join(cells))):
            kept.append(Row(row.line, cells))
    return kept


def _clean_cell(cell: str) -> str:
    cell = one_line(unicodedata.normalize("NFC", INVISIBLE.sub("", cell)))
    return formula[1].strip() if (formula := TEXT_FORMULA.fullmatch(cell)) else cell
