"""Drawing and changing pseudonyms, and names that would give their owners away."""

import re
from itertools import chain, repeat

import pytest

from arena.models import User, accounts
from arena.models.names import likeness
from arena.services.accounts import users
from tests.service.shortcuts import JSON, words
from tests.service.world import PASSWORD, refusal_in, upload


def change(world, user, pseudonym):
    return world.api(user).patch("/api/v1/account/", {"pseudonym": pseudonym}, JSON)


def test_every_account_gets_one_that_is_free(world, monkeypatch):
    ada = world.user("ada")
    assert re.fullmatch(r"[a-z]+-[a-z]+-[2-9]{3}", ada.pseudonym)
    draws = chain([ada.pseudonym, "ADA", "one", "two", "0ne", "two", "three"], repeat("four"))
    monkeypatch.setattr(accounts, "draw_pseudonym", lambda: next(draws))
    made = [world.user("bob"), *User.objects.bulk_create([User(username="c"), User(username="d")])]
    assert [user.pseudonym for user in made] == ["one", "two", "three"]


def test_a_change_shows_on_the_bots_of_an_account_that_someone_else_named(world):
    ann = users.account_without_password("ann.example")
    bot, browser = world.bot(ann), world.browser(ann)
    assert browser.post("/accounts/pseudonym/", {"pseudonym": " Night-Owl "}).status_code == 302
    assert "Your pseudonym is Night-Owl" in words(browser.get("/accounts/"))
    assert world.browser().get(f"/api/v1/bots/{bot.pk}/").json()["owner"] == "Night-Owl"


@pytest.mark.parametrize("pseudonym", ["夜枭", "उल्लू", "Émile_2", "ada", "night.owl"])
def test_any_alphabet_and_ones_own_names_are_allowed(world, pseudonym):
    ada = world.user("ada", pseudonym="Night-Owl")
    assert change(world, ada, pseudonym).json()["pseudonym"] == pseudonym
    assert User.objects.get(pk=ada.pk).pseudonym == pseudonym


def test_an_imitation_or_a_malformed_one_is_refused(world):
    ada, bob = world.user("ada"), world.user("Bob.Example", pseudonym="first-try")
    assert change(world, bob, "night-owl").status_code == 200
    by_cause = {
        "could pass for": [
            "House",
            "h0use",
            "h\u043eu\u0455e",
            "\u029c\u1d0fuse",
            "Adm1n",
            "hôuse.",
        ],
        "already exists": ["bobexample", "NIGHT_0WL", "n\u0131ght-owl", "first-try"],
        "2 to 30": [
            "x",
            "x" * 31,
            "a b",
            "a@b.org",
            "..",
            "a/b",
            "\u3164\u3164",
            "ab\u202e",
            "<b>",
        ],
    }
    for cause, pseudonyms in by_cause.items():
        for pseudonym in pseudonyms:
            assert cause in refusal_in(change(world, ada, pseudonym)), pseudonym
    assert User.objects.get(pk=ada.pk).pseudonym == ada.pseudonym


@pytest.mark.parametrize("name", ["Night.0wl", "h0use"])
def test_nobody_signs_up_under_an_imitation(world, name):
    world.user("bob", pseudonym="night-owl")
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert "already exists" in refusal_in(world.browser().post("/accounts/signup/", fields))


def test_a_pseudonym_cannot_keep_a_classmate_from_their_account(world):
    world.user("bob", pseudonym="ann.example")
    assert users.account_without_password("ann.example").public_name != "ann.example"


def test_a_bot_is_not_named_after_someone_who_goes_by_a_pseudonym(world):
    api = world.api(users.account_without_password("ann.example@school.org"))

    def send(name):
        return api.post("/api/v1/bots/", {"name": name, "game": "expoker", "file": upload()})

    for name in ("ann_example", "AnnBot", "hw1-ANN", "exampleann2"):
        assert "would tell others" in refusal_in(send(name)), name
    assert [send(name).status_code for name in ("annealer", "school")] == [201, 201]


def test_names_with_no_letters_are_not_all_alike():
    assert likeness("🦉") != likeness("🦊")
