"""A course's staff: how people join it, what each role may do, and the record of rulings."""

import re

import pytest

from arena.models import Course, Staff, Tournament, User
from tests.service.courses.term import Term
from tests.service.shortcuts import JSON, Clock, soon, words
from tests.service.world import PASSWORD, refusal_in

ACCEPT = "/api/v1/courses/staff/accept/"


@pytest.fixture
def term(world):
    return Term(world)


def invitation(term, role="assistant", by="teacher"):
    return term.api(by).post(f"{term.url}staff/invitations/", {"role": role}).json()


def accept(term, name, invited):
    if name not in term.users:
        term.users[name] = term.world.user(name)
    return term.api(name).post(ACCEPT, {"invitation": invited["link"]})


def roles(term):
    return dict(term.course.staff.values_list("user__username", "role"))


def place(term, name):
    return f"{term.url}staff/{term.course.staff.get(user__username=name).pk}/"


def test_a_link_gives_its_role_once_and_only_when_it_is_accepted(term):
    made = term.browser("teacher").post(f"{term.page}staff/", {"role": "teacher"}, follow=True)
    link = re.search(r'class="secret">http://testserver(.*?)<', made.text)[1]
    kim, lee = (term.world.browser(term.world.user(name)) for name in ("kim", "lee"))
    assert "invites you to be its teacher" in words(kim.get(link))
    assert "kim" not in roles(term)
    assert kim.post(link)["Location"] == term.page
    assert lee.post(link).status_code == 404
    assert roles(term) == {"teacher": "teacher", "assistant": "assistant", "kim": "teacher"}


def test_a_link_is_shown_once_and_can_be_withdrawn_or_run_out(term, monkeypatch):
    first, second = invitation(term), invitation(term)
    listed = term.api("teacher").get(f"{term.url}staff/invitations/").json()["results"]
    assert [set(each) for each in listed] == [{"id", "role", "note", "expires_at"}] * 2
    term.api("teacher").delete(f"{term.url}staff/invitations/{first['id']}/")
    assert accept(term, "kim", first).status_code == 404
    Clock(monkeypatch).go_to(soon(days=31))
    assert accept(term, "kim", second).status_code == 404
    assert "kim" not in roles(term)


@pytest.mark.parametrize(
    ("who", "cause"), [("ann", "You are a student"), ("teacher", "these rights already")]
)
def test_the_wrong_person_does_not_spend_a_link(term, who, cause):
    invited, before = invitation(term), roles(term)
    assert cause in refusal_in(accept(term, who, invited))
    assert roles(term) == before
    assert accept(term, "kim", invited).status_code == 200


def test_a_link_lets_its_holder_sign_up_to_a_closed_arena(term, settings):
    settings.ARENA_OPEN_SIGNUP = False
    path = invitation(term)["link"].removeprefix("http://testserver")
    visitor = term.world.browser()
    assert visitor.get("/accounts/signup/", {"next": path}).status_code == 200
    assert visitor.get("/accounts/signup/", {"next": "/courses/staff/wrong/"}).status_code == 403


@pytest.mark.parametrize("how", ["removed", "demoted", "deactivated"])
def test_a_former_teachers_links_stop_working(term, how):
    accept(term, "kim", invitation(term, "teacher"))
    kept = invitation(term, "teacher", by="kim")
    if how == "removed":
        term.api("teacher").delete(place(term, "kim"))
    elif how == "demoted":
        term.api("teacher").patch(place(term, "kim"), {"role": "assistant"}, JSON)
    else:
        User.objects.filter(username="kim").update(is_active=False)
    assert accept(term, "accomplice", kept).status_code == 404


def test_a_course_keeps_its_last_teacher(term):
    teacher, own = term.api("teacher"), place(term, "teacher")
    absent = term.world.user("absent", is_active=False)
    term.course.staff.create(user=absent, role=Staff.Role.TEACHER)
    for refused in (
        teacher.delete(own),
        teacher.patch(own, {"role": "assistant"}, JSON),
        teacher.delete("/api/v1/account/", {"password": PASSWORD}, JSON),
    ):
        assert "teacher is the only teacher of Games 101" in refusal_in(refused)
    assert roles(term)["teacher"] == "teacher"


def test_a_course_goes_on_under_its_next_teacher(term):
    contest, teacher = term.contest(), term.api("teacher")
    teacher.patch(place(term, "assistant"), {"role": "teacher"}, JSON)
    assert teacher.delete("/api/v1/account/", {"password": PASSWORD}, JSON).status_code == 204
    changed = term.api("assistant").patch(f"/api/v1/contests/{contest.pk}/", {"deals": 2}, JSON)
    assert (changed.json()["deals"], changed.json()["final_status"]) == (2, "scheduled")


def test_a_removed_teacher_has_no_right_to_the_contests_that_they_made(term):
    contest = term.contest()
    term.course.staff.update(role=Staff.Role.TEACHER)
    term.api("assistant").delete(place(term, "teacher"))
    final = contest.rounds.final()
    for path in (term.url, f"/api/v1/contests/{contest.pk}/", f"/api/v1/tournaments/{final.pk}/"):
        assert term.api("teacher").get(path).status_code == 404


def test_a_teacher_who_is_no_organiser_has_rights_only_in_the_course(term):
    accept(term, "kim", invitation(term, "teacher"))
    kim = term.api("kim")
    terms = {"name": "new", "game": "expoker", "deadline": soon(days=1)}
    for _ in range(2):  # whose finals must not use up their own two tournaments
        made = kim.post("/api/v1/contests/", terms | {"course": term.course.pk}, JSON)
        assert made.status_code == 201
    public = terms | {"course": term.course.pk, "private": False}
    assert "private to it" in refusal_in(kim.post("/api/v1/contests/", public, JSON))
    for path, given in {
        "/api/v1/contests/": terms,
        "/api/v1/courses/": {"name": "mine"},
        "/api/v1/invitations/": {},
        f"{term.url}copy/": {"name": "mine", "first_deadline": soon(days=9).date()},
        f"/api/v1/contests/{made.json()['id']}/copy/": {"deadline": soon(days=9), "course": None},
    }.items():
        assert kim.post(path, given, JSON).status_code == 403, path
    term.world.tournament(term.users["kim"])
    assert [each.rated for each in Tournament.objects.all()] == [False] * 3
    assert Course.objects.count() == 1


def test_a_contest_goes_only_into_a_course_that_its_maker_teaches(term):
    other = Term(term.world, students=[], prefix="other-")
    terms = {"name": "new", "game": "expoker", "deadline": soon(days=1), "course": term.course.pk}
    assert "no course" in refusal_in(other.api("teacher").post("/api/v1/contests/", terms, JSON))
    for who in ("assistant", "ann"):
        assert term.api(who).post("/api/v1/contests/", terms, JSON).status_code == 403
    own = f"/api/v1/contests/{other.contest().pk}/"
    term.course.staff.create(user=other.teacher, role=Staff.Role.ASSISTANT)
    moved = {"course": term.course.pk}
    assert "cannot move" in refusal_in(other.api("teacher").patch(own, moved, JSON))
    copied = other.api("teacher").post(f"{own}copy/", moved | {"deadline": soon(days=2)}, JSON)
    assert copied.status_code == 403
    assert not term.course.contests.exists()


def test_every_ruling_is_recorded_with_who_and_when(world):
    term = Term(world, students=["ann"])
    contest = term.contest(time_zone="Asia/Shanghai")
    url, began = f"/api/v1/contests/{contest.pk}/", soon()
    ann = f"{url}entrants/{contest.entrants.get().pk}/"
    until = soon(days=5).replace(hour=4, minute=30)
    term.api("assistant").post(f"{ann}extend/", {"until": until}, JSON)
    term.api("assistant").post(f"{ann}extend/", {"until": soon(hours=1)}, JSON)  # refused
    term.api("teacher").post(f"{ann}disqualify/", {"reason": "<b>copied"}, JSON)
    for _ in range(2):
        term.api("teacher").post(f"{ann}reinstate/")
    listed = term.api("assistant").get(f"{url}rulings/").json()["results"]
    assert [(each["kind"], each["by"], each["detail"]) for each in listed] == [
        ("reinstatement", "teacher", ""),
        ("disqualification", "teacher", "<b>copied"),
        ("extension", "assistant", f"Until {until:%Y-%m-%d} 12:30 (Asia/Shanghai)"),
    ]
    assert all(began <= each.at <= soon() for each in contest.rulings.all())
    page = words(term.browser("assistant").get(f"/contests/{contest.pk}/rulings/"))
    assert "Ann Realname Disqualification<b>copied teacher" in page


def test_a_removal_is_recorded_under_the_entrants_name(world):
    organiser = world.api(world.user("organiser", is_organiser=True))
    terms = {"name": "cup", "game": "expoker", "deadline": soon(days=1), "private": False}
    url = f"/api/v1/contests/{organiser.post('/api/v1/contests/', terms, JSON).json()['id']}/"
    entrant = world.api(world.user("ann")).post(f"{url}join/").json()
    organiser.delete(f"{url}entrants/{entrant['id']}/")
    (ruling,) = organiser.get(f"{url}rulings/").json()["results"]
    assert (ruling["kind"], ruling["about"], ruling["entrant"]) == ("removal", "ann", None)


def test_an_assistant_cannot_extend_their_own_deadline(term):
    contest = term.contest()
    term.course.staff.create(user=term.users["ann"], role=Staff.Role.ASSISTANT)
    own = contest.entrants.get(members__user=term.users["ann"])
    path = f"/api/v1/contests/{contest.pk}/entrants/{own.pk}/extend/"
    assert term.api("ann").post(path, {"until": soon(days=5)}, JSON).status_code == 403


def test_an_assistant_is_offered_only_what_they_may_do(term):
    contest = term.contest()
    browser = term.browser("assistant")
    for page in (term.page, f"{term.page}staff/", f"/contests/{contest.pk}/manage/"):
        main = browser.get(page).text.partition("<main")[2].partition("</main")[0]
        for link in set(re.findall(r'href="(/[^"]*)"', main)):
            assert browser.get(link).status_code == 200, link
        for action in re.findall(r'method="post" action="([^"]*)"', main):
            assert action.endswith(f"/staff/{term.course.staff.get(role='assistant').pk}/remove/")
