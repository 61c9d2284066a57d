"""Rosters, invitations and sign-ons in every order, and who can then get in."""

from dataclasses import replace
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from arena.models import Course, Enrolment, Member, SignOn, Staff, User
from arena.services.accounts import links
from tests.service.accounts.sign_on.campus import ANN, FIRST, signed_in_as
from tests.service.shortcuts import JSON, words
from tests.service.world import PASSWORD, upload

OTHER = {"email": "other@example.edu", "email_verified": True}


def connect(campus, user, password=PASSWORD):
    browser = campus.arrive()
    browser.page = browser.post(FIRST, {"username": user.username, "password": password})
    return browser


def test_a_newcomer_gets_a_pseudonym_and_the_same_account_ever_after(campus):
    user = signed_in_as(campus.newcomer("s-1", email="zq.xv@example.edu", email_verified=True))
    assert (user.public_name, user.email) == (user.pseudonym, "")
    assert "zq" not in user.username
    assert signed_in_as(campus.arrive("s-1", **OTHER)) == user
    assert SignOn.objects.get().address == OTHER["email"]


def test_roster_then_sign_on(campus, world):
    teacher = campus.organiser()
    row = teacher.lists("Ann@Example.edu")
    assert teacher.can_reissue_link()
    link = teacher.link
    assert signed_in_as(campus.newcomer()) == row.user
    assert world.browser().get(link).status_code == 404
    assert (teacher.link, teacher.can_reissue_link()) == ("", False)


def test_two_organisers_rosters_end_in_one_account(campus, world):
    first, second = campus.organiser("first"), campus.organiser("second")
    accounts = {first.lists().user_id, second.lists().user_id}
    paths = [first.link, second.link]
    ann = signed_in_as(campus.newcomer())
    assert [first.row.user, second.row.user] == list(User.objects.filter(pk__in=accounts)) * 2
    assert first.row.user == ann
    assert [world.browser().get(path).status_code for path in paths] == [404, 404]
    assert [first.can_reissue_link(), second.can_reissue_link()] == [False, False]


def test_sign_on_then_roster(campus):
    ann, teacher = signed_in_as(campus.newcomer()), campus.organiser()
    assert teacher.lists().user == ann
    assert (teacher.link, teacher.can_reissue_link()) == ("", False)
    assert teacher.lists().user == ann


def test_a_preview_does_not_tell_whose_account_an_address_has(campus, world):
    ann, teacher = signed_in_as(campus.newcomer()), campus.organiser()
    pk, roster = teacher.contest["id"], f"Name,Email\nAnn Example,{ANN}\n"
    browser = world.browser(User.objects.get(is_organiser=True))
    file = {"file": upload(roster, "class.csv")}
    answers = [browser.post(f"/contests/{pk}/manage/", file, follow=True)]
    for rows in ("{}", '{"2": "new"}'):
        given = {"file": upload(roster, "class.csv"), "rows": rows}
        answers.append(teacher.api.post(f"/api/v1/contests/{pk}/roster/preview/", given))
    assert "Ann Example has come by single sign-on" in words(answers[0])
    assert [answer.json()["returning"] for answer in answers[1:]] == [1, 0]
    assert [ann.username in answer.content.decode() for answer in answers] == [False] * 3


def test_an_address_that_passes_to_someone_else_takes_nothing_along(campus):
    earlier, later = campus.organiser("earlier"), campus.organiser("later")
    earlier.lists()
    old, new = signed_in_as(campus.newcomer("old")), signed_in_as(campus.newcomer("new"))
    assert earlier.row.user == old != new == later.lists().user
    assert SignOn.objects.get(user=old).address == ""


def test_a_roster_finds_someone_who_signed_on_and_joined_by_invitation(campus):
    ann, teacher = signed_in_as(campus.newcomer()), campus.organiser()
    joined = {"invitation": teacher.contest["invitation_link"]}
    campus.world.api(ann).post("/api/v1/contests/accept/", joined)
    assert teacher.lists() == Member.objects.get(user=ann) == Member.objects.get()


def test_a_courses_roster_prefers_the_sign_on_to_an_account_that_its_teacher_has_used(campus):
    teacher = campus.organiser()
    teacher.lists()
    teacher.use_link()
    ann = signed_in_as(campus.newcomer())
    course = teacher.api.post("/api/v1/courses/", {"name": "AI"}, JSON).json()["id"]
    roster = upload(f"Name,Email\nAnn Example,{ANN}\n", "class.csv")
    teacher.api.post(f"/api/v1/courses/{course}/roster/", {"file": roster})
    assert Enrolment.objects.get().user == ann != teacher.row.user


def test_a_row_waits_for_someone_who_has_long_been_away(campus):
    ann, teacher = signed_in_as(campus.newcomer()), campus.organiser()
    SignOn.objects.update(used_at=timezone.now() - timedelta(days=181))
    assert teacher.lists().user != ann
    campus.arrive()
    assert teacher.row.user == ann


def test_a_corrected_address_is_found_at_the_next_sign_in(campus):
    ann, teacher = signed_in_as(campus.newcomer()), campus.organiser()
    teacher.lists("typo@example.edu")
    teacher.lists()
    campus.arrive()
    assert teacher.row.user == ann


def test_a_courses_row_brings_its_contests_along(campus):
    ann, row = signed_in_as(campus.newcomer()), campus.organiser().lists("old@example.edu")
    course = Course.objects.create(name="AI", invitation="x")
    enrolment = Enrolment.objects.create(course=course, user=row.user, address=ANN)
    Member.objects.update(enrolment=enrolment)
    campus.arrive()
    assert Enrolment.objects.get().user == Member.objects.get().user == ann


def test_an_address_does_not_open_an_account_whose_link_was_used(campus, settings):
    settings.ARENA_OPEN_SIGNUP = False
    teacher = campus.organiser()
    row = teacher.lists()
    teacher.use_link()
    assert "Connect that account to keep your place" in words(campus.arrive().page)
    assert signed_in_as(connect(campus, row.user, "a wrong guess")) is None
    assert signed_in_as(campus.newcomer()) not in (None, row.user)
    assert teacher.row.user == row.user


def test_connecting_ends_every_way_in_that_an_organiser_left(campus, world):
    teacher = campus.organiser()
    teacher.lists()
    kept = teacher.use_link()
    account = teacher.row.user
    script = world.api(account)
    User.objects.filter(pk=account.pk).update(email="teacher@example.edu")
    SignOn.objects.create(
        user=account, issuer=campus.provider.url, subject="teacher", used_at=timezone.now()
    )
    assert signed_in_as(connect(campus, account)) == account
    account.refresh_from_db()
    assert signed_in_as(kept) is None
    assert script.get("/api/v1/account/").status_code == 401
    assert (account.check_password(PASSWORD), account.email) == (False, "")
    assert signed_in_as(campus.arrive("teacher", **OTHER)) is None
    assert not teacher.can_reissue_link()
    assert signed_in_as(campus.arrive()) == account


def test_an_administrators_link_wins_an_account_back_from_whoever_connected_it(campus, world):
    campus.organiser().lists(OTHER["email"])
    intruder = campus.newcomer("teacher", **OTHER)
    account = signed_in_as(intruder)
    script = world.api(account)
    fields = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    world.browser().post(links.issue(links.Purpose.PASSWORD, account), fields)
    assert signed_in_as(intruder) is signed_in_as(campus.arrive("teacher", **OTHER)) is None
    assert script.get("/api/v1/account/").status_code == 401


@pytest.mark.parametrize("use", ["link", "sign-on", "token", "staff"])
def test_an_organiser_who_writes_their_own_address_in_a_row_gains_nothing(campus, world, use):
    teacher = campus.organiser()
    account = teacher.lists().user
    course = Course.objects.create(name="AI", invitation="x")
    {
        "link": teacher.use_link,
        "sign-on": campus.newcomer,
        "token": lambda: world.api(account),
        "staff": lambda: Staff.objects.create(course=course, user=account, role="assistant"),
    }[use]()
    assert teacher.lists(OTHER["email"]).address == OTHER["email"]
    assert signed_in_as(campus.newcomer("teacher", **OTHER)) not in (None, account)
    assert teacher.row.user == account


def test_only_rows_with_the_address_leave_an_unused_account(campus):
    row = campus.organiser().lists()
    course = Course.objects.create(name="AI", invitation="x")
    Enrolment.objects.create(course=course, user=row.user, address="bob@example.edu")
    ann = signed_in_as(campus.newcomer())
    assert Member.objects.get().user == ann != row.user == Enrolment.objects.get().user


def test_a_row_stays_if_the_person_has_joined_that_contest_already(campus):
    teacher = campus.organiser()
    row, ann = teacher.lists(), signed_in_as(campus.newcomer(**OTHER))
    joined = {"invitation": teacher.contest["invitation_link"]}
    campus.world.api(ann).post("/api/v1/contests/accept/", joined)
    assert signed_in_as(campus.arrive()) == ann
    assert [member.user for member in Member.objects.all()] == [row.user, ann]


@pytest.mark.parametrize("claims", [{"email": ANN}, {"email": ANN, "email_verified": False}])
def test_an_unverified_address_finds_no_row_in_either_order(campus, claims):
    before, after = campus.organiser("before"), campus.organiser("after")
    before.lists()
    user = signed_in_as(campus.newcomer(**claims))
    assert user not in (None, before.row.user, after.lists().user)


def test_an_address_that_someone_typed_proves_nothing(campus, world):
    typist = world.user("typist", email=ANN)
    assert campus.organiser().lists().user != typist
    assert signed_in_as(campus.newcomer()) not in (None, typist)


def test_the_same_subject_at_another_issuer_is_someone_else(campus):
    campus.newcomer()
    SignOn.objects.update(issuer="https://earlier.example")
    assert campus.organiser().lists().user != SignOn.objects.get().user
    assert signed_in_as(campus.arrive()) is None


def test_someone_who_is_signed_in_connects_and_gets_their_rows(campus, world, monkeypatch):
    teacher, ann = campus.organiser(), world.user("ann-by-invitation")
    teacher.lists()
    monkeypatch.setattr("arena.services.accounts.passwords._FRESH", timedelta(0))
    browser = campus.arrive(browser=world.browser(ann))
    assert "prompt=login" in campus.asked
    assert "This takes your password" in words(browser.post(FIRST))
    assert not SignOn.objects.exists()
    browser.post(FIRST, {"password": PASSWORD})
    assert signed_in_as(browser) == signed_in_as(campus.arrive()) == teacher.row.user == ann


def test_a_sign_on_is_not_taken_from_the_account_that_has_it(campus, world):
    ann, bob = signed_in_as(campus.newcomer()), world.user("bob")
    browser = campus.arrive(browser=world.browser(bob))
    assert "belongs to the account" in words(browser.page)
    assert (signed_in_as(browser), SignOn.objects.get().user) == (bob, ann)


def test_two_browsers_at_once_make_one_account(campus):
    slow = campus.arrive()
    campus.newcomer()
    accounts = User.objects.count()
    assert "Sign in again" in words(slow.post(FIRST, {"new": ""}))
    assert User.objects.count() == accounts


def test_the_first_page_does_not_wait_for_ever(campus, monkeypatch):
    browser = campus.arrive()
    monkeypatch.setattr("arena.web.accounts.sign_on_pages._NEWCOMER_SECONDS", 0)
    assert "too old" in words(browser.post(FIRST, {"new": ""}, follow=True))
    assert not SignOn.objects.exists()


def test_an_arena_by_invitation_takes_a_row_or_an_invitation(campus, settings):
    settings.ARENA_OPEN_SIGNUP = False
    teacher = campus.organiser()
    row, stranger = teacher.lists(), campus.newcomer("bob", **OTHER)
    assert (signed_in_as(stranger), "by invitation" in words(stranger.page)) == (None, True)
    invitation = urlsplit(teacher.contest["invitation_link"]).path
    assert signed_in_as(campus.newcomer("bob", next_page=invitation, **OTHER))
    assert signed_in_as(campus.newcomer()) == row.user


def test_new_accounts_count_towards_the_networks_limit(campus, settings):
    settings.ARENA_LIMITS = replace(settings.ARENA_LIMITS, signups_per_day=1)
    campus.newcomer()
    assert "The limit is 1 new accounts" in words(campus.newcomer("bob", **OTHER).page)


def test_a_deactivated_account_stays_shut_and_is_not_replaced(campus):
    User.objects.filter(pk=signed_in_as(campus.newcomer()).pk).update(is_active=False)
    browser = campus.arrive()
    assert "deactivated" in words(browser.page)
    browser.post(FIRST, {"new": ""})
    assert (signed_in_as(browser), SignOn.objects.count()) == (None, 1)
