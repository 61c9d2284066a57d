"""What importing a roster would change. `planning_changes` works it out."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

from arena.models import Entrant, Member, User
from arena.services.contests.rosters.existing_accounts import Existing
from arena.services.contests.rosters.places import Listed
from arena.services.contests.rosters.reading.column_roles import Columns
from arena.services.contests.rosters.reading.header_row import ClassList
from arena.services.contests.rosters.reading.header_words import Role
from arena.services.contests.rosters.reading.organiser_choices import Question
from arena.services.contests.rosters.reading.people import LINK_COLUMNS, Person, Skipped
from arena.services.contests.rosters.recognising_members import Doubt
from arena.services.contests.rosters.teams import Group


@dataclass(frozen=True)
class Change:
    """What becomes of one person of the file."""

    person: Person
    member: Listed | None  # None for someone new
    group: Group  # empty in a course, which has no teams
    columns: list[str]  # those in which their cell changes
    existing: Existing | None  # an account that someone new has, or may have

    @property
    def account(self) -> User | None:
        """The account that someone new keeps. With none, one is made."""
        return self.existing.user if self.existing and self.existing.is_sure else None

    @property
    def account_name(self) -> str | None:
        return self.existing.user_name if self.existing and self.account else None

    @property
    def old_entrant(self) -> Entrant | None:
        return self.member.entrant if isinstance(self.member, Member) else None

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
        return bool(self.old_entrant and self.old_entrant != self.group.entrant)

    @property
    def leaves_an_entry(self) -> bool:
        return bool(self.old_entrant and self.moves and self.old_entrant.bot_id)


@dataclass
class Plan:
    table: ClassList
    columns: Columns
    only_teams: bool  # it is for a course's contest, so it adds and updates nobody
    problem: str = ""  # why nothing can be imported, whatever the answers to the questions
    questions: list[Question] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)  # in the file's order
    left_out: list[Listed] = field(default_factory=list)  # current people whom the file lacks
    leaving: list[Listed] = field(default_factory=list)  # all of those, or none
    # Unused accounts of the roster's, whose people turn out to have joined with their own.
    replaced: list[Listed] = field(default_factory=list)

    @property
    def kept_columns(self) -> list[str]:
        return [name for name in self.table.columns if name not in LINK_COLUMNS]

    @property
    def added(self) -> list[Change]:
        return [change for change in self.changes if not change.member]

    @property
    def returning(self) -> list[Change]:
        """Those added who keep an account that they have."""
        return [change for change in self.changes if change.account]

    @property
    def possibly_returning(self) -> list[Change]:
        return [change for change in self.changes if change.existing and not change.account]

    @property
    def coming_back(self) -> list[Change]:
        """Those who had left the course, and are on its roster again."""
        return [change for change in self.changes if change.member and change.member.has_left]

    @cached_property
    def section_column(self) -> str | None:
        """The column of sections. One that was left blank must not clear those that there are."""
        return next(filter(self.table.values, self.columns.having(Role.SECTION)), None)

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
        rows = [(c.member, c.group.entrant, c.account) for c in self.changes]
        back = [change.member for change in self.coming_back]
        ids = [
            [row and row.pk for row in some] for some in (*rows, self.replaced, self.leaving, back)
        ]
        whole = (self.columns.roles, outcomes, ids)
        return hashlib.sha256(repr(whole).encode()).hexdigest()
