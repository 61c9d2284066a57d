"""Which one step the home page suggests to each kind of visitor."""

import re

import pytest

from arena.services.bots import uploads
from arena.services.contests import entrants, life_cycle
from arena.services.home.next_step import Kind
from tests.service.courses.term import Term
from tests.service.home.rated import rate
from tests.service.shortcuts import Clock, body, ready_bots, soon, words
from tests.service.world import BROKEN, edited, upload


def step_of(browser):
    """Its kind, and where its one button leads."""
    page = browser.get("/")
    step = re.search(r'<div id="next-step".*?</div>', body(page).decode(), re.DOTALL)[0]
    (target,) = re.findall(r'(?:role="button" href|action)="([^"]*)"', step)
    return page.context["step"].kind, target


@pytest.mark.parametrize(
    ("is_open", "expected"),
    [
        (True, (Kind.SIGN_UP, "/accounts/signup/?next=/bots/new/")),
        (False, (Kind.SIGN_IN, "/accounts/login/")),
    ],
)
def test_a_stranger_is_led_in_by_the_door_that_is_open(world, settings, is_open, expected):
    settings.ARENA_OPEN_SIGNUP = is_open
    assert step_of(world.browser()) == expected


def test_an_author_follows_the_bot_that_they_last_uploaded_to(world):
    ann = world.user("ann")
    browser = world.browser(ann)
    assert step_of(browser) == (Kind.WRITE, "/bots/new/")

    first = uploads.submit_bot(user=ann, game="expoker", name="<b>", file=upload()).version.bot
    page = first.get_absolute_url()
    assert step_of(browser) == (Kind.AWAIT_CHECK, page)
    assert b'id="next-step" data-live="on"' in body(browser.get("/"))
    world.check_uploads()
    assert step_of(browser) == (Kind.AWAIT_RATING, page)
    assert b'data-live="on"' not in body(browser.get("/"))

    first.refresh_from_db()
    rate(first, games=58)
    assert step_of(browser) == (Kind.AWAIT_RATING, page)
    rate(first, games=58, faults=58)
    assert step_of(browser) == (Kind.STOP_FAULTS, page)
    rate(first)
    assert step_of(browser) == (Kind.IMPROVE, page)
    assert "<b> is 2nd at 2-seat Expoker, rated 1540." in words(browser.get("/"))

    second = world.bot(ann, name="second", source=BROKEN)
    assert step_of(browser) == (Kind.MEND, second.get_absolute_url())
    browser.post(page, {"file": edited()})
    assert step_of(browser) == (Kind.AWAIT_CHECK, page)
    browser.post(f"{page}retire/")
    browser.post(f"{second.get_absolute_url()}delete/")
    assert step_of(browser) == (Kind.WRITE, "/bots/new/")


def test_a_student_is_led_to_the_soonest_contest_that_lacks_an_entry(world, monkeypatch):
    term = Term(world, students=["ann"])
    later, sooner = (term.contest(f"day {days}", deadline=soon(days=days)) for days in (5, 1))
    ann, browser = term.users["ann"], term.browser("ann")
    own = world.bot(ann, source=BROKEN)
    assert step_of(browser) == (Kind.HAND_IN, sooner.get_absolute_url())
    text = words(browser.get("/"))
    assert text.index("Your contests") < text.index("Hand in") < text.index("Write a bot that")

    term.enter("ann", sooner, BROKEN)
    assert step_of(browser) == (Kind.HAND_IN, sooner.get_absolute_url())
    term.enter("ann", sooner)
    assert step_of(browser) == (Kind.HAND_IN, later.get_absolute_url())
    entrants.submit_entry(user=ann, contest=later, name="", file=upload())
    assert step_of(browser) == (Kind.SEE_ENTRY, sooner.get_absolute_url())
    Clock(monkeypatch).go_to(later.deadline, seconds=1)
    assert step_of(browser) == (Kind.MEND, own.get_absolute_url())


def test_staff_are_led_to_their_own_course_while_it_runs(world):
    term = Term(world, students=[])
    for who in ("teacher", "assistant"):
        assert step_of(term.browser(who)) == (Kind.TEACH, term.page)
    assert step_of(world.browser(world.user("root", is_superuser=True)))[0] == Kind.WRITE

    term.browser("teacher").post(f"{term.page}archive/")
    assert step_of(term.browser("assistant"))[0] == Kind.WRITE
    assert step_of(term.browser("teacher")) == (Kind.ORGANISE, "/courses/new/")
    draft = life_cycle.Draft(name="club", game="expoker", seats=2, deals=1, deadline=soon(days=1))
    contest = life_cycle.create(user=term.teacher, draft=draft)
    assert step_of(term.browser("teacher")) == (Kind.MANAGE, f"/contests/{contest.pk}/manage/")


def test_an_administrator_alone_is_led_to_invite_someone(world):
    browser = world.browser(world.user("root", is_superuser=True))
    assert step_of(browser) == (Kind.INVITE, "/accounts/invite/")
    ready_bots(1)
    assert step_of(browser) == (Kind.WRITE, "/bots/new/")
