"""Reads a CSV file or a workbook into rows of clean text."""

import csv
import json
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from engine.errors import InputError
from engine.limits import KB, MB, size_text
from engine.text import base_name, one_line, shown

MOST_BYTES = 25 * MB
MOST_LINES = 2**20  # as in Excel, which may save every one of them, blank
MOST_ROWS = 200_000  # some platforms write a row for each person and assignment
MOST_COLUMNS = 2_000
MOST_CELLS = 5_000_000
WORKBOOK_MEMORY = 1024 * MB
WORKBOOK_SECONDS = 20

# What spreadsheets save text in. With rarer ones on offer, a short list is more often misread.
ENCODINGS = """
    ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254
    cp1255 cp1256 cp1257 cp1258 cp874 cp932 cp949 big5 gb18030 mac-roman cp850
""".split()
SEPARATORS = ",;\t|"
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SAVE_AGAIN = "Open the list in a spreadsheet program, save it as CSV UTF-8, and upload that file."
MAKE_SMALLER = "Copy only the people, and the columns that you need, to a new file."

MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|table)|\{\\rtf)", re.IGNORECASE)
SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\n ])"?[,;\t ]*(?=\n|\Z)', re.IGNORECASE)
# Blank rows, rules, and the fence around a list that was copied from a chat.
DECORATION = re.compile(r"[-=_|,;\s]*|```\w*")
INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
TEXT_FORMULA = re.compile(r'="([^"]*)"')  # how some systems keep leading zeros from Excel
SURNAME_COMMA_NAME = re.compile(r"[^\d@,]+, [^\d@,]+")


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    may_be_one_name: bool = False  # its line reads like "Doe, Jane", with no quotation marks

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
    else:
        sheets = [Sheet("", _tidy(_csv_rows(_text(name, content))))]
    if not (sheets := [sheet for sheet in sheets if sheet.rows]):
        raise InputError(f"{name} is empty. Add a row for each person.")
    return sheets


def _workbook_sheets(name: str, content: bytes) -> list[Sheet]:
    """Reads in a process of its own, since a few bytes can make calamine take all memory."""
    limits = [WORKBOOK_MEMORY, WORKBOOK_SECONDS, MOST_CELLS, MOST_BYTES]
    program = Path(__file__).with_name("workbook.py")
    too_large = InputError(f"{name} is too large a workbook to read. {MAKE_SMALLER}")
    try:
        reader = subprocess.run(
            [sys.executable, "-P", program, *map(str, limits)],
            input=content,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=3 * WORKBOOK_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        raise too_large from None
    if (sheets := json.loads(reader.stdout)) is None:
        raise InputError(
            f"{name} is not a workbook that can be read. It may be damaged, have a password or "
            f"a cell far from the rest, or be another kind of document. {SAVE_AGAIN}"
        )
    return [Sheet(one_line(title), _tidy(Row(*row) for row in rows)) for title, rows in sheets]


def _text(name: str, content: bytes) -> str:
    import chardet  # here, like clevercsv, as they would slow the start of every web process

    content = content.removesuffix(b"\x1a")  # DOS ends a file so
    found = chardet.detect(content, max_bytes=MOST_BYTES, include_encodings=ENCODINGS)
    text = content.decode(found["encoding"] or "ascii", "replace")
    if not found["encoding"] or MARKUP.match(text):
        raise InputError(f"{name} is neither a CSV file nor a workbook. {SAVE_AGAIN}")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _csv_rows(text: str) -> Iterator[Row]:
    from clevercsv.detect_pattern import pattern_score
    from clevercsv.dialect import SimpleDialect

    if text.count("\n") > MOST_LINES:
        raise InputError(f"The file has more than {MOST_LINES:,} lines. {MAKE_SMALLER}")
    if declared := SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        # Not clevercsv's whole detector, which takes minutes over some cells of a few KB.
        sample = text[: 256 * KB]
        separator = max(SEPARATORS, key=lambda s: pattern_score(sample, SimpleDialect(s, '"', "")))
    # The blank line at the end makes even a quote that opens on the last line span two.
    lines = [f"{line}\n" for line in [*text.split("\n"), ""]]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line:
                _check_quotes(lines[line - 1 : reader.line_num], separator, line)
            if any(cells):
                is_split = separator == "," and len(cells) == 2
                yield Row(
                    line, cells, is_split and bool(SURNAME_COMMA_NAME.fullmatch(lines[line - 1]))
                )
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"A cell on line {line} has more than {csv.field_size_limit():,} characters. "
            'Shorten it, or close the quotation mark (") that starts it.'
        ) from None


def _check_quotes(row_lines: list[str], separator: str, line: int) -> None:
    """Parses strictly a row of several lines, where a stray quote would swallow people."""
    unpadded = (re.sub(r'" +', '"', text) for text in row_lines)
    try:
        list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise InputError(
            f'A quotation mark (") on line {line} is never closed. Close it or remove it.'
        ) from None


def _tidy(rows: Iterable[Row]) -> list[Row]:
    """Cleans each cell, drops the rows that say nothing, and applies the limits."""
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
        if not DECORATION.fullmatch("".join(cells)):
            kept.append(Row(row.line, cells, row.may_be_one_name))
    return kept


def _clean_cell(cell: str) -> str:
    cell = one_line(unicodedata.normalize("NFC", INVISIBLE.sub("", cell)))
    return formula[1].strip() if (formula := TEXT_FORMULA.fullmatch(cell)) else cell
