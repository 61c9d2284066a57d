"""Copying a course or a contest for next term."""

from dataclasses import replace
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from arena.models import Contest, Course, Source
from arena.services.contests import life_cycle
from arena.services.grading import editing, secret_bots
from tests.service.courses.term import Term
from tests.service.shortcuts import JSON, Clock, soon
from tests.service.world import refusal_in, upload


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.fixture
def term(world, monkeypatch):
    """Both deadlines are at 23:59 in Paris: one in summer time, and one after it."""
    Clock(monkeypatch).go_to(utc(2031, 9, 1))
    term = Term(world)
    paris = {"time_zone": "Europe/Paris", "description": "*Read* this", "team_size": 3}
    term.contest("Second", deadline=utc(2031, 11, 7, 22, 59), deals=7, **paris)
    term.contest("First", deadline=utc(2031, 10, 3, 21, 59), benchmarks=["random"], **paris)
    return term


def test_a_copy_has_the_settings_and_the_local_times_and_nobody_in_it(term):
    term.enter("ann", term.course.contests.first())
    given = {"name": "Spring", "first_deadline": date(2032, 3, 5)}
    made = term.browser("teacher").post(f"{term.page}copy/", given)
    copy = Course.objects.get(name="Spring")
    assert (made["Location"], copy.copied_from) == (copy.get_absolute_url(), term.course)
    first, second = copy.contests.order_by("deadline")
    assert (first.deadline, second.deadline) == (utc(2032, 3, 5, 22, 59), utc(2032, 4, 9, 21, 59))
    for contest in (first, second):
        old = contest.copied_from
        same = replace(life_cycle.as_draft(old), course=copy, deadline=contest.deadline)
        assert life_cycle.as_draft(contest) == same
        assert contest.seed != old.seed
        assert contest.rounds.get().starts_at == contest.deadline
        assert (contest.entrants.count(), contest.bots.count()) == (0, 0)
    assert not copy.enrolments.exists()
    assert [(each.user, each.role) for each in copy.staff.all()] == [(term.teacher, "teacher")]
    assert copy.invitation != term.course.invitation


def test_a_copy_has_its_own_grading_which_outlasts_the_original(term):
    contest, teacher = term.course.contests.first(), term.api("teacher")
    secret_bots.submit(user=term.teacher, contest=contest, name="boss", file=upload())
    term.world.check_uploads()
    beats = editing.MilestoneDraft(kind="beats", points=Decimal(30), opponent="boss", percent=60)
    grading = editing.Draft(milestones=[beats], late_percent_per_day=Decimal(10))
    editing.change(user=term.teacher, contest=contest, draft=grading)
    given = {"name": "Spring", "first_deadline": "2032-03-05"}
    assert teacher.post(f"{term.url}copy/", given, JSON).status_code == 201
    assert teacher.delete(term.url, {"name": "Games 101"}, JSON).status_code == 204
    copy = Contest.objects.get(name="First")
    assert editing.as_draft(copy) == grading
    assert Source.objects.get(version__bot__secret=True).version.bot.contest == copy


@pytest.mark.parametrize(
    ("day", "cause"),
    [
        ({}, "on which day"),
        ({"first_deadline": "2031-08-01"}, "First cannot be copied. That time has passed"),
        ({"first_deadline": "2041-08-20"}, "Second cannot be copied. That is more than ten years"),
        ({"first_deadline": "0001-01-01"}, "First cannot be copied"),
        ({"first_deadline": "9999-12-31"}, "Check the year"),
    ],
)
def test_a_wrong_day_copies_nothing(term, day, cause):
    refused = term.api("teacher").post(f"{term.url}copy/", {"name": "Spring", **day}, JSON)
    assert cause in refused.json()["first_deadline"][0]
    assert (Course.objects.count(), Contest.objects.count()) == (1, 2)


def test_a_contest_copied_within_its_course_has_its_students_and_no_entries(term):
    contest = term.course.contests.first()
    term.enter("ann", contest)
    given = {"deadline": soon(days=90)}
    made = term.api("teacher").post(f"/api/v1/contests/{contest.pk}/copy/", given, JSON).json()
    copy = Contest.objects.get(pk=made["id"])
    assert (copy.name, copy.course, copy.copied_from) == ("First", term.course, contest)
    assert [(each.name, each.bot) for each in copy.entrants.all()] == [
        ("Ann Realname", None),
        ("Bob Realname", None),
    ]


def test_a_public_contest_copied_into_a_course_becomes_private(term):
    terms = {"name": "Cup", "game": "expoker", "deadline": soon(days=1), "private": False}
    cup = term.api("teacher").post("/api/v1/contests/", terms, JSON).json()["id"]
    given = {"name": "Cup", "course": term.course.pk, "deadline": "2032-01-09T12:00"}
    given["time_zone"] = "Asia/Shanghai"
    assert refusal_in(term.browser("teacher").post(f"/contests/{cup}/copy/", given)) == ""
    copy = term.course.contests.get(name="Cup")
    assert (copy.private, copy.deadline) == (True, utc(2032, 1, 9, 4))
