"""Each page, with eight seats and long names: accessible in light and dark, and fit for a phone."""

from datetime import UTC, datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from engine.games import GAMES
from tests.live.servers import wait_for
from tests.live.test_whole_job import house_bots

pytestmark = pytest.mark.slow

# Only these are brought back, since the passes take longer to send than to find.
VIOLATIONS = "axe.run({resultTypes: ['violations']}).then(found => found.violations)"
CLIPPED = "boxes => boxes.some(box => box.scrollWidth > box.clientWidth)"
LONG = "W" * 58
SOURCE = "def act(view):\n    print(view.phase)\n    return view.legal[-1]\n"


def course_pages(api, terms):
    description = f"# {LONG}\n\n{LONG}|{LONG}\n-|-:\n`{LONG}`|[link](/)\n\n    {LONG}"
    made = api.post("courses/", json={"name": LONG, "description": description}).json()["id"]
    api.post("contests/", json=terms | {"course": made}).raise_for_status()
    api.post(f"courses/{made}/staff/invitations/", json={"role": "assistant", "note": LONG})
    roster = f"name,email,section\n{LONG},{LONG}@example.org,{LONG}\n"
    api.post(f"courses/{made}/roster/", files={"file": ("r.csv", roster)}).raise_for_status()
    pages = ("", "staff/", "students/", "copy/", "gradebook/")
    return ["courses/", *(f"courses/{made}/{page}" for page in pages)]


@pytest.fixture(scope="module")
def scene(arena):
    name = "n" * 150
    api = arena.client(name, admin=True)
    files = [SOURCE] * 6 + ["act = 1 +"]
    bots = [
        api.post("bots/", data={"name": f"{LONG}{n % 6}", "game": "skyjo"}, files={"file": file})
        for n, file in enumerate(files)
    ]
    bot = f"bots/{bots[0].json()['id']}/"
    wait_for(lambda: "pending" not in api.get("bots/").text, "the checks")
    terms = {"name": LONG, "game": "skyjo", "seats": 8, "deals": 1}
    field = [made.json()["id"] for made in bots[:6]] + house_bots(api, "skyjo")
    api.post("tournaments/", json=terms | {"bots": [field[0], *field[-2:]], "seats": 2})
    wait_for(lambda: api.get("leaderboards/skyjo/").json()["count"] == 3, "the home page's board")
    cup = api.post("tournaments/", json=terms | {"bots": field}).json()["id"]
    wait_for(lambda: api.get(f"tournaments/{cup}/").json()["status"] == "finished", "the cup")
    match = api.get("matches/", params={"tournament": cup}).json()["results"][0]["id"]
    deadline = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    contest = f"contests/{api.post('contests/', json=terms | {'deadline': deadline}).json()['id']}/"
    api.post(f"{contest}roster/", files={"file": ("r.csv", f"name\n{LONG}\n")})
    entrant = api.post(f"{contest}join/").json()["id"]
    api.post(f"{contest}grading/bots/", data={"name": LONG}, files={"file": SOURCE})
    milestone = {"kind": "beats", "opponent": "random", "percent": 80, "points": 30}
    api.patch(f"{contest}grading/", json={"milestones": [milestone]}).raise_for_status()
    api.post(f"{contest}entrants/{entrant}/disqualify/", json={"reason": LONG}).raise_for_status()
    api.post(f"{contest}entrants/{entrant}/reinstate/")
    link = arena.run("user", name, "--link").stderr.split()[-1]
    own = [bot, f"{bot}versions/1/", f"{bot}challenge/", f"{bot}delete/", f"matches/{match}/"]
    own += [f"tournaments/{cup}/", contest, f"{contest}manage/", f"{contest}practice/"]
    own += [f"{contest}grading/{page}" for page in ("", "edit/", f"{entrant}/")]
    own += [
        *course_pages(api, terms | {"deadline": deadline}),
        f"{contest}rulings/",
        f"{contest}similar/",
    ]
    own += [f"play/{game}/" for game in GAMES]
    fixed = (
        "leaderboards/skyjo/?seats=8 bots/ bots/new/ tournaments/ tournaments/new/ contests/ "
        "contests/new/ watch/ workbench/ docs/ docs/games/expoker/ "
        "accounts/ accounts/login/ accounts/signup/ accounts/password/ accounts/delete/ status/"
    )
    return link, ["/", *(f"/{path}" for path in [*own, *fixed.split()])]


def test_every_page_is_accessible_and_fits_a_phone(page, scene):
    link, paths = scene
    page.goto(link)
    for field in page.locator("input[type=password]").all():
        field.fill("a long phrase")
    page.get_by_role("button", name="Save and sign in").click()
    axe, problems = Axe(), []
    for path in paths:
        assert page.goto(path).status == 200
        if path.startswith("/play/"):
            page.get_by_label("How many").select_option(
                index=page.locator("#id_copies *").count() - 1
            )
            page.get_by_role("button", name="Deal").click()
        if path.startswith(("/play/", "/matches/")):
            page.locator(".felt").wait_for()
        page.evaluate(axe.axe_script)
        for width, scheme in ((1280, "light"), (390, "dark")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            if page.evaluate("document.documentElement.scrollWidth") > width:
                problems.append((path, width, "too wide"))
            if width == 390 and page.locator("body > header").bounding_box()["height"] > 70:
                problems.append((path, width, "the menu takes more than a row"))
            # Long lists may scroll sideways, but ratings are read at a glance.
            if page.locator(".scroll", has_text="Fault rate").evaluate_all(CLIPPED):
                problems.append((path, width, "ratings clipped"))
            for violation in page.evaluate(VIOLATIONS):
                if violation["impact"] in ("serious", "critical"):
                    problems.append(
                        (path, scheme, violation["id"], violation["nodes"][0]["html"][:99])
                    )
    assert problems == [], "\n".join(map(str, problems))


def test_the_api_browser_works_under_the_content_security_policy(page):
    page.goto("/api/v1/docs/")
    expect(page.get_by_text("/api/v1/about/")).to_be_visible()
