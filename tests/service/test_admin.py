"""The admin runs accounts, and shows no seed, source or console."""

import re

import pytest
from django.contrib import admin
from django.test import Client

from arena.models import Match, Source, Tournament, User
from arena.services import links


def act(scene, model, action, row):
    fields = {"action": action, "_selected_action": row}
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


def test_deleting_an_account_takes_two_steps(scene):
    owner = User.objects.filter(username="owner")
    assert "Deactivate owner first" in act(scene, "user", "delete_accounts", owner.get().pk)
    owner.update(is_active=False)
    act(scene, "user", "delete_accounts", owner.get().pk)
    assert not owner.exists()
    assert not Source.objects.filter(version__bot=scene.ids["bot"]).exists()


def test_cancelling_a_tournament(scene):
    act(scene, "tournament", "cancel", scene.ids["playing"])
    assert Tournament.objects.get(pk=scene.ids["playing"]).status == "cancelled"
