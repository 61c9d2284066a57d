"""Every route, as each kind of person: the status, what is shown, and what is changed."""

import re
from pathlib import Path

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from drf_spectacular.generators import SchemaGenerator

from tests.service.every_route.route_table import ROWS
from tests.service.every_route.scene import text_of, undone

METHODS = ("get", "post", "put", "patch", "delete")


def routes(patterns, prefix=""):
    """Each route's name with each method. A page does not state its methods, so it gives None."""
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            view = pattern.callback
            offered = getattr(view, "actions", None) or dir(getattr(view, "cls", None))
            for method in [method.upper() for method in METHODS if method in offered] or [None]:
                yield f"{prefix}{pattern.name}", method
        elif pattern.namespace != "admin":
            yield from routes(pattern.url_patterns, f"{pattern.namespace}:".removeprefix("None:"))


def status_of(response):
    wants_sign_in = response.headers.get("Location", "").startswith("/accounts/login/")
    return "in" if wants_sign_in else str(response.status_code)


def test_every_route_has_a_row():
    tried = set()
    for row in ROWS:
        name = resolve(re.sub(r"\{\w+}", "1", row.path).partition("?")[0]).view_name
        tried |= {(name, row.method), (name, None)}
    assert set(routes(get_resolver().url_patterns)) - tried == set()


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_who_may_do_what(scene, row):
    statuses = {}
    for who in row.statuses:
        with undone() as writes:
            response = scene.ask(who, row.method, row.path, row.fields)
            assert scene.leaks(response, who) == [], who
        statuses[who] = status_of(response)
        if row.method == "GET" or statuses[who] >= "400":
            assert writes == [], who
    assert statuses == row.statuses


@pytest.mark.parametrize(
    ("who", "path", "markers"),
    [
        ("owner", "/bots/{bot}/", "own-console own-error"),
        ("owner", "/bots/{bot}/versions/1/", "own-source"),
        ("owner", "/api/v1/bots/{bot}/versions/1/console/", "own-console"),
        ("owner", "/matches/{match}/", "own-console"),
        ("member", "/matches/{practice_match}/", "pupil-console hush-contest hush-entry"),
        ("organiser", "/api/v1/contests/{contest}/sources/", "pupil-source hush-pupil"),
        ("organiser", "/api/v1/contests/{contest}/links/", "hush-idler {link}"),
        ("organiser", "/contests/{contest}/manage/", "{invitation}"),
        ("teacher", "/courses/{course}/students/", "hush-newcomer hush-mail {course_invitation}"),
        ("teacher", "/api/v1/courses/{course}/links/", "{newcomer_link}"),
    ],
)
def test_the_markers_do_show_to_those_who_may_see_them(scene, who, path, markers):
    shown = text_of(scene.ask(who, "GET", path))
    assert [m for m in markers.format(**scene.ids).split() if m not in shown] == []


def test_a_private_thing_looks_like_one_that_does_not_exist(scene):
    def shown(path):  # but for the random tokens of the menu's form
        return re.sub(r'value="\w{32,}"', "", scene.ask("stranger", "GET", path).text)

    for kind, name in [("bots", "entry"), ("tournaments", "practice"), ("contests", "contest")]:
        for prefix in ("/", "/api/v1/"):
            assert shown(f"{prefix}{kind}/{{{name}}}/") == shown(f"{prefix}{kind}/9999/")


@pytest.mark.parametrize("path", ["/bots/{bot}/retire/", "/api/v1/bots/{bot}/retire/"])
def test_another_site_cannot_use_a_browsers_session(scene, path):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(scene.users["owner"], "django.contrib.auth.backends.ModelBackend")
    assert browser.post(path.format(**scene.ids)).status_code == 403


def test_a_link_or_an_image_cannot_press_a_button(scene):
    for row in ROWS:
        if row.method == "POST" and not row.path.startswith("/api/"):
            with undone() as writes:
                scene.ask(row.insider, "GET", row.path)
            assert writes == [], row


def test_a_missing_slash_does_not_turn_a_post_into_a_get(scene):
    response = scene.ask("owner", "POST", "/api/v1/tokens", {"label": "laptop"})
    assert (response.status_code, response["Location"]) == (308, "/api/v1/tokens/")


ROW = "rank bot name owner version elo low high games provisional"


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("games/", "name seats options"),
        ("bots/?game=expoker&owner=house", "id name game owner versions"),
        ("tournaments/{finished}/standings/", ROW),
        ("tournaments/", "id name game seats deals rated status games_total games_played"),
        ("matches/?tournament={finished}&bot={bot}", "id"),
    ],
)
def test_lists_are_paged_and_have_the_promised_fields(scene, path, fields):
    page = scene.ask("anonymous", "GET", f"/api/v1/{path}").json()
    assert page["next"] is None
    assert set(fields.split()) <= set(page["results"][0])


def test_paging_reaches_every_row_once(scene):
    client, found, address = scene.client("anonymous"), [], "/api/v1/bots/?page_size=2"
    while address:
        page = client.get(address).json()
        found, address = found + page["results"], page["next"]
    assert found == client.get("/api/v1/bots/").json()["results"]
    assert len(found) > 2


def test_the_guide_lists_every_api_route():
    guide = (Path(__file__).parents[3] / "docs/api.md").read_text()
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    listed = [re.sub(r"\{\w+}", "ID", path.removeprefix("/api/v1/")) for path in paths]
    guide = re.sub(r"/(GAME|N|BOT|KEY|KIND|FORM|NAME)/", "/ID/", guide)
    assert [path for path in listed if f"{path}`" not in guide] == []
