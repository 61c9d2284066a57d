"""Works out what importing a roster would change, and changes nothing."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace

from arena.models import Contest, Course, Member, User
from arena.services.contests.rosters.existing_accounts import existing_accounts
from arena.services.contests.rosters.places import Listed, Place, people_of, takes_only_teams
from arena.services.contests.rosters.plans import Change, Plan
from arena.services.contests.rosters.reading.column_roles import Columns, choose_roles
from arena.services.contests.rosters.reading.header_row import ClassList, find_class_list
from arena.services.contests.rosters.reading.header_words import IDENTIFIER_ROLES, NAME_ROLES, Role
from arena.services.contests.rosters.reading.organiser_choices import Choices
from arena.services.contests.rosters.reading.people import Person, Skipped, read_people
from arena.services.contests.rosters.reading.spreadsheets import Sheet
from arena.services.contests.rosters.recognising_members import Doubt, Recognition
from arena.services.contests.rosters.teams import Group, form_groups
from engine.errors import InputError
from engine.text import shown

NOT_A_STUDENT = "It is not a student of the course. Add them to the course's roster first."
HAS_LEFT = "They have left the course."


def make_plan(user: User, place: Place, sheets: list[Sheet], choices: Choices) -> Plan:
    """Reads the sheets and compares them with the place's people.

    It raises `InputError` only if the choices do not fit the file or the place.
    """
    if choices.mark_leavers and not isinstance(place, Course):
        raise InputError("Only a course has leavers. Remove a contest's entrants one by one.")
    if Role.SECTION in choices.columns.values() and not isinstance(place, Course):
        raise InputError("Only a course has sections. A contest just keeps such a column.")
    table = find_class_list(sheets, choices)
    team_size = place.team_size if isinstance(place, Contest) else None
    earlier = _earlier_roles(place) if table.header.line else {}
    columns = choose_roles(table, choices.columns, earlier, team_size)
    members = _members(place)
    plan = _plan(user, place, members, table, columns, choices)
    largest = max((g for g in plan.teams if g.grows), key=lambda g: g.size, default=None)
    if largest and team_size and largest.size > team_size:
        [column] = columns.having(Role.TEAM)
        if column not in choices.columns:
            columns.ask(
                column,
                f'would make {largest.size} people share an entry as "{shown(largest.team)}", '
                f"and this contest's team size is {team_size}.",
            )
            plan = _plan(user, place, members, table, columns, choices)
    return plan


def _earlier_roles(place: Place) -> dict[str, Role]:
    roles = {name: Role(role) for name, role in place.roster_roles.items()}
    if takes_only_teams(place):  # these are the course's, which takes no column for teams
        return {n: role for n, role in roles.items() if role in (*NAME_ROLES, *IDENTIFIER_ROLES)}
    return roles


def _members(place: Place) -> list[Listed]:
    rows, members = people_of(place).select_related("user"), []
    if isinstance(place, Contest):
        rows = rows.select_related("entrant__bot", "entrant__override", "enrolment")
        rows = rows.defer("enrolment__cells")
    for member in rows.iterator(100):
        # One copy of each header and mark, or a large gradebook takes several times the memory.
        member.cells = {sys.intern(name): sys.intern(text) for name, text in member.cells.items()}
        members.append(member)
    return members


def _plan(
    user: User,
    place: Place,
    members: list[Listed],
    table: ClassList,
    columns: Columns,
    choices: Choices,
) -> Plan:
    only_teams = takes_only_teams(place)
    plan = Plan(table, columns, only_teams, questions=[*table.questions, *columns.questions])
    try:
        people, plan.skipped = read_people(table, columns, choices.rows)
        existing = {} if only_teams else existing_accounts(user, place, people)
        found = Recognition(place, members, people, choices.rows, existing)
        plan.doubts, plan.questions = found.doubts, plan.questions + found.questions
        listed = set(found.paired.values())
        if only_teams:
            people = _only_students(plan, people, found.paired)
        else:
            plan.replaced = _replaced(place, found.doubts, listed)
        staying = [member for member in members if member not in plan.replaced]
        if isinstance(place, Contest):
            plan.groups = _groups(staying, people, found.paired, columns)
    except InputError as error:
        return replace(plan, problem=str(error))
    groups = {person.line: group for group in plan.groups for person in group.people}
    kept = [] if only_teams else plan.kept_columns
    for person in people:
        member, line = found.paired.get(person.line), person.line
        old, new = member.cells if member else person.cells, person.cells
        changed = [name for name in kept if old.get(name, "") != new.get(name, "")]
        group, account = groups.get(line, Group()), found.accounts.get(line)
        plan.changes.append(Change(person, member, group, changed, account))
    plan.left_out = [member for member in staying if member not in listed and not member.has_left]
    plan.leaving = plan.left_out if choices.mark_leavers else []
    return plan


def _groups(
    members: Sequence[Listed], people: list[Person], known: Mapping[int, Listed], columns: Columns
) -> list[Group]:
    entered = [member for member in members if isinstance(member, Member)]
    by_line = {line: member for line, member in known.items() if isinstance(member, Member)}
    return form_groups(entered, people, by_line, has_teams=bool(columns.having(Role.TEAM)))


def _only_students(plan: Plan, people: list[Person], known: Mapping[int, Listed]) -> list[Person]:
    """Those of a team file's people who are in the course. It notes the others as skipped."""
    students = []
    for person in people:
        if (member := known.get(person.line)) and not member.has_left:
            students.append(replace(person, who=replace(person.who, name=member.name)))
        else:
            reason = HAS_LEFT if member else NOT_A_STUDENT
            plan.skipped.append(Skipped(person.line, shown(person.who.label), reason))
    plan.skipped.sort(key=lambda row: row.line)
    if not plan.questions and not plan.columns.having(Role.TEAM):
        raise InputError(
            "No column names teams. A course's contest takes only its teams from a file: say "
            "which column has them, or import the file as the course's roster."
        )
    if not plan.questions and not students:
        raise InputError("Nobody in the file is a student of the course. Import its roster first.")
    return students


def _replaced(place: Place, doubts: list[Doubt], listed: set[Listed]) -> list[Listed]:
    """The roster's unused accounts whose rows now go to people who joined with their own."""
    spare = [
        doubt.candidates[0].pk
        for doubt in doubts
        if doubt.taken_for and not doubt.taken_for.cells and doubt.candidates[0] not in listed
    ]
    entry = "members__entrant__bot" if isinstance(place, Course) else "entrant__bot"
    unused = people_of(place).awaiting_first_use().filter(pk__in=spare)
    with_entry = unused.filter(**{f"{entry}__isnull": False})
    return list(unused.exclude(pk__in=with_entry).select_related("user"))
