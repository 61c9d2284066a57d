"""Finds the rows that platforms add to a class: dates, points or totals, and test students.

Their words change with the platform's language, so they are known mostly by their shape.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice, takewhile
from statistics import fmean

from arena.services.contests.rosters.reading.column_roles import Columns
from arena.services.contests.rosters.reading.header_row import ClassList
from arena.services.contests.rosters.reading.header_words import IDENTIFIER_ROLES, NAME_ROLES, Role
from arena.services.contests.rosters.reading.names_and_ids import (
    EAST_ASIAN,
    EMAIL,
    NOT_IN_A_NAME,
    Identity,
    is_blank,
    words_in,
)
from arena.services.contests.rosters.reading.spreadsheets import Row

MOST_TOTALS_TOGETHER = 6
MOST_CELLS_JUDGED = 20  # of one row
CANVAS_TEST_LOGIN = re.compile(r"[0-9a-f]{32,}")  # a hash
TEST_NAMES = set(map(words_in, ["test student", "demo student", "zzdemo zzstudent"]))
# For a file with too few columns to tell these by their shape.
LABELS = "points possible, max points, points, due date, date, class average, average, total"
LABEL_WORDS = set(map(words_in, LABELS.split(",")))
NUMBER = re.compile(r"(-?\d{1,15}(?:[.,]\d{1,20})?) ?%?")


def find_test_students(who: dict[int, Identity]) -> set[int]:
    """The lines of Canvas's and Blackboard's test students, and of anyone named like one."""
    found = {line for line in who if any(map(CANVAS_TEST_LOGIN.fullmatch, who[line].user_names))}
    if len(found) > max(1, len(who) // 2):  # then that is how this school names its accounts
        found = set()
    for line, person in who.items():
        words = (*person.user_names, *person.name.lower().replace(",", " ").split())
        if person.name_words in TEST_NAMES or any(word.endswith("_previewuser") for word in words):
            found.add(line)
    return found


class Gradebook:
    """Tells a row of dates, points or totals from a student of whom little is known."""

    def __init__(self, table: ClassList, columns: Columns, who: dict[int, Identity]) -> None:
        self._rows, self._who = [row for row in table.rows if row.line in who], who
        self._names, self._identifiers, self._others = (
            [table.columns[name] for name in columns.having(*roles)]
            for roles in (NAME_ROLES, IDENTIFIER_ROLES, [Role.OTHER, Role.SECTION])
        )
        self._students = [row for row in self._rows if not self._label_of(row)]

    def lines_of_totals(self) -> Iterable[int]:
        yield from (row.line for row in self._rows if words_in(self._label_of(row)) in LABEL_WORDS)
        if not self._students:  # a list of one column, where every row looks alike
            return
        # They stand just below the header, or at the foot.
        for inwards, is_top in ((self._rows, True), (self._rows[::-1], False)):
            edge = list(islice(takewhile(self._label_of, inwards), MOST_TOTALS_TOGETHER))
            verdicts = [self._holds_totals(row, is_top) for row in edge]
            for index, row in enumerate(edge):
                # The row of dates has none when nothing is due, but the points still follow it.
                if verdicts[index] or (self._has_half_a_name(row) and any(verdicts[index:])):
                    yield row.line

    def _label_of(self, row: Row) -> str:
        """A row's only cell about a person, unless that is clearly an address or a number."""
        filled = [at for at in self._names + self._identifiers if not is_blank(row.cell(at))]
        if len(filled) != 1 or self._who[row.line].team:
            return ""
        text = row.cell(filled[0])
        is_code = filled[0] in self._identifiers and " " not in text and not text.isalpha()
        return "" if is_code or EMAIL.search(text) else text

    def _has_half_a_name(self, row: Row) -> bool:
        """Whether its label is one cell or one word, where most students' names are more."""
        label = self._label_of(row)
        is_one_word = len(words_in(label)) == 1 and not EAST_ASIAN.fullmatch(label)
        long_names = (len(self._who[other.line].name_words) > 1 for other in self._students)
        return self._most_fill_two(self._names) or (is_one_word and self._most(long_names))

    def _holds_totals(self, row: Row, is_top: bool) -> bool:
        """Whether two thirds of its figures are dates, top marks, or the class's mean or sum."""
        if NOT_IN_A_NAME.search(self._label_of(row)):  # as in "Students: 24"
            return not any(NOT_IN_A_NAME.search(self._who[s.line].name) for s in self._students)
        has_half_a_name = self._has_half_a_name(row)
        lacks_much = has_half_a_name or self._most_fill_two(self._identifiers)
        signs, stands_out = [], has_half_a_name
        filled = (at for at in self._others if not is_blank(row.cell(at)))
        for at in islice(filled, MOST_CELLS_JUDGED):
            cell = row.cell(at)
            theirs = Counter(other.cell(at) for other in self._students if other.cell(at))
            marks = [mark for mark in map(_number, theirs.elements()) if mark is not None]
            are_marks = bool(marks) or not theirs
            if not are_marks and cell in theirs:  # it has a section, as students do
                return False
            if not are_marks or theirs[cell] == len(self._students) > 1:  # which tells nothing
                continue
            stands_out |= cell not in theirs
            if (figure := _number(cell)) is not None:
                is_points = (is_top or has_half_a_name) and _is_about_the_best(figure, marks)
                signs.append(lacks_much and (is_points or _is_mean_or_sum(figure, marks)))
            elif any(map(str.isdigit, cell)):  # a date, unless it is a mark such as 7/10
                is_fraction = re.fullmatch(r"[\d.]+/[\d.]+", cell)
                signs.append(lacks_much or (bool(marks) and not is_fraction))
        return stands_out and 3 * sum(signs) >= 2 * len(signs) > 0

    def _most_fill_two(self, places: list[int]) -> bool:
        return sum(self._most(bool(row.cell(at)) for row in self._students) for at in places) > 1

    def _most(self, answers: Iterable[bool]) -> bool:
        return 2 * sum(answers) > len(self._students)


def _number(cell: str) -> float | None:
    return float(found[1].replace(",", ".")) if (found := NUMBER.fullmatch(cell)) else None


def _is_about_the_best(figure: float, marks: list[float]) -> bool:
    return sum(mark > figure for mark in marks) <= len(marks) // 10  # a few may have a bonus


def _is_mean_or_sum(figure: float, marks: list[float]) -> bool:
    return bool(marks) and min(abs(figure - fmean(marks)), abs(figure - sum(marks))) <= 0.051
