"""Signing up and in, throttling, passwords, links and tokens."""

import re
import socket
from dataclasses import replace
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.cache import caches
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.db.models import F
from django.test import Client
from django.utils import timezone

from arena.models import ApiToken, OneTimeLink, User
from arena.services.accounts import links, signups, tokens, users
from arena.services.common.refusals import RefusalError
from tests.service.every_route.scene import Scene
from tests.service.shortcuts import JSON, Clock, as_shown, soon
from tests.service.world import PASSWORD, refusal_in

NEW = "a different phrase"
NEW_PASSWORD = {"new_password1": NEW, "new_password2": NEW}


@pytest.fixture
def ada(world):
    return world.user("ada", email="ada@example.org")


@pytest.fixture
def with_mail(settings):
    settings.ARENA_SENDS_MAIL, settings.ARENA_PUBLIC_URL = True, "https://arena.example.org"
    caches["mailed"].clear()


def sign_up(name, path="/accounts/signup/", password=PASSWORD, **request):
    fields = {"username": name, "password1": password, "password2": password}
    return Client().post(path, fields, **request)


def sign_in(name, password=PASSWORD, path="/accounts/login/", **request):
    return Client().post(path, {"username": name, "password": password}, **request).status_code


def lock_out(name, **request):
    statuses = [sign_in(name, "wrong", **request) for _ in range(10)]
    assert statuses == [200] * 9 + [429]


def is_signed_in(browser):
    return browser.get("/accounts/").status_code == 200


def ask_for_mail(address="ada@example.org"):
    return Client().post("/accounts/forgotten/", {"email": address}, HTTP_HOST="localhost")


def test_signing_up_signs_in_and_names_ignore_case(world):
    assert is_signed_in(sign_up("Ada").client)
    assert sign_in("aDA") == 302
    for taken in ("ADA", "House"):
        assert re.search("exists|taken", refusal_in(sign_up(taken)))
    assert "too common" in refusal_in(sign_up("bob", password="password1"))


@pytest.mark.parametrize("target", ["//example.org/", "https://example.org/", "/\\example.org"])
def test_signing_up_leads_to_no_other_site(world, target):
    assert sign_up("ada", f"/accounts/signup/?next={target}")["Location"] == "/"


@pytest.mark.slow
def test_by_invitation_only(world, settings):
    settings.ARENA_OPEN_SIGNUP = False
    scene = Scene(world)
    for path in ("/accounts/signup/", "/accounts/signup/?next=/join/wrong/"):
        assert sign_up("ada", path).status_code == 403
    page = scene.client("organiser").post("/accounts/invite/", follow=True)
    link = re.search(r"/link/\w+/", page.text)[0]
    assert "exists" in refusal_in(sign_up("owner", link))
    assert [sign_up(name, link).status_code for name in ("ada", "bob")] == [302, 404]
    assert not User.objects.get(username="ada").can_organise

    invitation = f"/join/{scene.ids['invitation']}/"
    for following, is_offered in (("", False), ("/join/wrong/", False), (invitation, True)):
        page = world.browser().get("/accounts/login/", {"next": following})
        assert ("/accounts/signup/" in page.text) == is_offered
    browser = sign_up("bob", f"/accounts/signup/?next={invitation}").client
    assert "hush-contest" in browser.post(invitation, follow=True).text


@pytest.mark.slow
def test_a_class_behind_one_address_can_sign_up_but_a_loop_cannot_go_on(world, monkeypatch):
    for number in range(300):
        signups.sign_up(User(username=f"pupil{number}"), network="127.0.0.1")
    assert "exists" in refusal_in(sign_up("pupil0"))  # which is not counted
    for number in range(199):
        signups.sign_up(User(username=f"loop{number}"), network="127.0.0.1")
    assert sign_up("last").status_code == 302
    refused = sign_up("ada")
    assert (refused.status_code, "500 new accounts a day" in refusal_in(refused)) == (429, True)
    assert sign_up("invited", links.issue(links.Purpose.INVITATION)).status_code == 302
    Clock(monkeypatch).go_to(soon(days=1))
    assert sign_up("ada").status_code == 302


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [
        ("192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"),
        ("192.0.2.1:4000", "192.0.2.9, 192.0.2.1:4001", "192.0.2.2:4000"),
        ("2001:db8:1:1::1", "[2001:db8:1:2::9]:4000", "2001:db8:2::1"),
    ],
)
def test_sign_ups_are_counted_by_network(world, settings, first, same, other):
    settings.ARENA_LIMITS = replace(settings.ARENA_LIMITS, signups_per_day=1)
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    tries = zip("abc", (first, same, other), strict=True)
    statuses = [sign_up(name, HTTP_X_FORWARDED_FOR=address).status_code for name, address in tries]
    assert statuses == [302, 429, 302]


def test_another_address_of_an_ipv6_machine_does_not_lift_a_lock_out(ada):
    lock_out("ada", REMOTE_ADDR="2001:db8::1")
    assert sign_in("ada", REMOTE_ADDR="2001:db8::2") == 429
    assert sign_in("ada", REMOTE_ADDR="2001:db8:0:1::1") == 302


def test_the_first_administrators_link_dies_once_there_is_one(world, ada):
    link = links.issue(links.Purpose.FIRST_ADMINISTRATOR)
    assert Client().get(link).status_code == 200
    users.make_administrator(ada)
    assert sign_up("bob", link).status_code == 404


@pytest.mark.slow
def test_a_classroom_behind_one_address_is_not_locked_out(world, ada):
    pupils = [world.user(f"pupil{number}").username for number in range(12)]
    lock_out("ada")
    assert {sign_in(name, "wrong") for name in pupils for _ in range(2)} == {200}
    assert {sign_in(name) for name in pupils} == {302}
    assert sign_in("ada") == sign_in("ADA") == sign_in("\uff41da") == 429
    assert sign_in("ada", REMOTE_ADDR="192.0.2.1") == 302


def test_a_lock_out_ends_by_itself(ada):
    lock_out("ada")
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=11))
    assert sign_in("ada") == 302


def test_the_admins_sign_in_is_throttled_too(ada):
    users.make_administrator(ada)
    lock_out("ada", path="/admin/login/")
    assert sign_in("ada") == 429


def test_a_forged_address_does_not_lift_a_lock_out(ada, settings):
    lock_out("ada")
    assert sign_in("ada", HTTP_X_FORWARDED_FOR="192.0.2.7") == 429
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    assert sign_in("ada", HTTP_X_FORWARDED_FOR="192.0.2.7, 127.0.0.1") == 429
    assert sign_in("ada", HTTP_X_FORWARDED_FOR="127.0.0.1, 192.0.2.7") == 302
    assert sign_in("ada", "wrong", HTTP_X_FORWARDED_FOR="unknown") == 200


def test_changing_the_password_ends_other_sessions_and_links(world, ada):
    here, elsewhere = world.browser(ada), world.browser(ada)
    link = links.issue(links.Purpose.PASSWORD, ada)
    assert refusal_in(here.post("/accounts/password/", {"old_password": "wrong", **NEW_PASSWORD}))
    here.post("/accounts/password/", {"old_password": PASSWORD, **NEW_PASSWORD})
    assert (is_signed_in(here), is_signed_in(elsewhere)) == (True, False)
    assert (sign_in("ada"), sign_in("ada", NEW)) == (200, 302)
    assert Client().get(link).status_code == 404


def test_a_link_works_once_and_ends_a_lock_out(ada):
    lock_out("ada", REMOTE_ADDR="192.0.2.1")
    replaced, link = (links.issue(links.Purpose.PASSWORD, ada) for _ in range(2))
    assert link.split("/")[2] not in str(OneTimeLink.objects.values())
    assert [Client().get(path).status_code for path in (replaced, link, link)] == [404, 200, 200]
    opened = links.find(link.split("/")[2])
    assert is_signed_in(Client().post(link, NEW_PASSWORD).client)
    assert sign_in("ada", NEW, REMOTE_ADDR="192.0.2.1") == 302
    with pytest.raises(RefusalError, match="has been used"):
        links.redeem(opened, ada)


@pytest.mark.parametrize(
    "change",
    [
        lambda user: OneTimeLink.objects.update(expires_at=timezone.now()),
        lambda user: User.objects.filter(pk=user.pk).update(is_active=False),
        users.make_administrator,
    ],
    ids=["expired", "deactivated", "promoted"],
)
def test_a_link_stops_working(ada, change):
    link = links.issue(links.Purpose.PASSWORD, ada)
    change(ada)
    assert Client().post(link, NEW_PASSWORD).status_code == 404


def test_without_a_mail_server_the_page_says_whom_to_ask(ada, mailoutbox):
    assert "Ask an administrator" in ask_for_mail().text
    assert mailoutbox == []


def test_a_mailed_link_works_once_and_ends_a_lock_out(ada, with_mail, mailoutbox):
    lock_out("ada", REMOTE_ADDR="192.0.2.1")
    ask_for_mail("ADA@example.org")
    [mail] = mailoutbox
    assert mail.to == ["ada@example.org"]
    [link] = re.findall(r"https://arena.example.org(/\S+)", mail.body)
    browser = Client()
    browser.post(browser.get(link)["Location"], NEW_PASSWORD)
    assert is_signed_in(browser)
    assert sign_in("ada", NEW, REMOTE_ADDR="192.0.2.1") == 302
    assert "has been used" in Client().get(link, follow=True).text


def test_an_address_cannot_be_flooded_or_looked_up(world, ada, with_mail, mailoutbox):
    world.user("twin", email="Ada@example.org")
    addresses = ["ada@example.org", "ADA@example.org", "nobody@example.org"] * 2
    assert len({ask_for_mail(address).text for address in addresses}) == 1
    assert [mail.body.count("/reset/") for mail in mailoutbox] == [2]


def test_a_failing_mail_server_gives_a_message(ada, with_mail, settings, mailoutbox):
    working, settings.EMAIL_BACKEND = (
        settings.EMAIL_BACKEND,
        "django.core.mail.backends.smtp.EmailBackend",
    )
    with socket.socket() as deaf:  # bound, so that the port is ours, but not listening
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        for address in ("ada@example.org", "nobody@example.org"):
            assert "could not be sent" in refusal_in(ask_for_mail(address))
    settings.EMAIL_BACKEND = working
    ask_for_mail()
    assert len(mailoutbox) == 1


def test_changing_the_address_takes_the_password(world, ada):
    browser, stored = world.browser(ada), User.objects.filter(pk=ada.pk).values_list("email")
    browser.post("/accounts/email/", {"email": "new@example.org", "password": "wrong"})
    assert stored.get() == ("ada@example.org",)
    browser.post("/accounts/email/", {"email": "new@example.org", "password": PASSWORD})
    assert stored.get() == ("new@example.org",)


def test_a_token_is_shown_once_stored_hashed_and_revocable(world, ada):
    browser = world.browser(ada)
    made = browser.post("/accounts/", {"label": "laptop"}, follow=True)
    assert made.request["REQUEST_METHOD"] == "GET"  # so a reload makes no other
    key = re.search(r'"secret">(\w+)', made.text)[1]
    api = Client(headers={"Authorization": f"Token {key}"})
    assert api.get("/api/v1/account/").json()["name"] == "ada"
    stored = ApiToken.objects.values().get()
    assert key not in f"{stored}{browser.get('/accounts/').text}{api.get('/api/v1/tokens/').text}"
    by_digest = Client(headers={"Authorization": f"Token {stored['digest']}"})
    assert by_digest.get("/api/v1/account/").status_code == 401
    browser.post(f"/accounts/tokens/{stored['id']}/revoke/")
    assert "unknown or revoked" in refusal_in(api.get("/api/v1/account/"))


def test_a_deactivated_account_loses_every_way_in(world, ada):
    browser, api = world.browser(ada), world.api(ada)
    User.objects.filter(pk=ada.pk).update(is_active=False)
    assert not is_signed_in(browser)
    assert (api.get("/api/v1/account/").status_code, sign_in("ada")) == (401, 200)


@pytest.mark.parametrize("route", ["link", "mail", "admin", "command", "change"])
def test_a_reset_revokes_tokens(world, ada, with_mail, mailoutbox, monkeypatch, route):
    api, others = world.api(ada), world.api(admin := world.user("root"))
    users.make_administrator(admin)
    if route == "link":
        Client().post(links.issue(links.Purpose.PASSWORD, ada), NEW_PASSWORD)
    elif route == "mail":
        ask_for_mail()
        browser, link = Client(), re.search(r"/accounts/reset/\S+", mailoutbox[0].body)[0]
        browser.post(browser.get(link)["Location"], NEW_PASSWORD)
    elif route == "admin":
        fields = {"password1": NEW, "password2": NEW}
        world.browser(admin).post(f"/admin/arena/user/{ada.pk}/password/", fields)
    elif route == "command":
        monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)
        call_command("changepassword", "ada")
    else:
        browser = world.browser(ada)
        fields = as_shown(browser, "/accounts/password/") | {"old_password": PASSWORD}
        browser.post("/accounts/password/", fields | NEW_PASSWORD)
    assert sign_in("ada", NEW) == 302
    assert [each.get("/api/v1/account/").status_code for each in (api, others)] == [401, 200]
    with pytest.raises(PermissionDenied):  # a request that was under way
        tokens.issue_own_token(user=ada, label="late")


def test_tokens_outlast_a_first_password_and_a_change_that_keeps_them(world):
    api = world.api(ada := users.account_without_password("ada"))
    browser = Client().post(links.issue(links.Purpose.PASSWORD, ada), NEW_PASSWORD).client
    changed = browser.post("/accounts/password/", {"old_password": NEW, **NEW_PASSWORD})
    assert (changed.status_code, api.get("/api/v1/account/").status_code) == (302, 200)


def test_a_browser_left_signed_in_cannot_delete_the_account(world, ada, monkeypatch):
    browser = world.browser(ada)
    Clock(monkeypatch).go_to(soon(minutes=6))
    assert sign_in("ada") == 302  # in another browser
    for password, cause in [("", "takes your password"), ("wrong", "not your password")]:
        fields = {"name": "ada", "password": password}
        assert cause in refusal_in(browser.post("/accounts/delete/", fields))
    browser.post("/accounts/delete/", {"name": "ada", "password": PASSWORD})
    assert not users.find_account("ada")


def test_a_token_alone_cannot_delete_the_account(world, ada):
    api, path = world.api(ada), "/api/v1/account/"
    assert "takes your password" in refusal_in(api.delete(path))
    assert "not your password" in refusal_in(api.delete(path, {"password": "wrong"}, JSON))
    assert api.delete(path, {"password": PASSWORD}, JSON).status_code == 204
    without = world.api(users.account_without_password("bob"))
    assert "no password yet" in refusal_in(without.delete(path))


def test_no_form_lets_a_password_be_guessed_for_ever(world, ada):
    api, browser, wrong = world.api(ada), world.browser(ada), {"password": "wrong"}
    for _ in range(3):
        api.delete("/api/v1/account/", wrong, JSON)
        browser.post("/accounts/email/", wrong)
        browser.post("/accounts/password/", {"old_password": "wrong", **NEW_PASSWORD})
    assert NEW not in str(AccessAttempt.objects.values())
    assert "Too many" in refusal_in(browser.post("/accounts/delete/", {"name": "ada", **wrong}))
    assert api.delete("/api/v1/account/", {"password": PASSWORD}, JSON).status_code == 429


@pytest.mark.parametrize(("name", "alike"), [("Émile", "éMILE"), ("Straße", "STRASSE")])
def test_names_ignore_case_in_any_alphabet(world, name, alike):
    assert sign_up(name).status_code == sign_in(alike) == 302
    assert "exists" in refusal_in(sign_up(alike))
    with pytest.raises(RefusalError, match="exists"):
        users.account_without_password(alike)
    world.tournament(user := users.find_account(alike), name="Spring cup")
    world.bot(user)
    assert Client().get("/api/v1/bots/", {"owner": alike}).json()["count"] == 1
    assert "Spring cup" in Client().get("/tournaments/", {"q": alike}).text
    lock_out(alike)
    assert sign_in(name) == 429


def test_namesakes_from_an_earlier_release_are_two_people(world):
    first, second = world.user("Émile"), world.user("émile", namesake=1)
    world.bot(second)
    assert [users.find_account(name) for name in ("émile", "ÉMILE")] == [second, first]
    owned = [Client().get("/api/v1/bots/", {"owner": user}).json() for user in (first, second)]
    assert [page["count"] for page in owned] == [0, 1]
    lock_out("Émile")
    assert (sign_in("émile"), sign_in("Émile")) == (302, 429)
    first.delete()
    with pytest.raises(RefusalError, match="exists"):
        users.account_without_password("Émile")
