"""Chromium, on one live arena for each file of tests."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.live.servers import Arena
from tests.parts import require

expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def ladder():
    """Off unless a file says otherwise, since it would keep a core busy throughout."""
    return "off"


@pytest.fixture(scope="module")
def comparing():
    """Whether each new version plays the one before. Off for the same reason."""
    return "off"


@pytest.fixture(scope="module")
def plug_ins():
    """The folder of a file's further games, if it has any."""
    return ""


@pytest.fixture(scope="module")
def arena(tmp_path_factory, ladder, comparing, plug_ins):
    # With no time zones of the host's, as in a slim image.
    server = Arena(
        tmp_path_factory.mktemp("arena"),
        ARENA_LADDER=ladder,
        ARENA_COMPARE=comparing,
        ARENA_GAMES=str(plug_ins),
        PYTHONTZPATH="",
    )
    try:
        yield server.start("--workers", "1")
    finally:
        server.kill()


# Not for the whole session: Playwright's event loop would make Django refuse to query.
@pytest.fixture(scope="module")
def chromium():
    # The headless shell is Chromium without its own windows, and takes a third of the CPU time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    path = next(filter(None, map(shutil.which, names)), None)
    require(bool(path), "Chromium on the PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def browser_options():
    """What a test changes about the visitor's browser."""
    return {}


@pytest.fixture
def page(chromium, arena, browser_options):
    """A visitor in Shanghai. Any script error or policy violation fails the test."""
    usual = {"base_url": arena.url, "timezone_id": "Asia/Shanghai", "locale": "en-GB"}
    context = chromium.new_context(**usual | browser_options)
    context.set_default_timeout(90_000)
    tab, errors = context.new_page(), []

    def note(message):
        if message.type == "error":
            errors.append(f"{message.text} at {message.location['url']}")

    tab.on("console", note)
    tab.on("pageerror", lambda error: errors.append(str(error)))
    yield tab
    context.close()
    assert errors == []
