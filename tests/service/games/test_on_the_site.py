"""A plug-in on the site: its pages, its seats, its house bots and its workbench."""

import io
import zipfile

import pytest

from arena.models import Board, Match, Play, RatingPoint, Tournament
from arena.services.moderation import renaming
from arena.services.operations.setup_and_upgrade import prepare
from arena.services.tournaments import scheduling
from engine.errors import InputError
from engine.stats import settling
from tests.plug_ins import HIGHEST, OTHER_SCORING, for_seats
from tests.service.contests.course import Course
from tests.service.shortcuts import JSON, Clock, body, play_out, words
from tests.service.world import advance_next, claim_next, try_next

GAME = "high_card"


def rows(site):
    found = site.browser().get(f"/api/v1/leaderboards/{GAME}/").json()["results"]
    return {row["name"]: row for row in found}


@pytest.mark.parametrize(
    ("seats", "boards"), [(2, [2]), (3, [3]), (4, [4]), ("range(3, 5)", [3, 4])]
)
def test_a_first_bot_is_rated_against_random_at_the_games_own_seats(site, games, seats, boards):
    games.add(GAME, for_seats(seats))
    site.restart(ladder=True)
    assert [board.seats for board in Board.objects.filter(game=GAME)] == boards
    bot = site.bot(site.user("ann"), source=HIGHEST, game=GAME)
    play_out(site)
    found = rows(site)
    assert len(found) == boards[0]
    assert found["mine"]["elo"] > found["random"]["low"] == found["random"]["high"] == 1500
    assert "The house bot random is fixed" in words(site.browser().get(f"/leaderboards/{GAME}/"))
    assert "mine" in words(site.browser().get("/"))
    assert site.browser().get(f"/api/v1/bots/{bot.pk}/opponents/").json()["results"]


def test_a_challenge_and_a_tournament_take_the_smallest_table(site, games):
    games.add(GAME, for_seats(4))
    site.restart()
    ann, random = site.user("ann"), site.house("random", GAME)
    bot = site.bot(ann, game=GAME)
    site.browser(ann).post(f"/bots/{random.pk}/challenge/", {"bot": bot.pk, "deals": 1})
    site.api(ann).post("/api/v1/tournaments/", {"name": "cup", "game": GAME, "deals": 1}, JSON)
    play_out(site)
    played = Tournament.objects.values_list("seats", "status", "games_played")
    assert list(played) == [(4, "finished", 4)] * 2


def test_a_renamed_bot_leaves_the_name_of_a_challenge_that_house_bots_fill(site, games):
    games.add(GAME, for_seats(4))
    site.restart()
    ann, bob, root = site.user("ann"), site.user("bob"), site.user("root", is_superuser=True)
    rude, other = site.bot(ann, game=GAME, name="rude"), site.bot(bob, game=GAME, name="other")
    scheduling.challenge(user=ann, bot=rude.pk, opponent=other.pk, deals=1)
    scheduling.challenge(user=bob, bot=other.pk, opponent=rude.pk, deals=1)
    renaming.rename(user=root, kind="bot", target=rude.pk, text="polite")
    names = Tournament.objects.order_by("pk").values_list("name", flat=True)
    assert list(names) == ["polite against other", "other against polite"]


@pytest.mark.slow
def test_a_contests_benchmark_seats_one_house_bot_in_every_other_seat(site, games, monkeypatch):
    games.add(GAME, for_seats(3))
    site.restart()
    terms = {"game": GAME, "seats": 3, "benchmarks": ["random"], "benchmark_deals": 6}
    course = Course(site, Clock(monkeypatch), ["ann"], terms)
    course.hold_final()
    benchmark = Tournament.objects.get(kind="benchmark")
    assert (benchmark.status, benchmark.seats, benchmark.games_played) == ("finished", 3, 18)
    own = benchmark.matches.get().table.get(position=0)
    rated = benchmark.board.ratings.get(version=own.version)
    assert (rated.games, rated.wins) == (18, own.wins)
    assert Tournament.objects.get(kind="final").status == "finished"


@pytest.mark.slow
def test_a_later_steady_takes_over_as_anchor_once_it_is_measured(site, games, monkeypatch):
    games.add(GAME, for_seats(2))
    site.restart(ladder=True)
    site.bot(site.user("ann"), source=HIGHEST, game=GAME)
    play_out(site)
    history = RatingPoint.objects.filter(pk__in=list(RatingPoint.objects.values_list("pk")[0]))
    before = history.get().elo

    games.add(GAME, for_seats(2), files={"bots/steady.py": HIGHEST})
    site.restart(ladder=True)
    play_out(site)
    assert rows(site)["steady"]["games"] < 60
    assert rows(site)["random"]["elo"] == 1500

    monkeypatch.setattr(settling, "MOST_DEALS", 30)
    site.restart(ladder=True)
    play_out(site)
    assert rows(site)["steady"]["low"] == rows(site)["steady"]["high"] == 1500
    assert rows(site)["random"]["elo"] < 1450
    assert history.get().elo < before - 50


def test_a_house_bot_that_goes_is_retired_and_comes_back_as_it_was(site, games):
    games.add(files={"bots/steady.py": HIGHEST})
    site.restart()
    version = site.house("steady", GAME).active_version
    (games.path / GAME / "bots/steady.py").unlink()
    site.restart()
    assert site.house("steady", GAME).active_version is None
    games.add(files={"bots/steady.py": HIGHEST})
    site.restart()
    assert site.house("steady", GAME).active_version == version


def test_a_person_plays_a_game_that_a_bot_opens(site, games):
    games.add(GAME, for_seats(3), ("in_turn(0)", "in_turn(1)"))
    site.restart()
    browser, form = site.browser(), {"opponent": site.house("random", GAME).pk, "copies": 2}
    assert browser.get(f"/play/{GAME}/").context["form"]["opponent"].value() == form["opponent"]
    assert browser.post(f"/play/{GAME}/", form).status_code == 302
    address = f"/api/v1/plays/{Play.objects.get().key}/"
    waiting = browser.get(address).json()
    assert (waiting["status"], waiting["choices"]) == ("bots_turn", [])
    advance_next(site.sandbox)
    assert len(browser.get(address).json()["choices"]) == 3
    assert browser.post(address, {"moves": 2, "choice": 0}, JSON).json()["status"] == "over"


def test_its_rules_page_is_in_the_manual_and_stays_text(site, games):
    page = "Some <script>x()</script> [a](javascript:x()) and [the bot API](../bots.md)."
    games.add(files={"rules.md": page})
    games.add("plain", ("Each seat", "<b>*Each*</b> seat"))
    site.restart()
    browser = site.browser()
    shown = body(browser.get(f"/docs/games/{GAME}/")).decode()
    assert "&lt;script&gt;x()" in shown
    assert 'href="javascript' not in shown
    assert '<a href="/docs/bots/">the bot API</a>' in shown
    assert "<b>*Each*</b> seat plays one card" in words(browser.get("/docs/games/plain/"))
    for path in ("/docs/", f"/play/{GAME}/", f"/leaderboards/{GAME}/"):
        assert f'href="/docs/games/{GAME}/"' in browser.get(path).text
    assert browser.get("/docs/games/other/").status_code == 404


def test_a_broken_one_is_named_to_the_operator_and_not_to_visitors(site, games, caplog):
    games.add("bad", files={"game.py": "1 / 0"})
    site.restart()
    admin = site.browser(site.user("root", is_superuser=True))
    for said in (caplog.text, words(admin.get("/status/"))):
        assert f"The game bad in {games.path}" in said
        assert "game.py, line 1: ZeroDivisionError" in said
    assert str(games.path) not in site.browser().get("/api/v1/leaderboards/bad/").text


def test_the_ladder_setting_may_name_a_game_that_has_gone_but_not_a_mistyped_one(
    site, games, settings
):

    games.add()
    site.restart()
    with games.without():
        settings.ARENA_LADDER_BOARDS = [(GAME, 3)]
        prepare()
        settings.ARENA_LADDER_BOARDS = [("skyo", 3)]
        with pytest.raises(InputError, match=r"ARENA_LADDER_BOARDS is wrong.*Did you mean skyjo"):
            prepare()


def test_the_workbench_has_the_game_and_a_new_name_when_it_changes(site, games):
    def name():
        return site.browser().get("/workbench/").context["wheel"]

    plain = name()
    games.add(files={"rules.md": "# Rules", "bots/steady.py": HIGHEST, "solution.py": ""})
    first = name()
    with zipfile.ZipFile(io.BytesIO(body(site.browser().get(f"/workbench/{first}")))) as wheel:
        own = {path.partition(f"{GAME}/")[2] for path in wheel.namelist()} - {""}
    assert own == set(
        "__init__.py game.py rules.md starter.py bots/random.py bots/steady.py".split()
    )
    games.add(GAME, OTHER_SCORING)
    assert len({plain, first, name()}) == 3
    assert b"has the new address" in site.browser().get(f"/workbench/{first}").content


def test_boards_with_users_bots_go_before_those_with_house_bots_alone(site, games, monkeypatch):
    monkeypatch.setattr(settling, "MOST_DEALS", 1000)
    for name in ("a_game", GAME, "z_game"):
        games.add(name, for_seats(2), files={"bots/steady.py": HIGHEST})
    site.restart(ladder=True)
    site.tick()
    site.bot(site.user("ann"), game=GAME)
    site.tick()
    claimed = [claim_next().game for _ in range(Match.objects.count())]
    own = claimed.count(GAME)
    assert claimed[:own] == [GAME] * own
    assert set(claimed[own:]) == {"a_game", "z_game"}


def test_code_is_tried_at_the_games_smallest_table(site, games):
    games.add(GAME, for_seats(3))
    site.restart()
    api = site.api(site.user("ann"))
    started = api.post("/api/v1/tryouts/", {"game": GAME, "source": HIGHEST}, JSON).json()
    assert try_next(site.sandbox)
    path = f"/api/v1/tryouts/{started['id']}/"
    assert api.get(path).json()["summary"].endswith("against 2 copies of random.")
    assert "your bot" in api.get(f"{path}games/1/").json()["games"][0]["names"]


def test_the_editor_has_a_plug_ins_api_and_its_words_stay_text(site, games):
    games.add(GAME)
    table = "| In the view | Is |\n|---|---|\n| `hand` | <b>Yours</b>, [see](//example.org) |\n"
    (games.path / GAME / "rules.md").write_text(table)
    site.restart()
    page = site.browser(site.user("ann")).get(f"/bots/new/?game={GAME}")
    assert "<code>view.hand</code></dt>" in page.text
    assert "<dd>&lt;b&gt;Yours&lt;/b&gt;, see</dd>" in page.text
    assert "view.legal Every action open to you" in words(page)
    assert f'href="/docs/games/{GAME}/"' in page.text
