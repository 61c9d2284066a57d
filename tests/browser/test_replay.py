"""Replays, logs from elsewhere, and reviews, on real workers."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.live.operations.test_serve import schedule
from tests.live.servers import wait_for
from tests.live.test_whole_job import house_bots

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def match(arena):
    api = arena.client("ada")
    schedule(api, game="skyjo", deals=2, bots=house_bots(api, "skyjo"))
    finished = "matches/?status=finished"
    number = wait_for(lambda: api.get(finished).json()["results"], "the match")[0]["id"]
    log = api.get(f"matches/{number}/log/").content
    return number, log, [json.loads(line) for line in log.splitlines()]


def final_scores(lines, game):
    header, result = ([x for x in lines if x["type"] == t][game - 1] for t in ("game", "result"))
    seats = sorted(zip(result["ranks"], range(2), strict=True))
    told = (f"{header['seats'][seat]['name']} {result['scores'][seat]}" for _, seat in seats)
    return f"Final scores: {', '.join(told)}."


def test_a_replay_steps_by_keyboard_to_the_logged_final_score(page, match):
    number, _, lines = match
    moves = [line["type"] for line in lines[: [x["type"] for x in lines].index("result")]].count(
        "move"
    )
    page.goto(f"/matches/{number}/")
    position, said = page.locator("#replay-position"), page.locator("#replay-said")
    expect(position).to_have_text(f"Round 1, move 0 of {moves}")
    page.get_by_role("button", name="Next move").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    expect(position).to_contain_text("move 2 of")
    flip = [line for line in lines if line.get("kind") == "flipped"][1]
    expect(said).to_contain_text(f"turns up {flip['card']} in slot {flip['slot']}")
    page.keyboard.press("PageDown")
    expect(said).to_contain_text(re.compile("Round 2 is dealt|Final scores"))
    page.keyboard.press("Home")
    for _ in range(moves + 50):  # each new round adds a frame
        page.keyboard.press("ArrowRight")
    expect(said).to_contain_text(final_scores(lines, 1))


def test_a_link_opens_a_move_and_the_point_of_view_hides_cards(page, match):
    page.goto(f"/matches/{match[0]}/#game=2&move=4")
    expect(page.locator("#replay-position")).to_contain_text("move 4 of")
    expect(page.locator(".seats .secret-card")).to_have_count(20)
    page.get_by_label("Point of view").select_option("1")
    expect(page.locator(".seats .down")).to_have_count(20)
    expect(page.locator("#replay-link")).to_have_attribute("href", "#game=2&move=4&seat=1")
    page.get_by_label("rotations side by side").check()
    expect(page.locator(".felt")).to_have_count(2)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator("#replay-position")).not_to_contain_text("move 4 of")
    page.get_by_role("button", name="Pause").click()


def test_a_log_from_elsewhere_can_be_watched(page, match):
    _, log, lines = match
    page.goto("/watch/")
    page.locator("#log").set_input_files(
        {"name": "a.jsonl", "mimeType": "text/plain", "buffer": log}
    )
    page.get_by_label("Game", exact=True).select_option("3")
    expect(page.locator("#replay-link")).to_have_attribute("href", "#game=3&move=0")
    page.get_by_role("button", name="End").click()
    expect(page.locator("#replay-said")).to_contain_text(final_scores(lines, 3))


def test_a_mark_leads_to_its_move_by_keyboard_on_a_phone(page, arena, match):
    api, match = arena.client("bo"), match[0]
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
