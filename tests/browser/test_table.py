"""Games played by hand, on a phone unless a test says otherwise."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import Locator, expect

from tests.browser.accessibility import violations
from tests.live.test_whole_job import checked

pytestmark = pytest.mark.slow

SHORT = {
    "skyjo": {"max_rounds": 2, "max_turns": 1, "end_score": 1000},
    "golf": {"holes": 2, "max_turns": 1},
    "expoker": {},
    "skyjo_action": {"max_rounds": 2, "max_turns": 1, "end_score": 1000},
    "allegra": {"rounds": 2, "max_turns": 1},
    "kuhn_poker": {},
}

# Those of the elements that are outside the window, or cut off by a box that scrolls.
OUT_OF_SIGHT = """elements => elements.filter(element => {
    const own = element.getBoundingClientRect();
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let box = element.parentElement; box; box = box.parentElement) {
        if (getComputedStyle(box).overflowY != "visible") frames.push(box.getBoundingClientRect());
    }
    return !own.height || frames.some(frame => own.left < frame.left - 2 || own.top < frame.top - 2
        || own.right > frame.right + 2 || own.bottom > frame.bottom + 2);
}).map(element => element.ariaLabel ?? element.textContent)"""
SCROLLS = "({scrollWidth: w, scrollHeight: h}) => w > innerWidth || h > innerHeight"
STARTS_AT_A_LINE = """box => [...box.children]
    .some(line => Math.abs(line.offsetTop - box.scrollTop) < 2)"""
CHOICES = "#play-prompt, .moves button:not([hidden]), .near .card, .middle .card"

# It passes its check, which plays with the usual options.
CRASHER = b"""
def act(view):
    assert view.options["holes"] > 1, "<b>too short</b>"
    return view.legal[0]
"""


@pytest.fixture(scope="module")
def plug_ins():
    return Path(__file__).parents[2] / "examples" / "games"


@pytest.fixture
def browser_options():
    phone = {"viewport": {"width": 390, "height": 660}, "has_touch": True}
    return phone | {"reduced_motion": "reduce"}


def deal(page, game, opponent="random", copies=None, **options):
    page.goto(f"/play/{game}/?new")
    named = page.locator("[name=opponent] option", has_text=opponent).first
    page.locator("[name=opponent]").select_option(named.get_attribute("value"))
    if copies:
        page.get_by_label("How many opponents").select_option(str(copies))
    if options:
        page.get_by_text("Options", exact=True).click()
    for name, value in options.items():
        page.locator(f"[name={name}]").fill(str(value))
    page.get_by_role("button", name="Deal").click()
    return status(page)


def status(page):
    """Waits until the page wants something of the person."""
    return page.locator("#play:not([data-status=waiting])").get_attribute("data-status")


def assert_in_sight(page, selector):
    assert page.locator(selector).count()
    assert page.locator(selector).evaluate_all(OUT_OF_SIGHT) == []
    assert not page.locator("html").evaluate(SCROLLS)


def assert_accessible(page):
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []


def first_of(page, *selectors):
    return next(filter(Locator.count, map(page.locator, selectors))).last


def play_until(page, words):
    """Turns up cards, and otherwise knocks, accepts or draws, until the prompt has these words."""
    while status(page) == "your_turn" and words not in page.locator("#play-prompt").inner_text():
        first_of(page, "#play-choices button", "button[data-key=pile]", ".seats button").click()


def labels(page):
    return page.locator(".felt .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")


@pytest.mark.parametrize("game", SHORT)
def test_a_whole_game_by_keyboard_keeps_what_matters_in_sight(page, game):
    deal(page, game, **SHORT[game])
    rounds = 0
    while (now := status(page)) != "over":
        if now == "round_over":
            rounds += 1
            assert_in_sight(page, "#play-result .total, #play-choices button, .seats .card")
            expect(page.get_by_role("button", name="Next round")).to_be_focused()
            page.keyboard.press("Enter")
        else:
            assert page.locator("#play-news").inner_text()
            assert_in_sight(page, f"{CHOICES}, .far .card, #play:not(.explaining) #play-news")
            if page.locator("[data-key^=market][aria-pressed=true]").count():
                expect(page.locator("#play-prompt")).to_contain_text("lets you")
            offers = ("#play-choices button", ".near button[aria-pressed=false]", ".felt button")
            first_of(page, *offers).press("Enter")
    assert rounds or not SHORT[game]
    assert ("Round" in page.locator("#play-result thead").inner_text()) == bool(rounds)
    expect(page.locator("#play-prompt")).to_contain_text(re.compile("You (win|tie|finish)"))
    expect(page.locator("#play-result .total")).to_have_text([re.compile(r"^-?\d+$")] * 2)
    assert_in_sight(page, "#play-prompt, #play-result .total, #play-choices > *")

    goal = page.locator("#play-goal").text_content()  # which tells the options
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#play[data-status=your_turn] #play-goal")).to_have_text(goal)


@pytest.mark.parametrize(("game", "copies"), [("skyjo", 7), ("hearts", 3)])
def test_a_full_table_stays_within_reach(page, game, copies):
    deal(page, game, copies=copies)
    assert_in_sight(page, CHOICES)
    assert page.locator(".near .card").first.bounding_box()["width"] >= 36
    expect(page.locator(".far .seat")).to_have_count(copies)
    if game == "skyjo":
        play_until(page, "Draw from the pile")
        page.locator(".middle button").last.click()
        page.locator(".near button").first.click()
        assert (status(page), page.locator("#play-news > *").count()) == ("your_turn", copies)
        assert page.locator("#play-news").evaluate(STARTS_AT_A_LINE)
    page.locator(".far .seat").last.scroll_into_view_if_needed()
    assert_in_sight(page, f"{CHOICES}, .far .seat:last-child .card")


def test_no_stray_click_makes_a_move(page):
    deal(page, "skyjo")
    play_until(page, "Draw from the pile")
    pile, discards = (page.locator(".middle .card").nth(place) for place in (0, 1))
    face_up = page.locator(".near .card:not(.down)").first
    moves = []
    page.on("request", lambda sent: sent.method == "POST" and moves.append(sent.post_data))

    discards.dblclick()  # counts once, or it would put the card back
    expect(discards).to_have_attribute("aria-pressed", "true")
    pile.click()
    page.keyboard.press("Escape")
    expect(discards).to_have_attribute("aria-pressed", "false")
    assert moves == []

    pile.focus()
    page.keyboard.down("Enter")
    expect(page.locator("#play-prompt")).to_contain_text("You drew")
    page.locator(".near button").first.focus()
    page.keyboard.down("Enter")  # still held, so it repeats
    page.keyboard.up("Enter")
    discards.click()
    face_up.click()
    expect(page.locator("#play-prompt")).to_contain_text("Not that card")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="History").tap()
    page.locator("#play-history").evaluate("sheet => (sheet.style.height = '8rem')")
    card = page.locator(".near .card").last.bounding_box()
    page.touchscreen.tap(card["x"] + 20, card["y"] + 20)  # beside the sheet
    expect(page.locator("#play-history")).to_be_hidden()
    discards.click()
    expect(discards).to_have_attribute("aria-pressed", "true")
    assert len(moves) == 1


def test_a_reload_keeps_the_marks_the_history_and_a_rounds_scores(page):
    deal(page, "golf", holes=2, max_turns=1)
    play_until(page, "Draw from the pile")
    assert page.locator(".far .changed").count()
    assert_in_sight(page, "#play-news > :last-child")

    def shown():
        return status(page), labels(page), page.locator("#play-story").text_content()

    def reload():
        before = shown()
        page.reload()
        assert shown() == before
        return before[0]

    reload()
    page.locator("button[data-key=pile]").click()
    assert reload() == "your_turn"
    assert page.locator(".far .changed").count()
    play_until(page, "is over")
    assert reload() == "round_over"
    assert_accessible(page)
    page.get_by_role("button", name="Next round").click()
    assert reload() == "your_turn"
    page.locator(".near button").first.click()
    status(page)
    page.evaluate("history.replaceState(null, '')")  # as in a new tab
    assert reload() == "your_turn"
    page.get_by_role("button", name="History").tap()
    expect(page.locator("#play-story .round")).to_have_text(["Round 1", "Round 2"])
    expect(page.locator("#play-story .round-result")).to_be_visible()


def test_a_second_tab_catches_up_and_asks_before_it_deals(page):
    deal(page, "golf")
    other = page.context.new_page()
    other.goto(page.url)
    assert status(other) == "your_turn"
    page.locator(".near button").first.tap()
    assert status(page) == "your_turn"

    other.locator(".near button").last.tap()
    expect(other.get_by_role("alert")).to_contain_text("moved on")
    assert (status(other), labels(other)) == ("your_turn", labels(page))
    other.get_by_role("link", name="New game").tap()
    expect(other.get_by_role("button", name="End that game and deal")).to_be_visible()
    assert_accessible(other)
    other.get_by_role("link", name="Go back to your game").tap()
    assert status(other) == "your_turn"
    expect(other.locator(".near .card:not(.down)")).to_have_count(1)


def test_the_rules_and_a_hint_are_one_tap_away(page):
    deal(page, "golf")
    page.get_by_role("button", name="Rules").tap()
    expect(page.get_by_text("You have six cards face down")).to_be_in_viewport()
    expect(page.get_by_text("Its name here is")).to_be_hidden()
    page.get_by_text("The full rules").tap()
    expect(page.locator("#play-rules").get_by_role("heading", name="Rules")).to_be_visible()
    expect(page.locator("#play-rules")).not_to_contain_text("Writing a bot")
    assert_accessible(page)
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Hint", exact=True).tap()
    expect(page.locator("#play-prompt")).to_contain_text("Hint: ")
    slot = page.locator(".felt .hinted").get_attribute("data-slot")
    expect(page.locator("#play-prompt")).to_contain_text(f"slot {slot}")
    page.locator(".near button").first.focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#play-story")).to_contain_text(re.compile("You turn up .* slot 4"))
    expect(page.locator(".near button:focus")).to_be_visible()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_move_on_a_desktop_unless_reduced_motion_is_asked_for(page, motion):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(reduced_motion=motion)
    deal(page, "golf")
    page.evaluate("""() => {
        const counts = new MutationObserver(() => (window.hasFlown = true));
        counts.observe(document.querySelector(".air"), {childList: true});
    }""")
    page.locator(".near button").first.click()
    expect(page.locator("#play[data-status=your_turn] .near .changed")).to_be_visible()
    assert page.evaluate("'hasFlown' in window") == (motion != "reduce")
    assert_in_sight(page, f"{CHOICES}, .far .card, #play-story li")
    if motion == "reduce":
        assert_accessible(page)


def test_allegra_marks_its_shared_columns_and_a_visitor_trades(page):
    deal(page, "allegra", "steady", copies=2)
    own = page.get_by_role("figure", name="Your cards")
    expect(own.locator(".band")).to_have_text([re.compile(f"with steady.*{s}") for s in "12"])
    expect(own.locator(".card").first).to_have_attribute("data-slot", "12")
    play_until(page, "Knock")
    page.get_by_role("button", name="Knock").click()
    expect(page.locator("#play-story")).to_contain_text("You knock")


def test_ones_own_bot_shows_its_traceback(page, arena):
    page.goto(arena.run("user", "ada", "--link").stderr.split()[-1])
    for field in page.locator("input[type=password]").all():
        field.fill("a long phrase")
    page.get_by_role("button", name="Save and sign in").click()
    api, files = arena.client("ada"), {"file": ("mine.py", CRASHER)}
    bot = api.post("bots/", data={"name": "crasher", "game": "golf"}, files=files).json()["id"]
    assert checked(api, bot)[0]["status"] == "ready"

    deal(page, "golf", "crasher", holes=1)
    play_until(page, "Draw from the pile")
    page.get_by_role("button", name="crasher has failed").tap()
    expect(page.locator("#play-faults")).to_contain_text("line 3")
    expect(page.locator("#play-faults")).to_contain_text("AssertionError: <b>too short</b>")
