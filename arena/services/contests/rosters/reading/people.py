"""Reads the people in a class list, and says why each of its other rows is skipped."""

from collections.abc import Mapping
from dataclasses import dataclass

from arena.services.contests.rosters.reading.column_roles import Columns
from arena.services.contests.rosters.reading.header_row import ClassList
from arena.services.contests.rosters.reading.header_words import IDENTIFIER_ROLES, NAME_ROLES, Role
from arena.services.contests.rosters.reading.names_and_ids import Identity, IdentityReader, team_key
from arena.services.contests.rosters.reading.organiser_choices import SKIP
from arena.services.contests.rosters.reading.spreadsheets import MAKE_SMALLER, Row
from arena.services.contests.rosters.reading.totals_and_test_students import (
    Gradebook,
    find_test_students,
)
from engine.errors import InputError
from engine.text import shown

MOST_PEOPLE = 10_000
MOST_NAME_CHARACTERS = 200  # for a person's name, identifiers and team alike
MOST_IDENTIFYING_COLUMNS = 20
MOST_HEADER_CHARACTERS = 300_000_000  # each filled cell is stored with its column's header

ACCOUNT_COLUMN = "arena_user"  # of the sheets that an organiser downloads, and may upload again
LINK_COLUMNS = (ACCOUNT_COLUMN, "sign_in_link")

TOTALS = "It holds dates, points or totals, not a person."
TEST_STUDENT = "It is a platform's test student."


@dataclass(frozen=True)
class Person:
    line: int
    who: Identity
    cells: dict[str, str]  # those that are filled, by column


@dataclass(frozen=True)
class Skipped:
    line: int
    text: str
    reason: str
    can_be_kept: bool = False


def read_people(
    table: ClassList, columns: Columns, said: Mapping[int, str]
) -> tuple[list[Person], list[Skipped]]:
    """The table's people, and its other rows. `said` is what the organiser said of some lines."""
    if not table.rows:
        problem = f"The file has a header on line {table.header.line}, but no people."
        raise InputError(f"{problem} Add a row for each person.")
    for line in said.keys() - {row.line for row in table.rows}:
        raise InputError(f"Line {line} is not one of the list's rows.")
    identifying = columns.having(*NAME_ROLES, *IDENTIFIER_ROLES)
    if not identifying:
        return [], []  # a question about the columns is open
    if len(identifying) > MOST_IDENTIFYING_COLUMNS:
        problem = f"More than {MOST_IDENTIFYING_COLUMNS} columns hold names, addresses or IDs."
        raise InputError(f"{problem} {MAKE_SMALLER}")
    who, reasons = _identify(table, columns, said)
    doubted = dict.fromkeys(Gradebook(table, columns, who).lines_of_totals(), TOTALS)
    doubted |= dict.fromkeys(find_test_students(who), TEST_STUDENT)
    reasons |= {line: reason for line, reason in doubted.items() if line not in said}
    reasons |= _repeats({line: who[line] for line in who if line not in reasons})
    rows = [row for row in table.rows if row.line not in reasons]
    _check_size(table, rows)
    last = max(table.columns[name] for name in [*identifying, *columns.having(Role.TEAM)])
    for row in rows:
        _check_not_shifted(row, table.header, last)
    people = [Person(row.line, who[row.line], _cells(row, table.columns)) for row in rows]
    skipped = [
        Skipped(row.line, shown(", ".join(row.filled[:4])), reasons[row.line], row.line in doubted)
        for row in table.rows
        if row.line in reasons
    ]
    return people, skipped


def _cells(row: Row, columns: Mapping[str, int]) -> dict[str, str]:
    cells, width = row.cells, len(row.cells)
    return {name: cells[at] for name, at in columns.items() if at < width and cells[at]}


def _identify(
    table: ClassList, columns: Columns, said: Mapping[int, str]
) -> tuple[dict[int, Identity], dict[int, str]]:
    """By line, whom each row names, and why each of the others is skipped."""
    reader, has_names = IdentityReader(columns.roles), bool(columns.having(*NAME_ROLES))
    used = {name: at for name, at in table.columns.items() if columns.roles[name] != Role.OTHER}
    who, reasons, headers = {}, {}, _cells(table.header, used)
    for row in table.rows:
        cells = _cells(row, used)
        if said.get(row.line) == SKIP:
            reasons[row.line] = "You left it out."
        elif cells and cells == headers:  # lists were pasted together
            reasons[row.line] = "It repeats the header."
        elif (person := reader.read(cells)).label:
            _check_lengths(person, row.line)
            who[row.line] = person
        elif has_names or row.line in said:
            reasons[row.line] = "It has no name, e-mail address, user name or ID."
        else:  # it may be a student whose name is under a header that is not known
            raise InputError(
                f"Line {row.line} has no e-mail address, user name or ID, and no column is known "
                "to hold names. Say which column does, or leave that line out."
            )
    return who, reasons


def _repeats(who: dict[int, Identity]) -> dict[int, str]:
    """The lines that list someone again. Refuses those that may or may not be the same person."""
    reasons = {}
    lines: dict[object, int] = {}
    for line, person in who.items():
        # One identifier in common is not enough: siblings may share an address.
        keys: list[object] = [tuple(person.identifiers) or person.name_words]
        keys += [(identifier, person.name_words) for identifier in person.identifiers]
        first = min(lines.setdefault(key, line) for key in keys)
        if first == line:
            continue
        if not person.identifiers or _details(who[first]) != _details(person):
            raise InputError(
                f"Lines {first} and {line} may be the same person ({shown(person.label)}). Leave "
                "one of them out or, if they are two people, give each an e-mail address or ID "
                "of their own."
            )
        reasons[line] = f"It repeats line {first}."
    return reasons


def _details(person: Identity) -> object:
    return person.name_words, person.identifiers, team_key(person.team)


def _check_lengths(person: Identity, line: int) -> None:
    for text in (person.label, person.team, *person.ids, *person.emails, *person.user_names):
        if len(text) > MOST_NAME_CHARACTERS:
            raise InputError(
                f'"{shown(text)}" on line {line} is too long to name a person or a team: '
                f"the limit is {MOST_NAME_CHARACTERS} characters. Shorten it."
            )


def _check_size(table: ClassList, rows: list[Row]) -> None:
    if not rows:
        raise InputError(
            f"No row from line {table.rows[0].line} on has a person. Fill in a name, e-mail "
            "address, user name or ID for each, or say which columns hold them."
        )
    if len(rows) > MOST_PEOPLE:
        raise InputError(
            f"The file has more than {MOST_PEOPLE:,} people. Split it at line "
            f"{rows[MOST_PEOPLE].line}, and upload each part."
        )
    if len(rows) * sum(map(len, table.columns)) > MOST_HEADER_CHARACTERS:
        raise InputError(f"The headers are too long for so many people. {MAKE_SMALLER}")


def _check_not_shifted(row: Row, header: Row, last: int) -> None:
    """Refuses a row with a cell too many, unless an address in place shows that none has moved."""
    if any(row.cells[len(header.cells) :]) and "@" not in row.cell(last):
        raise InputError(
            f"Line {row.line} has more cells than the header. Give every column a header, and "
            'put quotation marks around a cell with a separator in it, as in "Doe, Jane".'
        )
