"""One bot against another, unrated."""

import pytest

from arena.services.bots import active_version
from tests.service.shortcuts import play_out, words


def challenge(api, bot, opponent):
    return api.post("/api/v1/challenges/", {"bot": bot.pk, "opponent": opponent.pk, "deals": 1})


@pytest.mark.slow
def test_even_an_organisers_challenge_is_unrated(world):
    ann = world.user("ann", is_organiser=True)
    browser, own = world.browser(ann), world.bot(ann)
    path = f"/bots/{world.house('steady').pk}/challenge/"
    page = browser.post(path, {"bot": own.pk, "deals": 2}).url
    play_out(world)
    shown = words(browser.get(page))
    assert "4 of 4 games" in shown
    assert "a challenge is never rated" in shown
    assert browser.get("/api/v1/leaderboards/expoker/").json()["results"] == []


def test_it_takes_your_own_bot_and_another_ready_one(world):
    ann, steady = world.user("ann"), world.house("steady")
    api, own, retired = world.api(ann), world.bot(ann), world.bot(ann, name="old")
    active_version.retire(user=ann, bot=retired)
    for bot, opponent, field in [
        (steady, own, "bot"),
        (retired, steady, "bot"),
        (own, own, "opponent"),
        (own, retired, "opponent"),
        (own, world.house("steady", "skyjo"), "opponent"),
    ]:
        assert list(challenge(api, bot, opponent).json()) == [field]


def test_challenges_count_towards_the_limit_on_unfinished_tournaments(world):
    ann, steady = world.user("ann"), world.house("steady")
    api, own = world.api(ann), world.bot(ann)
    world.tournament(ann)
    assert challenge(api, own, steady).status_code == 201
    assert "limit is 2" in challenge(api, own, steady).json()["detail"]
    play_out(world)
    assert challenge(api, own, steady).status_code == 201
