"""Who keeps their account from one import to the next, and who may have its sign-in link."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from arena.models import Staff, User
from arena.services.contests import enrolling
from arena.services.contests import life_cycle as contests
from arena.services.contests.rosters.reading.header_words import role_of
from arena.services.contests.rosters.reading.likeness import may_be_same, sureness_across_lists
from arena.services.contests.rosters.reading.names_and_ids import IdentityReader
from arena.services.courses import life_cycle, staff
from tests.service.contests.course import confirming
from tests.service.courses.class_lists import import_into, links, send, teams, url_of
from tests.service.courses.term import Term
from tests.service.shortcuts import body, words
from tests.service.world import upload

ANN = "Name,Email\nAnn Example,ann@example.org"
HEADERS = ("Name", "Student ID", "Email", "Login")


@pytest.fixture
def term(world):
    import_into(term := Term(world, students=[]), ANN)
    return term


def own_contest(user):
    deadline = timezone.now() + timedelta(days=1)
    draft = contests.Draft(name="Cup", game="expoker", seats=2, deals=1, deadline=deadline)
    return contests.create(user=user, draft=draft)


def import_as(term, user, contest, content=ANN, **choices):
    return send(term.world.api(user), url_of(contest), content, **choices)


def colleague(term, course=None):
    user = term.world.user("colleague", is_organiser=True)
    (course or term.course).staff.create(user=user, role=Staff.Role.TEACHER)
    return user


@pytest.mark.parametrize(
    ("one", "other", "verdict"),
    [
        ("Ann Example,,a@x.org,", "Example Ann,,A@X.org,", "same"),
        (",,a@x.org,", "Ann Example,,a@x.org,", "same"),
        ("Zoë Example,,a@x.org,", "Zoe B. Example,,a@x.org,", "same"),
        ("Ann Example,0020001,a@x.org,", "Ann Example,20001,new@x.org,", "same"),
        ("Ann Example,101,a@x.org,", "Ann Example,20001,a@x.org,", "same"),
        ("Ann Example,20001,a@x.org,", "Ann Wed,20001,a@x.org,", "same"),
        ("Ann Example,,,ae7", "Ann Example,,,ae7", "same"),
        (",20310001,,", ",20310001,,", "same"),
        ("Ann Example,,home@x.org,", "Bob Example,,home@x.org,", "maybe"),  # siblings
        ("Ann Example,,,home@x.org", "Bob Example,,,home@x.org", "maybe"),
        ("Ann Example,7,,", "Ann Example,7,,", "maybe"),
        ("Ann Example,20310001,,", "Bob Sample,20310001,,", "maybe"),
        ("Ann Example,,,", "Ann Example,,,", "other"),
        ("Ann Example,,a@x.org,", "Ann Example,,b@x.org,", "other"),
        ("Ann Example,7,,", "Bob Sample,7,,", "other"),
        ("Ann Example,1001,,", "Bob Sample,1001,,", "other"),
        (",1001,,", "Bob Sample,1001,,", "other"),
        (",10001,a@x.org,", ",10001,b@x.org,", "other"),
        ("Ann Example,,,s1", "Bob Sample,,,s1", "other"),
        (",1001,,s1", "Bob Sample,1001,b@x.org,s1", "same"),
        ("Ann Example,1001,,s1", "Bob Sample,1001,,s1", "other"),  # two made-up series
    ],
)
def test_rows_of_two_lists(one, other, verdict):
    reader = IdentityReader({name: role_of(name) for name in HEADERS})
    rows = [reader.read(dict(zip(HEADERS, row.split(","), strict=True))) for row in (one, other)]
    for pair in (rows, rows[::-1]):
        found = (
            "same" if sureness_across_lists(*pair) else "maybe" if may_be_same(*pair) else "other"
        )
        assert found == verdict


def test_someone_imported_before_keeps_their_account_and_its_link(term):
    before, cup, teacher = User.objects.count(), own_contest(term.teacher), term.api("teacher")
    answer = import_as(term, term.teacher, cup)
    assert (answer["added"], answer["returning"], User.objects.count()) == (1, 1, before)
    assert links(teacher, url_of(cup)) == links(teacher, term.url) != {"ann": ""}
    next_term = life_cycle.create(user=term.teacher, draft=life_cycle.Draft(name="Next"))
    term.course.delete()
    assert send(teacher, f"/api/v1/courses/{next_term.pk}/", ANN)["returning"] == 1


def test_an_account_in_use_is_kept_and_gives_no_link(term):
    term.browser("ann")
    cup, teacher = own_contest(term.teacher), term.api("teacher")
    import_as(term, term.teacher, cup)
    assert links(teacher, url_of(cup)) == {"ann": ""}
    assert teacher.post(f"{url_of(cup)}members/{cup.members.get().pk}/link/").status_code == 400


def test_of_several_earlier_accounts_the_one_in_use_is_kept(term):
    second, third = own_contest(term.teacher), own_contest(term.teacher)
    import_as(term, term.teacher, second, rows={"2": "new"})
    assert teams(second) == ["ann2"]
    term.browser("ann")
    import_as(term, term.teacher, third)
    assert teams(third) == ["ann"]


def test_a_sheet_of_links_brings_back_people_who_have_only_a_name(term):
    first, second, third = (own_contest(term.teacher) for _ in range(3))
    import_as(term, term.teacher, first, "Name\nBob Sample")
    assert import_as(term, term.teacher, second, "Name\nBob Sample")["returning"] == 0
    import_as(term, term.teacher, third, body(term.api("teacher").get(f"{url_of(first)}links/")))
    assert teams(third) == teams(first) != teams(second)


def test_a_doubtful_match_takes_the_organisers_word(term):
    cup, browser = own_contest(term.teacher), term.browser("teacher")
    roster, page = ANN.replace("Ann Example", "Nancy Example"), f"/contests/{cup.pk}/"
    preview = import_as(term, term.teacher, cup, roster, route="roster/preview/")
    assert (preview["returning"], preview["possibly_returning"][0]["user"]) == (0, "ann")
    shown = browser.post(f"{page}manage/", {"file": upload(roster, "a.csv")}, follow=True)
    assert "Nancy Example, on line 2, is Ann Example (ann) of Games 101" in words(shown)
    for _ in range(2):  # the first only brings the preview up to date
        assert teams(cup) == []
        shown = browser.post(f"{page}roster/", confirming(shown, **{"row-2": "same"}))
    assert teams(cup) == ["ann"]


def test_two_rows_never_get_one_account(term):
    cup = own_contest(term.teacher)
    import_as(
        term, term.teacher, cup, "Name,Email,ID\n,ann@example.org,1\nAnn Example,ann@example.org,2"
    )
    assert [member.user.username for member in cup.members.all()] == ["ann2", "ann"]


def test_someone_who_joined_with_their_earlier_account_is_recognised(term):
    import_into(term, "Name,Student ID\nBob Sample,20310002")
    bob = term.course.enrolments.get(name="Bob Sample").user
    course = life_cycle.create(user=term.teacher, draft=life_cycle.Draft(name="Next"))
    enrolling.enrol(user=bob, course=course)
    send(term.api("teacher"), f"/api/v1/courses/{course.pk}/", "Student ID\n20310002")
    assert [(row.user, row.cells) for row in course.enrolments.all()] == [
        (bob, {"Student ID": "20310002"})
    ]


@pytest.mark.parametrize("who", ["stranger", "assistant", "administrator", "colleague"])
def test_another_organisers_students_are_never_recognised(term, who):
    if who == "colleague":
        user = colleague(term)
    elif who == "assistant":
        user = term.assistant
        User.objects.filter(pk=user.pk).update(is_organiser=True)
        user.refresh_from_db()
    else:
        user = term.world.user(who, is_organiser=True, is_superuser=who == "administrator")
    cup, before = own_contest(user), links(term.api("teacher"), term.url)
    roster = "Name,Email,arena_user\nAnn Example,ann@example.org,ann"
    assert "nobody" in import_as(term, user, cup, roster, rows={"2": "same"}, status=400)["file"][0]
    assert import_as(term, user, cup, roster)["possibly_returning"] == []
    assert teams(cup) == ["ann2"]
    assert links(term.api("teacher"), term.url) == before


def test_teachers_of_two_courses_together_share_their_students(term):
    course = life_cycle.create(user=term.teacher, draft=life_cycle.Draft(name="Next"))
    user, url = colleague(term, course), f"/api/v1/courses/{course.pk}/"
    client = term.world.api(user)
    assert send(client, url, ANN, "roster/preview/")["returning"] == 0  # they cannot see the first
    term.course.staff.create(user=user, role=Staff.Role.TEACHER)
    assert send(client, url, ANN)["returning"] == 1
    assert links(client, url)["ann"]


def test_a_link_is_only_for_someone_who_runs_all_that_it_opens(term):
    client, student = term.world.api(colleague(term)), term.course.enrolments.get()
    assert links(client, term.url)["ann"]
    import_as(term, term.teacher, own_contest(term.teacher))
    assert links(client, term.url) == {"ann": ""}
    assert client.post(f"{term.url}students/{student.pk}/link/").status_code == 400
    assert links(term.api("teacher"), term.url)["ann"]


def test_the_links_that_a_former_teacher_kept_stop_working(term):
    user = colleague(term)
    kept = links(term.world.api(user), term.url)["ann"]
    staff.remove(user=term.teacher, member=user.staff_roles.get())
    fresh = links(term.api("teacher"), term.url)["ann"]
    assert [Client().get(link).status_code for link in (kept, fresh)] == [404, 200]


def test_an_unused_account_on_some_staff_gives_no_link(term):
    other = life_cycle.create(user=colleague(term), draft=life_cycle.Draft(name="Other"))
    other.staff.create(user=term.users["ann"], role=Staff.Role.ASSISTANT)
    assert links(term.api("teacher"), term.url) == {"ann": ""}
