"""Decides what each column of a roster says about a person, and asks where that is not clear."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from arena.services.contests.rosters.reading.header_row import ClassList
from arena.services.contests.rosters.reading.header_words import (
    IDENTIFIER_ROLES,
    NAME_ROLES,
    Role,
    mentions_a_team,
    rank_of,
    section_header,
)
from arena.services.contests.rosters.reading.names_and_ids import EMAIL
from arena.services.contests.rosters.reading.organiser_choices import Question
from engine.errors import InputError
from engine.text import shown

SOMEONE_ELSES = re.compile("parent|guardian|teacher|tutor|advis[eo]r|eltern", re.IGNORECASE)


@dataclass
class Columns:
    roles: dict[str, Role]
    questions: list[Question] = field(default_factory=list)

    def having(self, *roles: Role) -> list[str]:
        return [column for column, role in self.roles.items() if role in roles]

    def ask(self, column: str, problem: str, assuming: Role = Role.OTHER) -> None:
        """Raises a question about a column, and gives it the role that can do least harm."""
        self.roles[column] = assuming
        text = f'The column "{shown(column)}" {problem}'
        self.questions.append(Question(text, "columns", {column: assuming}))


def choose_roles(
    table: ClassList, chosen: Mapping[str, Role], earlier: Mapping[str, Role], team_size: int | None
) -> Columns:
    """Each column's role: as chosen, else as chosen for an earlier file, else by its header.

    A course has no `team_size`, and has sections in place of teams.
    """
    for column in chosen.keys() - table.columns.keys():
        known = shown(", ".join(table.columns))
        raise InputError(f'There is no column "{shown(column)}". The columns are: {known}.')
    said = {**earlier, **chosen}
    columns = Columns({name: said.get(name, table.role_by_header(name)) for name in table.columns})
    if team_size is None:
        _choose_section(columns, chosen, said)
    else:
        _choose_team(table, columns, chosen, team_size)
    if not columns.having(*NAME_ROLES, *IDENTIFIER_ROLES):
        names = shown(", ".join(f'"{name}"' for name in table.columns))
        text = f"It is not clear which column has people's names, addresses or IDs: {names}."
        columns.questions.append(Question(text, "columns", {next(iter(table.columns)): Role.NAME}))
    headed = [name for name, at in table.columns.items() if at < len(table.header.cells)]
    _find_addresses(table, columns, unsaid=[name for name in headed if name not in said])
    _ask_about_repeats(table, columns, chosen)
    return columns


def _choose_section(columns: Columns, chosen: Mapping[str, Role], said: Mapping[str, Role]) -> None:
    """Leaves no column that names teams, and at most one that names sections."""
    for name in columns.having(Role.TEAM):
        if name in chosen:
            raise InputError(
                f'The column "{shown(name)}" cannot name teams here, since each contest has its '
                "own. Import the course's roster, and then give this file to the contest."
            )
        columns.roles[name] = Role.OTHER
    named = sorted(columns.having(Role.SECTION), key=lambda name: name not in chosen)
    for name in named[1:]:
        columns.roles[name] = Role.OTHER
        if name in chosen:
            columns.ask(name, f'cannot name sections while "{shown(named[0])}" does.')
    unsaid = [name for name in columns.having(Role.OTHER) if name not in said]
    if not named and (found := section_header(unsaid)):
        columns.roles[found] = Role.SECTION


def _choose_team(
    table: ClassList, columns: Columns, chosen: Mapping[str, Role], team_size: int
) -> None:
    """Leaves at most one column that names teams."""
    wanted = [name for name, role in chosen.items() if role == Role.TEAM]
    before = dict(columns.roles)
    columns.roles |= dict.fromkeys(columns.having(Role.TEAM), Role.OTHER)
    candidates = [n for n in before if Role.TEAM in (before[n], table.role_by_header(n))]
    best = min(wanted or candidates, key=rank_of, default=None)
    if best is None:
        for name in columns.having(Role.OTHER):
            if name not in chosen and _may_name_teams(table, name, team_size):
                columns.ask(name, "may name teams, who would share an entry.")
    elif best in chosen:
        columns.roles[best] = chosen[best]
        for name in wanted:
            if name != best:
                columns.ask(name, f'cannot name teams while "{shown(best)}" does.')
    elif before[best] != Role.TEAM:
        columns.ask(best, "may name teams, though it did not last time.")
    elif table.values(best):  # one that was left blank must not split the teams that there are
        columns.roles[best] = Role.TEAM


def _may_name_teams(table: ClassList, column: str, team_size: int) -> bool:
    # A gradebook puts an assignment's number or its points in brackets.
    if not mentions_a_team(column) or column.endswith((")", "]", ">")):
        return False
    return 1 < max(Counter(table.values(column)).values(), default=0) <= team_size


def _find_addresses(table: ClassList, columns: Columns, unsaid: list[str]) -> None:
    """Finds the column of addresses by its cells, if its header is unknown or the wrong one."""
    headed = columns.having(Role.EMAIL)
    if any(EMAIL.search(cell) for name in headed for cell in table.values(name)):
        return
    for name in unsaid:
        role = columns.roles[name]
        if role in (Role.NAME, Role.OTHER) and _holds_own_addresses(table, name):
            if role == Role.OTHER:
                columns.roles[name] = Role.EMAIL
            elif headed and headed[0] in unsaid and table.values(headed[0]):
                columns.ask(name, "holds e-mail addresses.", assuming=Role.EMAIL)
                columns.ask(headed[0], "holds no e-mail address.", assuming=Role.NAME)
            return


def _holds_own_addresses(table: ClassList, column: str) -> bool:
    at = table.columns[column]
    if SOMEONE_ELSES.search(column) or not any("@" in row.cell(at) for row in table.rows[:50]):
        return False
    values = table.values(column)
    return len(set(filter(EMAIL.fullmatch, values))) >= 0.9 * len(values) > 0


def _ask_about_repeats(table: ClassList, columns: Columns, chosen: Mapping[str, Role]) -> None:
    """Asks about a column that has an earlier one's header, and other contents."""
    first: dict[int, str] = {}
    for name in columns.having(*NAME_ROLES, *IDENTIFIER_ROLES):
        at = table.columns[name]
        twin = first.setdefault(rank_of(table.header.cell(at)), name)
        if twin == name or name in chosen or table.role_by_header(name) != columns.roles[twin]:
            continue
        for row in table.rows:
            if len({row.cell(at), row.cell(table.columns[twin])} - {""}) > 1:
                columns.ask(name, f"has another's header, and they differ on line {row.line}.")
                break
