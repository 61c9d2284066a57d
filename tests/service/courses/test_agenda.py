"""A student's home and a course's page: what is due, and where they stand."""

from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.models import Enrolment, User
from arena.services.contests import enrolling, life_cycle, rulings
from arena.services.grading import editing
from tests.service.courses.term import Term
from tests.service.shortcuts import Clock, play_out, soon, words


def agenda(term, who, *fields):
    listed = term.api(who).get("/api/v1/agenda/").json()["results"]
    return [tuple(item[field] for field in fields) for item in listed]


def give_points_for_working(term, contest):
    works = editing.MilestoneDraft(kind="works", points=Decimal("12.5"))
    editing.change(user=term.teacher, contest=contest, draft=editing.Draft(milestones=[works]))


def test_the_next_one_due_is_on_top_by_the_students_own_deadline(world, monkeypatch):
    term = Term(world)
    contests = {
        days: term.contest(f"day {days}", deadline=soon(days=days)) for days in (9, 1, 5, 2)
    }
    anns = term.enter("ann", contests[1])
    rulings.extend(user=term.assistant, entrant=anns, until=soon(days=7))
    Clock(monkeypatch).go_to(soon(days=3))
    assert agenda(term, "ann", "name", "status") == [
        ("day 5", "missing"),
        ("day 1", "on_time"),
        ("day 9", "missing"),
        ("day 2", "missing"),
    ]
    assert agenda(term, "bob", "name") == [("day 5",), ("day 9",), ("day 2",), ("day 1",)]
    assert words(term.browser("bob").get("/")).count("Nothing uploaded yet") == 2
    term.course.enrolments.filter(user__username="bob").update(left_at=soon())
    assert agenda(term, "bob") == agenda(term, "teacher") == []
    assert "Your contests" not in words(term.browser("bob").get("/"))


@pytest.mark.slow
def test_rank_and_points_show_only_once_they_are_published(world, monkeypatch):
    term = Term(world, students=["ann", "bob", "cleo"])
    contest = term.contest(deals=2)
    give_points_for_working(term, contest)
    for who in ("ann", "bob"):
        term.enter(who, contest)
    Clock(monkeypatch).go_to(contest.deadline, seconds=1)
    play_out(world)
    figures = ("milestones_met", "rank", "ranked", "points", "most_points")
    assert agenda(term, "ann", *figures) == [(1, None, None, None, "12.50")]
    home = words(term.browser("ann").get("/"))
    assert "Meets 1 of 1 milestone in its trial. Results are not published yet." in home
    life_cycle.publish(user=term.teacher, contest=contest)
    assert agenda(term, "ann", *figures) == [(1, 1, 2, "12.50", "12.50")]  # equal bots share rank 1
    assert agenda(term, "cleo", *figures) == [(0, None, None, "0.00", "12.50")]
    for page in ("/", term.page):
        assert "12.5 of 12.5 points. Rank 1 of 2." in words(term.browser("ann").get(page))


@pytest.mark.slow
def test_600_students_and_more_contests_take_no_more_queries_than_6(world):
    term = Term(world, students=["ann"])

    def grow(students, contests):
        first = term.course.enrolments.count()
        users = User.objects.bulk_create(User(username=f"s{n}") for n in range(first, students))
        Enrolment.objects.bulk_create(
            Enrolment(course=term.course, user=user, name=user.username) for user in users
        )
        for contest in term.course.contests.all():
            enrolling.enter_students(contest)
        for _ in range(contests):
            contest = term.contest()
            give_points_for_working(term, contest)
            term.enter("ann", contest)
            for entrant in contest.entrants.all()[: 2 * contests]:
                rulings.extend(user=term.assistant, entrant=entrant, until=soon(days=3))
        term.course.contests.update(published_at=soon())
        return contest

    def queries(contest):
        page, made = contest.get_absolute_url(), {}
        shared = ["/", "/courses/", "/contests/", term.page, page, "/api/v1/contests/"]
        staffs = [f"{term.page}staff/", f"{page}manage/", f"{page}rulings/"]
        for who, paths in {
            "ann": [*shared, "/api/v1/agenda/"],
            "teacher": [*shared, *staffs, f"{term.page}delete/", f"/api/v1{page}rulings/"],
        }.items():
            browser = term.browser(who)
            for path in paths:
                with CaptureQueriesContext(connection) as seen:
                    assert browser.get(path).status_code == 200
                made[who, path.replace(page, "/contest/")] = len(seen)
        return made

    assert queries(grow(6, contests=1)) == queries(grow(600, contests=3))
