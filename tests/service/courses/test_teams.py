"""Teams that differ from one of a course's contests to the next."""

from datetime import timedelta

import pytest

from arena.models import Override
from arena.services.contests import entrants, rulings
from tests.service.courses.class_lists import (
    CANVAS,
    act_on,
    grade_rows,
    import_into,
    send,
    teams,
    url_of,
)
from tests.service.courses.term import Term
from tests.service.shortcuts import Clock, words
from tests.service.world import upload


@pytest.fixture
def term(world):
    import_into(term := Term(world, students=[]), CANVAS)
    return term


@pytest.fixture
def contest(term):
    return term.contest(team_size=2)


def set_teams(term, contest, content, **choices):
    return send(term.api("teacher"), url_of(contest), content, **choices)


def entrant(term, contest, name):
    return entrants.entrant_of(term.users[name], contest)


def join(term, contest, name, mate):
    code = entrant(term, contest, mate).team_code
    return term.api(name).post(f"{url_of(contest)}join/", {"team_code": code})


def test_each_contest_has_its_own_teams_and_the_courses_columns(term, contest):
    second, columns = term.contest(team_size=2), list(grade_rows(term, contest)["ann"])
    set_teams(term, contest, "Name,Team\nAnn Example,Red\nBob Sample,Red")
    set_teams(term, second, "Email,Group\nann@example.org,1\ncyd@example.org,1")
    assert (teams(contest), teams(second)) == (["ann bob", "cyd"], ["ann cyd", "bob"])
    import_into(term, CANVAS)
    row = grade_rows(term, contest)["bob"]
    assert (list(row), row["Student"], row["entrant"]) == (columns, "Sample, Bob", "Red")


def test_the_courses_own_roster_can_be_a_contests_file_of_teams(term, contest):
    roster = "Email,Team\nann@example.org,Red\nbob@example.org,Red"
    import_into(term, roster)
    assert set_teams(term, contest, roster)["moved"] == 1
    assert teams(contest) == ["ann bob", "cyd"]


def test_a_file_of_teams_adds_nobody(term, contest):
    act_on(term, "bob", "leave")
    roster = "Name,Team\nAnn Example,Red\nBob Sample,Red\nDee Outsider,Red\nCyd Tester,Red"
    skipped = set_teams(term, contest, roster)["skipped"]
    assert [(row["line"], row["reason"][:19]) for row in skipped] == [
        (3, "They have left the "),
        (4, "It is not a student"),
    ]
    assert teams(contest) == ["ann cyd", "bob"]
    for roster, cause in [(CANVAS, "No column names teams"), ("Name,Team\nDee,X", "Nobody in")]:
        assert cause in set_teams(term, contest, roster, status=400)["file"][0]


def test_students_who_have_places_form_a_team_by_its_code(term, contest):
    term.enter("ann", contest)
    code = {"team_code": entrant(term, contest, "ann").team_code.upper()}
    page = term.browser("bob").post(f"/contests/{contest.pk}/team/join/", code, follow=True)
    assert "Leave the team" in words(page)
    assert "Example" not in words(page)
    assert "full" in join(term, contest, "cyd", "ann").json()["team_code"][0]
    assert join(term, contest, "bob", "ann").status_code == 200
    assert teams(contest) == ["ann bob", "cyd"]
    assert grade_rows(term, contest)["bob"]["status"] == "on_time"


def test_a_leavers_seat_in_a_team_is_free(term, contest):
    join(term, contest, "bob", "ann")
    act_on(term, "bob", "leave")
    assert join(term, contest, "cyd", "ann").status_code == 200


def test_whoever_leaves_a_team_leaves_its_entry_and_its_code(term, contest):
    join(term, contest, "bob", "ann")
    team, ann = term.enter("ann", contest), term.api("ann")
    assert ann.post(f"{url_of(contest)}team/leave/").json()["status"] == "missing"
    kept = entrant(term, contest, "bob")
    assert (kept.pk, kept.name, kept.bot.owner.username) == (team.pk, "Sample, Bob", "bob")
    assert ann.get(f"/api/v1/bots/{team.bot_id}/versions/1/source/").status_code == 404
    assert ann.post(f"{url_of(contest)}join/", {"team_code": team.team_code}).status_code == 400


@pytest.mark.parametrize(
    "cause", ["lose your entry", "lose your extension", "ruled", "set your", "sets who", "fixed"]
)
def test_a_code_is_refused_where_it_would_lose_or_dodge_something(
    term, contest, monkeypatch, cause
):
    ann, bob = (entrant(term, contest, name) for name in ("ann", "bob"))
    match cause:
        case "lose your entry":
            term.enter("bob", contest)
        case "lose your extension":
            rulings.extend(user=term.teacher, entrant=bob, until=soon_after(contest))
        case "ruled":
            Override.objects.create(entrant=bob, points=0, while_disqualified=False)
        case "set your":
            set_teams(term, contest, "Name,Team\nBob Sample,Red")
        case "sets who":
            set_teams(term, contest, "Name,Team\nAnn Example,Red")
        case "fixed":  # an extension is not for those who join it later
            rulings.extend(user=term.teacher, entrant=ann, until=soon_after(contest))
            Clock(monkeypatch).go_to(contest.deadline, seconds=1)
    assert cause in join(term, contest, "bob", "ann").json()["team_code"][0]
    assert teams(contest) == ["ann", "bob", "cyd"]


def soon_after(contest):
    return contest.deadline + timedelta(days=1)


def test_a_student_sees_the_teams_name_and_only_a_code_that_can_be_used(term, contest, monkeypatch):
    def page(name):
        return words(term.browser(name).get(f"/contests/{contest.pk}/"))

    set_teams(term, contest, "Name,Team\nAnn Example,Red\nBob Sample,Red")
    assert "Red: " in page("ann")
    assert ["Team code" in page(name) for name in ("ann", "cyd")] == [False, True]
    Clock(monkeypatch).go_to(contest.deadline, seconds=1)
    assert "Team code" not in page("cyd")


def test_a_move_after_the_deadline_is_pointed_out_and_recorded(term, contest, monkeypatch):
    def preview(content):
        file = {"file": upload(content, "teams.csv")}
        page = term.browser("teacher").post(f"/contests/{contest.pk}/manage/", file, follow=True)
        return words(page)

    first = "Name,Team\nAnn Example,Red\nBob Sample,Red"
    second = "Name,Team\nAnn Example,Red\nBob Sample,"
    assert "changes their grades" not in preview(first)
    set_teams(term, contest, first)
    Clock(monkeypatch).go_to(contest.deadline, seconds=1)
    assert "changes their grades" in preview(second)
    set_teams(term, contest, second)
    recorded = contest.rulings.values_list("about", "kind", "by")
    assert list(recorded) == [("Sample, Bob", "regrading", term.teacher.pk)]
