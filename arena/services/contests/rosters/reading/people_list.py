"""Finds the list of people in a file: its sheet, its header, and a name for each column."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, compress, count, pairwise
from statistics import median_low

from arena.services.contests.rosters.reading.files import Row, Sheet
from arena.services.contests.rosters.reading.headers import Role, role_of
from engine.errors import InputError
from engine.text import shown

MOST_TITLE_ROWS = 30

EMAIL = re.compile(r"(?<![^\s<>:,;])[^\s<>:,;@]+@[^\s<>,;@]+")
NOT_IN_A_NAME = re.compile(r"[\d:]")


@dataclass(frozen=True)
class PeopleList:
    sheet: str
    other_lists: list[str]  # the other sheets that list people
    header: Row  # on line 0 if the file has none
    columns: dict[str, int]  # each column that is not blank, by a name of its own
    rows: list[Row]
    maybe_title: Row | None  # the first row of a list with no header, if it is unlike the rest


def find_table(sheets: list[Sheet], name: str | None, header_line: int | None) -> PeopleList:
    """The table on the sheet of that name, under the header on that line. None means any."""
    lists = [sheet for sheet in sheets if _known_header(sheet.rows)]
    sheet = next((each for each in [*lists, *sheets] if name in (None, each.name)), None)
    if sheet is None:
        names = shown(", ".join(each.name for each in sheets))
        raise InputError(f'There is no sheet "{shown(name or "")}". The sheets are: {names}.')
    rows = sheet.rows
    if header_line is None:
        header = _known_header(rows) or _unknown_header(_with_names_rejoined(rows))
    else:
        header = next((row for row in rows if row.line == header_line), None)
        if header_line and header is None:
            raise InputError(f"Line {header_line} is blank, so it cannot hold the headers.")
    rows = [row for row in rows if header is None or row.line > header.line]
    if header is None or len(header.cells) == 1:
        rows = _with_names_rejoined(rows)
    title = None
    if header is None:
        header = _made_up_header(rows)
        title = _maybe_title(rows) if header_line is None else None
    others = [each.name for each in lists if each is not sheet]
    return PeopleList(sheet.name, others, header, _column_names(header, rows), rows, title)


def _count_roles(row: Row) -> int:
    """How many different things a row's cells would say about a person, were it the header."""
    roles = set(map(role_of, row.filled)) - {Role.OTHER}
    return 0 if roles == {Role.TEAM} else len(roles)


def _known_header(rows: list[Row]) -> Row | None:
    counted = [(row, _count_roles(row)) for row in rows[:MOST_TITLE_ROWS]]
    # A header word alone on its row, such as "Students", is a title if a header comes next.
    titles = {row.line for (row, _), (_, below) in pairwise(counted) if below and _is_lone(row)}
    # A row with an address is a person, though its Role column may say "Student".
    found = [
        (roles, not _is_lone(row), -row.line, row)
        for row, roles in counted
        if roles and row.line not in titles and (roles > 1 or not _has_address(row))
    ]
    return max(found)[-1] if found else None


def _unknown_header(rows: list[Row]) -> Row | None:
    """The first row that is as full as most, unless it holds what only a person's row does."""
    usual = median_low(len(row.filled) for row in rows[: 10 * MOST_TITLE_ROWS])
    first = next(row for row in rows if len(row.filled) >= usual)
    is_person = _has_address(first) or any(cell.isdigit() for cell in first.cells[:3])
    return None if is_person or _is_lone(first) else first


def _is_lone(row: Row) -> bool:
    return len(row.filled) == 1


def _has_address(row: Row) -> bool:
    return any(map(EMAIL.search, row.cells))


def _with_names_rejoined(rows: list[Row]) -> list[Row]:
    """Mends "Doe, Jane", which nothing quotes in a list of one column that was typed or pasted."""
    if not all(row.may_be_one_name or _is_lone(row) for row in rows):
        return rows
    return [Row(row.line, [", ".join(row.filled)]) if row.may_be_one_name else row for row in rows]


def _made_up_header(rows: list[Row]) -> Row:
    """A bare list of names or addresses is headed as such. Other columns get no header."""
    used = _used_columns(rows)
    if len(used) > 1 or not all(any(map(str.isalpha, row.filled[0])) for row in rows):
        return Row(0, [""] * (used[-1] + 1))
    return Row(0, [""] * used[0] + ["Email" if any(map(_has_address, rows)) else "Name"])


def _maybe_title(rows: list[Row]) -> Row | None:
    has_addresses = any(map(_has_address, rows))
    odd = [
        row
        for row in rows
        if (not _has_address(row) if has_addresses else NOT_IN_A_NAME.search(row.filled[0]))
    ]
    return rows[0] if len(rows) > 1 and odd == rows[:1] else None


def _column_names(header: Row, rows: list[Row]) -> dict[str, int]:
    names: dict[str, int] = {}
    written, copies = set(header.cells), Counter[str]()
    for column in _used_columns([header, *rows]):
        name = base = header.cell(column) or f"Column {column + 1}"
        while name in names or (name != header.cell(column) and name in written):
            copies[base] += 1
            name = f"{base} ({copies[base] + 1})"
        names[name] = column
    return names


def _used_columns(rows: list[Row]) -> list[int]:
    return sorted(set(chain.from_iterable(compress(count(), row.cells) for row in rows)))
