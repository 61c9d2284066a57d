"""Finds the rows that platforms add to a class: test students, and dates, points or totals.

Their words change with the platform's language, so they are known mostly by their shape.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import islice, takewhile
from statistics import fmean

from arena.services.contests.rosters.column_roles import Columns
from arena.services.contests.rosters.header_row import EMAIL, NOT_IN_A_NAME, PeopleList
from arena.services.contests.rosters.header_words import IDENTIFIER_ROLES, NAME_ROLES, Role
from arena.services.contests.rosters.names_and_ids import (
    EAST_ASIAN,
    Identity,
    is_blank,
    words_in,
)
from arena.services.contests.rosters.spreadsheets import Row

TEST_STUDENT = "It is a platform's test student."
LABEL = "It holds dates, points or totals, not a person."

MOST_LABELS_TOGETHER = 6
MOST_CELLS_JUDGED = 20  # of one row
CANVAS_TEST_LOGIN = re.compile(r"[0-9a-f]{32,}")  # a hash
BLACKBOARD_TEST_ENDING = "_previewuser"
TEST_NAMES = set(map(words_in, ["test student", "demo student", "zzdemo zzstudent"]))
# For a file with too few columns to tell these by their shape.
LABELS = "points possible, max points, points, due date, date, class average, average, total"
LABEL_WORDS = set(map(words_in, LABELS.split(",")))
NUMBER = re.compile(r"(-?\d{1,15}(?:[.,]\d{1,20})?) ?%?")


def find_non_people(
    table: PeopleList, columns: Columns, who: dict[int, Identity]
) -> dict[int, str]:
    """By line, why a row is not a person. `who` has the lines that name somebody or something."""
    rows = [row for row in table.rows if row.line in who]
    found = dict.fromkeys(_Gradebook(table, columns, rows, who).label_lines(), LABEL)
    hashed = {line for line in who if any(map(CANVAS_TEST_LOGIN.fullmatch, who[line].user_names))}
    if len(hashed) > max(1, len(who) // 2):  # then that is how this school names its accounts
        hashed = set()
    for line, person in who.items():
        is_preview = any(
            text.lower().endswith(BLACKBOARD_TEST_ENDING)
            for text in (*person.user_names, *person.name.replace(",", " ").split())
        )
        if line in hashed or is_preview or person.name_words in TEST_NAMES:
            found[line] = TEST_STUDENT
    return found


class _Gradebook:
    """Tells a row with a label, such as "Points", from a student of whom little is known."""

    def __init__(
        self, table: PeopleList, columns: Columns, rows: list[Row], who: dict[int, Identity]
    ) -> None:
        def places(*roles: Role) -> list[int]:
            return [table.columns[name] for name in columns.having(*roles)]

        self._rows, self._who = rows, who
        self._names, self._identifiers = places(*NAME_ROLES), places(*IDENTIFIER_ROLES)
        self._others = places(Role.OTHER)
        self._people = [row for row in rows if not self._label_of(row)]

    def label_lines(self) -> Iterable[int]:
        yield from (row.line for row in self._rows if words_in(self._label_of(row)) in LABEL_WORDS)
        if not self._people:  # a list of one column, where every row looks alike
            return
        # Labels stand just below the header, or at the foot.
        for inwards, is_top in ((self._rows, True), (self._rows[::-1], False)):
            edge = list(islice(takewhile(self._label_of, inwards), MOST_LABELS_TOGETHER))
            verdicts = [self._has_a_labels_cells(row, is_top) for row in edge]
            for index, row in enumerate(edge):
                # The row of dates has none when nothing is due, but the points still follow it.
                if verdicts[index] or (self._is_short(row) and any(verdicts[index:])):
                    yield row.line

    def _label_of(self, row: Row) -> str:
        """A row's only cell about a person, unless that is clearly an address or a number."""
        filled = [at for at in self._names + self._identifiers if not is_blank(row.cell(at))]
        if len(filled) != 1 or self._who[row.line].team:
            return ""
        text = row.cell(filled[0])
        is_code = filled[0] in self._identifiers and " " not in text and not text.isalpha()
        return "" if is_code or EMAIL.search(text) else text

    def _is_short(self, row: Row) -> bool:
        """Whether it has only part of a name, by the measure of the people around it."""
        label = self._label_of(row)
        if self._count_usual(self._names) > 1:
            return True
        is_one_word = len(words_in(label)) == 1 and not EAST_ASIAN.fullmatch(label)
        return is_one_word and self._is_usual(len(p.name_words) > 1 for p in self._identities)

    def _has_a_labels_cells(self, row: Row, is_top: bool) -> bool:
        if NOT_IN_A_NAME.search(self._label_of(row)):  # as in "Students: 24"
            return not any(NOT_IN_A_NAME.search(person.name) for person in self._identities)
        is_short = self._is_short(row)
        is_thin = is_short or self._count_usual(self._identifiers) > 1
        signs, stands_out = [], is_short
        filled = (at for at in self._others if not is_blank(row.cell(at)))
        for at in islice(filled, MOST_CELLS_JUDGED):
            cell = row.cell(at)
            theirs = Counter(other.cell(at) for other in self._people if other.cell(at))
            marks = [mark for mark in map(_number, theirs.elements()) if mark is not None]
            are_marks = bool(marks) or not theirs
            if not are_marks and cell in theirs:  # it has a section, as students do
                return False
            if not are_marks or theirs[cell] == len(self._people) > 1:  # which tells nothing
                continue
            stands_out |= cell not in theirs
            if (figure := _number(cell)) is not None:
                is_points = (is_top or is_short) and _is_about_the_best(figure, marks)
                signs.append(is_thin and (is_points or _sums_up(figure, marks)))
            elif any(map(str.isdigit, cell)):  # a date, above marks
                signs.append(is_thin or (bool(marks) and not re.fullmatch(r"[\d.]+/[\d.]+", cell)))
        return stands_out and 3 * sum(signs) >= 2 * len(signs) > 0

    @cached_property
    def _identities(self) -> list[Identity]:
        return [self._who[row.line] for row in self._people]

    def _count_usual(self, places: list[int]) -> int:
        """How many of these columns most people have filled."""
        return sum(self._is_usual(bool(row.cell(at)) for row in self._people) for at in places)

    def _is_usual(self, answers: Iterable[bool]) -> bool:
        return 2 * sum(answers) > len(self._people)


def _number(cell: str) -> float | None:
    return float(found[1].replace(",", ".")) if (found := NUMBER.fullmatch(cell)) else None


def _is_about_the_best(figure: float, marks: list[float]) -> bool:
    return sum(mark > figure for mark in marks) <= len(marks) // 10  # a few may have a bonus


def _sums_up(figure: float, marks: list[float]) -> bool:
    """Whether it is the average or the total of the marks."""
    return bool(marks) and min(abs(figure - fmean(marks)), abs(figure - sum(marks))) <= 0.051
