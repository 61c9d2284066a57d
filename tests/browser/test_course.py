"""A whole term in the browser, from a Canvas export to the file of points that goes back.

The points that it expects are counted here, from the logs of the games.
"""

import csv
import io
import json
import zipfile
from collections import Counter
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_site import upload
from tests.engine.similar import SOLUTIONS, disguised
from tests.live.servers import Arena

pytestmark = pytest.mark.slow

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Poker (4711),Current Score
    Points Possible,,,,,50.00,(read only)
"Adams, Ann",101,0071,ann,Lab A,,
"Brun, Bob",102,0072,bob,Lab A,,
"Çelik, Cleo",103,0073,cleo,Lab B,,
"Diaz, Dan",104,0074,dan,Lab B,,
"Eze, Eve",105,0075,eve,Lab B,,
"Student, Test",999,,0a1b2c3d4e5f60718293a4b5c6d7e8f901234567,Lab A,,
"""
SURNAMES = {"ann": "Adams", "bob": "Brun", "cleo": "Çelik", "dan": "Diaz", "eve": "Eze"}
BOLD = "def act(view):\n    return max(view.legal, key=lambda a: a.kind in ('bet', 'call'))\n"
TIMID = BOLD.replace("max", "min")
BROKEN = "def act(view):\n    return 1 / 0\n"


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    games = Path(__file__).parents[2] / "examples" / "games"
    server = Arena(tmp_path_factory.mktemp("arena"), ARENA_GAMES=str(games))
    try:
        yield server.start("--workers", "2")
    finally:
        server.kill()


class Person:
    """Someone with a browser of their own."""

    def __init__(self, chromium, arena, link, width=1280):
        viewport = {"width": width, "height": 800}
        context = chromium.new_context(base_url=arena.url, timezone_id="UTC", viewport=viewport)
        context.set_default_timeout(90_000)
        self.page = context.new_page()
        self.page.goto(link)
        for field in self.page.locator("input[type=password]").all():
            field.fill("a long phrase")
        self.press("Save and sign in")

    def press(self, name):
        main = self.page.locator("main")
        button, link = (main.get_by_role(r, name=name, exact=True) for r in ("button", "link"))
        button.or_(link).first.click()
        self.page.wait_for_load_state()

    def fill(self, **fields):
        for name, value in fields.items():
            field = self.page.locator(f"main [name='{name}']:enabled")
            is_menu = field.evaluate("field => field.tagName") == "SELECT"
            field.select_option(value) if is_menu else field.fill(str(value))

    def download(self, name):
        with self.page.expect_download() as started:
            self.press(name)
        return Path(started.value.path()).read_text("utf-8-sig")

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text, timeout=300_000)
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def hand_in(self, contest, source, outcome):
        self.page.goto(contest)
        upload(self.page, source)
        expect(self.page.locator("#entry h2")).to_contain_text(outcome)

    def rule_on(self, contest, who, ruling, **fields):
        self.page.goto(f"{contest}manage/")
        self.page.get_by_role("row", name=SURNAMES[who]).filter(
            has=self.page.locator("td:first-child", has_text=SURNAMES[who])
        ).get_by_role("link", name=ruling).click()
        self.fill(**fields)
        self.press(ruling)


def in_hours(hours):
    return f"{datetime.now(UTC) + timedelta(hours=hours):%Y-%m-%dT%H:%M}"


def add_contest(teacher, course, name, game, deals, options, **milestones):
    teacher.page.goto(course)
    teacher.press("Add a contest")
    teacher.fill(name=name, game=game, deals=deals, deadline=in_hours(24), description="**Win.**")
    for box in teacher.page.locator("[name=benchmarks]:checked:visible").all():
        box.uncheck()
    teacher.page.get_by_text("Rule options and time limit").click()
    for label, value in options.items():
        teacher.page.get_by_label(label).locator("visible=true").fill(value)
    teacher.press("Create")
    contest = teacher.page.url.removesuffix("manage/")
    teacher.press("Grading")
    teacher.press("Set the milestones")
    teacher.fill(**milestones)
    teacher.press("Save")
    return contest


def close(teacher, contest):
    teacher.page.goto(f"{contest}manage/")
    teacher.press("Close entries now")
    teacher.press("Close entries and start the final")
    teacher.sees("Publish the results")


def games_in(answer):
    """The names and the ranks, by seat, of each game in a zip of logs."""
    with zipfile.ZipFile(io.BytesIO(answer.raise_for_status().content)) as logs:
        lines = [json.loads(line) for name in logs.namelist() for line in logs.open(name)]
    seats = [[seat["name"] for seat in line["seats"]] for line in lines if line["type"] == "game"]
    return list(
        zip(seats, [line["ranks"] for line in lines if line["type"] == "result"], strict=True)
    )


def wins_in(games):
    wins = Counter()
    for names, ranks in games:
        for name, rank in zip(names, ranks, strict=True):
            wins[name] += (rank == 1) / ranks.count(1)
    return wins


def test_a_term_of_two_contests(chromium, arena):
    def link_for(name, *rights):
        return arena.run("user", name, "--link", *rights).stderr.split()[-1]

    teacher = Person(chromium, arena, link_for("teacher", "--admin"))
    teacher.page.goto("/courses/new/")
    teacher.fill(name="Games 101")
    teacher.press("Create")
    course = teacher.page.url

    teacher.press("Students")
    roster = {"name": "export.csv", "mimeType": "text/csv", "buffer": CANVAS.encode()}
    teacher.page.locator("input[type=file]").set_input_files(roster)
    teacher.press("Preview")
    teacher.page.get_by_role("button", name="Import").click()
    teacher.sees("5 not signed in")
    links = csv.DictReader(io.StringIO(teacher.download("Download the sign-in links")))
    ann, bob, cleo, dan = (
        Person(chromium, arena, row["sign_in_link"], width=390) for row in list(links)[:4]
    )  # Eve never comes

    teacher.page.goto(f"{course}staff/")
    teacher.press("Make a link")
    assistant = Person(chromium, arena, link_for("assistant"))
    assistant.page.goto(teacher.page.locator(".secret").inner_text())
    assistant.press("Accept")

    beats = {"opponent0": "random", "percent0": 55, "points0": 30, "late_percent_per_day": 15}
    poker = add_contest(teacher, course, "Poker", "kuhn_poker", 2, {}, works=20, **beats)
    skyjo = add_contest(
        teacher, course, "Skyjo", "skyjo", 15, {"Max rounds": "1"}, works=10, rank=15
    )

    # The first contest: Cleo is late, Dan's entry is broken, and Eve has none.
    ann.hand_in(poker, BOLD, "on time")
    ann.sees("95% interval")
    bob.hand_in(poker, TIMID, "on time")
    dan.hand_in(poker, BROKEN, "broken")
    close(teacher, poker)
    cleo.hand_in(poker, f"# Sorry.\n{BOLD}", "late")

    # The second: Bob copies Ann, and the assistant gives Eve more time.
    ann.hand_in(skyjo, SOLUTIONS["worst_first"], "on time")
    bob.hand_in(skyjo, disguised(SOLUTIONS["worst_first"]), "on time")
    cleo.hand_in(skyjo, SOLUTIONS["by_scores"], "on time")
    dan.hand_in(skyjo, SOLUTIONS["with_loops"], "on time")
    close(teacher, skyjo)
    assistant.page.goto(f"{skyjo}similar/")
    assistant.sees("Side by side")
    expect(assistant.page.locator("tbody tr")).to_have_count(1)
    assistant.press("Side by side")
    assistant.sees("Brun, Bob")
    assistant.rule_on(skyjo, "eve", "Extend", until=in_hours(48))
    assert assistant.page.goto(f"{skyjo}publish/").status == 403
    teacher.rule_on(skyjo, "bob", "Disqualify", reason="Copied from a classmate")
    teacher.press("Rulings")
    teacher.sees("assistant")

    for contest in (poker, skyjo):
        teacher.page.goto(f"{contest}grading/")
        expect(teacher.page.locator("#points")).not_to_contain_text("not finished", timeout=300_000)
        teacher.sees("not published")
        teacher.page.goto(f"{contest}publish/")
        teacher.press("Publish the results")
    teacher.page.goto(course)
    teacher.press("Gradebook")
    teacher.sees("Download for Canvas")
    handed_in = teacher.download("Download for Canvas")

    # The count by other means.
    api = arena.client("teacher")
    first, second = (f"contests/{address.split('/')[-2]}/" for address in (poker, skyjo))
    expected = {who: [Decimal(0), Decimal(0)] for who in SURNAMES} | {"eve": [Decimal(0), None]}
    for entrant in api.get(f"{first}entrants/").json()["results"][:3]:
        games = games_in(api.get(f"{first}entrants/{entrant['id']}/graded-games/"))
        lost = sum(wins for name, wins in wins_in(games).items() if "random" in name)
        who = entrant["members"][0]["user"]
        assert len(games) == 860
        earned = Decimal(20 + 30 * (1 - lost / 860 >= 0.55))
        expected[who][0] = earned * Decimal("0.85") if who == "cleo" else earned
    entrants = api.get(f"{second}entrants/").json()["results"][:4]
    bots = {e["members"][0]["user"]: api.get(f"bots/{e['bot']}/").json()["name"] for e in entrants}
    [final] = api.get("tournaments/", params={"kind": "final", "game": "skyjo"}).json()["results"]
    copied = bots.pop("bob")
    games = games_in(api.get(f"tournaments/{final['id']}/logs/"))
    wins = wins_in(game for game in games if copied not in str(game[0]))
    won = {who: next(n for name, n in wins.items() if bot in name) for who, bot in bots.items()}
    for who in bots:
        ahead = sum(other > won[who] for other in won.values())
        expected[who][1] = 10 + Decimal(15) * (2 - ahead) / 2

    assert [expected[who][0] for who in SURNAMES] == [50, 20, Decimal("42.5"), 0, 0]
    given = list(csv.reader(io.StringIO(CANVAS)))
    assert list(csv.reader(io.StringIO(handed_in))) == [
        [*given[0][:6], "Skyjo"],
        ["Points Possible", "", "", "", "", "50.00", "25.00"],
        *(
            [*row[:5], *("" if points is None else f"{points:.2f}" for points in expected[row[3]])]
            for row in given[2:7]
        ),
    ]

    cleo.page.goto("/")
    cleo.sees("42.5 of 50 points")
    cleo.page.goto(poker)
    cleo.sees("Late")
    bob.page.goto(skyjo)
    bob.sees("Disqualified: Copied from a classmate")
    assert not [name for name in ("Adams", "Çelik", "Diaz") if name in bob.page.content()]
