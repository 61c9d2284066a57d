"""A person's game against bots."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from arena.models import Match, Play
from arena.services.bots import deletion
from arena.services.matches import human_play
from arena.services.matches.scenes import _outcome
from tests.service.world import advance_next

COUNTING = """
asked = 0
def act(view):
    global asked
    asked += 1
    if asked == 5:
        raise RuntimeError("only a bot that remembers gets here")
    return view.legal[0]
"""


@pytest.fixture(autouse=True)
def _no_broker(monkeypatch):
    monkeypatch.setattr("arena.celery.wake_one", lambda queue: None)


def post(client, path, **fields):
    return client.post(f"/api/v1/{path}", fields, content_type="application/json")


def start(client, opponent, copies=1):
    return post(client, "plays/", game=opponent.game, opponents=[opponent.pk] * copies)


def move(client, scene, choice=0):
    return post(client, f"plays/{scene['key']}/", moves=scene["moves"], choice=choice)


def scenes(world, client, scene):
    """All that the browser is sent in a whole game."""
    yield scene
    while scene["status"] == "your_turn":
        yield move(client, scene).json()
        advance_next(world.sandbox)
        scene = client.get(f"/api/v1/plays/{scene['key']}/").json()
        yield scene


def test_a_visitor_plays_to_the_end_and_never_gets_a_hidden_card_or_the_seed(world):
    client = world.browser()
    first = start(client, world.house("steady"), copies=2).json()
    *during, last = scenes(world, client, first)
    assert (last["status"], len(last["scores"]), min(last["ranks"])) == ("over", 3, 1)
    for scene in during:
        assert Play.objects.get().seed not in json.dumps(scene)
        if scene["status"] == "over":
            continue
        assert scene["scores"] is None
        others = [area for area in scene["film"]["areas"] if area["seat"] in (1, 2)]
        assert {card["look"] for area in others for card in area["cards"]} <= {"down"}
        assert not any("score" in area["note"] for area in others)
    assert not Match.objects.exists()


@pytest.mark.slow
def test_a_bot_keeps_its_memory_from_job_to_job_and_its_fault_is_told_once(world):
    ada = world.user("ada")
    bot = world.bot(ada, source=COUNTING.replace("== 5", "== 5 and view.players == 3"))
    client = world.browser(ada)
    seen = list(scenes(world, client, start(client, bot, copies=2).json()))
    faults = Play.objects.get().faults
    assert sorted((seat, reason) for _, seat, reason in faults) == [(1, "crash"), (2, "crash")]
    assert seen[-1]["ranks"] == [1, 2, 2]
    assert "has a fault (crash)" in json.dumps(seen)
    assert all("only a bot that remembers" in fault["traceback"] for fault in seen[-1]["faults"])


def test_only_house_bots_and_ones_own_can_be_played(world):
    bot = world.bot(world.user("ada"))
    for client in (world.browser(), world.browser(world.user("eve"))):
        assert "ready bots of your own" in start(client, bot).json()["opponents"][0]
    assert "2 to 4 seats" in start(client, world.house("steady"), copies=4).json()["seats"][0]


def test_a_second_click_or_an_illegal_choice_changes_nothing(world):
    client = world.browser()
    scene = start(client, world.house("steady", "skyjo")).json()
    assert [move(client, scene, choice).status_code for choice in (-1, 12)] == [400, 400]
    assert [move(client, scene).status_code for _ in range(2)] == [200, 409]
    assert len(Play.objects.get().moves) == 1


def test_a_waiting_game_takes_no_move_and_an_abandoned_one_takes_no_worker(world):
    client = world.browser()
    scene = move(client, start(client, world.house("steady")).json()).json()
    assert (scene["status"], move(client, scene).status_code) == ("bots_turn", 409)
    assert [advance_next(world.sandbox) for _ in range(2)] == [True, False]
    human_play.tidy()
    Play.objects.update(created_at=timezone.now() - timedelta(days=8))
    assert Play.objects.exists()
    human_play.tidy()
    assert not Play.objects.exists()


def test_a_flood_of_games_is_asked_to_wait(world, monkeypatch):
    monkeypatch.setattr(human_play, "MOST_WAITING", 1)
    monkeypatch.setattr(human_play, "MOST_PER_HOUR", 2)
    client, steady = world.browser(), world.house("steady")
    first, second, third = (start(client, steady) for _ in range(3))
    assert third.status_code == 429
    assert [move(client, game.json()).status_code for game in (first, second)] == [200, 429]


def test_a_game_against_a_deleted_bot_ends(world):
    ada = world.user("ada")
    client, bot = world.browser(ada), world.bot(ada)
    scene = start(client, bot).json()
    deletion.delete_bot(user=ada, bot=bot)
    assert list(scenes(world, client, scene))[-1]["status"] == "failed"


def test_the_page_resumes_the_visitors_own_game(world):
    client = world.browser()
    client.post("/play/expoker/", {"opponent": world.house("random").pk, "copies": 3})
    key = Play.objects.get(seats=4).key
    assert key in client.get("/play/expoker/").text
    assert key not in client.get("/play/skyjo/").text
    assert key not in world.browser().get("/play/expoker/").text


def test_a_deal_replaces_a_running_game_only_when_that_was_asked_for(world):
    client, table = world.browser(), {"opponent": world.house("random").pk, "copies": 1}
    client.post("/play/expoker/", table)
    first = Play.objects.get()
    for unasked in (table, table | {"replace": first.pk + 1}):  # as from a tab left open
        question = client.post("/play/expoker/", unasked).text
        assert "a new deal ends it" in question
        assert f'name="replace" value="{first.pk}"' in question
    assert first.key in client.get("/play/expoker/").text

    client.post("/play/expoker/", table | {"replace": first.pk})
    assert Play.objects.exclude(pk=first.pk).get().key in client.get("/play/expoker/").text
    Play.objects.update(status=Play.Status.OVER)
    assert client.post("/play/expoker/", table).status_code == 302


def test_the_next_game_is_offered_with_the_last_ones_choices(world):
    client, rival = world.browser(), world.house("random").pk
    switches = {"jokers": "False", "rotate_lead": "True", "unique_targets": "False"}
    client.post("/play/expoker/", {"opponent": rival, "copies": 3, **switches})
    page = client.get("/play/expoker/?new").text
    for chosen in (f"{rival}", "3", "False"):
        assert f'<option value="{chosen}" selected>' in page
    assert page.count('<option value="False" selected>') == 2  # `unique_targets` is the other


@pytest.mark.parametrize(
    ("ranks", "faulted", "outcome"),
    [
        ((1, 2, 3), [], "You win!"),
        ((1, 3, 1), [], "You tie for first place with expert."),
        ((2, 1, 2), [], "You tie for place 2 with expert."),
        ((3, 1, 2), [], "You finish in place 3."),
        ((1, 3, 2), [1], "steady had a fault, which ranks a bot last whatever its score. You win!"),
    ],
)
def test_the_outcome_tells_a_tie_and_a_fault_from_a_win(ranks, faulted, outcome):
    assert _outcome(0, ["Player", "steady", "expert"], ranks, faulted) == outcome
