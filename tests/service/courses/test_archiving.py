"""An archived course or contest is read-only and out of the way, until it is brought back."""

import pytest
from django.utils import timezone

from arena.models import Contest
from tests.service.courses.term import Term
from tests.service.shortcuts import JSON, Clock, play_out, soon, words
from tests.service.world import refusal_in


@pytest.mark.slow
def test_a_course_is_archived_once_it_is_over_and_can_be_brought_back(world, monkeypatch):
    term, clock = Term(world, students=["ann"]), Clock(monkeypatch)
    contest, teacher, ann = term.contest(), term.api("teacher"), term.browser("ann")
    entrant = term.enter("ann", contest)
    extend = f"/api/v1/contests/{contest.pk}/entrants/{entrant.pk}/extend/"
    assert "Homework 1 is not over" in refusal_in(teacher.post(f"{term.url}archive/"))
    teacher.post(extend, {"until": soon(days=2)}, JSON)
    clock.go_to(contest.deadline, seconds=1)
    assert "Homework 1 is not over" in refusal_in(teacher.post(f"{term.url}archive/"))
    play_out(world)
    assert "Ann Realname still has an extension" in refusal_in(teacher.post(f"{term.url}archive/"))
    clock.go_to(soon(days=2))
    play_out(world)

    def listed(query=""):
        pages = [words(ann.get(f"{path}{query}")) for path in ("/", "/courses/", "/contests/")]
        return ["Games 101" in page for page in pages]

    assert listed() == [True, True, True]
    assert teacher.post(f"{term.url}archive/").json()["archived_at"]
    assert listed() == [False, False, False]
    assert listed("?archived=1") == [False, True, True]
    assert "Homework 1" in words(ann.get(term.page))
    for kind in ("courses", "contests"):
        found = [teacher.get(f"/api/v1/{kind}/?archived={a}").json() for a in ("true", "false")]
        assert [page["count"] for page in found] == [1, 0]
    new = {"name": "new", "game": "expoker", "deadline": soon(days=1), "course": term.course.pk}
    for refused in (
        teacher.post("/api/v1/contests/", new, JSON),
        teacher.post(f"/api/v1/contests/{contest.pk}/copy/", {"deadline": soon(days=1)}, JSON),
        teacher.post(f"/api/v1/contests/{contest.pk}/unarchive/"),
        teacher.delete(f"/api/v1/contests/{contest.pk}/", {"name": contest.name}, JSON),
        teacher.post(f"/api/v1/tournaments/{contest.rounds.final().pk}/retry/"),
    ):
        assert "This course is archived" in refusal_in(refused)
    assert teacher.post(f"{term.url}staff/invitations/", {"role": "teacher"}).status_code == 201

    term.browser("teacher").post(f"{term.page}unarchive/")
    assert listed() == [True, True, True]
    assert teacher.post(extend, {"until": soon(days=1)}, JSON).status_code == 200


def test_nobody_joins_an_archived_contest_by_its_invitation(world):
    organiser = world.api(world.user("organiser", is_organiser=True))
    terms = {"name": "cup", "game": "expoker", "deadline": soon(days=1)}
    given = {
        "invitation": organiser.post("/api/v1/contests/", terms, JSON).json()["invitation_link"]
    }
    Contest.objects.update(archived_at=timezone.now())
    refused = world.api(world.user("ann")).post("/api/v1/contests/accept/", given)
    assert "This contest is archived" in refusal_in(refused)
