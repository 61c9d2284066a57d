"""Double clicks, the editor, live updates and time zones, as a real browser has them."""

import json
import re
import secrets
import signal
import zipfile
from contextlib import contextmanager
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.test_site import sign_up, upload
from tests.live.servers import wait_for

pytestmark = pytest.mark.slow

NEXT_YEAR = datetime.now(UTC).year + 1
FIRST = "print('hello')\n\ndef act(view):\n    return view.legal[0]\n"
SECOND = "def act(view):\n    return view.legal[-1]\n"
THIRD = "def act(view):\n    return view.leagl[0]\n"

without_scripts = pytest.mark.parametrize("browser_options", [{"java_script_enabled": False}])


@pytest.fixture
def name():
    return f"user{secrets.token_hex(4)}"


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def expect_refusal(page, words):
    alert = page.get_by_role("alert")
    expect(alert).to_contain_text(words)
    expect(alert).to_be_in_viewport(ratio=1)
    expect(alert).to_be_focused()


def new_bot(page, name):
    sign_up(page, name)
    page.goto("/bots/new/?game=expoker")
    page.get_by_label("Name").fill(name)
    upload(page, FIRST)
    page.wait_for_url(lambda url: "new" not in url)


def versions(arena, name):
    own = f"bot_id IN (SELECT id FROM arena_bot WHERE name = '{name}')"
    return [row[0] for row in arena.sql(f"SELECT status FROM arena_version WHERE {own}")]


@contextmanager
def frozen(arena, part):
    processes = arena.parts(part)
    for process in processes:
        process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for process in processes:
            process.send_signal(signal.SIGCONT)


def double_click(page, arena, label):
    """The server is held until the browser has sent the form twice, as when it is slow."""
    button = page.get_by_role("button", name=label, exact=True)
    button.scroll_into_view_if_needed()
    box, mouse = button.bounding_box(), page.context.new_cdp_session(page)
    place = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": 1}
    with page.expect_event("load"), frozen(arena, "web"):
        for _ in range(2):
            with page.expect_request(lambda request: request.method == "POST"):
                for event in ("mousePressed", "mouseReleased"):
                    mouse.send("Input.dispatchMouseEvent", {"type": event, **place})


@without_scripts
def test_a_double_click_takes_effect_once_and_shows_the_success(page, arena, name):
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill(name)
    for field in page.locator("input[type=password]").all():
        field.fill("a long phrase")
    double_click(page, arena, "Sign up")
    expect(page.locator("body > header")).to_contain_text(name)
    page.goto("/accounts/")

    double_click(page, arena, "Make a token")
    expect(page.locator(".secret")).to_have_count(1)
    page.reload()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
    expect(page.locator(".secret")).to_have_count(0)

    page.goto("/bots/new/")
    page.get_by_label("Name").fill(name)
    page.locator("input[type=file]").set_input_files(
        {"name": "mine.py", "mimeType": "text/x-python", "buffer": FIRST.encode()}
    )
    double_click(page, arena, "Upload")
    expect(page.locator("#versions tbody tr")).to_have_count(1)
    press(page, "Delete")
    double_click(page, arena, "Delete it")
    expect(page.locator("h1")).to_have_text("My bots")

    page.goto("/accounts/delete/")
    page.get_by_label("Type your user name").fill(name)
    double_click(page, arena, "Delete it")
    assert page.url == f"{arena.url}/"


def test_a_form_can_be_sent_again_after_back(page, name):
    sign_up(page, name)
    page.goto("/tournaments/new/")
    for title in ("one", "two"):
        page.get_by_label("Name").fill(title)
        page.get_by_label("Start").fill(f"{NEXT_YEAR}-06-01T20:30")
        press(page, "Schedule")
        expect(page.locator("h1")).to_contain_text(title)
        page.go_back()


@without_scripts
def test_only_code_that_is_changed_and_in_sight_is_sent(page, arena, name):
    new_bot(page, name)
    file, button = page.locator("#id_file"), page.get_by_role("button", name="Upload")
    assert button.bounding_box()["x"] == pytest.approx(file.bounding_box()["x"], abs=20)
    page.goto(f"{page.url}#versions")
    press(page, "Upload")
    expect_refusal(page, "Choose a file, or change the code")
    page.get_by_label("Code").fill(SECOND)
    page.get_by_text("Edit it here").click()  # which closes it
    press(page, "Upload")
    expect(page.get_by_role("alert")).to_contain_text("with the editor open")
    assert len(versions(arena, name)) == 1
    expect(page.get_by_label("Code")).to_have_value(SECOND)
    press(page, "Upload")
    expect(page.locator("#versions tbody tr")).to_have_count(2)


@pytest.mark.parametrize("browser_options", [{}, {"java_script_enabled": False}])
def test_the_starter_is_not_sent_for_a_file_that_was_dropped_or_never_chosen(page, arena, name):
    sign_up(page, name)
    page.goto("/bots/new/")
    page.locator("#id_game").select_option("golf")
    page.get_by_label("Name").fill(".")
    upload(page, FIRST)
    expect(page.locator("main")).to_contain_text("mine.py was not kept")
    page.get_by_label("Name").fill(name)
    press(page, "Upload")
    expect(page.get_by_role("alert")).to_contain_text("Choose the file again")

    arena.sql(f"UPDATE arena_user SET is_organiser = true WHERE username = '{name}'")
    page.goto("/contests/new/")
    page.get_by_label("Name").fill("class")
    page.get_by_label("Deadline").fill(f"{NEXT_YEAR}-06-01T20:30")
    page.get_by_label("Time zone").select_option("Europe/Paris")
    press(page, "Create")
    page.get_by_role("link", name="class").click()
    press(page, "Join")
    expect(page.locator("h1")).to_have_text("Join class")
    press(page, "Join")
    page.get_by_label("Your bot's name").fill(name)
    press(page, "Upload")
    expect_refusal(page, "Choose a file, or change the code")
    assert versions(arena, name) == []


def code(page):
    """CodeMirror, which takes the text box's place once it has loaded."""
    return page.locator(".cm-content")


def expect_code(page, text):
    """In the editor, and in the text box that the form and Try read."""
    expect(page.locator(".cm-line")).to_have_text(text.split("\n"))
    expect(page.locator("textarea[name=source]")).to_have_value(text)


def drafts(page):
    return sorted(
        json.loads(draft)["text"] for draft in page.evaluate("Object.values(localStorage)")
    )


def test_a_draft_is_kept_for_each_game_and_bot_until_it_is_stored(page, name):
    sign_up(page, name)
    page.goto("/bots/new/")
    code(page).fill(SECOND)
    page.locator("#id_game").select_option("golf")
    expect(code(page)).to_contain_text("A Golf bot")
    expect(page.get_by_role("link", name="the rules")).to_have_attribute(
        "href", "/docs/games/golf/"
    )
    press(page, "Copy it here")
    expect_code(page, SECOND)
    code(page).fill(FIRST)
    page.get_by_label("Name").fill(".")
    page.goto("/bots/new/")
    expect_code(page, FIRST)
    expect(page.locator("#id_game")).to_have_value("golf")
    press(page, "Upload")
    expect(page.get_by_role("alert")).to_contain_text("needs a letter")
    expect_code(page, FIRST)
    assert drafts(page) == [SECOND, FIRST]
    code(page).fill(FIRST + "# later")
    page.reload()  # which sends the older code again
    expect_code(page, FIRST + "# later")
    press(page, "Show what was sent")

    page.get_by_label("Name").fill(name)
    press(page, "Upload")
    page.get_by_text("Edit it here").click()
    expect_code(page, FIRST)
    assert drafts(page) == [SECOND]

    code(page).fill(THIRD)
    page.reload()
    expect_code(page, THIRD)
    press(page, "Back to version 1")
    expect_code(page, FIRST)
    assert drafts(page) == [SECOND]
    press(page, "Bring them back")
    expect_code(page, THIRD)


def test_a_draft_outlasts_a_second_tab_and_the_session_and_is_its_authors_alone(page, name):
    sign_up(page, name)
    other_tab = page.context.new_page()
    for tab in (page, other_tab):
        tab.goto("/bots/new/")
    code(other_tab).fill(FIRST)
    expect_code(page, FIRST)
    other_tab.close()

    page.get_by_label("Name").fill(name)
    page.context.clear_cookies(name="sessionid")
    press(page, "Upload")
    expect(page.locator("h1")).to_have_text("Sign in")
    sign_up(page, f"{name}b")
    page.goto("/bots/new/")
    expect(code(page)).to_contain_text("A Skyjo bot")
    code(page).fill(SECOND)
    for answer, left in (("dismiss", [SECOND, FIRST]), ("accept", [FIRST])):
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        press(page, "Sign out")
        expect(page.get_by_role("link", name="Sign in")).to_have_count(int(answer == "accept"))
        assert drafts(page) == left

    page.goto("/bots/new/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("a long phrase")
    press(page, "Sign in")
    expect_code(page, FIRST)
    expect(page.get_by_label("Name")).to_have_value(name)

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    code(page).fill(THIRD)
    expect(page.locator("#editor-state")).to_contain_text("cannot keep a draft")


def test_the_editor_works_by_keyboard_and_shows_errors_at_their_line(page, name):
    sign_up(page, name)
    page.goto("/bots/new/?game=expoker")
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="API").focus()
    page.keyboard.press("Tab")
    expect(code(page)).to_be_focused()
    page.keyboard.press("Tab")  # on the way through, it changes nothing
    expect(code(page)).not_to_be_focused()
    assert drafts(page) == []

    code(page).press("Control+a")
    page.keyboard.type("def act(view):\nreturn view.leg")
    page.get_by_role("option", name="legal").click()
    page.keyboard.type("[0]")
    page.keyboard.press("Tab")
    expect_code(page, "def act(view):\n        return view.legal[0]")
    press(page, "Undo")
    expect_code(page, "def act(view):\n    return view.legal[0]")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Back to the starter")).to_be_focused()

    page.get_by_label("Plain box").check()
    page.get_by_role("textbox", name="Code").fill(SECOND + "```")
    press(page, "Upload")
    expect(page.get_by_role("alert")).to_contain_text("line 3")
    page.get_by_label("Plain box").uncheck()
    expect(page.locator(".cm-mistaken")).to_have_text("```")

    code(page).fill(THIRD)
    expect(page.locator(".cm-mistaken")).to_have_count(0)
    press(page, "Upload")
    expect(page.locator(".cm-mistaken")).to_have_attribute("data-message", re.compile("'leagl'"))
    code(page).press("Control+Home")
    page.keyboard.press("Enter")
    expect(page.locator(".cm-mistaken")).to_have_text("return view.leagl[0]")
    page.evaluate("document.dispatchEvent(new CustomEvent('code-error', {detail: null}))")
    expect(page.locator(".cm-mistaken")).to_have_count(0)


def test_a_pending_version_updates_beside_an_open_console_that_has_the_focus(page, arena, name):
    new_bot(page, name)
    expect(page.locator("#version-1")).to_contain_text("ready")
    with frozen(arena, "checks"):
        upload(page, SECOND)
        expect(page.locator("#version-2")).to_contain_text("pending")
        page.locator("#versions").get_by_text("Console").press("Enter")
    expect(page.locator("#version-2")).to_contain_text("active")
    expect(page.locator("#version-1 pre")).to_be_visible()
    expect(page.locator("#versions").get_by_text("Console")).to_be_focused()


def test_a_page_that_was_drawn_just_as_the_check_ended_catches_up(page, arena, name):
    new_bot(page, name)
    wait_for(lambda: versions(arena, name) == ["ready"], "the check")
    done = page.request.get(page.url).text()
    half_old = done.replace(">ready<", ">pending<")
    answer = {"body": half_old, "content_type": "text/html"}
    page.route(page.url, lambda route: route.fulfill(**answer), times=1)
    page.reload()
    expect(page.locator("#version-1")).to_contain_text("ready")


@pytest.mark.parametrize("browser_options", [{"timezone_id": "Asia/Calcutta"}])
def test_a_zones_older_name_is_known_and_an_unknown_zone_is_asked_about(page, name):
    def schedule():
        page.goto("/tournaments/new/")
        page.get_by_label("Name").fill("later")
        page.get_by_label("Start").fill(f"{NEXT_YEAR}-06-01T20:30")

    sign_up(page, name)
    schedule()
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Calcutta")
    press(page, "Schedule")
    expect(page.locator("time")).to_have_attribute("datetime", f"{NEXT_YEAR}-06-01T15:00:00+00:00")

    page.add_init_script("Intl.DateTimeFormat.prototype.resolvedOptions = () => ({timeZone: 'X'})")
    schedule()
    expect(page.locator("main")).to_contain_text("time zone (X) is not known")
    press(page, "Schedule")
    expect(page.get_by_role("alert")).to_contain_text("Choose the time zone that you mean.")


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
