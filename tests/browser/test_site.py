"""A newcomer's first visit, on an arena whose ladder is running."""

import pytest
from playwright.sync_api import expect

from bots import starter
from tests.live.test_whole_job import retire


@pytest.fixture(scope="module")
def ladder():
    return "on"


@pytest.fixture(scope="module", autouse=True)
def _with_one_quick_board(arena):
    """So that the ladder does not keep the one worker from the matches that a test awaits."""
    retire(arena, "name = 'expert' OR (name = 'random' AND game != 'expoker')")


def sign_up(page, name):
    page.goto("/")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill("a long phrase")
    page.get_by_label("Password confirmation").fill("a long phrase")
    page.get_by_role("button", name="Sign up").click()


def upload(page, source):
    file = {"name": "mine.py", "mimeType": "text/x-python", "buffer": source.encode()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Upload", exact=True).click()


def test_from_signing_up_to_a_rated_bot_without_a_reload(page):
    sign_up(page, "author")
    page.get_by_role("button", name="Write a bot").click()
    page.get_by_label("Name").fill("<i>mine</i>")
    page.get_by_label("Game").select_option("expoker")
    expect(page.locator("textarea[name=source]")).to_have_value(starter("expoker"))
    mistaken = "def act(view):\n    return view.leagl[0]\n"
    page.locator(".cm-content").fill(mistaken)
    page.get_by_role("button", name="Upload", exact=True).click()
    expect(page.locator("#versions")).to_contain_text("bot.py, line 2: AttributeError")
    expect(page.locator(".cm-mistaken")).to_have_text("return view.leagl[0]")
    expect(page.locator("textarea[name=source]")).to_have_value(mistaken)

    upload(page, "def act(view):\n    return view.legal[0]\n")
    expect(page.locator("#versions")).to_contain_text("ready")
    page.locator("#results").get_by_role("link", name="2 seats").click()
    expect(page.get_by_role("row").filter(has_text="<i>mine</i>")).to_contain_text("author")
