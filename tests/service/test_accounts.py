"""Signing up and in, throttling, passwords, links and tokens."""

import re
import socket
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.cache import caches
from django.db.models import F
from django.test import Client
from django.utils import timezone

from arena.models import ApiToken, OneTimeLink, User
from arena.services import accounts, links
from arena.services.refusals import RefusalError
from tests.service.route_scene import Scene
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


def sign_up(name, path="/accounts/signup/", password=PASSWORD):
    return Client().post(path, {"username": name, "password1": password, "password2": password})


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


def test_by_invitation_only(world, settings):
    settings.ARENA_OPEN_SIGNUP = False
    scene = Scene(world)
    for path in ("/accounts/signup/", "/accounts/signup/?next=/join/wrong/"):
        assert sign_up("ada", path).status_code == 403
    link = re.search(r"/link/\w+/", scene.ask("organiser", "POST", "/accounts/invite/").text)[0]
    assert "exists" in refusal_in(sign_up("owner", link))
    assert [sign_up(name, link).status_code for name in ("ada", "bob")] == [302, 404]
    assert not User.objects.get(username="ada").can_organise

    invitation = f"/join/{scene.ids['invitation']}/"
    browser = sign_up("bob", f"/accounts/signup/?next={invitation}").client
    assert "hush-contest" in browser.post(invitation, follow=True).text


def test_the_first_administrators_link_dies_once_there_is_one(world, ada):
    link = links.issue(links.Purpose.FIRST_ADMINISTRATOR)
    assert Client().get(link).status_code == 200
    accounts.make_administrator(ada)
    assert sign_up("bob", link).status_code == 404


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
    accounts.make_administrator(ada)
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
        accounts.make_administrator,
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
    key = re.search(r'"secret">(\w+)', browser.post("/accounts/", {"label": "laptop"}).text)[1]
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
