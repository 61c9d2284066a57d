"""Every page is accessible in light and dark, and fits a phone."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from django.urls import Resolver404, resolve
from playwright.sync_api import expect

from tests.browser import every_page_scene
from tests.browser.accessibility import violations
from tests.service.every_route.route_table import ROWS

pytestmark = pytest.mark.slow

CLIPPED = "boxes => boxes.some(box => box.scrollWidth > box.clientWidth)"
LINKS = "links => links.filter(link => link.origin == origin).map(link => link.pathname)"


@pytest.fixture(scope="module")
def comparing():
    return "on"


def route_of(path):
    with suppress(Resolver404):
        return resolve(urlsplit(path).path).view_name


PAGES = {
    route_of(re.sub(r"\{\w+}", "1", row.path))
    for row in ROWS
    if row.method == "GET" and "200" in row.statuses.values() and not row.path.startswith("/api/")
} - {"healthz", "metrics", "feed"}


def problems_of(page):
    for width, scheme in ((1280, "light"), (390, "dark")):
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        if page.evaluate("document.documentElement.scrollWidth") > width:
            yield f"is too wide at {width}"
        if width == 390 and page.locator("body > header").bounding_box()["height"] > 70:
            yield "has a menu of more than a row"
        # Long lists may scroll sideways, but ratings are read at a glance.
        if page.locator(".scroll", has_text="Fault rate").evaluate_all(CLIPPED):
            yield f"clips its ratings at {width}"
        yield from (f"in {scheme}, at {violation}" for violation in violations(page))


def choose_password(page, password):
    for field in page.locator("input[type=password]").all():
        field.fill(password)
    page.get_by_role("button", name="Save and sign in").click()


def set_the_table(page, path):
    if path.endswith("?new"):  # the form that deals
        return
    if (route := route_of(path)) == "play":
        page.get_by_label("How many").select_option(index=page.locator("#id_copies *").count() - 1)
        page.get_by_role("button", name="Deal").click()
    if route in ("play", "match"):
        page.locator(".felt").wait_for()


def test_every_page_is_accessible_and_fits_a_phone(arena, page):
    paths = every_page_scene.fill(arena)
    page.goto(arena.run("user", every_page_scene.NAME, "--link").stderr.split()[-1])
    problems = [f"A sign-in link {problem}" for problem in problems_of(page)]
    choose_password(page, "12345678")
    expect(page).to_have_title(re.compile("^Error"))
    problems += [f"A refused form {problem}" for problem in problems_of(page)]
    choose_password(page, "a long phrase")

    unseen = PAGES - set(map(route_of, paths))
    for path in paths:  # which grows by the first link to each other page
        assert page.goto(path).status == 200, path
        set_the_table(page, path)
        problems += [f"{path} {problem}" for problem in problems_of(page)]
        for link in page.locator("a[href]").evaluate_all(LINKS):
            if route_of(link) in unseen:
                unseen.remove(route_of(link))
                paths.append(link)
    problems += [f"No page leads to {route}" for route in sorted(unseen)]
    assert problems == [], "\n".join(problems)


def test_the_api_browser_works_under_the_content_security_policy(page):
    page.goto("/api/v1/docs/")
    expect(page.get_by_text("/api/v1/about/")).to_be_visible()
