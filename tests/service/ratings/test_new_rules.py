"""A new version of a game's rules gets leaderboards of its own."""

from dataclasses import replace

import pytest
from django.core.management import call_command

from arena.models import Board, Match, Rating
from arena.services.operations import setup_and_upgrade
from arena.services.ratings import leaderboards
from engine.games import _loading, find_game
from engine.runtime.in_process import InProcess
from engine.stats import settling
from tests.service.contests.course import Course
from tests.service.shortcuts import Clock, play_out


@pytest.fixture
def release_new_rules(world, monkeypatch):
    """Upgrades the arena to a release with version 2 of Expoker."""

    def release():
        old = find_game("expoker")
        monkeypatch.setitem(_loading._versions, "expoker", (old, replace(old, rules=2)))
        # The sandbox's processes would not know these rules, so our own bots play in this one.
        monkeypatch.setattr(world.sandbox, "seat", InProcess().seat)
        setup_and_upgrade.prepare()

    return release


def games_by_rules(bot):
    rated = Rating.objects.filter(board__tournament=None, version__bot=bot)
    return dict(rated.values_list("board__rules", "games"))


def games_shown(world, path):
    return [row["games"] for row in world.browser().get(f"/api/v1/{path}").json()["results"]]


def test_games_under_old_and_new_rules_are_never_rated_together(world, release_new_rules):
    olive, steady = world.user("olive", is_organiser=True), world.house("steady")
    world.tournament(olive, deals=1)
    play_out(world)
    world.tournament(olive, deals=2)  # it keeps its rules, though it is played after the upgrade
    release_new_rules()
    assert games_shown(world, "leaderboards/expoker/") == []

    world.tournament(olive, deals=5)
    play_out(world)
    assert games_by_rules(steady) == {1: 6, 2: 10}
    assert games_shown(world, "leaderboards/expoker/") == [10, 10]
    for listed in ("history", "opponents"):
        assert games_shown(world, f"bots/{steady.pk}/{listed}/") == [10]
    assert [rating.games for rating in leaderboards.ratings_of(steady)] == [10]
    assert list(world.browser().get("/leaderboards/expoker/").context["sizes"]) == [2, 4]

    call_command("rebuild_ratings")
    assert games_by_rules(steady) == {1: 6, 2: 10}


def test_the_ladder_plays_only_the_new_rules(world, settings, monkeypatch, release_new_rules):
    settings.ARENA_LADDER, settings.ARENA_LADDER_BOARDS = True, [("expoker", 2)]
    monkeypatch.setattr(settling, "MOST_DEALS", 10)
    world.tick()
    waiting = list(Match.objects.all())
    release_new_rules()
    world.bot(world.user("ann"))
    play_out(world)
    assert list(Match.objects.filter(rules=1)) == waiting != []
    played = {
        rules: sum(match.games for match in Match.objects.filter(rules=rules, status="finished"))
        for rules in (1, 2)
    }
    boards = Board.objects.filter(game="expoker", seats=2)
    assert dict(boards.values_list("rules", "ladder_games")) == played
    assert min(played.values()) > 0
    assert f"arena_games_total {sum(played.values())}.0" in world.browser().get("/metrics").text


def test_a_final_is_published_on_the_leaderboard_of_its_own_rules(
    world, monkeypatch, release_new_rules
):
    cup = Course(world, Clock(monkeypatch), ["ann", "bob"], {"private": False})
    cup.hold_final()
    release_new_rules()
    assert cup.do("publish").status_code == 200
    world.tick()
    assert games_by_rules(cup.entry("ann")["bot"]) == {1: 2}
