"""Users' text stays text: in a page, a query, a header, a file name, a terminal, a spreadsheet."""

import csv
import io
import json
import re
from datetime import timedelta
from html import escape

import pytest
from django.utils import timezone

from arena.services.accounts import tokens
from arena.services.bots import uploads
from arena.services.contests import entrants, life_cycle, rulings
from tests.engine.intake.samples import CODE, zipped
from tests.service.every_route.scene import text_of
from tests.service.shortcuts import body
from tests.service.world import refusal_in, upload

MARKUP = "<zz a='\">{{7*7}}"


def submit(api, name):
    return api.post("/api/v1/bots/", {"name": name, "game": "expoker", "file": upload()})


@pytest.mark.slow
def test_no_page_takes_text_for_markup(world):
    ada = world.user("ada", is_staff=True, is_superuser=True)
    source = f"print(r'''{MARKUP}''')\n{CODE}"
    bot = world.bot(ada, MARKUP, zipped({"bot.py": source.encode(), f"{MARKUP}.txt": b""}))
    uploads.submit_version(user=ada, bot=bot, file=upload(f"raise OSError(r'''{MARKUP}''')"))
    tokens.issue_token(user=ada, label=MARKUP)
    deadline = timezone.now() + timedelta(days=1)
    draft = life_cycle.Draft(name=MARKUP, game="expoker", seats=2, deals=1, deadline=deadline)
    contest = life_cycle.create(user=ada, draft=draft)
    entrant = entrants.join(user=ada, contest=contest)
    rulings.disqualify(user=ada, entrant=entrant, reason=MARKUP)
    pair = [bot.pk, world.house("steady").pk]
    world.tournament(ada, bots=pair)
    cup = world.tournament(ada, name=MARKUP, seed=MARKUP, bots=pair)
    world.settle()

    paths = [
        *"/ /accounts/ /bots/ /leaderboards/expoker/ /tournaments/ /tournaments/new/".split(),
        *(f"/bots/{bot.pk}/{page}" for page in ("", "versions/1/", "delete/", "challenge/")),
        *(f"/contests/{contest.pk}/{page}" for page in ("", "manage/", "edit/")),
        *(each.get_absolute_url() for each in (cup, cup.matches.get())),
        *("/contests/", "/admin/arena/bot/", f"/accounts/login/?next=/{MARKUP}"),
    ]
    browser = world.browser(ada)
    for path in paths:
        page = browser.get(path).text
        assert "<zz" not in page, path
        assert escape(MARKUP) in page or "login" in path, path


@pytest.mark.parametrize(
    "name", ["=1+1", "<b>", "../../x", 'a"; b=c', "'; DROP TABLE x--", "你好 🂡"]
)
def test_any_name_is_kept_and_makes_a_safe_file_name(world, name):
    api = world.api(world.user("ada"))
    bot = submit(api, name).json()
    assert bot["name"] == name
    header = api.get(f"/api/v1/bots/{bot['id']}/versions/1/source/")["Content-Disposition"]
    assert re.fullmatch(r"""attachment; filename(="[\w-]+\.py"|\*=utf-8''[\w%-]+\.py)""", header)


def test_a_query_is_no_pattern(world):
    bots = world.browser().get
    counts = [
        bots("/api/v1/bots/", {"owner": o}).json()["count"] for o in ("%", "h_use", "' OR ''='")
    ]
    assert counts == [0, 0, 0]
    assert bots("/api/v1/bots/", {"owner": "HOUSE"}).json()["count"] > 0


def test_a_name_is_one_line_without_controls(world):
    api = world.api(world.user("ada"))
    assert submit(api, "a\r\nSet-Cookie: b").json()["name"] == "a Set-Cookie: b"
    for name in ("\x1b[2J", "a\u202eb", "a\x9bb"):
        assert "control character" in refusal_in(submit(api, name))


def test_downloads_are_safe_in_a_terminal_and_a_spreadsheet(world):
    ada = world.user("-ada")
    bot = world.bot(ada, "=1+1", f"print('\\x1b[2J\\x00')\n{CODE}")
    cup = world.tournament(ada, bots=[bot.pk, world.house("random").pk])
    world.settle()
    api, match = world.api(ada), cup.matches.get().pk
    assert "\\x1b[2J\\x00" in text_of(api.get(f"/api/v1/matches/{match}/consoles/{bot.pk}/"))
    sheet = api.get(f"/api/v1/tournaments/{cup.pk}/csv/").content.decode("utf-8-sig")
    assert ["'=1+1", "'-ada"] in [row[1:3] for row in csv.reader(io.StringIO(sheet))]
    first = json.loads(body(api.get(f"/api/v1/matches/{match}/log/")).splitlines()[0])
    assert "=1+1" in [seat["name"] for seat in first["seats"]]
