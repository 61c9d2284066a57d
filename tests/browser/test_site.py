"""A newcomer's first visit, on an arena whose ladder is running."""

import re

import pytest
from playwright.sync_api import expect

from bots import starter
from engine.games import GAMES
from tests.live.test_whole_job import retire

MISTAKEN = "def act(view):\n    return view.leagl[0]\n"
# It makes the starter's worst move each time, so that the verdict comes soon and is sure.
WEAK = starter("expoker").replace("return max(", "return min(") + "print('<b>thinking</b>')\n"


@pytest.fixture(scope="module")
def ladder():
    return "on"


@pytest.fixture(scope="module")
def comparing():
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


def edit_and_try(page, source):
    page.locator(".cm-content").fill(source)
    page.keyboard.press("Control+Enter")


def test_from_signing_up_through_trying_and_two_versions_to_a_verdict_and_a_rating(page):
    sign_up(page, "author")
    page.get_by_role("button", name="Write a bot").click()
    page.get_by_label("Name").fill("<i>mine</i>")
    page.get_by_label("Game", exact=True).first.select_option("expoker")
    code, summary = page.locator("textarea[name=source]"), page.locator("#try-summary")
    expect(code).to_have_value(starter("expoker"))

    edit_and_try(page, "def act(view)")
    expect(summary).to_contain_text("could not be loaded")
    expect(page.locator("#try-traceback")).to_contain_text("SyntaxError")
    expect(page.locator("#replay")).to_be_hidden()

    edit_and_try(page, MISTAKEN)
    expect(summary).to_contain_text("Your bot crashed at move")
    expect(page.locator("#try-traceback")).to_contain_text("AttributeError")
    expect(page.locator(".cm-mistaken")).to_have_text("return view.leagl[0]")
    expect(code).to_have_value(MISTAKEN)
    expect(page.locator("#replay-body")).to_be_visible()

    page.locator(".cm-content").fill(WEAK)
    page.get_by_label("against").select_option("random")
    page.get_by_role("button", name="Try", exact=True).click()
    expect(summary).to_have_text(re.compile(r"Your bot won [\d.]+ of \d+ games? against random\."))
    expect(page.locator(".cm-mistaken")).to_have_count(0)
    expect(page.locator("#try-printed")).to_contain_text("<b>thinking</b>")
    page.get_by_role("button", name="End", exact=True).click()  # which must not send the form
    expect(page.locator("#replay")).to_have_attribute("data-move", re.compile("^[1-9]"))

    page.get_by_role("button", name="Upload", exact=True).click()
    expect(page.locator("#verdict")).to_contain_text("Version 1 is ready")
    page.get_by_text("Edit it here").click()
    edit_and_try(page, starter("expoker"))
    expect(summary).to_contain_text("against steady")
    page.get_by_role("button", name="Upload", exact=True).click()
    expect(page.locator("#verdict h2")).to_have_text(re.compile("^Version 2 is better"))

    upload(page, MISTAKEN)
    expect(page.locator("#verdict")).to_contain_text("mine.py, line 2: AttributeError")
    expect(page.locator(".cm-mistaken")).to_have_text("return view.leagl[0]")

    page.locator("#results tr", has_text="v2").get_by_role("link", name="2 seats").click()
    expect(page.get_by_role("row").filter(has_text="<i>mine</i>")).to_contain_text("author")


def test_the_home_page_plays_each_game_on_a_phone_s_first_screen(page):
    page.set_viewport_size({"width": 390, "height": 660})
    page.emulate_media(reduced_motion="reduce")
    asked = []
    page.on("request", lambda request: "/showcase/" in request.url and asked.append(request.url))
    page.goto("/")
    expect(page.get_by_role("button", name="Play the bots")).to_be_in_viewport(ratio=1)
    for game in [*GAMES.values(), GAMES["skyjo"]]:  # and round again
        expect(page.locator("#showcase-title")).to_have_text(re.compile(f"^{game.title}(,|$)"))
        for part in page.locator("h1, #next-step, #showcase .seat").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        page.get_by_role("button", name="Next game").click()
    assert len(asked) == len(GAMES)

    page.get_by_text("Games", exact=True).first.click()
    golf = page.get_by_role("link", name="Golf", exact=True)
    expect(golf).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(golf).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_role("link", name="Sign up")).to_be_in_viewport(ratio=1)


def test_the_game_at_home_moves_only_while_it_is_wanted_and_in_sight(page):
    def moves():
        before = page.locator("#showcase").inner_text()
        page.clock.run_for(3000)
        return page.locator("#showcase").inner_text() != before

    def scroll_to(y):
        page.evaluate("y => scrollTo(0, y)", y)
        page.locator("#showcase").evaluate(
            "box => new Promise(seen => new IntersectionObserver(() => seen()).observe(box))"
        )

    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.emulate_media(reduced_motion="reduce")
    page.goto("/")
    resume, pause = (page.get_by_role("button", name=name) for name in ("Resume", "Pause"))
    resume.wait_for()
    scroll_to(0)
    assert not moves()
    resume.click()
    assert moves()
    scroll_to(5000)
    assert not moves()
    scroll_to(0)
    assert moves()
    pause.click()
    assert not moves()
