"""The review of one game: of a match, or a person's own."""

import subprocess
import sys

import pytest

from arena import lab
from arena.models import Bot, Play, Review
from arena.services.reviews import findings, making
from engine.log.second_person import YOU
from engine.luck import luck_of_record
from engine.play.record import win_share
from tests.service.reviews.asking import reviewed, start_game, turns
from tests.service.shortcuts import body, words
from tests.service.world import play_next


def test_a_review_says_what_the_command_says_of_the_log(world, played, tmp_path):
    visitor, match = world.browser(), played.match
    assert visitor.get(played.url).json()["status"] == "none"
    assert not Review.objects.exists()
    asked = visitor.post(played.url)
    assert (asked.status_code, asked.json()["status"]) == (202, "waiting")
    review = reviewed(world, visitor, played.url)
    assert (review["status"], review["name"], review["seat"]) == ("finished", "mine", played.seat)

    (log := tmp_path / "log.jsonl").write_bytes(
        body(visitor.get(f"/api/v1/matches/{match.pk}/log/"))
    )
    local, found = lab.review(log, "mine", game=1, top=99, jobs=1), review["findings"]
    expected = sorted((m.move, m.played_label, m.better_label, m.cost) for m in local.mistakes)
    assert expected
    assert [(m["move"], m["played"], m["better"], m["cost"]) for m in found["mistakes"]] == expected
    assert (found["decisions"], found["unclear"]) == (local.decisions, local.unclear)

    record, plot = match.result.records[0], found["plot"]
    luck = luck_of_record(match.rule_set, match.rule_options, match.seed, record)
    assert plot["chances"][-1] == [found["moves"], win_share(record.ranks, played.seat)]
    assert plot["chances"] == [
        [n, round(row[played.seat], 3)] for n, row in enumerate(luck.chances)
    ]
    for card in plot["cards"]:
        assert card["swing"] == round(luck.by_move[card["move"]][played.seat], 3)


def test_askers_share_a_review_which_holds_no_name(world, played, monkeypatch):
    monkeypatch.setattr(making, "LEAST_SWING", 0)
    monkeypatch.setattr(making, "MOST_LUCKY_CARDS", 20)
    reviewed(world, world.api(played.ann), played.url)
    Bot.objects.filter(pk=played.bot.pk).update(name=r"<b>\1 {seat 0}")
    again = world.browser().post(played.url)
    assert (again.status_code, play_next(world.sandbox)) == (200, False)
    told = " ".join(card["what"] for card in again.json()["findings"]["plot"]["cards"])
    assert r"<b>\1 {seat 0}" in told
    assert "mine" not in str(Review.objects.get().findings)


def test_what_is_stored_is_bounded(world, played, monkeypatch):
    whole = reviewed(world, world.browser(), played.url)["findings"]
    Review.objects.all().delete()
    for name, most in {"MOST_MISTAKES": 1, "MOST_POINTS": 4, "MOST_LUCKY_CARDS": 0}.items():
        monkeypatch.setattr(making, name, most)
    found = reviewed(world, world.browser(), played.url)["findings"]
    assert found["mistakes"] == [max(whole["mistakes"], key=lambda mistake: mistake["cost"])]
    assert (found["mistake_count"], found["cost"]) == (whole["mistake_count"], whole["cost"])
    assert len(found["plot"]["chances"]) <= 6
    assert found["mistakes"][0]["move"] in dict(found["plot"]["chances"])
    assert len(findings.short("\0" * 10**6)) <= 240


def test_a_game_that_takes_too_long_says_where_its_grades_stop(world, played, monkeypatch):
    monkeypatch.setattr(making, "SECONDS_FOR_A_GAME", -1)
    found = reviewed(world, world.browser(), played.url)["findings"]
    assert (found["stopped_at"], found["decisions"]) == (1, 0)
    assert found["plot"]["chances"][-1][0] == found["moves"]


def test_a_game_or_seat_that_is_not_there_is_refused(world, played):
    for game, seat, status in [(0, 0, 404), (5, 0, 404), (10**30, 0, 404), (1, 2, 400)]:
        url = f"/api/v1/matches/{played.match.pk}/games/{game}/reviews/{seat}/"
        assert world.browser().post(url).status_code == status
    assert not Review.objects.exists()


@pytest.mark.slow
def test_a_person_gets_a_review_and_a_replay_after_their_game_and_never_during_it(world):
    visitor, steady = world.browser(), world.house("steady")
    visitor.post("/play/expoker/", {"opponent": steady.pk, "copies": 1})
    url = f"/api/v1/plays/{Play.objects.get().key}/"
    for _ in turns(world, visitor, url):
        early = [visitor.post(f"{url}review/"), visitor.get(f"{url}games/1/")]
        assert [answer.status_code for answer in early] == [409, 409]
        assert "once your game is over" in words(visitor.get("/play/expoker/review/"))
    assert not Review.objects.exists()

    end, review = visitor.get(url).json(), reviewed(world, visitor, f"{url}review/")
    replay = visitor.get(f"{url}games/1/").json()
    assert replay["games"][0]["scores"] == end["scores"]
    assert review["findings"]["moves"] == end["moves"] == replay["film"]["frames"][-1]["move"]
    own = {frame["move"] for frame in replay["film"]["frames"] if frame["actor"] == 0}
    assert set() < {mistake["move"] for mistake in review["findings"]["mistakes"]} <= own
    assert (review["name"], replay["games"][0]["names"]) == ("You", ["You", "steady"])
    assert "Player" not in f"{review}{replay}"
    assert ascii(YOU)[1:-1] not in ascii([review, replay])
    assert f"{url}review/" in visitor.get("/play/expoker/review/").text
    assert url not in world.browser().get("/play/expoker/review/").text

    other = start_game(visitor, steady)
    Play.objects.filter(key=other.split("/")[-2]).update(status="failed")
    assert visitor.post(f"{other}review/").status_code == 409


@pytest.mark.slow
def test_the_web_process_and_the_scheduler_do_not_load_the_reviewer(tmp_path):
    code = (
        "import sys, django; django.setup(); import arena.urls, arena.scheduler; "
        "print('arena.api.reviews' in sys.modules, 'bots.review' in sys.modules)"
    )
    env = {"DJANGO_SETTINGS_MODULE": "arena.settings", "ARENA_DATA_DIR": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert run.stdout == "True False\n", run.stderr


@pytest.mark.parametrize(("game", "has_luck"), [("expoker", True), ("allegra", False)])
def test_the_table_promises_luck_only_where_it_is_measured(world, game, has_luck):
    visitor = world.browser()
    visitor.post(f"/play/{game}/", {"opponent": world.house("random", game).pk, "copies": 1})
    page = words(visitor.get(f"/play/{game}/"))
    assert ("see your mistakes" in page, "how the cards fell" in page) == (True, has_luck)


def test_a_matchs_page_promises_luck(world, played):
    assert b" data-luck " in world.browser().get(played.match.get_absolute_url()).content
