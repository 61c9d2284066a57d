"""Whole games played by hand."""

import re

import pytest
from playwright.sync_api import Locator, expect

from engine.games import GAMES
from tests.engine.games.playouts import short_options

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", GAMES)
def test_a_visitor_plays_a_whole_game_by_keyboard_and_a_reload_resumes_it(page, game):
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"/play/{game}/")
    for name, value in short_options(GAMES[game]).items():
        page.locator(f"[name={name}]").fill(str(value))
    page.get_by_role("button", name="Deal").click()
    table = page.locator("#play:not([data-status=waiting])[data-status]")
    for presses in range(2000):
        if table.get_attribute("data-status") == "over":
            break
        if presses == 6:
            expect(page.locator("#play-table .moved")).to_contain_text("Player")  # it is our turn
            before = page.locator("#play-table").inner_text()
            page.reload()
            table.wait_for()
            assert page.locator("#play-table").inner_text() == before
        # An offered action; else a hidden card of one's own, which loses fast; else any card.
        for offered in ("#play-choices button", ".seats button.down", "button[aria-pressed=false]"):
            if table.locator(offered).count():
                table.locator(offered).last.press("Enter")
                break
    expect(page.locator("#play-prompt")).to_contain_text(re.compile(r"Player -?\d+, steady -?\d+"))


def test_allegra_marks_its_shared_columns_and_a_visitor_trades(page):
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/play/allegra/")
    opponent = page.locator("[name=opponent] option", has_text="random").first
    page.locator("[name=opponent]").select_option(opponent.get_attribute("value"))
    page.locator("[name=copies]").select_option("2")
    page.get_by_role("button", name="Deal").click()
    table = page.locator("#play[data-status=your_turn]")
    own = table.get_by_role("figure", name="Player")
    expect(own.locator(".band")).to_have_text([re.compile(f"with random.*{s}") for s in "12"])
    expect(own.locator(".card").first).to_have_attribute("data-slot", "12")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    while "that you took" not in page.locator("#play-prompt").inner_text():  # a trade's last step
        # Knock or accept; else draw; else any card of a seat.
        offers = ("#play-choices button", "button[data-key=pile]", ".seats button")
        next(filter(Locator.count, map(table.locator, offers))).last.click()
        table.wait_for()
