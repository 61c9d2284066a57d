"""A form that is sent twice takes effect once. A live test sends two at once."""

import re
from copy import deepcopy

import pytest
from django.test import Client

from arena.models import ApiToken, Bot, SentForm, Tournament, User
from arena.services.accounts import links
from arena.web.common import double_submits
from tests.service.every_route.route_table import ROWS
from tests.service.every_route.scene import undone
from tests.service.filling import hidden_fields
from tests.service.shortcuts import Clock, soon
from tests.service.world import PASSWORD, refusal_in, upload

CUP = {"name": "cup", "game": "expoker", "seats": 2, "deals": 1}
SIGN_UP = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
FORMS = [
    row
    for row in ROWS
    if row.method == "POST" and row.statuses[row.insider] == "302" and "/api/" not in row.path
]


@pytest.fixture
def browser(world):
    return world.browser(world.user("olga", is_organiser=True))


def filled(browser, path, **fields):
    return hidden_fields(browser.get(path)) | fields


def tokens():
    return ApiToken.objects.filter(label="laptop").count()


@pytest.mark.slow
def test_every_form_has_a_key(scene):
    pages = [row.path for row in ROWS if row.method == "GET" and "/api/" not in row.path]
    for path in [*pages, "/admin/arena/user/add/"]:
        page = scene.ask("admin", "GET", path).text
        assert page.count('name="csrfmiddlewaretoken"') == page.count('name="form_key"'), path


@pytest.mark.slow
def test_a_second_click_on_any_form_changes_nothing_and_gets_the_same_answer(scene):
    for row in FORMS:
        client, answers = scene.client(row.insider), []
        with undone() as writes:
            for _ in range(2):
                writes.clear()
                file = {"file": upload(row.fields["file"])} if "file" in row.fields else {}
                fields = row.fields | file | {"form_key": "one"}
                answers.append(client.post(row.path.format(**scene.ids), fields))
            is_refusal = not SentForm.objects.exists()
        assert is_refusal or writes == [], row
        assert answers[0].get("Location") == answers[1].get("Location"), row


@pytest.mark.parametrize("got_the_first_answer", [False, True])
@pytest.mark.parametrize("by_link", [False, True])
def test_both_clicks_sign_the_new_user_in(world, by_link, got_the_first_answer):
    path = links.issue(links.Purpose.INVITATION) if by_link else "/accounts/signup/"
    browser = Client(enforce_csrf_checks=True)
    fields = filled(browser, path, **SIGN_UP)
    cookies = deepcopy(browser.cookies)
    browser.post(path, fields)
    if not got_the_first_answer:
        browser.cookies = cookies
    assert ">ada</span></summary>" in browser.post(path, fields, follow=True).text
    token = browser.post("/accounts/", filled(browser, "/accounts/", label="mine"))
    assert token.status_code == 302  # so it has the new CSRF cookie too


def test_an_answer_is_kept_from_other_browsers_and_from_the_database(browser):
    fields = filled(browser, "/accounts/", label="laptop")
    pages = [browser.post("/accounts/", fields, follow=True).text for _ in range(2)]
    assert len({re.search(r'"secret">(\w+)', page)[1] for page in pages}) == 1
    assert tokens() == 1
    assert "/accounts/" not in SentForm.objects.get().answer
    other = Client()
    other.cookies["csrftoken"] = browser.cookies["csrftoken"].value
    assert other.post("/accounts/", fields)["Location"].startswith("/accounts/login/")


def test_other_values_and_a_return_to_earlier_ones_are_no_repeats(browser):
    fields = filled(browser, "/tournaments/new/", **CUP)
    for name in "aaba":
        browser.post("/tournaments/new/", fields | {"name": name})
    assert [each.name for each in Tournament.objects.filter(creator__username="olga")] == [*"aba"]
    fields = filled(browser, "/bots/new/", name="mine", game="expoker")
    for source in ("a = 1", "a = 1", "a = 2"):
        browser.post("/bots/new/", fields | {"file": upload(source)})
    assert Bot.objects.get(name="mine").versions.count() == 2


def test_a_refusal_is_not_remembered(world):
    ada = world.user("ada")
    browser, first, _ = world.browser(ada), world.tournament(ada), world.tournament(ada)
    fields = filled(browser, "/tournaments/new/", **CUP)
    assert "unfinished tournaments" in refusal_in(browser.post("/tournaments/new/", fields))
    Tournament.objects.filter(pk=first.pk).update(status="finished")
    assert browser.post("/tournaments/new/", fields).status_code == 302

    button = (f"/tournaments/{first.pk}/cancel/", {"form_key": "one"})
    assert "already over" in browser.post(*button, follow=True).text
    Tournament.objects.filter(pk=first.pk).update(status="running")
    assert "Cancelled." in browser.post(*button, follow=True).text


def test_a_script_needs_only_the_csrf_token_and_each_of_its_requests_counts(world):
    script = Client(enforce_csrf_checks=True)
    script.force_login(world.user("ada"), "django.contrib.auth.backends.ModelBackend")
    token = filled(script, "/accounts/")["csrfmiddlewaretoken"]
    for _ in range(2):
        script.post("/accounts/", {"csrfmiddlewaretoken": token, "label": "same"})
    assert User.objects.get(username="ada").tokens.count() == 2


def test_a_first_request_that_died_is_not_waited_for_or_kept_for_ever(browser, monkeypatch):
    monkeypatch.setattr(double_submits, "_PATIENCE_SECONDS", 1)
    request = ("/accounts/", filled(browser, "/accounts/", label="laptop"))
    browser.post(*request)
    SentForm.objects.update(answer="")
    assert (browser.post(*request).status_code, tokens()) == (409, 1)
    Clock(monkeypatch).go_to(soon(minutes=6))
    browser.post(*request)
    assert (tokens(), SentForm.objects.count()) == (2, 1)
