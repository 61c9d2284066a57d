"""The pages that ask for a password, for someone who has none."""

import pytest

from arena.models import SignOn, User
from tests.service.accounts.sign_on.campus import ANN, FIRST, signed_in_as
from tests.service.shortcuts import JSON, words
from tests.service.world import PASSWORD

NEW = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def grow_stale(browser):
    session = browser.session
    session["signed in at"] = 0
    session.save()


@pytest.mark.parametrize(
    ("path", "is_done"),
    [
        ("/accounts/delete/", lambda user: user is None),
        ("/accounts/email/", lambda user: user.email == "home@example.org"),
        ("/accounts/password/", lambda user: user.check_password(PASSWORD)),
    ],
)
def test_a_fresh_sign_on_stands_in_for_the_password(campus, path, is_done):
    browser = campus.newcomer()
    account = User.objects.filter(pk=signed_in_as(browser).pk)
    fields = NEW | {"name": account.get().username, "email": "home@example.org"}
    grow_stale(browser)
    assert f"/accounts/sso/?next={path}" in browser.post(path, fields).text
    assert not is_done(account.first())
    page = campus.arrive(browser=browser, next_page=path).page
    assert page.wsgi_request.path == path
    assert not {"password", "old_password"} & set(page.context["form"].fields)
    browser.post(path, fields)
    assert is_done(account.first())
    assert SignOn.objects.count() == account.count()


def test_someone_else_at_an_unattended_browser_cannot_confirm_or_connect(campus):
    browser = campus.newcomer()
    campus.arrive("bob", browser, email="bob@example.edu", email_verified=True)
    assert "someone other than" in words(browser.page)
    browser.post(FIRST)
    assert SignOn.objects.get().subject == "ann"


def test_disconnecting_takes_a_password(campus):
    browser = campus.newcomer()
    assert ANN in words(browser.get("/accounts/"))
    refused = browser.post("/accounts/sso/disconnect/", follow=True)
    assert ("Choose a password first" in words(refused), SignOn.objects.count()) == (True, 1)
    browser.post("/accounts/password/", NEW)
    grow_stale(browser)
    assert "This takes your password" in words(browser.post("/accounts/sso/disconnect/"))
    browser.post("/accounts/sso/disconnect/", {"password": PASSWORD})
    assert not SignOn.objects.exists()


@pytest.mark.parametrize(("ticked", "left"), [({"disconnect": "on"}, 0), ({}, 1)])
def test_changing_a_password_offers_to_disconnect(campus, ticked, left):
    browser = campus.newcomer()
    browser.post("/accounts/password/", NEW)
    browser.post("/accounts/password/", NEW | {"old_password": PASSWORD} | ticked)
    assert SignOn.objects.count() == left


def test_the_api_shows_and_disconnects_ones_own_sign_on(campus, world):
    browser, route = campus.newcomer(), "/api/v1/account/sign-on/"
    api = world.api(signed_in_as(browser))
    assert api.get(route).json()["address"] == ANN
    assert world.api(world.user("bob")).get(route).status_code == 404
    assert "Choose one on your account page" in api.delete(route).text
    browser.post("/accounts/password/", NEW)
    assert api.delete(route, {"password": "a wrong guess"}, JSON).status_code == 400
    assert api.delete(route, {"password": PASSWORD}, JSON).status_code == 204
    assert not SignOn.objects.exists()
