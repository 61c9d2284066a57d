"""The game that plays on the home page: which it is, and what it costs."""

import pytest
from django.core.cache import cache

from arena.models import Bot, Match, Seat, Tournament
from arena.services.home import showcase
from engine.games import BUILT_IN
from tests.service.courses.term import Term
from tests.service.shortcuts import play_out, ready_bots


def shown(browser, game="expoker"):
    answer = browser.get(f"/api/v1/games/{game}/showcase/")
    assert answer.status_code == 200
    return answer.json()


def play(world, bot):
    world.tournament(bot.owner, bots=[bot.pk, world.house("random").pk])
    play_out(world)
    return Match.objects.latest("pk")


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_new_arena_shows_a_sample(world, game):
    sample = shown(world.browser(), game)
    assert (sample["match"], sample["names"][:2]) == (None, ["Player 1", "Player 2"])
    assert 10 < sample["film"]["frames"][-1]["move"] <= showcase.MOVES


def test_it_is_the_newest_match_as_its_replay_tells_it(world):
    _, newest = (play(world, bot) for bot in ready_bots(2))
    world.tournament(
        world.user("ann"), bots=list(Bot.objects.ready("expoker").values_list("pk", flat=True))
    )
    world.tick()
    assert Match.objects.latest("pk").status == "queued"
    opening = shown(world.browser())
    replay = world.browser().get(f"/api/v1/matches/{newest.pk}/games/1/?seat=0").json()
    assert (opening["match"], opening["names"]) == (newest.pk, replay["games"][0]["names"])
    frames = opening["film"]["frames"]
    assert frames[:-1] == replay["film"]["frames"][: len(frames) - 1] != []


def test_what_is_not_for_everyone_goes_at_once(world):
    (bot,) = ready_bots(1)
    match, term = play(world, bot), Term(world, students=[])
    contest, teacher = term.contest(), term.browser("teacher")
    for rows, change, undoing in [
        (Tournament.objects.all(), {"contest": contest, "kind": "practice"}, {"contest": None}),
        (Bot.objects.filter(pk=bot.pk), {"contest": contest}, {"contest": None}),
        (Bot.objects.filter(pk=bot.pk), {"deleted": True}, {"deleted": False}),
        (Seat.objects.filter(position=1), {"faults": 1}, {"faults": 0}),
    ]:
        cache.clear()
        assert shown(teacher)["match"] == match.pk
        rows.update(**change)
        assert shown(teacher)["match"] is None, change
        rows.update(**undoing)


def test_it_is_drawn_once_for_all_visitors_until_a_name_changes(
    world, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(showcase, "KEPT_SECONDS", None)
    (bot,) = ready_bots(1, prefix="rude")
    play(world, bot)
    first = shown(world.browser())
    with django_assert_num_queries(1):
        assert shown(world.browser()) == first
    assert "rude0" in str(first)
    Bot.objects.filter(pk=bot.pk).update(name="polite")
    renamed = str(shown(world.browser()))
    assert "polite" in renamed
    assert "rude0" not in renamed
