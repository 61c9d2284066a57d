"""Replays, and whole games played by hand."""

import json
import re

import pytest
from playwright.sync_api import Locator, expect

from engine.games import GAMES
from tests.engine.games.playouts import short_options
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
    expect(own.locator(".card").first).to_have_css("counter-set", "slot 12")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    while "that you took" not in page.locator("#play-prompt").inner_text():  # a trade's last step
        # Knock or accept; else draw; else any card of a seat.
        offers = ("#play-choices button", "button[data-key=pile]", ".seats button")
        next(filter(Locator.count, map(table.locator, offers))).last.click()
        table.wait_for()
