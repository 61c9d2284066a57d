"""Splits a roster's text into a header and rows, whichever way it was laid out."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from arena.sheets.headers import Role, role_of
from engine.errors import InputError
from engine.text import one_line

SEPARATORS = ("\t", ";", ",", "|")
MOST_TITLE_ROWS = 30
MOST_LINES = 50_000  # blank ones included, since each takes time
MOST_COLUMNS = 100
MOST_CELL_CHARACTERS = 2_000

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

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    header: Row | None
    rows: list[Row]


def read_table(text: str, most_rows: int) -> Table:
    """Leaves out blank rows, those above the header, and any far beyond `most_rows`."""
    text = text.rstrip("\x1a")  # the end-of-file mark of DOS
    if text.count("\n") > MOST_LINES:
        raise InputError(
            f"The file has more than {MOST_LINES:,} lines. Copy only the rows with people in "
            "them to a new sheet, and save that as CSV."
        )
    if declared := SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(SEPARATORS, key=lambda each: _fit(text, each))
    rows = list(islice(_rows(text, separator), most_rows + 2 * MOST_TITLE_ROWS))
    header = _header(rows[:MOST_TITLE_ROWS])
    if header is not None:
        # Lists that were pasted together repeat the header.
        rows = [row for row in rows if row.line > header.line and row.filled != header.filled]
    if separator == "," and (header is None or len(header.cells) == 1):
        rows = _with_names_rejoined(text, rows)
    return Table(header, rows)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many header words a separator brings out, and how many rows it splits."""
    rows: list[Row] = []
    try:
        for row in islice(_rows(text, separator), MOST_TITLE_ROWS):
            rows.append(row)
    except InputError:
        # The rows so far still count. If this separator wins, the error comes up again.
        rows = rows or [Row(1, text.partition("\n")[0].split(separator)[:MOST_COLUMNS])]
    return max(map(_count_roles, rows), default=0), sum(len(row.cells) > 1 for row in rows)


def _rows(text: str, separator: str) -> Iterator[Row]:
    # The blank line at the end makes even a quote that opens on the last line span two.
    lines = [f"{line}\n" for line in [*text.split("\n"), ""]]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line:
                _check_quotes(lines[line - 1 : reader.line_num], separator, line)
            if not DECORATION.fullmatch("".join(cells)) and (row := _tidy_row(line, cells)).filled:
                yield row
            line = reader.line_num + 1
    except csv.Error:
        raise _cell_too_long(line) from None


def _check_quotes(row_lines: list[str], separator: str, line: int) -> None:
    """A stray quote would silently swallow the people below it, so this parse is strict."""
    unpadded = (re.sub(r'" +', '"', text) for text in row_lines)
    try:
        list(csv.reader(unpadded, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise InputError(
            f'A quotation mark (") on line {line} is never closed. Close it or remove it.'
        ) from None


def _tidy_row(line: int, cells: list[str]) -> Row:
    if "".join(cells[MOST_COLUMNS:]).strip():
        raise InputError(
            f"Line {line} has more than {MOST_COLUMNS} columns. Delete those that you do not need."
        )
    if max(map(len, cells)) > MOST_CELL_CHARACTERS:
        raise _cell_too_long(line)
    return Row(line, [cell and _tidy_cell(cell) for cell in cells[:MOST_COLUMNS]])


def _tidy_cell(cell: str) -> str:
    cell = one_line(unicodedata.normalize("NFC", INVISIBLE.sub("", cell)))
    return formula[1].strip() if (formula := TEXT_FORMULA.fullmatch(cell)) else cell


def _cell_too_long(line: int) -> InputError:
    return InputError(
        f"A cell on line {line} has more than {MOST_CELL_CHARACTERS:,} characters. Shorten it, "
        'or close the quotation mark (") that starts it.'
    )


def _count_roles(row: Row) -> int:
    """How many different things a row's cells would say about a person, were it the header."""
    roles = {role_of(cell) for cell in row.filled} - {None}
    return 0 if roles == {Role.TEAM} else len(roles)


def _header(rows: list[Row]) -> Row | None:
    # A header word alone on its row, such as "Students", is a title if a header comes next.
    titles = [
        row.line for row, below in pairwise(rows) if len(row.filled) == 1 and _count_roles(below)
    ]
    candidates = [row for row in rows if _count_roles(row) and row.line not in titles]
    return max(candidates, key=lambda row: (_count_roles(row), len(row.filled) > 1), default=None)


def _with_names_rejoined(text: str, rows: list[Row]) -> list[Row]:
    """Nothing quotes "Doe, Jane" in a list of one column that was typed or pasted."""
    lines = text.split("\n")
    names = {row.line: one_line(lines[row.line - 1]) for row in rows if len(row.filled) > 1}
    if not all(SURNAME_COMMA_NAME.fullmatch(name) for name in names.values()):
        return rows
    return [Row(row.line, [", ".join(row.filled)]) if row.line in names else row for row in rows]
