"""The review of a replay, and of a person's own game, on real workers."""

import re

import pytest
from playwright.sync_api import expect

from tests.live.operations.test_serve import schedule
from tests.live.servers import wait_for
from tests.live.test_whole_job import house_bots

pytestmark = pytest.mark.slow


def test_a_mark_leads_to_its_move_by_keyboard_on_a_phone(page, arena):
    api = arena.client("ada")
    schedule(api, game="skyjo", deals=1, bots=house_bots(api, "skyjo"))
    finished = "matches/?status=finished"
    match = wait_for(lambda: api.get(finished).json()["results"], "the match")[0]["id"]
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"/matches/{match}/")
    page.get_by_label("Whose moves to review").select_option(label="The moves of random")
    expect(page.locator("#review-summary")).to_contain_text("the mistakes and the luck")
    page.get_by_role("button", name="Review this game").press("Enter")
    expect(page.locator("#review-summary")).to_contain_text(re.compile(r"random made \d+ mistakes"))
    expect(page.get_by_role("img", name="The chance to win starts at")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    seat = page.locator("#review-seat").input_value()
    found = api.get(f"matches/{match}/games/1/reviews/{seat}/").json()["findings"]
    worst = max(found["mistakes"], key=lambda mistake: mistake["cost"])
    name = f"Move {worst['move']}: a mistake"
    page.locator("#review-plot").get_by_role("link", name=name).press("Enter")
    expect(page.locator("#replay-position")).to_contain_text(f"move {worst['move']} of")
    expect(page.locator("#review-said")).to_contain_text(f"Better: {worst['better']}.")
    expect(page.locator("#review-said")).to_be_in_viewport()
    expect(page.locator("#replay")).to_be_focused()
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="Next mark").click()
    marked = [mark["move"] for mark in found["mistakes"] + found["plot"]["cards"]]
    expect(page.locator("#replay-position")).to_contain_text(f"move {min(filter(None, marked))} of")

    # In the next game the bot has the other seat, and nobody has asked for its review.
    page.get_by_label("Game", exact=True).select_option("2")
    expect(page.locator("#review-seat")).to_have_value(str(1 - int(seat)))
    expect(page.get_by_role("button", name="Review this game")).to_be_visible()
    expect(page.locator("#review-plot")).to_be_hidden()

    # A habit's example asks for the review by itself.
    page.goto("/")
    page.goto(f"/matches/{match}/#game=2&move=9&seat={1 - int(seat)}&review")
    expect(page.locator("#review-summary")).to_contain_text("random made")


def test_a_visitor_is_offered_a_review_once_their_game_is_over(page):
    page.emulate_media(reduced_motion="reduce")
    page.goto("/play/expoker/")
    page.get_by_role("button", name="Deal").click()
    url = page.locator("#play").get_attribute("data-url")
    expect(page.locator("#play")).to_have_attribute("data-status", "your_turn")
    expect(page.get_by_role("link", name="Review your game")).to_be_hidden()

    def is_over():
        scene = page.request.get(url).json()
        if scene["status"] == "your_turn":
            page.request.post(
                url, data={"moves": scene["moves"], "choice": len(scene["choices"]) - 1}
            )
        return scene["status"] == "over"

    wait_for(is_over, "the game's end")
    page.reload()
    page.get_by_role("link", name="Review your game").click()
    expect(page.locator("#review-summary")).to_contain_text(re.compile(r"You made \d+ mistake"))
    page.locator("#review-plot .mistake").first.press("Enter")
    expect(page.locator("#review-said")).to_contain_text("Better:")
