"""The admin runs accounts, and shows no seed, source or console."""

import re

import pytest
from django.contrib import admin
from django.test import Client

from arena.models import Match, Source, Tournament, User
from arena.services.accounts import links, users
from tests.service.shortcuts import Clock, soon
from tests.service.world import PASSWORD


def act(scene, model, action, row, **fields):
    fields |= {"action": action, "_selected_action": row}
    return scene.client("admin").post(f"/admin/arena/{model}/", fields, follow=True).text


@pytest.mark.parametrize("model", admin.site._registry, ids=lambda model: model.__name__)
def test_no_page_shows_a_secret_or_opens_to_others(scene, model):
    index = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
    listing = scene.ask("admin", "GET", index)
    assert listing.status_code == 200
    pages = re.findall(rf'href="({index}\d+/change/)', listing.text)
    assert pages or model._meta.app_label != "arena"
    for path in [index, f"{index}?q=hush", *pages]:
        response = scene.ask("admin", "GET", path)
        assert (response.status_code, scene.leaks(response, "admin")) == (200, []), path
    assert scene.ask("organiser", "GET", index)["Location"].startswith("/admin/login/")


@pytest.mark.parametrize(
    "query",
    [
        "match/?seed__startswith=a",
        "tournament/?seed__regex=^a",
        "contest/?seed__gt=a",
        "version/?console__contains=a",
        "user/?password__startswith=a",
    ],
)
def test_a_filter_cannot_spell_a_secret_out(scene, query):
    assert scene.ask("admin", "GET", f"/admin/arena/{query}").status_code == 400


def test_the_offered_filters_work(scene):
    for model in ("user", "bot", "version", "tournament", "match"):
        index = f"/admin/arena/{model}/"
        offered = re.findall(r'href="(\?[^"&]+)"', scene.ask("admin", "GET", index).text)
        filters = dict(query.split("=") for query in offered if "=" in query)
        assert len(filters) > 1
        for name, value in filters.items():
            assert scene.ask("admin", "GET", f"{index}{name}={value}").status_code == 200, name


def test_results_cannot_be_changed(scene):
    for action in ("change", "delete"):
        path = f"/admin/arena/match/{{match}}/{action}/"
        assert scene.ask("admin", "POST", path, {"post": "yes"}).status_code == 403
    assert Match.objects.filter(pk=scene.ids["match"]).exists()


def test_a_password_link(scene):
    page = act(scene, "user", "issue_password_links", scene.users["owner"].pk)
    assert "password for owner" in Client().get(re.search(r"/link/\w+/", page)[0]).text


def test_new_rights_end_a_link_that_an_organiser_has_seen(scene):
    user = scene.users["member"]
    link = links.unused_path(user)
    assert Client().get(link).status_code == 200
    fields = {"username": user.username, "is_active": "on", "is_superuser": "on"}
    scene.ask("admin", "POST", f"/admin/arena/user/{user.pk}/change/", fields)
    assert scene.ask("member", "GET", "/admin/").status_code == 200
    assert Client().get(link).status_code == 404


def test_setting_a_password_ends_a_link(scene):
    user, phrase = scene.users["member"], "a long phrase"
    fields = {"password1": phrase, "password2": phrase, "usable_password": "true"}
    scene.ask("admin", "POST", f"/admin/arena/user/{user.pk}/password/", fields)
    assert User.objects.get(pk=user.pk).check_password(phrase)
    assert links.unused_path(User.objects.get(pk=user.pk)) is None


def test_ones_own_password_is_changed_on_the_sites_page(scene):
    assert scene.ask("admin", "GET", "/admin/password_change/").url == "/accounts/password/"


def test_deleting_an_account_takes_two_steps(scene):
    owner = User.objects.filter(username="owner")
    assert "Deactivate owner first" in act(scene, "user", "delete_accounts", owner.get().pk)
    owner.update(is_active=False)
    act(scene, "user", "delete_accounts", owner.get().pk)
    assert not owner.exists()
    assert not Source.objects.filter(version__bot=scene.ids["bot"]).exists()


def test_deleting_an_account_takes_the_administrators_password(scene, monkeypatch):
    browser, owner = scene.client("admin"), User.objects.filter(username="owner")
    owner.update(is_active=False)
    Clock(monkeypatch).go_to(soon(minutes=6))
    fields = {"action": "delete_accounts", "_selected_action": owner.get().pk}
    assert "takes your password" in browser.post("/admin/arena/user/", fields).text
    assert owner.exists()
    browser.post("/admin/arena/user/", fields | {"password": PASSWORD})
    assert not owner.exists()


def test_cancelling_a_tournament_asks_first(scene):
    status = Tournament.objects.filter(pk=scene.ids["playing"]).values_list("status", flat=True)
    assert "cannot be resumed" in act(scene, "tournament", "cancel", scene.ids["playing"], index=0)
    assert status.get() == "running"
    act(scene, "tournament", "cancel", scene.ids["playing"])
    assert status.get() == "cancelled"


@pytest.mark.parametrize(
    ("page", "fields"),
    [
        ("change", {"username": "ada", "is_active": "on"}),
        ("change", {"username": "ada", "is_superuser": "on"}),
        ("password", {"usable_password": "false"}),
    ],
)
def test_the_only_administrator_cannot_shut_themselves_out(world, page, fields):
    User.objects.update(is_superuser=False)  # the scene's
    users.make_administrator(ada := world.user("ada"))
    browser, path = world.browser(ada), f"/admin/arena/user/{ada.pk}/{page}/"
    assert "only administrator" in browser.post(path, fields).text
    assert world.browser(User.objects.get(pk=ada.pk)).get("/admin/").status_code == 200
    users.make_administrator(world.user("heir"))
    assert browser.post(path, fields).status_code == 302


def test_names_follow_the_sites_rule(world):
    users.make_administrator(first := world.user("Émile"))
    bob, namesake = world.user("bob"), world.user("émile", namesake=1)
    browser, index = world.browser(first), "/admin/arena/user/"
    new = {"username": "éMILE", "password1": PASSWORD, "password2": PASSWORD}
    for path in (f"{index}add/", f"{index}{bob.pk}/change/"):
        assert "already exists" in browser.post(path, new).text
    assert browser.post(f"{index}{namesake.pk}/change/", {"username": "émile"}).status_code == 302
    assert set(browser.get(index, {"q": "ÉMI"}).context["cl"].result_list) == {first, namesake}
