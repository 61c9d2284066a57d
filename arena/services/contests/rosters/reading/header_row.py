"""Finds the class list in a file: its sheet, its header row, and a name for each column."""

from collections import Counter
from dataclasses import dataclass
from itertools import compress, count, pairwise
from statistics import median_low

from arena.services.contests.rosters.reading.header_words import Role, role_of
from arena.services.contests.rosters.reading.names_and_ids import EMAIL, NOT_IN_A_NAME
from arena.services.contests.rosters.reading.organiser_choices import SKIP, Choices, Question
from arena.services.contests.rosters.reading.spreadsheets import Row, Sheet
from engine.errors import InputError
from engine.text import shown

MOST_TITLE_ROWS = 30


@dataclass(frozen=True)
class ClassList:
    sheet: str
    header: Row  # on line 0 if the file has none
    columns: dict[str, int]  # the place of each column that is not blank, by a name of its own
    rows: list[Row]  # those below the header
    questions: list[Question]

    def role_by_header(self, column: str) -> Role:
        return role_of(self.header.cell(self.columns[column]))

    def values(self, column: str) -> list[str]:
        """The column's filled cells, without any repeat of its header."""
        at = self.columns[column]
        return [row.cell(at) for row in self.rows if row.cell(at) not in ("", self.header.cell(at))]


def find_class_list(sheets: list[Sheet], choices: Choices) -> ClassList:
    """The list on the chosen sheet, under the chosen header. What is not chosen is worked out."""
    lists, questions = [sheet for sheet in sheets if _known_header(sheet.rows)], []
    sheet = next((each for each in [*lists, *sheets] if choices.sheet in (None, each.name)), None)
    if sheet is None:
        problem = f'There is no sheet "{shown(choices.sheet or "")}".'
        raise InputError(f"{problem} The sheets are: {_names(sheets)}.")
    if len(lists) > 1 and choices.sheet is None:
        text = f"Several sheets list people: {_names(lists)}."
        questions.append(Question(text, "sheet", sheet.name))
    header = _header(sheet.rows, choices.header_line)
    rows = [row for row in sheet.rows if row.line > header.line]
    lacks_a_header = not header.line and choices.header_line is None
    if lacks_a_header and rows[0].line not in choices.rows and _starts_with_a_title(rows):
        text = f'"{shown(rows[0].filled[0])}" on line {rows[0].line} may be a title to leave out.'
        questions.append(Question(text, "rows", {rows[0].line: SKIP}))
    return ClassList(sheet.name, header, _column_names(header, rows), rows, questions)


def _names(sheets: list[Sheet]) -> str:
    return shown(", ".join(sheet.name for sheet in sheets))


def _header(rows: list[Row], line: int | None) -> Row:
    if line is None:
        return _known_header(rows) or _unknown_header(rows) or _made_up_header(rows)
    if line == 0:
        return _made_up_header(rows)
    if header := next((row for row in rows if row.line == line), None):
        return header
    raise InputError(f"Line {line} is blank, so it cannot hold the headers.")


def _known_header(rows: list[Row]) -> Row | None:
    """The row near the top with the most header words, such as "Name" and "Email"."""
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


def _count_roles(row: Row) -> int:
    """How many different things a row's cells would say about a person, were it the header."""
    roles = set(map(role_of, row.filled)) - {Role.OTHER}
    return 0 if roles == {Role.TEAM} else len(roles)


def _unknown_header(rows: list[Row]) -> Row | None:
    """The first row that is as full as most, unless it holds what only a person's row does."""
    usual = median_low(len(row.filled) for row in rows[: 10 * MOST_TITLE_ROWS])
    first = next(row for row in rows if len(row.filled) >= usual)
    is_person = _has_address(first) or any(cell.isdigit() for cell in first.cells[:3])
    return None if is_person or _is_lone(first) else first


def _made_up_header(rows: list[Row]) -> Row:
    """A header for a list that has none: "Name" or "Email" for a lone column, else blanks."""
    used = _used_columns(rows)
    are_names = not any(NOT_IN_A_NAME.search(row.filled[0]) for row in rows[1:] or rows)
    header = "Email" if any(map(_has_address, rows)) else "Name" if are_names else ""
    return Row(0, [""] * used[-1] + [header if len(used) == 1 else ""])


def _starts_with_a_title(rows: list[Row]) -> bool:
    """Whether the first row alone lacks an address or, if all do, is unlike a name."""
    odd = [row for row in rows if not _has_address(row)]
    if len(odd) == len(rows):
        odd = [row for row in rows if NOT_IN_A_NAME.search(row.filled[0])]
    return len(rows) > 1 and odd == rows[:1]


def _is_lone(row: Row) -> bool:
    return len(row.filled) == 1


def _has_address(row: Row) -> bool:
    return any(map(EMAIL.search, row.cells))


def _column_names(header: Row, rows: list[Row]) -> dict[str, int]:
    """Names each column by its header: "Column 3" if that is blank, "Note (2)" if it is taken."""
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
    return sorted({column for row in rows for column in compress(count(), row.cells)})
