"""Columns that hold the same thing under different headers, such as "Email" and "E-mail address".

Cells stay stored under the headers that they came with, since a platform wants its own back.
The arena's sheets show twins as one column, under the first header.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from arena.services.contests.rosters.places import Listed, Place, roles_in
from arena.services.contests.rosters.reading.header_words import (
    NAME_ROLES,
    Role,
    letters_of,
    rank_of,
)
from arena.services.contests.rosters.reading.names_and_ids import bare_id, words_in

Cells = Mapping[str, str]

_MOST_COMPARED = 20  # earlier columns, with each new one


class SheetColumns:
    """The roster's part of a grade sheet or a sheet of links."""

    def __init__(self, place: Place) -> None:
        self._twins = defaultdict[str, list[str]](list)
        for name in place.roster_columns:
            self._twins[place.roster_twins.get(name, name)].append(name)
        self.header = list(self._twins)
        roles = roles_in(place)
        self._names = [name for name in self.header if roles[name] in NAME_ROLES]
        self._whole_name = _for_whole_name(self._names, roles)
        self._names_have_twins = any(len(self._twins[name]) > 1 for name in self._names)

    def row(self, person: Listed) -> list[str]:
        cells = {
            name: next(filter(None, map(person.cells.get, twins)), "")
            for name, twins in self._twins.items()
        }
        shown_name = " ".join(cells[name] for name in self._names)
        if self._names_have_twins and shown_name.strip() and _differ(shown_name, person.name):
            # One file has the name whole and another in parts, or a later one corrected it.
            cells |= dict.fromkeys(self._names, "") | {self._whole_name: person.name}
        return list(cells.values())


def find_twins(
    place: Place, roles: Mapping[str, Role], known: Sequence[tuple[Cells, Cells]]
) -> dict[str, str]:
    """The place's twins after a file whose columns have these roles.

    `known` has the old and the new cells of each person of the file who was listed before.
    """
    old, twins = roles_in(place), dict(place.roster_twins)
    first: dict[str, str] = {}
    for name in sorted(roles, key=lambda name: name in twins):
        main = twins.get(name, name)
        is_second = first.setdefault(main, name) != name and roles[name] not in NAME_ROLES
        if name in twins and (is_second or _agreement(main, name, roles[name], known) < 0):
            del twins[name]  # this file shows that they are two things
    present = {twins.get(name, name) for name in roles}
    absent = [name for name in place.roster_columns if name not in twins and name not in present]
    new = [name for name in roles if name not in place.roster_columns]
    found = _pair(absent, new, old | dict(roles), known)
    names = [name for name in place.roster_columns if old[name] in NAME_ROLES and name not in twins]
    if names and present.isdisjoint(names):
        whole = _for_whole_name(names, old)
        found = {name: whole for name in new if roles[name] in NAME_ROLES} | found
    return twins | found


def corrected(
    cells: Cells, new: Cells, twins: Mapping[str, str], roles: Mapping[str, Role]
) -> dict[str, str]:
    """The cells that a file's `new` ones correct under another header, with their new text."""
    latest = {twins.get(name, name): new[name] for name in new if roles[name] not in NAME_ROLES}
    return {
        name: text
        for name in cells.keys() - new.keys()
        if (text := latest.get(twins.get(name, name))) and bare_id(text) != bare_id(cells[name])
    }


def _pair(
    absent: list[str],
    new: list[str],
    roles: Mapping[str, Role],
    known: Sequence[tuple[Cells, Cells]],
) -> dict[str, str]:
    """Pairs new columns with those that the file lacks: by their cells, then by their headers."""

    def kind(name: str) -> object:
        return roles[name] if roles[name] != Role.OTHER else ("header", letters_of(name) or name)

    by_kind = defaultdict[object, list[str]](list)
    for name in absent:
        by_kind[kind(name)].append(name)
    pairs = [
        (-agreement, rank_of(main), rank_of(name), main, name)
        for name in new
        for main in by_kind[kind(name)][:_MOST_COMPARED]
        if (agreement := _agreement(main, name, roles[name], known)) >= 0
    ]
    found: dict[str, str] = {}
    taken = set[str]()
    for *_, main, name in sorted(pairs):
        if name not in found and main not in taken:
            found[name] = main
            taken.add(main)
    return found


def _agreement(main: str, name: str, role: Role, known: Sequence[tuple[Cells, Cells]]) -> int:
    """How many more people have the same in both columns than differ, where that tells.

    A person has several IDs and user names, and two files need not give the same one.
    """
    if role not in (Role.ID, Role.USER_NAME):
        return 0
    both = [(old[main], new[name]) for old, new in known if main in old and name in new]
    return sum(1 if bare_id(one) == bare_id(other) else -1 for one, other in both)


def _for_whole_name(columns: list[str], roles: Mapping[str, Role]) -> str:
    """The column that suits a whole name best."""
    order = [Role.NAME, Role.LAST_NAME, Role.FIRST_NAME]
    return min(columns, key=lambda name: order.index(roles[name]), default="")


def _differ(one: str, other: str) -> bool:
    return words_in(one) != words_in(other)
