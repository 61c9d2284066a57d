"""Works out what importing a roster would change, and changes nothing."""

import hashlib
import sys
from dataclasses import dataclass, field, replace
from functools import cached_property

from arena.models import Contest, Member
from arena.services.contests.rosters.reading.column_roles import Columns, choose_roles
from arena.services.contests.rosters.reading.header_row import ClassList, find_class_list
from arena.services.contests.rosters.reading.header_words import Role
from arena.services.contests.rosters.reading.organiser_choices import Choices, Question
from arena.services.contests.rosters.reading.people import Person, Skipped, read_people
from arena.services.contests.rosters.reading.spreadsheets import Sheet
from arena.services.contests.rosters.recognising_members import ACCOUNT_COLUMN, Doubt, Recognition
from arena.services.contests.rosters.teams import Group, form_groups
from engine.errors import InputError
from engine.text import shown

LINK_COLUMNS = (ACCOUNT_COLUMN, "sign_in_link")  # the sheet of links may come back as a roster


@dataclass(frozen=True)
class Change:
    """What becomes of one person of the file."""

    person: Person
    member: Member | None  # None for someone new
    group: Group
    columns: list[str]  # those in which their cell changes

    @property
    def name(self) -> str:
        who = self.person.who
        return who.name or (self.member.name if self.member else who.label)

    @property
    def team(self) -> str:
        entrant = self.group.entrant
        return self.group.team or (entrant.name if entrant and self.group.size > 1 else "")

    @property
    def first_differences(self) -> list[tuple[str, str, str]]:
        """A few of the changed columns, each with its old and its new cell."""
        old, new = self.member.cells if self.member else {}, self.person.cells
        return [(name, old.get(name, ""), new.get(name, "")) for name in self.columns[:3]]

    @property
    def moves(self) -> bool:
        return bool(self.member and self.member.entrant != self.group.entrant)

    @property
    def leaves_an_entry(self) -> bool:
        return bool(self.member and self.moves and self.member.entrant.bot_id)


@dataclass
class Plan:
    table: ClassList
    columns: Columns
    problem: str = ""  # why nothing can be imported, whatever the answers to the questions
    questions: list[Question] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)  # in the file's order
    left_out: list[Member] = field(default_factory=list)  # they stay in the contest
    # Unused accounts of the roster's, whose people turn out to have joined with their own.
    replaced: list[Member] = field(default_factory=list)

    @property
    def kept_columns(self) -> list[str]:
        return [name for name in self.table.columns if name not in LINK_COLUMNS]

    @property
    def added(self) -> list[Change]:
        return [change for change in self.changes if not change.member]

    @property
    def known(self) -> list[Change]:
        return [change for change in self.changes if change.member]

    @property
    def updated(self) -> list[Change]:
        return [change for change in self.known if change.columns]

    @property
    def moved(self) -> list[Change]:
        return [change for change in self.changes if change.moves]

    @property
    def teams(self) -> list[Group]:
        return [group for group in self.groups if group.team]

    @cached_property
    def digest(self) -> str:
        """A hash of what the plan does, by which an import knows that it is the one shown."""
        outcomes = [
            (c.person.line, c.name, c.team, c.columns, c.group.size, c.leaves_an_entry)
            for c in self.changes
        ]
        pairs = [[row and row.pk for row in (c.member, c.group.entrant)] for c in self.changes]
        whole = (self.columns.roles, outcomes, pairs, [member.pk for member in self.replaced])
        return hashlib.sha256(repr(whole).encode()).hexdigest()


def make_plan(contest: Contest, sheets: list[Sheet], choices: Choices) -> Plan:
    """Reads the sheets and compares them with the contest's members.

    It raises `InputError` only if the choices name what the file does not have.
    """
    table = find_class_list(sheets, choices)
    earlier = {name: Role(role) for name, role in contest.roster_roles.items()}
    columns = choose_roles(
        table, choices.columns, earlier if table.header.line else {}, contest.team_size
    )
    members = _members(contest)
    plan = _plan(contest, members, table, columns, choices)
    largest = max((g for g in plan.teams if g.grows), key=lambda g: g.size, default=None)
    if largest and largest.size > contest.team_size:
        [column] = columns.having(Role.TEAM)
        if column not in choices.columns:
            columns.ask(
                column,
                f'would make {largest.size} people share an entry as "{shown(largest.team)}", '
                f"and this contest's team size is {contest.team_size}.",
            )
            plan = _plan(contest, members, table, columns, choices)
    return plan


def _members(contest: Contest) -> list[Member]:
    members = []
    for member in contest.members.select_related("user", "entrant__bot").iterator(100):
        # One copy of each header and mark, or a large gradebook takes several times the memory.
        member.cells = {sys.intern(name): sys.intern(text) for name, text in member.cells.items()}
        members.append(member)
    return members


def _plan(
    contest: Contest, members: list[Member], table: ClassList, columns: Columns, choices: Choices
) -> Plan:
    plan = Plan(table, columns, questions=[*table.questions, *columns.questions])
    try:
        people, plan.skipped = read_people(table, columns, choices.rows)
        found = Recognition(contest, members, people, choices.rows)
        plan.doubts, plan.questions = found.doubts, plan.questions + found.questions
        listed = set(found.paired.values())
        plan.replaced = _replaced(contest, found.doubts, listed)
        staying = [member for member in members if member not in plan.replaced]
        has_teams = bool(columns.having(Role.TEAM))
        plan.groups = form_groups(staying, people, found.paired, has_teams=has_teams)
    except InputError as error:
        return replace(plan, problem=str(error))
    kept = plan.kept_columns
    for group in plan.groups:
        for person in group.people:
            member = found.paired.get(person.line)
            old, new = member.cells if member else person.cells, person.cells
            changed = [name for name in kept if old.get(name, "") != new.get(name, "")]
            plan.changes.append(Change(person, member, group, changed))
    plan.changes.sort(key=lambda change: change.person.line)
    plan.left_out = [member for member in staying if member not in listed]
    return plan


def _replaced(contest: Contest, doubts: list[Doubt], listed: set[Member]) -> list[Member]:
    """The roster's unused accounts whose rows now go to people who joined with their own."""
    spare = [
        doubt.candidates[0]
        for doubt in doubts
        if doubt.taken_for and not doubt.taken_for.cells and doubt.candidates[0] not in listed
    ]
    unused = contest.members.awaiting_first_use().filter(entrant__bot=None)
    return list(unused.filter(pk__in=[member.pk for member in spare]).select_related("user"))
