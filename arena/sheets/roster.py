"""Reads a roster: a list of a class, as spreadsheets and learning platforms save it."""

import re
import unicodedata
from dataclasses import dataclass

from arena.sheets.columns import EMAIL, column_names, column_roles, with_header
from arena.sheets.decoding import decode_sheet
from arena.sheets.headers import Role
from arena.sheets.table import Row, read_table
from engine.errors import InputError
from engine.intake.names import base_name, shown
from engine.limits import MB, size_text

MOST_BYTES = 1 * MB
MOST_PEOPLE = 2_000
MOST_NAME_CHARACTERS = 200  # for a person's name, handle, key and team alike

PLACEHOLDER = re.compile(r"[-?.\u2013\u2014]+|#?[Nn]/[Aa]|NULL")
EAST_ASIAN = re.compile("[\u3040-\u9fff\uac00-\ud7a3]+")


@dataclass(frozen=True)
class Person:
    line: int
    cells: dict[str, str]  # has every one of the roster's columns
    name: str
    handle: str  # the best text to make a user name from
    key: str  # stays the same when a corrected list is uploaded
    team: str


@dataclass(frozen=True)
class Roster:
    columns: list[str]
    rows: list[Person]


def read_roster(filename: str, content: bytes) -> Roster:
    """Fails only with `InputError`."""
    name = shown(base_name(filename)) or "The file"
    if len(content) > MOST_BYTES:
        raise InputError(
            f"{name} is over the limit of {size_text(MOST_BYTES)}. Save it as CSV, "
            "with only the columns that you need."
        )
    table = read_table(decode_sheet(content, name), MOST_PEOPLE)
    rows = _without_canvas_preamble(table.rows)
    if not rows:
        what = f"has a header on line {table.header.line}, but no people" if table.header else ""
        raise InputError(f"{name} {what or 'is empty'}. Add a row for each person.")
    if len(rows) > MOST_PEOPLE:
        raise InputError(
            f"{name} has more than {MOST_PEOPLE:,} people. Split it at line "
            f"{rows[MOST_PEOPLE].line}, and upload each part."
        )
    header, rows = with_header(table.header, rows)
    columns, roles = column_names(header, rows), column_roles(header, rows)
    for row in rows:
        _check_not_shifted(row, header, roles)
    people = [_person(row, columns, roles) for row in rows]
    _check_distinct(people)
    return Roster(list(columns.values()), people)


def _without_canvas_preamble(rows: list[Row]) -> list[Row]:
    """Below its header, Canvas may put a row of posting policies, and then one of points."""
    for index, row in enumerate(rows[:3]):
        if row.filled[0].casefold() == "points possible":
            return [above for above in rows[:index] if above.cell(0)] + rows[index + 1 :]
    return rows


def _check_not_shifted(row: Row, header: Row, roles: dict[Role, list[int]]) -> None:
    """A cell too many is a note at the end, or else half of a cell with a separator in it."""
    if not any(row.cells[len(header.cells) :]):
        return
    last = max(columns[0] for columns in roles.values())
    if last not in roles.get(Role.EMAIL, []) or "@" not in row.cell(last):
        raise InputError(
            f"Line {row.line} has more cells than the header. Give every column a header, and "
            'put quotation marks around a cell with a separator in it, as in "Doe, Jane".'
        )


def _person(row: Row, columns: dict[int, str], roles: dict[Role, list[int]]) -> Person:
    said = {role: _first_value(row, roles.get(role, [])) for role in Role}
    email = found[0] if (found := EMAIL.search(said[Role.EMAIL])) else ""
    # Brightspace starts these two with a #.
    user_name, number = said[Role.USER_NAME].lstrip("#"), said[Role.ID].lstrip("#")
    full_name = _full_name(said[Role.NAME], said[Role.FIRST_NAME], said[Role.LAST_NAME])
    name = full_name or user_name or email or number
    if not name:
        raise InputError(
            f"Line {row.line} has no name, e-mail address, user name or ID. "
            "Fill one in, or delete the row."
        )
    person = Person(
        line=row.line,
        cells={header: row.cell(column) for column, header in columns.items()},
        name=name,
        handle=user_name.partition("@")[0] or email.partition("@")[0] or name,
        key=_key(email, number, user_name, name),
        team=said[Role.TEAM],
    )
    for text in (person.name, person.handle, person.key, person.team):
        if len(text) > MOST_NAME_CHARACTERS:
            raise InputError(
                f'"{shown(text)}" on line {row.line} is too long to name a person or a team: '
                f"the limit is {MOST_NAME_CHARACTERS} characters. Shorten it."
            )
    return person


def _first_value(row: Row, columns: list[int]) -> str:
    cells = (row.cell(column) for column in columns)
    return next((cell for cell in cells if cell and not PLACEHOLDER.fullmatch(cell)), "")


def _full_name(name: str, first: str, last: str) -> str:
    if name:
        part = first or last
        if (first and last) or not part or f" {part} " in f" {name.replace(',', ' ')} ":
            return name
        # Beside "Vorname", "Name" is the last name. Beside "Apellidos", "Nombre" is the first.
        first, last = first or name, last or name
    if EAST_ASIAN.fullmatch(last + first):
        return last + first
    return f"{first} {last}".strip()


def _key(email: str, number: str, user_name: str, name: str) -> str:
    if email:
        key = f"email:{email}"
    elif number:
        key = f"id:{number.lstrip('0') or '0'}"  # Excel drops the zeros when it saves a list again
    elif user_name:
        key = f"user:{user_name}"
    else:
        last, _, first = name.partition(",")
        key = "name:" + f"{first} {last}".strip().replace("\u2019", "'")
    return unicodedata.normalize("NFKC", key).casefold()


def _check_distinct(people: list[Person]) -> None:
    lines: dict[str, int] = {}
    for person in people:
        if (first := lines.setdefault(person.key, person.line)) != person.line:
            raise InputError(
                f"Lines {first} and {person.line} are the same person "
                f"({shown(person.key.partition(':')[2])}). Delete one of them or, if they are two "
                "people, give each an e-mail address or ID of their own."
            )
