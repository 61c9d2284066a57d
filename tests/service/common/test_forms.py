"""What forms send, refuse and ask first, and what an error page keeps."""

import re
from pathlib import Path

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError
from django.test import Client

import arena
from arena.models import Bot, Contest, Tournament, Version
from arena.services.bots import active_version, uploads
from arena.services.contests import entrants, life_cycle
from arena.web.bots import bot_pages as pages
from bots import starter
from tests.service.common.test_pages import in_editor
from tests.service.filling import hidden_fields
from tests.service.shortcuts import JSON, soon, words
from tests.service.world import BROKEN, LAST_LEGAL, refusal_in, upload

TERMS = {"name": "cup", "game": "expoker", "seats": 2, "deals": 1}


@pytest.fixture
def ada(world):
    return world.user("ada", is_organiser=True)


@pytest.fixture
def contest(ada):
    made = life_cycle.create(user=ada, draft=life_cycle.Draft(**TERMS, deadline=soon(days=1)))
    entrants.join(user=ada, contest=made)
    return made


def press_upload(page, **fields):
    """Sends the page's form as it stands, but for `fields`."""
    typed = {"source": "\r\n".join(in_editor(page).splitlines())}
    fields = hidden_fields(page, having='name="source"') | typed | fields
    return page.client.post(page.request["PATH_INFO"], fields)


def test_code_that_was_not_touched_is_not_entered(world, ada, contest):
    page = world.browser(ada).get(contest.get_absolute_url())
    for _ in range(2):
        assert "Choose a file" in refusal_in(page := press_upload(page))
    assert not contest.bots.exists()
    assert press_upload(page, source=LAST_LEGAL).status_code == 302


@pytest.mark.slow
def test_a_rollback_stands_and_the_editor_goes_on_from_it(world, ada):
    bot, browser = world.bot(ada), world.browser(ada)
    world.bot(ada, source=starter("expoker"))
    world.bot(ada, source=BROKEN)
    active_version.activate(user=ada, bot=bot, number=1)
    assert in_editor(page := browser.get(bot.get_absolute_url())) == BROKEN
    assert "Choose a file" in refusal_in(press_upload(page))
    Version.objects.filter(bot=bot, number=3).delete()
    assert in_editor(browser.get(bot.get_absolute_url())) == LAST_LEGAL


def test_the_starter_never_takes_the_place_of_a_file_or_of_a_bot(world, ada):
    page = world.browser(ada).get("/bots/new/", {"game": "expoker"})
    refused = press_upload(page, name=".", game="expoker", file=upload(name="mine.py"))
    assert "mine.py was not kept. Choose the file again." in words(refused)
    for _ in range(2):
        refused = press_upload(refused, name="mine", game="expoker")
        assert "Choose the file again" in refusal_in(refused)
    assert press_upload(page, name="mine", game="expoker").status_code == 302
    page = page.client.get("/bots/new/", {"game": "expoker"})
    assert "would replace mine" in refusal_in(press_upload(page, name="mine", game="expoker"))
    assert Version.objects.filter(bot__owner=ada).count() == 1


def test_typed_code_comes_back_even_where_the_editor_does_not(world, ada, contest):
    stale = Client(enforce_csrf_checks=True)
    stale.get("/accounts/login/")
    assert in_editor(stale.post("/bots/new/", {"source": BROKEN})) == BROKEN
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert "1 / 0" not in stale.post("/bots/new/", {"source": BROKEN}, headers=elsewhere).text
    entrants.submit_entry(user=ada, contest=contest, name="mine", file=upload())
    world.check_uploads()
    page = world.browser(ada).get(contest.get_absolute_url())
    life_cycle.close_now(user=ada, contest=contest)
    assert in_editor(press_upload(page, source=BROKEN)) == BROKEN


@pytest.mark.parametrize("name", [".", "..", "- _ -", "\u200b", "\u3164"])
def test_a_bots_name_must_be_readable(world, ada, contest, name):
    api, entry = world.api(ada), f"/api/v1/contests/{contest.pk}/entry/"
    for path, fields in [("/api/v1/bots/", {"game": "golf"}), (entry, {})]:
        refused = api.post(path, fields | {"name": name, "file": upload()})
        assert "needs a letter" in refusal_in(refused)
    for readable in ("v1.0", "机器", "🤖"):
        uploads.submit_bot(user=ada, game="golf", name=readable, file=upload())
    assert Bot.objects.filter(owner=ada).count() == 3


def test_a_deadline_that_has_passed_is_refused(world, ada, contest):
    api, path = world.api(ada), "/api/v1/contests/"
    assert "has passed" in refusal_in(api.post(path, TERMS | {"deadline": soon(seconds=-5)}, JSON))
    moved = api.patch(f"{path}{contest.pk}/", {"deadline": soon(minutes=-5)}, JSON)
    assert "has passed" in refusal_in(moved)
    assert not Contest.objects.get().is_closed


def test_a_time_zone_is_asked_for_where_it_matters(world, ada):
    browser, path = world.browser(ada), "/tournaments/new/"
    assert '<option value="" selected>Choose' in browser.get(path).text
    later = {"starts_at": f"{soon(days=2):%Y-%m-%dT%H:%M}"}
    for fields in (later, {"repeat": "daily"}):
        unsaid = browser.post(path, TERMS | fields | {"time_zone": ""})
        assert "Choose the time zone" in refusal_in(unsaid)
    assert "not known" in refusal_in(browser.post(path, TERMS | later | {"time_zone": "Mars"}))
    for fields in ({"time_zone": ""}, later):  # at once; and a script's, which names no zone
        assert browser.post(path, TERMS | fields).status_code == 302


def test_cancelling_first_says_what_will_happen(world, ada, contest):
    series = world.tournament(ada, starts_at=soon(days=1), repeat="weekly")
    for tournament, said in [
        (series, "ends the weekly series"),
        (contest.rounds.final(), "has no results"),
    ]:
        browser, path = world.browser(ada), f"/tournaments/{tournament.pk}/cancel/"
        assert f'href="{path}"' in browser.get(tournament.get_absolute_url()).text
        assert said in words(browser.get(path))
        assert Tournament.objects.get(pk=tournament.pk).status == "scheduled"
        browser.post(path)
        assert Tournament.objects.get(pk=tournament.pk).status == "cancelled"


@pytest.mark.parametrize(
    ("path", "status"),
    [("/nothing/", 404), ("/status/", 403), ("/link/spent/", 404), ("/?%00", 400), ("/bots/", 500)],
)
def test_an_error_page_keeps_the_menu(world, ada, monkeypatch, path, status):
    monkeypatch.setattr(pages, "searched", None)
    browser = Client(enforce_csrf_checks=True, raise_request_exception=False)
    browser.force_login(ada, "django.contrib.auth.backends.ModelBackend")
    page = browser.get(path)
    menu = page.text.partition("</header>")[0]
    assert (page.status_code, ">ada<" in menu, "Golf" in menu) == (status, True, True)
    assert browser.post("/accounts/logout/", hidden_fields(page)).status_code == 302


def test_without_a_database_an_error_page_does_not_look_signed_out(world, ada, monkeypatch):
    def fail(_):
        raise OperationalError

    browser = world.browser(ada)
    browser.raise_request_exception = False
    monkeypatch.setattr(SessionStore, "load", fail)
    for path, status in [("/bots/", 503), ("/nothing/", 404)]:
        page = browser.get(path)
        assert page.status_code == status
        assert ("My bots" in page.text, "Sign in</a>" in page.text) == (True, False)


def test_a_refusal_opens_the_page_and_links_to_its_field(world):
    ada = world.user("ada")
    address, damaged = world.bot(ada).get_absolute_url(), upload(b"PK\x03\x04 cut", "bot.zip")
    page = world.browser(ada).post(address, {"file": damaged})
    above_the_heading = page.text.partition("<h1")[0]
    assert "<title>Error: " in above_the_heading
    assert '<a href="#id_file_error">File</a>: <span class="problem">' in above_the_heading
    assert 'id="id_file_error"' in page.text


def test_no_form_is_sent_to_a_fragment_that_would_scroll_its_refusal_away():
    templates = Path(arena.__file__).parent / "templates"
    pages = [file for file in templates.rglob("*.html") if file.parent.name != "admin"]
    forms = [tag for file in pages for tag in re.findall("<form[^>]*>", file.read_text("utf-8"))]
    posted = [tag for tag in forms if 'method="post"' in tag]
    assert posted
    assert [tag for tag in posted if not re.search(' action="[^"#]+"', tag)] == []
