"""Names a roster's columns, and decides which of them identify people."""

import re
from collections.abc import Iterable

from arena.sheets.headers import Role, rank_of, role_of
from arena.sheets.table import Row
from engine.errors import InputError
from engine.intake.names import shown

EMAIL = re.compile(r"(?<![^\s<>:,;])[^\s<>:,;@]+@[^\s<>,;@]+")
NOT_IN_A_NAME = re.compile(r"[\d:]")
ADD_HEADER = "Put a header above each column, with one of them Name, Email, Username or ID."


def with_header(header: Row | None, rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header and the rows below it. A bare list of names or addresses is given a header."""
    if header is not None:
        return header, rows
    first, *rest = rows
    used = _used_columns(rows)
    if len(used) > 1:
        raise _no_identity(first)
    names = [row.filled[0] for row in rows]
    if not all(any(map(str.isalpha, name)) for name in names):
        raise _no_identity(first)
    has_addresses = any("@" in name for name in names)
    word = "Email" if has_addresses else "Name"
    odd = [
        name for name in names if ("@" not in name if has_addresses else NOT_IN_A_NAME.search(name))
    ]
    if rest and odd == names[:1]:
        raise InputError(
            f'"{shown(names[0])}" on line {first.line} may be a title or a person. '
            f"Put the header {word} just above the first person."
        )
    return Row(0, [""] * used[0] + [word]), rows


def column_names(header: Row, rows: list[Row]) -> dict[int, str]:
    """A name of its own for each column that is not blank, by position."""
    names: dict[int, str] = {}
    for column in _used_columns([header, *rows]):
        name = base = header.cell(column) or f"Column {column + 1}"
        copy = 1
        while name in names.values() or (name != header.cell(column) and name in header.cells):
            copy += 1
            name = f"{base} ({copy})"
        names[column] = name
    return names


def column_roles(header: Row, rows: list[Row]) -> dict[Role, list[int]]:
    """The positions of the columns that have each role and are not empty, the surest first."""
    roles: dict[Role, list[int]] = {}
    for column in _used_columns(rows):
        if role := role_of(header.cell(column)):
            roles.setdefault(role, []).append(column)
    if not roles.keys() - {Role.TEAM}:
        raise InputError(
            f"The columns that identify people are empty from line {rows[0].line} on. "
            "Fill in a name, e-mail address, user name or ID for each person."
        )
    for columns in roles.values():
        columns.sort(key=lambda column: rank_of(header.cell(column)))
        _check_agreement(header, rows, columns)
    return roles


def _check_agreement(header: Row, rows: list[Row], columns: list[int]) -> None:
    best = header.cell(columns[0])
    equals = [column for column in columns if rank_of(header.cell(column)) == rank_of(best)]
    for row in rows:
        if len({row.cell(column) for column in equals} - {""}) > 1:
            raise InputError(
                f'{len(equals)} columns are headed "{shown(best)}", and they differ on line '
                f"{row.line}. Keep that header on the one to use, and rename the rest."
            )


def _used_columns(rows: Iterable[Row]) -> list[int]:
    return sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})


def _no_identity(first: Row) -> InputError:
    return InputError(
        f'No column identifies people: line {first.line} has "{shown(", ".join(first.filled))}". '
        f"{ADD_HEADER}"
    )
