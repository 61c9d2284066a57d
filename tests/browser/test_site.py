import zipfile
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from bots import starter
from tests.live.test_whole_job import retire

NEXT_YEAR = datetime.now(UTC).year + 1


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
    expect(page.get_by_label("Code")).to_have_value(starter("expoker"))
    mistaken = "def act(view):\n    return view.leagl[0]\n"
    page.get_by_label("Code").fill(mistaken)
    page.get_by_role("button", name="Upload", exact=True).click()
    expect(page.locator("#versions")).to_contain_text("bot.py, line 2: AttributeError")
    expect(page.locator(".gutter mark")).to_have_text("▶ 2")
    expect(page.get_by_label("Code")).to_have_value(mistaken)

    upload(page, "def act(view):\n    return view.legal[0]\n")
    expect(page.locator("#versions")).to_contain_text("ready")
    page.locator("#results").get_by_role("link", name="2 seats").click()
    expect(page.get_by_role("row").filter(has_text="<i>mine</i>")).to_contain_text("author")


def test_the_form_forecasts_a_tournament_whose_page_follows_it_to_the_end(page):
    sign_up(page, "player")
    page.goto("/tournaments/new/")
    page.get_by_label("Name").fill("cup")
    page.get_by_label("Game", exact=True).select_option("expoker")
    for bot in ("steady (house)", "random (house)"):
        page.get_by_role("checkbox", name=bot).check()  # the other game's are hidden
    page.get_by_label("Deals per table").fill("7")
    page.get_by_label("Name").click()
    expect(page.locator("#forecast")).to_contain_text("14 games")
    expect(page.locator("#forecast")).to_contain_text("not be rated: only an organiser's")

    page.get_by_role("button", name="Schedule").click()
    expect(page.locator("h1")).to_contain_text("finished")
    expect(page.locator("dl")).to_contain_text("14 of 14 games")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download logs").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert archive.read(archive.namelist()[0]).count(b'"type":"result"') == 14


def test_a_start_time_is_in_the_visitors_own_zone_and_can_be_cancelled(page):
    sign_up(page, "planner")
    page.goto("/tournaments/new/")
    page.get_by_label("Name").fill("later")
    page.get_by_label("Start").fill(f"{NEXT_YEAR}-06-01T20:30")
    page.get_by_role("button", name="Schedule").click()
    expect(page.locator("time")).to_have_attribute("datetime", f"{NEXT_YEAR}-06-01T12:30:00+00:00")
    expect(page.locator("time")).to_contain_text("20:30")

    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("main")).to_contain_text("It will not be played.")
    page.get_by_role("button", name="Cancel it").click()
    expect(page.locator("h1")).to_contain_text("cancelled")


def test_the_api_browser_works_under_the_content_security_policy(page):
    page.goto("/api/v1/docs/")
    expect(page.get_by_text("/api/v1/games/")).to_be_visible()
