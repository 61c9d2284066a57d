"""Replays, logs from elsewhere, and reviews, on real workers."""

import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from arena import lab
from engine.games import GAMES
from engine.limits import MB
from tests.live.operations.test_serve import schedule
from tests.live.servers import wait_for
from tests.live.test_whole_job import house_bots

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 660}
FRAMES_THAT_THEIR_LINK_MISSES = """async (frames) => {
    const places = await import("/static/arena/replay/places.js");
    const link = (index) => places.fragmentOf(places.placeWith(places.pointOf(frames, index)));
    return frames.filter((_, at) => places.frameAt(frames, places.readPlace(link(at))) !== at);
}"""
NO_SCROLL_ANCHORING = """addEventListener("DOMContentLoaded", () => {
    document.body.style.overflowAnchor = "none";
})"""
HIDDEN_HEIGHT = "box => box.scrollHeight - box.clientHeight"


@pytest.fixture(scope="module")
def match(arena):
    api = arena.client("ada")
    two_rounds = {"max_rounds": 2, "end_score": 1000}
    schedule(api, game="skyjo", options=two_rounds, deals=2, bots=house_bots(api, "skyjo"))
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
    expect(said).to_contain_text(f" {flip['card']} in slot {flip['slot']}")
    page.keyboard.press("PageDown")
    expect(said).to_contain_text("Round 2 is dealt")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("region", name="The round's scores")).to_contain_text("Round 1")
    page.locator("#replay-moves li").nth(3).click()
    expect(page.locator("#replay-moves [aria-current]")).to_contain_text(said.inner_text())
    expect(position).to_have_text(f"Round 1, move 3 of {moves}")
    page.keyboard.press("Home")
    expect(position).to_have_text(f"Round 1, move 0 of {moves}")
    page.keyboard.press("End")
    expect(position).to_contain_text(f"move {moves} of")
    expect(said).to_contain_text(final_scores(lines, 1))


def expect_in_sight(page, *selectors):
    for selector in (".felt", "#replay-said", ".replay-controls", *selectors):
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def test_a_link_opens_on_its_move_and_the_address_follows_the_view(page, match):
    page.set_viewport_size(PHONE)
    page.goto(f"/matches/{match[0]}/#game=2&move=4")
    position, entries = page.locator("#replay-position"), page.evaluate("history.length")
    expect(position).to_contain_text("move 4 of")
    expect_in_sight(page)
    expect(page.locator(".seats .secret-card")).to_have_count(20)
    expect(page.locator(".seats .changed")).to_have_count(1)
    page.get_by_label("Point of view").select_option("1")
    expect(page.locator(".seats .down")).to_have_count(20)
    expect(page).to_have_url(re.compile("#game=2&move=4&seat=1$"))
    page.get_by_label("Game", exact=True).select_option("1")  # where that bot has the other seat
    expect(page).to_have_url(re.compile("#game=1&move=0&seat=0$"))
    page.get_by_label("rotations side by side").check()
    expect(page.locator(".felt")).to_have_count(2)

    # Twenty steps at once change the address twice, at the first and after the last.
    page.evaluate("""() => {
        window.changes = 0;
        navigation.addEventListener("currententrychange", () => changes++);
        for (let step = 0; step < 20; step++) document.getElementById("replay-forward").click();
    }""")
    expect(page).to_have_url(re.compile("#game=1&move=20&seat=0&rotations$"))
    assert page.evaluate("changes") <= 2
    assert page.evaluate("history.length") == entries
    page.reload()
    expect(position).to_contain_text("move 20 of")
    expect(page.locator(".near .seat")).to_have_count(2)

    page.get_by_role("link", name="Skip to the content").press("Enter")
    page.get_by_role("button", name="Next move").click()
    expect(position).to_contain_text("move 21 of")
    page.get_by_role("link", name="Watch game 3").click()
    expect(page.get_by_label("Game", exact=True)).to_have_value("3")
    expect_in_sight(page)


def test_playing_waits_at_a_rounds_scores_and_the_next_deal_has_its_own_link(page, match):
    number, _, lines = match
    end = next(place for place, line in enumerate(lines) if line.get("kind") == "round_ended")
    last = [line["type"] for line in lines[:end]].count("move")
    page.set_viewport_size(PHONE)
    page.goto(f"/matches/{number}/#game=1&move={last - 2}")
    position, play = page.locator("#replay-position"), page.locator("#replay-play")
    expect(position).to_contain_text(f"move {last - 2} of")
    page.keyboard.press("Space")
    expect(page).to_have_url(re.compile(f"#game=1&move={last}$"))
    expect(play).to_have_text("Play")
    expect(position).to_contain_text(f"Round 1, move {last} of")
    totals = list(map(str, lines[end]["totals"]))
    expect(page.locator("#replay-result .total")).to_have_text(totals)
    expect_in_sight(page, "#replay-result")

    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(f"#game=1&move={last}&round=2$"))
    page.reload()
    expect(position).to_contain_text(f"Round 2, move {last} of")
    expect(page.locator("#replay-result")).to_be_hidden()
    expect(page.locator("#replay-totals strong")).to_have_text(totals)
    expect_in_sight(page)


def test_a_log_can_be_watched_after_its_file_is_rewritten(page, match, tmp_path):
    _, log, lines = match
    file, games = tmp_path / "a.jsonl", page.get_by_label("Game", exact=True)
    file.write_bytes(log)
    page.goto("/watch/")
    page.get_by_label("Choose a file").set_input_files(file)
    expect(games.locator("option")).to_have_count(4)
    two_games = lines[: [n for n, line in enumerate(lines) if line["type"] == "game"][2]]
    file.write_text("\n".join(map(json.dumps, two_games)))
    games.select_option("3")
    expect(page.locator("#replay")).to_have_attribute("data-game", "3")
    page.get_by_role("button", name="End").click()
    expect(page.locator("#replay-said")).to_contain_text(final_scores(lines, 3))
    page.get_by_label("Choose a file").set_input_files(file)
    expect(games.locator("option")).to_have_count(2)

    file.write_bytes(bytes(5 * MB + 1))
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("over the limit of 5 MB. Choose one log")
    expect(page.locator(".felt")).to_be_hidden()


def short_log(game, seats, folder):
    """One game, as short as the options allow."""
    lengths = ("rounds", "holes", "turns")
    shortest = {each.name: 1 for each in game.options if each.name.endswith(lengths)}
    bots = [lambda view: view.legal[-1]] * seats
    lab.play(game.name, bots, seed=1, options=shortest, luck=False).write_log(folder / "log")
    lines = (folder / "log").read_text().splitlines()
    return "\n".join(lines[: 1 + [json.loads(line)["type"] for line in lines].index("result")])


def test_every_game_in_a_zip_fits_a_phone_and_has_a_link_for_each_frame(page, tmp_path):
    tables = [(game, n) for game in GAMES.values() for n in (min(game.seats), max(game.seats))]
    with ZipFile(tmp_path / "logs.zip", "w") as archive:
        for game, seats in tables:
            archive.writestr(f"{game.name}-{seats}.jsonl", short_log(game, seats, tmp_path))
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size(PHONE)
    page.goto("/watch/")
    page.get_by_label("Choose a file").set_input_files(tmp_path / "logs.zip")
    logs = page.get_by_label("Log in the zip")
    expect(logs).to_be_visible()
    for game, seats in tables:
        with page.expect_response("**/replays/") as answer:
            logs.select_option(label=f"{game.name}-{seats}.jsonl")
        frames = answer.value.json()["film"]["frames"]
        assert page.evaluate(FRAMES_THAT_THEIR_LINK_MISSES, frames) == []
        expect(page.locator(".felt .seat:visible")).to_have_count(seats)
        page.get_by_role("button", name="End").click()
        expect(page.locator("#replay-result tbody tr")).to_have_count(seats)
        page.locator("#replay").evaluate("replay => replay.scrollIntoView()")
        expect_in_sight(page, "#replay-result")
        assert page.locator(".felt").evaluate(HIDDEN_HEIGHT) <= 1, (game.name, seats)

    with ZipFile(tmp_path / "broken.zip", "w") as archive:
        archive.writestr("broken.jsonl", "{}")
        archive.writestr("sound.jsonl", short_log(*tables[0], tmp_path))
    other = page.context.new_page()  # whose console may tell of the refusal
    other.goto("/watch/")
    other.get_by_label("Choose a file").set_input_files(tmp_path / "broken.zip")
    expect(other.locator("#replay-problem")).to_have_text(re.compile("broken.jsonl(?!.*sound)"))
    other.get_by_label("Log in the zip").select_option(label="sound.jsonl")
    expect(other.locator(".felt")).to_be_visible()


def test_a_mark_leads_to_its_move_by_keyboard_on_a_phone(page, arena, match):
    api, match = arena.client("bo"), match[0]
    page.set_viewport_size(PHONE)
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
    expect_in_sight(page, "#review-note")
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
    expect_in_sight(page, "#review-note")
    # Here the review comes above the replay, and later than it. Safari does not make up for that.
    page.add_init_script(NO_SCROLL_ANCHORING)
    page.reload()
    expect(page.locator("#review-said")).to_contain_text("Better:")
    expect_in_sight(page, "#review-note")
