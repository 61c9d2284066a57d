"""A course's roster, its invitation, and students who come late, leave and come back."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from arena.models import Bot, Enrolment, Member, OneTimeLink, User
from arena.services.contests import enrolling
from arena.services.contests import life_cycle as contests
from arena.services.courses import archiving
from arena.services.operations import account_deletion
from tests.service.contests.course import confirming
from tests.service.courses.class_lists import (
    CANVAS,
    act_on,
    grade_rows,
    import_into,
    links,
    send,
    students,
    teams,
    url_of,
)
from tests.service.courses.term import Term
from tests.service.shortcuts import JSON, Clock, play_out, words
from tests.service.world import LAST_LEGAL, PASSWORD, upload

WITHOUT_BOB = "".join(line for line in CANVAS.splitlines(True) if "Bob" not in line)


@pytest.fixture
def term(world):
    return Term(world, students=[])


def test_a_roster_gives_one_account_and_a_place_in_every_contest(term):
    first = term.contest("One")
    answer = import_into(term, CANVAS)
    second = term.contest("Two")
    assert (answer["added"], len(answer["skipped"])) == (3, 2)
    assert teams(first) == teams(second) == ["ann", "bob", "cyd"]
    for contest in (first, second):
        row = grade_rows(term, contest)["ann"]
        assert list(row.items())[:7] == [
            ("Student", "Example, Ann"),
            ("ID", "101"),
            ("SIS User ID", "0020001"),
            ("SIS Login ID", "ann@example.org"),
            ("Section", "Lab A"),
            ("Quiz 1 (501)", "9.00"),
            ("arena_user", "ann"),
        ]
    assert import_into(term, CANVAS)["added"] == 0
    assert Member.objects.count() == 6


def test_a_correction_reaches_every_contest(term):
    contest = term.contest()
    import_into(term, CANVAS)
    import_into(term, CANVAS.replace("Example, Ann", "Wed, Ann").replace("ann@", "Ann.Wed@"))
    member = contest.members.get(user__username="ann")
    assert (member.name, member.entrant.name) == ("Wed, Ann", "Wed, Ann")
    assert member.address == member.enrolment.address == "ann.wed@example.org"
    assert member.cells["SIS Login ID"] == "Ann.Wed@example.org"


def test_an_address_stays_until_a_file_changes_or_blanks_it(term):
    import_into(term, "Name,Student ID,Email\nAnn Example,20001,ann@example.org")
    import_into(term, "Name,Student ID\nAnn Example,20001")
    assert students(term)["ann"]["address"] == "ann@example.org"
    import_into(term, "Name,Student ID,Email\nAnn Example,20001,")
    assert students(term)["ann"]["address"] == ""


def test_the_page_previews_and_then_imports(term):
    browser = term.browser("teacher")
    preview = browser.post(f"{term.page}students/", {"file": upload(CANVAS, "a.csv")}, follow=True)
    assert "3 to add, 0 to update, 0 to mark as having left, 2 rows skipped." in words(preview)
    assert not Enrolment.objects.exists()
    done = browser.post(f"{term.page}roster/", confirming(preview), follow=True)
    assert "3 added, 0 updated." in words(done)
    assert "3 not signed in yet." in words(done)


def test_a_sign_in_link_leads_to_the_course(term):
    term.contest()
    import_into(term, CANVAS)
    link = links(term.api("teacher"), term.url)["ann"]
    fields = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    assert Client().post(link, fields).url == term.page
    assert links(term.api("teacher"), term.url)["ann"] == ""
    assert [row["status"] for row in students(term).values()] == ["active", *["not_signed_in"] * 2]


def test_sections_are_read_shown_and_filtered(term):
    contest = term.contest()
    assert import_into(term, CANVAS)["columns"]["Section"] == "section"
    assert list(students(term, "?section=Lab A")) == ["ann", "bob"]
    staff = term.browser("assistant")
    for page in (f"{term.page}students/", f"/contests/{contest.pk}/manage/"):
        shown = words(staff.get(page, {"section": "Lab B"}))
        assert ("Tester, Cyd" in shown, "Example, Ann" in shown) == (True, False)
    import_into(term, "Email,Section\nann@example.org,\nbob@example.org,")
    assert students(term)["ann"]["section"] == "Lab A"
    import_into(term, "Email,Section\nann@example.org,Lab B")
    bob = f"{term.url}students/{students(term)['bob']['id']}/"
    assert term.api("teacher").patch(bob, {"section": ""}, JSON).json()["section"] == ""
    assert [row["section"] for row in students(term).values()] == ["Lab B", "", "Lab B"]


def test_a_courses_groups_are_never_teams_and_can_be_sections(term):
    contest, roster = term.contest(team_size=2), "Email,Groups\na@example.org,X\nb@example.org,X"
    assert import_into(term, roster)["columns"]["Groups"] == "other"
    assert teams(contest) == ["a", "b"]
    refusal = import_into(term, roster, columns={"Groups": "team"}, status=400)
    assert "each contest has its own" in refusal["file"][0]
    import_into(term, roster, columns={"Groups": "section"})
    import_into(term, roster.replace("X", "Y"))
    assert students(term)["a"]["section"] == "Y"


def test_the_invitation_lets_someone_sign_up_on_a_closed_arena(term, settings):
    settings.ARENA_OPEN_SIGNUP, contest, browser = False, term.contest(), Client()
    link = term.api("teacher").get(f"{term.url}invitation/").json()["link"]
    path = link.removeprefix("http://testserver")
    fields = {"username": "kim", "password1": PASSWORD, "password2": PASSWORD}
    assert browser.post("/accounts/signup/?next=/join/wrong/", fields).status_code == 403
    assert browser.post(f"/accounts/signup/?next={path}", fields).url == path
    assert not Enrolment.objects.exists()
    for _ in range(2):
        assert browser.post(path, {"name": "Kim Late"}).url == term.page
    assert [str(member) for member in contest.members.all()] == ["Kim Late"]
    term.api("teacher").post(f"{term.url}invitation/")
    assert Client().get(f"/accounts/signup/?next={path}").status_code == 403
    assert term.world.browser(term.world.user("lee")).post(path).status_code == 404


def test_nobody_enters_a_courses_contest_except_through_the_course(term):
    contest, stranger = term.contest(), term.world.api(term.world.user("eve"))
    assert stranger.post(f"{url_of(contest)}join/").status_code == 404
    own_link = {"invitation": contest.invitation}
    assert stranger.post("/api/v1/contests/accept/", own_link).status_code == 404
    link = {"invitation": term.course.invitation}
    assert term.api("assistant").post("/api/v1/courses/accept/", link).status_code == 400
    assert not Member.objects.exists()
    assert stranger.post("/api/v1/courses/accept/", link).json()["id"] == term.course.pk
    assert teams(contest) == ["eve"]


def test_someone_who_joined_by_invitation_keeps_their_account_when_listed(term):
    contest = term.contest()
    enrolling.enrol(user=term.world.user("annie", email="ann@example.org"), course=term.course)
    assert import_into(term, CANVAS)["added"] == 2
    assert grade_rows(term, contest)["annie"]["SIS User ID"] == "0020001"
    assert links(term.api("teacher"), term.url)["annie"] == ""
    assert act_on(term, "annie", "link").status_code == 400


def test_an_own_account_can_replace_the_unused_one_in_every_contest(term):
    contest = term.contest()
    import_into(term, CANVAS)
    own = term.enrol("ace", "Ann Example")
    preview = import_into(term, CANVAS, route="roster/preview/")
    assert [each["user"] for each in preview["doubts"][0]["candidates"]] == ["ann", "ace"]
    import_into(term, CANVAS, rows={"3": own.pk})
    assert teams(contest) == ["ace", "bob", "cyd"]
    assert grade_rows(term, contest)["ace"]["ID"] == "101"
    assert not OneTimeLink.objects.filter(user__username="ann").exists()


def test_a_late_joiner_can_hand_in_late_for_a_closed_contest(term, monkeypatch):
    contest = term.contest("Closed one")
    Clock(monkeypatch).go_to(contest.deadline, days=1)
    browser = term.browser("teacher")
    preview = browser.post(f"{term.page}students/", {"file": upload(CANVAS, "a.csv")}, follow=True)
    assert "a place in what has closed: Closed one." in words(preview)
    import_into(term, CANVAS)
    term.enter("ann", contest)
    assert [row["status"] for row in grade_rows(term, contest).values()] == [
        "late",
        *["missing"] * 2,
    ]


def test_an_archived_contest_catches_up_when_it_is_brought_back(term):
    contest = term.contest()
    term.course.contests.update(archived_at=contest.created_at)
    import_into(term, CANVAS)
    assert teams(contest) == []
    archiving.bring_back(user=term.teacher, of=contest)
    assert teams(contest) == ["ann", "bob", "cyd"]


def test_a_leaver_loses_access_and_nothing_else(term):
    contest = term.contest()
    import_into(term, CANVAS)
    bot, bob = term.enter("bob", contest).bot_id, term.api("bob")

    def access():
        answers = [
            bob.get(term.url),
            bob.get(f"{url_of(contest)}entry/"),
            bob.post(f"{url_of(contest)}join/"),
            bob.post(f"{url_of(contest)}entry/", {"file": upload(LAST_LEGAL)}),
            bob.post(f"/api/v1/bots/{bot}/versions/", {"file": upload(LAST_LEGAL)}),
            bob.get(f"/api/v1/bots/{bot}/versions/1/source/"),
            bob.post("/api/v1/courses/accept/", {"invitation": term.course.invitation}),
        ]
        return [answer.status_code for answer in answers]

    before = grade_rows(term, contest)["bob"]
    assert act_on(term, "bob", "leave").json()["status"] == "left"
    assert access() == [404] * 6 + [403]
    assert not Bot.objects.owned_by(term.users["bob"]).exists()
    assert grade_rows(term, contest)["bob"] == before | {"note": "Has left the course."}
    assert "bob" not in links(term.api("teacher"), term.url)
    meanwhile = term.contest("Two")
    assert teams(meanwhile) == ["ann", "cyd"]
    act_on(term, "bob", "return")
    assert access() == [200] * 7
    assert grade_rows(term, contest)["bob"] == before
    assert teams(meanwhile) == ["ann", "bob", "cyd"]


@pytest.mark.slow
def test_a_leavers_entry_is_ranked_apart_unless_a_team_mate_remains(world, monkeypatch):
    term = Term(world, students=["ann", "bob", "cyd", "dan"])
    contest = term.contest(team_size=2)
    team = term.enter("cyd", contest)
    term.api("dan").post(f"{url_of(contest)}join/", {"team_code": team.team_code})
    for name in ("ann", "bob"):
        term.enter(name, contest)
    for name in ("bob", "cyd"):
        act_on(term, name, "leave")
    Clock(monkeypatch).go_to(contest.deadline, seconds=1)
    play_out(world)

    act_on(term, "bob", "return")
    rows = grade_rows(term, contest)
    assert {name: (row["status"], row["ranked_in"]) for name, row in rows.items()} == {
        "ann": ("on_time", "final"),
        "bob": ("on_time", "late round"),
        "cyd": ("on_time", "final"),
        "dan": ("on_time", "final"),
    }


def test_a_leaver_who_becomes_an_assistant_does_not_get_their_place_back(term):
    contest = term.contest()
    import_into(term, CANVAS)
    act_on(term, "bob", "leave")
    term.course.staff.create(user=term.users["bob"], role="assistant")
    bob, url = term.api("bob"), url_of(contest)
    assert bob.post(f"{url}join/").status_code == 403
    assert bob.post(f"{url}entry/", {"file": upload(LAST_LEGAL)}).status_code == 403


def test_a_student_who_deleted_their_account_gets_their_row_back_with_a_new_one(term):
    first = term.contest("One")
    import_into(term, CANVAS)
    term.enter("bob", first)
    row = students(term)["bob"]["id"]
    account_deletion.delete_account(term.users["bob"])
    meanwhile = term.contest("Two")
    assert "New account" in words(term.browser("teacher").get(f"{term.page}students/"))
    assert term.api("assistant").post(f"{term.url}students/{row}/link/").status_code == 403

    link = term.api("teacher").post(f"{term.url}students/{row}/link/").json()["link"]
    assert links(term.api("teacher"), term.url)["bob"] == link
    assert students(term)["bob"]["id"] == row
    assert teams(first) == teams(meanwhile) == ["ann", "bob", "cyd"]
    term.users["bob"] = User.objects.get(username="bob")
    assert term.enter("bob", first).bot.owner == term.users["bob"]


def test_a_newer_roster_marks_leavers_only_if_the_teacher_says_so(term):
    import_into(term, CANVAS)
    assert import_into(term, WITHOUT_BOB)["left"] == 0
    assert import_into(term, WITHOUT_BOB, route="roster/preview/", mark_leavers=True)["left"] == 1
    assert students(term, "?status=left") == {}
    import_into(term, WITHOUT_BOB, mark_leavers=True)
    assert list(students(term, "?status=left")) == ["bob"]
    answer = import_into(term, CANVAS)
    assert (answer["added"], answer["came_back"]) == (0, 1)
    assert students(term, "?status=left") == {}


def test_the_page_marks_nobody_until_its_preview_has_counted_them(term):
    import_into(term, CANVAS)
    browser, file = term.browser("teacher"), {"file": upload(WITHOUT_BOB, "a.csv")}
    preview = browser.post(f"{term.page}students/", file, follow=True)
    again = browser.post(f"{term.page}roster/", confirming(preview, mark_leavers="on"))
    assert "1 to mark as having left" in words(again)
    assert students(term, "?status=left") == {}
    browser.post(f"{term.page}roster/", confirming(again, mark_leavers="on"))
    assert list(students(term, "?status=left")) == ["bob"]


def test_only_a_student_with_no_entry_can_be_removed(term):
    contest, teacher = term.contest(), term.api("teacher")
    import_into(term, CANVAS)
    term.enter("ann", contest)
    ids = {name: row["id"] for name, row in students(term).items()}
    assert teacher.delete(f"{term.url}students/{ids['ann']}/").status_code == 400
    assert teacher.delete(f"{term.url}students/{ids['bob']}/").status_code == 204
    assert teams(contest) == ["ann", "cyd"]
    assert User.objects.filter(username="bob", link=None).exists()


def test_another_courses_student_is_not_found_through_ones_own(term):
    other = Term(term.world, students=["zed"], prefix="other-")
    zed = other.course.enrolments.get()
    for action in ("leave", "return", "link"):
        assert term.api("teacher").post(f"{term.url}students/{zed.pk}/{action}/").status_code == 404
    refusal = send(term.api("teacher"), term.url, CANVAS, rows={"3": zed.pk}, status=400)
    assert refusal == {"file": [f"This course has no member {zed.pk}."]}


def add_students(term, count):
    start = User.objects.count()
    users = User.objects.bulk_create(
        User(username=f"s{start + n}", password="!") for n in range(count)
    )
    Enrolment.objects.bulk_create(
        Enrolment(course=term.course, user=user, name=user.username, roster_key="id", section=n % 9)
        for n, user in enumerate(users)
    )
    enrolling.bring_into_step(term.course)


def queries_of(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return [query["sql"] for query in queries]


@pytest.mark.slow
def test_600_students_take_no_more_queries_than_6(term):
    contest, teacher = term.contest(), term.browser("teacher")
    paths = [f"{term.page}students/", f"{term.url}students/", f"/contests/{contest.pk}/manage/"]
    paths += [f"{term.url}links/", f"{url_of(contest)}grades/", f"{term.page}students/?section=1"]

    def counts():
        pages = [len(queries_of(lambda path=path: teacher.get(path).getvalue())) for path in paths]
        draft = replace(contests.as_draft(contest), name="Another")
        made = queries_of(lambda: contests.create(user=term.teacher, draft=draft))
        # SQLite takes only so many values at once, so Django splits a long INSERT.
        return [*pages, sum(not sql.startswith("INSERT") for sql in made)]

    add_students(term, 6)
    few = counts()
    add_students(term, 594)
    assert counts() == few
