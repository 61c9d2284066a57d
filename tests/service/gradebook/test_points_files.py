from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from arena.models import Contest
from arena.services.contests import entrants, rulings
from arena.services.grading import editing, overrides
from arena.services.operations import account_deletion
from tests.service.courses.term import Term
from tests.service.shortcuts import body, soon, words
from tests.service.world import refusal_in, upload

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (4711),Current Score
    Points Possible,,,,,20.00,(read only)
"Doe, Ann",101,00123,ann@example.org,"Lab A, Lab B",,
"Émile, Bob",102,,bob,Lab A,,
"Roe, Cleo",103,00125,cleo,Lab B,,
"Student, Test",999,,0a1b2c3d4e5f60718293a4b5c6d7e8f901234567,Lab A,,
"""
MOODLE = """\
First name,Last name,ID number,Email address,Course total (Real),Last downloaded from this course
Ann,Doe,,Ann@Example.org,-,1790000000
Bob,Émile,17,bob@example.org,-,1790000000
Cleo,Roe,18,,-,1790000000
"""


def graded(term, name="Homework 1", grades=(), **terms):
    """A closed contest, in which nobody has uploaded and the first few have grades set by hand."""
    contest = term.contest(name, **terms)
    works = editing.MilestoneDraft(kind="works", points=Decimal(20))
    editing.change(user=term.teacher, contest=contest, draft=editing.Draft(milestones=[works]))
    Contest.objects.filter(pk=contest.pk).update(deadline=timezone.now())
    for entrant, points in zip(contest.entrants.all(), grades, strict=False):
        entrant.contest.refresh_from_db()
        if points is None:
            rulings.extend(user=term.teacher, entrant=entrant, until=soon(days=2))
        else:
            given = {"points": Decimal(points), "reason": "Marked by eye"}
            overrides.override(user=term.teacher, entrant=entrant, **given)
    return contest


def with_roster(world, roster):
    term = Term(world, students=[])
    answer = term.api("teacher").post(f"{term.url}roster/", {"file": upload(roster, "class.csv")})
    assert answer.status_code == 200, answer.json()
    return term


def lines(term, form, url=None):
    return (
        body(term.api("assistant").get(f"{url or term.url}gradebook/{form}"))
        .decode()
        .split("\r\n")[:-1]
    )


def test_canvas_gets_its_own_columns_back(world):
    term = with_roster(world, CANVAS)
    term.enrol("guest")
    graded(term, "homework 1", grades=["12.5", None])
    graded(term, "Final Score (2026)", grades=["1"])
    graded(term, "Final Score (2026)", grades=["2"])
    term.contest("Not due yet")

    assert lines(term, "canvas/") == [
        "Student,ID,SIS User ID,SIS Login ID,Section,"
        "Homework 1 (4711),Final score [2026],Final score [2026] #2",
        "Points Possible,,,,,20.00,20.00,20.00",
        '"Doe, Ann",101,00123,ann@example.org,"Lab A, Lab B",12.50,1.00,2.00',
        '"Émile, Bob",102,,bob,Lab A,,0.00,0.00',
        '"Roe, Cleo",103,00125,cleo,Lab B,0.00,0.00,0.00',
    ]
    page = words(term.browser("assistant").get(f"{term.page}gradebook/"))
    assert "Canvas file leaves out 1 whom the roster does not identify: Guest Realname." in page


def test_moodle_gets_no_row_that_it_would_stop_at(world):
    term = with_roster(world, MOODLE + "Dan,Poe,19,dan@example.org,-,1790000000\n")
    term.enrol("guest")
    graded(term, grades=["12.5", None])
    term.course.enrolments.filter(name="Dan Poe").update(left_at=timezone.now())

    assert lines(term, "moodle/") == [
        "Email address,First name,Last name,Homework 1",
        "Ann@Example.org,Ann,Doe,12.50",
        "bob@example.org,Bob,Émile,-",
    ]
    assert [row.split(",")[-5:] for row in lines(term, "csv/")[4:]] == [
        ["Dan Poe", "dan", "TRUE", "0.00", "0.00"],
        ["Guest Realname", "guest", "FALSE", "0.00", "0.00"],
    ]


def test_there_is_no_total_until_all_of_a_students_grades_are_complete(world):
    term = Term(world, students=["ann", "bob", "cyd"])
    graded(term, grades=["1", "2", "3"])
    term.course.enrolments.filter(user__username="cyd").update(left_at=timezone.now())
    graded(term, "Homework 2", grades=["4", None])

    listed = term.api("teacher").get(f"{term.url}gradebook/").json()["results"]
    assert [row["total"] for row in listed] == ["5.00", None, "3.00"]
    assert [row.split(",")[-1] for row in lines(term, "csv/")[1:]] == ["5.00", "", "3.00"]
    page = words(term.browser("teacher").get(f"{term.page}gradebook/"))
    assert page.count("no total") == 1


@pytest.mark.parametrize(("form", "roster"), [("canvas", CANVAS), ("moodle", MOODLE)])
def test_no_file_has_two_rows_for_one_person(world, form, roster):
    term = with_roster(world, roster)
    listed, joined = term.course.enrolments.first(), term.enrol("annie")
    line = next(n for n, text in enumerate(roster.splitlines(), 1) if "Ann" in text)
    account_deletion.delete_account(listed.user)
    given = {"file": upload(roster, "class.csv"), "rows": f'{{"{line}": {joined.pk}}}'}
    assert term.api("teacher").post(f"{term.url}roster/", given).status_code == 200
    graded(term)

    refused = term.api("teacher").get(f"{term.url}gradebook/{form}/")
    assert refused.status_code == 400
    assert "have the same" in refused.json()["detail"]
    term.api("teacher").post(f"{term.url}students/{listed.pk}/leave/")
    assert sum("Ann" in row for row in lines(term, f"{form}/")) == 1


def test_one_contest_or_one_section(world):
    term = with_roster(world, CANVAS)
    graded(term, grades=["1", "2", "3"])
    second = graded(term, "=2+2", grades=["4", "5", "6"])

    assert lines(term, "canvas/?section=Lab B", f"/api/v1/contests/{second.pk}/") == [
        "Student,ID,SIS User ID,SIS Login ID,Section,'=2+2",
        "Points Possible,,,,,20.00",
        '"Roe, Cleo",103,00125,cleo,Lab B,6.00',
    ]
    [*_, cleo] = term.api("teacher").get(f"{term.url}gradebook/").json()["results"]
    assert (list(cleo["points"].values()), cleo["total"]) == (["3.00", "6.00"], "9.00")


def test_a_contest_on_its_own_has_a_file_too(world):
    term = Term(world, students=[])
    contest = graded(term)
    Contest.objects.update(course=None, deadline=soon(days=1))
    url, api = f"/api/v1/contests/{contest.pk}/", term.api("teacher")
    api.post(f"{url}roster/", {"file": upload(CANVAS, "class.csv")})
    entrants.join(user=world.user("guest"), contest=Contest.objects.get())
    Contest.objects.update(deadline=timezone.now())

    assert body(api.get(f"{url}gradebook/canvas/")).decode().splitlines()[3:] == [
        '"Émile, Bob",102,,bob,Lab A,0.00',
        '"Roe, Cleo",103,00125,cleo,Lab B,0.00',
    ]


@pytest.mark.parametrize(
    ("roster", "has_points", "route", "cause"),
    [
        (CANVAS, False, "canvas/", "There are no points yet."),
        (CANVAS, True, "canvas/?section=Lab C", "no section of that name"),
        ("Name,ID\nAnn Doe,101\n", True, "canvas/", "Export the gradebook from Canvas"),
        ("Name\nAnn Doe\n", True, "moodle/", "each person's address, user name or ID number"),
    ],
)
def test_a_file_that_could_not_be_imported_is_refused(world, roster, has_points, route, cause):
    term = with_roster(world, roster)
    if has_points:
        graded(term)

    assert cause in refusal_in(term.api("teacher").get(f"{term.url}gradebook/{route}"))


@pytest.mark.slow
def test_600_students_take_no_more_queries_than_6(world):
    term = with_roster(world, CANVAS)
    term.enrol("guest")
    term.enter("guest", graded(term))
    browser = term.browser("teacher")

    def queries():
        with CaptureQueriesContext(connection) as made:
            for path in (term.page, term.url):
                body(browser.get(f"{path}gradebook/"))
            body(browser.get(f"{term.url}gradebook/canvas/"))
        return len(made)

    few = queries()
    more = "".join(f"Pupil {n},{n + 1000},s{n},p{n},Lab A,,\n" for n in range(596))
    term.api("teacher").post(f"{term.url}roster/", {"file": upload(CANVAS + more, "class.csv")})

    assert len(lines(term, "canvas/")) == 2 + 599
    assert queries() == few
