"""A person's game against bots."""

import json
from collections import namedtuple
from datetime import timedelta
from itertools import islice
from types import SimpleNamespace

import pytest
from django.utils import timezone

from arena.models import Match, Play
from arena.services.bots import deletion, house
from arena.services.jobs import leases
from arena.services.matches import human_play
from arena.services.matches.scenes import _outcome
from bots import house_bots
from engine.bundle import Bundle
from engine.chance import SeededChance
from engine.game import seen_by
from engine.games import BUILT_IN, GAMES
from engine.play.record import unpack_moves
from tests.service.world import advance_next

Call = namedtuple("Call", "bundle seating move events action")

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


@pytest.fixture(autouse=True)
def _same_cards(monkeypatch):
    monkeypatch.setattr(human_play, "fresh_seed", lambda: "5eed" * 8)


def post(client, path, **fields):
    return client.post(f"/api/v1/{path}", fields, content_type="application/json")


def start(client, opponent, copies=1):
    return post(client, "plays/", game=opponent.game, opponents=[opponent.pk] * copies)


def move(client, scene, choice=0):
    return post(client, f"plays/{scene['key']}/", moves=scene["moves"], choice=choice)


def read(client, scene, **query):
    return client.get(f"/api/v1/plays/{scene['key']}/", query).json()


def ask_for_hint(client, scene):
    return post(client, f"plays/{scene['key']}/hint/", moves=scene["moves"])


class Listening:
    """Runs bots in the sandbox, and keeps all that each was given and what it chose."""

    def __init__(self, sandbox):
        self.sandbox, self.interruption, self.calls = sandbox, sandbox.interruption, []

    def seat(self, bundle, seating, limits, console):
        player = self.sandbox.seat(bundle, seating, limits, console)

        def choose(move, events, legal):
            action = player.choose(move, events, legal)
            self.calls.append(Call(bundle, seating, move, events, action))
            return action

        return SimpleNamespace(choose=choose, close=player.close)


def scenes(world, client, scene):
    """All that the browser is sent in a whole game."""
    yield scene
    while scene["status"] == "your_turn":
        yield move(client, scene).json()
        advance_next(world.sandbox)
        scene = read(client, scene)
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
    final = last["history"][-1]["result"]
    assert (final["final"], [row["total"] for row in final["rows"]]) == (True, last["scores"])
    shown = [last["film"]["areas"][place] for place in last["film"]["frames"][-1]["areas"]]
    assert all(f"score {last['scores'][n]}" in area["note"] for n, area in enumerate(shown[3:]))


def test_the_history_is_whole_after_a_reload_and_keeps_the_bots_secrets(world):
    client = world.browser()
    scene = start(client, world.house("steady", "skyjo")).json()
    assert scene["goal"].startswith("Lowest score wins. The game ends when a total reaches 100")
    *_, scene = seen = list(islice(scenes(world, client, scene), 1, 41))
    watched = {frame["move"]: frame["said"] for each in seen for frame in each["film"]["frames"]}
    history = read(client, scene)["history"]
    assert [entry["move"] for entry in history] == list(range(scene["moves"] + 1))
    assert [entry["said"] for entry in history[1:]] == list(watched.values())
    draws = {said for entry in history for said in entry["said"] if "draws" in said}
    assert draws == {"steady draws a card."}
    assert any(said.startswith("You draw a") for entry in history for said in entry["said"])
    assert read(client, scene, since=7)["history"] == history[7:]
    assert "since" in read(client, scene, since=-1)


def test_a_house_bot_is_asked_each_move_once_and_does_not_repeat_its_dice(world):
    client, runner = world.browser(), Listening(world.sandbox)
    scene = start(client, world.house("random")).json()
    for _ in range(5):
        move(client, scene)
        advance_next(runner)
        scene = read(client, scene)
    its_moves = [entry["move"] for entry in scene["history"] if entry["actor"] == 1]
    assert [call.move for call in runner.calls] == its_moves
    assert len({call.seating.seed for call in runner.calls}) > 1


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_hint_is_the_experts_move_from_what_the_seat_has_seen(world, game):
    client, runner = world.browser(), Listening(world.sandbox)
    *_, scene = islice(scenes(world, client, start(client, world.house("random", game)).json()), 9)
    assert scene["hint"] is None
    assert ask_for_hint(client, scene).json()["hint"] == {"status": "thinking", "choice": None}
    assert advance_next(runner)
    hinted = ask_for_hint(client, scene).json()  # which starts no second job
    assert not advance_next(runner)
    assert hinted == scene | {"hint": hinted["hint"]}

    play, call = Play.objects.get(), runner.calls[-1]
    state = GAMES[game].start(2, play.rule_options, SeededChance(play.seed))
    for action in unpack_moves(GAMES[game], bytes(play.moves)):
        state.apply(action)
    assert hinted["hint"] == {"status": "ready", "choice": state.legal().index(call.action)}
    assert call.bundle == house_bots(game)["expert"]
    assert sum((each.events for each in runner.calls), ()) == seen_by(0, state.events)
    assert play.seed not in repr(call.seating)
    assert move(client, hinted, hinted["hint"]["choice"]).json()["hint"] is None


@pytest.mark.slow
@pytest.mark.parametrize("game", BUILT_IN)
def test_the_experts_hint_in_mid_turn_and_need_no_memory(world, game, monkeypatch):
    monkeypatch.setattr(house, "house_bots", house_bots)  # these tests' arena has no experts
    house.install(GAMES[game])
    client = world.browser()
    scene = start(client, world.house("expert", game), copies=2).json()
    for _ in range(6):
        ask_for_hint(client, scene)
        advance_next(world.sandbox)
        assert read(client, scene)["hint"]["status"] == "ready"
        move(client, scene)  # the first choice, whatever the hint was
        advance_next(world.sandbox)
        scene = read(client, scene)
    assert (scene["status"], scene["faults"]) == ("your_turn", [])


def test_a_hint_that_comes_after_the_move_is_dropped(world):
    client = world.browser()
    scene = start(client, world.house("steady")).json()
    ask_for_hint(client, scene)
    claimed = leases.claim(human_play.waiting(), order=["pk"])
    assert move(client, scene).status_code == 200
    human_play.advance(claimed, world.sandbox)
    assert read(client, scene)["hint"] is None
    assert advance_next(world.sandbox)  # at once, and not when the hint's lease has run out


def test_a_hint_needs_ones_turn_and_room_to_wait(world, monkeypatch):
    monkeypatch.setattr(human_play, "MOST_WAITING", 1)
    client, steady = world.browser(), world.house("steady")
    first, second = (start(client, steady).json() for _ in range(2))
    assert ask_for_hint(client, first | {"moves": 1}).status_code == 409
    waiting = move(client, first).json()
    assert ask_for_hint(client, waiting).json() == {"detail": "It is not your turn."}
    assert ask_for_hint(client, second).status_code == 429
    assert not Play.objects.exclude(hint_status="").exists()


@pytest.mark.parametrize("cause", ["the bot crashes", "the workers keep failing"])
def test_a_failed_hint_leaves_the_game_as_it_was(world, monkeypatch, cause):
    monkeypatch.setattr(human_play, "adviser", lambda _: Bundle("bot.py", {"bot.py": b"1 / 0"}))
    client = world.browser()
    scene = start(client, world.house("steady")).json()
    ask_for_hint(client, scene)
    if cause == "the bot crashes":
        advance_next(world.sandbox)
    else:
        Play.objects.update(tries_left=0)
        human_play.tidy()
    assert read(client, scene) == scene | {"hint": {"status": "failed", "choice": None}}
    assert move(client, scene).status_code == 200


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
    assert [fault["seat"] for fault in seen[-1]["faults"]] == [seat for _, seat, _ in faults]
    for fault in seen[-1]["faults"]:
        assert 'File "bot.py", line 7, in act' in fault["traceback"]
        assert "RuntimeError: only a bot that remembers" in fault["traceback"]
    for stranger in (world.browser(), world.browser(world.user("eve", is_superuser=True))):
        told = read(stranger, seen[-1])
        assert [fault["reason"] for fault in told["faults"]] == ["crash", "crash"]
        assert "remembers" not in json.dumps(told)


def test_a_house_bots_crash_shows_no_traceback_even_beside_ones_own_bot(world):
    ada, steady = world.user("ada"), world.house("steady")
    client, own = world.browser(ada), world.bot(ada)
    scene = post(client, "plays/", game="expoker", opponents=[steady.pk, own.pk]).json()
    Play.objects.update(
        faults=[[2, 1, "crash"], [3, 2, "crash"]], fault_reports=[[1, "theirs"], [2, "mine"]]
    )
    assert [fault["traceback"] for fault in read(client, scene)["faults"]] == ["", "mine"]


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
