"""Writes points as the files that Canvas and Moodle import, and as a plain sheet.

The rules here follow each platform's importer: `lib/gradebook_importer.rb` in Canvas, and
`grade/import/csv/classes/load_data.php` in Moodle.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from arena.models import Course, Enrolment, Member
from arena.services.common.csv_export import to_csv
from arena.services.common.downloads import Download
from arena.services.common.refusals import RefusalError
from arena.services.contests.rosters.places import roles_in
from arena.services.contests.rosters.reading.header_words import NAME_ROLES, Role
from arena.services.contests.rosters.twin_columns import SheetColumns
from arena.services.gradebook.points_table import Gradebook, Row

Person = Enrolment | Member

_CANVAS_IDS = ["ID", "SIS User ID", "SIS Login ID"]
_CANVAS_EXTRAS = ["Integration ID", "Root Account"]
# Canvas passes over a column with such words, taking it for one of its own sums.
_CANVAS_SUM = re.compile("(Current|Final|Override) (Score|Points|Grade)")
_CANVAS_NUMBER = re.compile(r" \((\d+)\)$")  # in a header, this names an assignment by its ID


@dataclass(frozen=True)
class Layout:
    """How one platform's file names people."""

    columns: list[str]  # of the roster, in the file's order
    identifiers: list[str]  # a person who has none of these is unknown to the platform
    cells: Callable[[Person], Mapping[str, str]] = attrgetter("cells")
    problem: str = ""  # why the roster cannot give this file

    def knows(self, person: Person) -> bool:
        return any(map(self.cells(person).get, self.identifiers))

    def row(self, person: Person) -> list[str]:
        cells = self.cells(person)
        return [cells.get(column, "") for column in self.columns]


def canvas_layout(book: Gradebook, people: Sequence[Person]) -> Layout:
    given = book.roster.roster_columns
    names = ["LastName", "FirstName"] if "LastName" in given else ["Student"]
    extras = [column for column in _CANVAS_EXTRAS if column in given]
    layout = Layout([*names, *_CANVAS_IDS, *extras, "Section"], _CANVAS_IDS)
    # Any other list's "ID" would be taken for a Canvas ID, and could give points to a stranger.
    if {*names, "ID", "Section"} <= set(given) and any(map(layout.knows, people)):
        return _unless_repeated(layout, people)
    problem = "Export the gradebook from Canvas, and import that file as the roster."
    return Layout([], [], problem=problem)


def moodle_layout(book: Gradebook, people: Sequence[Person]) -> Layout:
    """Has only the identifier that most people have.

    Moodle gives the points of a row with a blank one to the person in the row before.
    """
    sheet, roles = SheetColumns(book.roster), roles_in(book.roster)

    def cells(person: Person) -> dict[str, str]:
        return dict(zip(sheet.header, sheet.row(person), strict=True))

    filled = Counter(name for person in people for name, cell in cells(person).items() if cell)
    wanted = (Role.EMAIL, Role.USER_NAME, Role.ID)
    identifiers = [name for role in wanted for name in filled if roles[name] == role]
    if not identifiers:
        problem = "Import a roster with each person's address, user name or ID number in Moodle."
        return Layout([], [], problem=problem)
    best = max(identifiers, key=filled.__getitem__)
    names = [name for name in sheet.header if roles[name] in NAME_ROLES]
    return _unless_repeated(Layout([best, *names], [best], cells), people)


def _unless_repeated(layout: Layout, people: Sequence[Person]) -> Layout:
    """Refuses two rows for one person, of which the platform would silently keep the last."""
    holders: dict[tuple[str, str], Person] = {}
    for person in filter(layout.knows, people):
        cells = layout.cells(person)
        column = next(filter(cells.get, layout.identifiers))
        first = holders.setdefault((column, cells[column].casefold()), person)
        if first is not person:
            problem = (
                f"{first.name} and {person.name} have the same {column}. Import a corrected "
                "roster, or take one of them out of the class."
            )
            return Layout([], [], problem=problem)
    return layout


LAYOUTS: dict[str, Callable[[Gradebook, Sequence[Person]], Layout]] = {
    "canvas": canvas_layout,
    "moodle": moodle_layout,
}


@dataclass(frozen=True)
class Readiness:
    form: str
    problem: str
    left_out: list[str]  # the names of current students whom the platform would not know


def readiness(book: Gradebook, people: QuerySet[Any]) -> list[Readiness]:
    """For each platform, whether its file can be made of these people, and whom it would lack."""
    current = list(people.filter(left_at=None) if people.model is Enrolment else people)
    layouts = {form: layout_of(book, current) for form, layout_of in LAYOUTS.items()}
    return [
        Readiness(form, layout.problem, [each.name for each in current if not layout.knows(each)])
        for form, layout in layouts.items()
    ]


def points_file(book: Gradebook, form: str, section: str = "") -> Download:
    """The file for `canvas` or `moodle`, or with `csv` a sheet that has everyone."""
    if not book.columns:
        raise RefusalError("There are no points yet. A contest needs milestones, and to be closed.")
    if section and section not in book.sections:
        raise RefusalError("The roster has no section of that name.", field="section")
    people = book.people.filter(section=section) if section else book.people
    rows = book.rows(people)
    if form == "csv":
        content = _sheet(book, rows)
    else:
        layout = LAYOUTS[form](book, [row.person for row in rows if not row.has_left])
        if layout.problem:
            raise RefusalError(f"{form.title()} would not know these people. {layout.problem}")
        known = [row for row in rows if layout.knows(row.person) and not row.has_left]
        write = _for_canvas if form == "canvas" else _for_moodle
        # Canvas takes a byte-order mark for part of the first header.
        content = write(book, layout, known).decode("utf-8-sig").encode()
    kind = "course" if isinstance(book.of, Course) else "contest"
    name = f"{kind}-{book.of.pk}-points{'' if form == 'csv' else f'-{form}'}.csv"
    return Download(name, "text/csv; charset=utf-8", [content])


def _for_canvas(book: Gradebook, layout: Layout, rows: list[Row]) -> bytes:
    titles = (_canvas_title(each.contest.name, book.roster.roster_columns) for each in book.columns)
    most = [_number(each.most_points) for each in book.columns]
    possible = ["Points Possible", *[""] * (len(layout.columns) - 1), *most]
    body = ([*layout.row(row.person), *map(_number, row.points)] for row in rows)
    return to_csv(_distinct([*layout.columns, *titles]), [possible, *body])


def _canvas_title(name: str, exported: list[str]) -> str:
    """The header of the assignment with this name in Canvas's export, or else one for a new one."""
    for header in exported:
        if (
            title := _CANVAS_NUMBER.sub("", header)
        ) != header and title.casefold() == name.casefold():
            return _CANVAS_SUM.sub(_lower_case, header)
    return _CANVAS_SUM.sub(_lower_case, _CANVAS_NUMBER.sub(r" [\1]", name))


def _lower_case(words: re.Match[str]) -> str:
    return words[0].capitalize()


def _for_moodle(book: Gradebook, layout: Layout, rows: list[Row]) -> bytes:
    """A dash is Moodle's word for no grade."""
    body = (
        [*layout.row(row.person), *(_number(each) or "-" for each in row.points)] for row in rows
    )
    return to_csv(_distinct([*layout.columns, *(each.contest.name for each in book.columns)]), body)


def _sheet(book: Gradebook, rows: list[Row]) -> bytes:
    given = SheetColumns(book.roster)
    titles = [each.contest.name for each in book.columns]
    body = (
        [
            *given.row(row.person),
            row.person.name,
            row.person.user.username if row.person.user else None,
            row.has_left,
            *map(_number, [*row.points, row.total]),
        ]
        for row in rows
    )
    ours = ["arena_name", "arena_user", "has_left", *titles, "total_points"]
    return to_csv(_distinct([*given.header, *ours]), body)


def _number(points: Decimal | None) -> str:
    return "" if points is None else f"{points:.2f}"


def _distinct(headers: Iterable[str]) -> list[str]:
    """Numbers any repeated header, since Canvas would read the first such column for both."""
    seen: dict[str, None] = {}
    for header in headers:
        numbered = (f"{header} #{number}" for number in count(2))
        seen[next(n for n in numbered if n not in seen) if header in seen else header] = None
    return list(seen)
