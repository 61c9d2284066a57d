"""The settings, and what is accepted from the provider."""

import base64
import hashlib
import os
import subprocess
import sys
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest
from joserfc.jwk import RSAKey

from arena import config
from arena.models import SignOn
from arena.services.accounts.sign_on.provider import verified_address
from arena.services.operations import health
from engine.errors import InputError
from tests.live.servers import free_port
from tests.service.accounts.sign_on.campus import ANN, FIRST, signed_in_as
from tests.service.shortcuts import words

WHOLE = {
    "ARENA_PUBLIC_URL": "https://arena.example.edu",
    "ARENA_OIDC_ISSUER": "https://login.example.edu/campus",
    "ARENA_OIDC_CLIENT_ID": "arena",
    "ARENA_OIDC_CLIENT_SECRET": "$hush",
}


def read(monkeypatch, **changes):
    for name, value in (WHOLE | changes).items():
        monkeypatch.setenv(name, value)
    return config.sign_on_provider()


def test_it_is_off_by_default(world):
    assert config.sign_on_provider() is None
    assert "/sso/" not in world.browser().get("/accounts/login/").text


@pytest.mark.parametrize("name", WHOLE)
def test_half_a_configuration_is_refused_by_name(monkeypatch, name):
    with pytest.raises(InputError, match=f"also needs {name}. To leave it off, unset"):
        read(monkeypatch, **{name: ""})


@pytest.mark.parametrize("end", ["", "/", "/.well-known/openid-configuration"])
def test_an_issuer_is_read_as_people_paste_it(monkeypatch, end):
    found = read(monkeypatch, ARENA_OIDC_ISSUER=WHOLE["ARENA_OIDC_ISSUER"] + end)
    assert (found.issuer, found.name) == (WHOLE["ARENA_OIDC_ISSUER"], "login.example.edu")
    assert found.client_secret == "$hush"
    assert "hush" not in repr(found)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ARENA_OIDC_ISSUER", "login.example.edu"),
        ("ARENA_OIDC_ISSUER", "http://login.example.edu"),
        ("ARENA_OIDC_ISSUER", "https://login.example.edu?realm=1"),
        ("ARENA_OIDC_TRUSTED_DOMAINS", "*.example.edu"),
    ],
)
def test_a_bad_value_is_refused_by_name(monkeypatch, name, value):
    with pytest.raises(InputError, match=f"{name} must"):
        read(monkeypatch, **{name: value})


@pytest.mark.parametrize(
    ("claims", "expected"),
    [
        ({"email": "Ann@Other.example", "email_verified": True}, "ann@other.example"),
        ({"email": "a@other.example", "email_verified": "true"}, "a@other.example"),
        ({"email": "a@other.example", "xms_edov": True}, "a@other.example"),
        ({"email": ANN}, ANN),
        ({"email": "a@other.example"}, ""),
        ({"email": "a@not-example.edu"}, ""),
        ({"email": "a@other.example@example.edu"}, ""),
        ({"email": ANN, "email_verified": False}, ""),
        ({"email": ANN, "email_verified": "false"}, ""),
        ({"email": ANN, "email_verified": True, "xms_edov": False}, ""),
        ({"email": "a@straße.example", "email_verified": True}, ""),
        ({"email": [ANN], "email_verified": True}, ""),
        ({"preferred_username": ANN, "email_verified": True}, ""),
    ],
)
def test_which_addresses_are_verified(monkeypatch, claims, expected):
    provider = read(monkeypatch, ARENA_OIDC_TRUSTED_DOMAINS="Example.edu, cs.example.edu")
    assert verified_address(claims, provider) == expected


def test_the_code_is_redeemed_with_pkce(campus, provider):
    campus.arrive()
    asked = dict(parse_qsl(urlsplit(campus.asked).query))
    digest = hashlib.sha256(provider.token_requests[0]["code_verifier"].encode()).digest()
    assert asked["code_challenge"] == base64.urlsafe_b64encode(digest).decode().rstrip("=")
    assert (asked["code_challenge_method"], asked["scope"]) == ("S256", "openid email")


def unsigned(answer):
    header = base64.urlsafe_b64encode(b'{"alg":"none","kid":"ours"}').decode().rstrip("=")
    return answer | {"id_token": f"{header}.{answer['id_token'].split('.')[1]}."}


WRONG = {
    "nothing": lambda p, answer: p.signed_again(answer),
    "nonce": lambda p, answer: p.signed_again(answer, nonce="other"),
    "no nonce": lambda p, answer: p.signed_again(answer, nonce=None),
    "issuer": lambda p, answer: p.signed_again(answer, iss="https://other.example"),
    "audience": lambda p, answer: p.signed_again(answer, aud="other"),
    "expiry": lambda p, answer: p.signed_again(answer, exp=1),
    "subject": lambda p, answer: p.signed_again(answer, sub="a\0"),
    "key": lambda p, answer: p.signed_again(answer, RSAKey.generate_key(2048, {"kid": "ours"})),
    "no signature": lambda p, answer: unsigned(answer),
    "no ID token": lambda p, answer: {
        **{name: value for name, value in answer.items() if name != "id_token"},
        "userinfo": {"sub": "ann", "email": ANN, "email_verified": True},
    },
}


@pytest.mark.parametrize("wrong", WRONG)
def test_a_wrong_answer_signs_nobody_in(campus, provider, wrong):
    campus.newcomer()
    provider.change_answer = lambda answer: WRONG[wrong](provider, answer)
    browser = campus.arrive()
    assert bool(signed_in_as(browser)) == (wrong == "nothing")
    assert ("could not be accepted" in words(browser.page)) == (wrong != "nothing")


def test_an_answer_works_once_and_only_in_the_browser_that_asked(campus, world):
    campus.newcomer()
    asker, other = world.browser(), world.browser()
    back = campus.way_back(asker, "ann")
    assert "began in another browser" in words(other.get(back, follow=True))
    asker.get(back)
    assert (signed_in_as(other), bool(signed_in_as(asker))) == (None, True)
    assert "too old" in words(asker.get(back, follow=True))


def test_an_address_that_only_the_userinfo_gives_counts(campus, provider):
    provider.change_answer = lambda a: provider.signed_again(a, email=None, email_verified=None)
    campus.newcomer()
    assert SignOn.objects.get().address == ANN


def test_a_refusal_is_explained_and_keeps_the_next_page(campus, provider, world):
    browser = world.browser()
    asked = browser.get("/accounts/sso/?next=/bots/")["Location"]
    back = provider.http.post(asked, data={"action": "deny"}).headers["Location"]
    assert "cancelled" in words(browser.get(back, follow=True))
    state = dict(parse_qsl(urlsplit(asked).query))["state"]  # which this provider leaves out
    page = browser.get(f"{back}&state={state}", follow=True)
    assert "cancelled, or Campus did not allow it" in words(page)
    assert "/accounts/sso/?next=/bots/" in page.text


def test_a_provider_that_fails_midway_is_explained(campus, provider, world):
    browser = world.browser()
    back = campus.way_back(browser, "ann")
    provider.is_down = True
    assert "Campus is not answering" in words(browser.get(back, follow=True))


def test_a_provider_that_is_down_is_explained_to_visitors_and_by_the_doctor(campus, settings):
    def finding():
        return next(found for found in health.service() if found.part == "Sign-on")

    assert finding().level == "ok"
    assert "http://testserver/accounts/sso/callback/" in finding().detail
    closed = f"http://127.0.0.1:{free_port()}"
    settings.ARENA_SIGN_ON = replace(settings.ARENA_SIGN_ON, issuer=closed)
    assert finding().level == "failed"
    page = campus.world.browser().get("/accounts/sso/", follow=True)
    assert "Campus is not answering" in words(page)


@pytest.mark.parametrize(
    ("given", "expected"),
    [("/bots/?page=1", "/bots/?page=1"), ("//other.example", "/"), ("https://other.example", "/")],
)
def test_the_next_page_is_one_of_this_site(campus, world, given, expected):
    first, later = campus.arrive(next_page=given), world.browser()
    assert first.post(FIRST, {"new": ""})["Location"] == expected
    assert later.get(campus.way_back(later, "ann", given))["Location"] == expected


def test_a_visitor_under_another_name_of_the_site_begins_at_its_public_address(campus, world):
    moved = world.browser().get("/accounts/sso/", headers={"Host": "localhost"})["Location"]
    assert moved.startswith("http://testserver/accounts/sso/")
    again = world.browser().get(moved, headers={"Host": "localhost"})
    assert again["Location"].startswith(campus.provider.url)


@pytest.mark.slow
def test_the_site_starts_without_loading_the_library():
    script = (
        "import django, sys; django.setup(); import arena.urls; print('authlib' in sys.modules)"
    )
    environment = os.environ | WHOLE | {"DJANGO_SETTINGS_MODULE": "arena.settings"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"False\n"
