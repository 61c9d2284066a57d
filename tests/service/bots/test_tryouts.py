"""Try, through the API and the real sandbox."""

import math
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from arena import scheduler, tasks
from arena.models import Bot, Contest, Source, Tryout
from arena.services.bots import tryouts
from arena.services.grading import secret_bots
from arena.services.jobs import heartbeats
from arena.services.operations.account_deletion import delete_account
from engine.errors import ArenaError, GameError
from engine.games import BUILT_IN
from engine.sandbox import InterruptedPlayError, SandboxUnavailableError
from tests.service.courses.term import Term
from tests.service.every_route.scene import undone
from tests.service.shortcuts import JSON, Clock, packed, soon
from tests.service.world import BROKEN, LAST_LEGAL, refusal_in, try_next, upload

# These stop by themselves, should the arena fail to stop them.
SPINS = "import time\ndef act(view):\n    while time.process_time() < 20: pass\n"
SLEEPS = "import time\ndef act(view):\n    time.sleep(20)\n"
FLOODS = "import time\ndef act(view):\n    while time.process_time() < 20: print('x' * 9999)\n"


@pytest.fixture(autouse=True)
def _four_games_however_long_they_take(monkeypatch):
    monkeypatch.setattr(tryouts, "MOST_GAMES", 4)
    monkeypatch.setattr(tryouts, "PLAY_SECONDS", math.inf)
    monkeypatch.setattr(tryouts, "LONGEST_SECONDS", math.inf)
    monkeypatch.setattr("arena.celery.wake_one", lambda queue: None)


class Author:
    def __init__(self, world, user, contest=None):
        self.world, self.user, self.api = world, user, world.api(user)
        self._place = f"contests/{contest.pk}/" if contest else ""
        self._usual = {} if contest else {"game": "expoker"}

    def press(self, source=LAST_LEGAL, **fields):
        body = self._usual | {"source": source} | fields
        return self.api.post(f"/api/v1/{self._place}tryouts/", body, JSON)

    def start(self, source=LAST_LEGAL, **fields):
        response = self.press(source, **fields)
        assert response.status_code == 201, response.text
        return response.json()["id"]

    def report(self, pk):
        return self.api.get(f"/api/v1/tryouts/{pk}/").json()

    def replay(self, pk, game=1):
        return self.api.get(f"/api/v1/tryouts/{pk}/games/{game}/")

    def tried(self, source=LAST_LEGAL, **fields):
        pk = self.start(source, **fields)
        assert try_next(self.world.sandbox)
        return self.report(pk)


@pytest.fixture
def ann(world):
    return Author(world, world.user("ann"))


class Breaking:
    """The real sandbox, until it has seated so many bots."""

    def __init__(self, sandbox, error, after=0):
        self._sandbox, self._error, self._left = sandbox, error, after
        self.interruption = sandbox.interruption

    def seat(self, *arguments):
        if not self._left:
            raise self._error
        self._left -= 1
        return self._sandbox.seat(*arguments)


def test_a_worker_plays_it_and_the_author_gets_the_result_the_console_and_a_replay(ann):
    heartbeats.beat(role="checks", name="here", slots=1)
    pk = ann.start(f"print('<b>hello')\n{LAST_LEGAL}")
    waiting = ann.report(pk)
    assert (waiting["status"], waiting["summary"]) == ("waiting", "Waiting for a free worker…")
    assert ann.replay(pk).status_code == 409

    assert try_next(ann.world.sandbox)
    report = ann.report(pk)
    games, result = report["games"], report["result"]
    assert [(game["deal"], game["seat"]) for game in games] == [(1, 0), (1, 1), (2, 0), (2, 1)]
    assert result["wins"] == sum(game["win"] for game in games)
    assert result["mean_score"] == sum(game["scores"][game["seat"]] for game in games) / 4
    assert report["summary"] == f"Your bot won {result['wins']:g} of 4 games against steady."
    assert report["notes"][0].startswith("That is too few games to tell which is stronger.")
    assert report["console"].count("] <b>hello\n") == 4

    replay = ann.replay(pk, 2).json()
    assert replay["games"][1]["names"] == ["steady", "your bot"]
    assert replay["games"][1]["scores"] == games[1]["scores"]
    assert [entry["text"] for entry in replay["console"]] == ["<b>hello\n"]
    assert ann.replay(pk, 5).status_code == 404


def test_it_stores_nothing_but_itself_and_does_not_keep_the_code(ann):
    def rows():
        return {m.__name__: m.objects.count() for m in apps.get_app_config("arena").get_models()}

    before = rows()
    ann.tried()
    ann.world.tick()
    assert {name for name, count in rows().items() if count != before[name]} <= {
        *("Tryout", "Share", "Heartbeat")
    }
    assert not Tryout.objects.get().packed_code


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_game_can_be_tried_and_watched(ann, monkeypatch, game):
    monkeypatch.setattr(tryouts, "MOST_GAMES", 1)
    report = ann.tried("import random\nact = lambda view: random.choice(view.legal)", game=game)
    assert (report["status"], report["fault"], report["game"]) == ("finished", None, game)
    assert ann.replay(report["id"]).json()["games"][0]["scores"] == report["games"][0]["scores"]


def test_an_opponents_faults_are_owned_up_to_and_a_long_lead_is_called_one(ann, monkeypatch):
    monkeypatch.setattr(tryouts, "MOST_GAMES", 16)
    Source.objects.filter(version__bot=ann.world.house("random")).update(packed=packed(BROKEN))
    report = ann.tried(opponent="random")
    assert (report["summary"], report["fault"]) == (
        "Your bot won 16 of 16 games against random.",
        None,
    )
    assert report["notes"][:2] == [
        "It looks stronger than random. In the long run it could win anywhere from 62% to 100%, "
        "where an equal bot wins 50%.",
        "random had a fault in 16 games, which flatters your bot.",
    ]


@pytest.mark.parametrize(
    ("source", "reason", "line", "message"),
    [
        (BROKEN, "crash", 2, "ZeroDivisionError"),
        ("def act(view):\n    return 'pass'\n", "illegal", 2, "'pass'"),
    ],
)
def test_a_fault_ends_it_and_is_told_with_its_line(ann, source, reason, line, message):
    report = ann.tried(source)
    fault = report["fault"]
    assert (report["status"], report["result"], len(report["games"])) == ("finished", None, 1)
    assert (fault["reason"], fault["line"], fault["game"]) == (reason, line, 1)
    assert message in fault["message"]
    assert ann.replay(report["id"]).status_code == 200


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("\n\ndef act(view)\n", 3, "SyntaxError"),
        (f"import socket\nsocket.socket()\n{LAST_LEGAL}", 1, "socket"),
        ("def play(view): pass\n", None, "no function named act"),
        ("raise SystemExit\n", 1, "SystemExit"),
    ],
)
def test_code_that_cannot_be_loaded_is_not_said_to_have_played(ann, source, line, message):
    report = ann.tried(source)
    assert report["summary"] == "Your bot could not be loaded, so it did not play."
    assert (report["games"], report["fault"]["line"]) == ([], line)
    assert message in report["fault"]["message"]
    assert ann.replay(report["id"]).status_code == 409


@pytest.mark.parametrize(
    "source", [SPINS, FLOODS, pytest.param(SLEEPS, marks=pytest.mark.slow)], ids=range(3)
)
def test_a_bot_that_hangs_is_stopped_early_whatever_the_contest_allows(world, monkeypatch, source):
    monkeypatch.setattr(tryouts, "MOST_CPU_SECONDS", 0.2)
    term = Term(world, students=["ann"])
    report = Author(world, term.users["ann"], term.contest(time_limit=60)).tried(source)
    assert report["summary"].startswith("Your bot ran out of time at move")
    assert (len(report["games"]), report["time_limit"]) == (1, 0.2)
    assert report["notes"][0] == "Try allows 0.2 s a game. Once it is uploaded, your bot has 60 s."
    assert len(report["console"]) < 70_000
    assert ("printed more than the 64 KB" in report["notes"][-1]) == (source == FLOODS)


def test_the_middle_of_very_many_lines_is_left_out(ann):
    report = ann.tried(f"print(*range(1000), sep='\\n')\n{BROKEN}")
    kept = [*map(str, range(200)), "[more lines are left out]", *map(str, range(800, 1000))]
    assert [line.split("] ", 1)[1] for line in report["console"].splitlines()] == kept
    assert ann.replay(report["id"]).json()["console"][0]["text"].splitlines() == kept


def test_the_same_deals_can_be_played_again_and_are_compared(ann):
    def scores(report):
        return [game["scores"] for game in report["games"]]

    first = ann.tried()
    again = ann.tried(same_deals_as=first["id"])
    assert scores(again) == scores(first)
    wins = first["result"]["wins"]
    assert f"Of the same 4 games, the try before won {wins:g} too." in again["notes"]
    other = ann.tried(same_deals_as=first["id"], opponent="random")
    assert "the try before" not in " ".join(other["notes"])
    ann.start()
    assert Tryout.objects.values("seed").distinct().order_by().count() == 2

    bob = Author(ann.world, ann.world.user("bob"))
    for refused in (
        bob.press(same_deals_as=first["id"]),
        ann.press(game="skyjo", same_deals_as=first["id"]),
    ):
        assert (refused.status_code, list(refused.json())) == (409, ["same_deals_as"])


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"source": " \n"}, "empty"),
        ({"source": "#" * (tryouts.MOST_BYTES + 1)}, "Try takes up to 200 KB"),
        ({"opponent": "mine"}, "Choose one of this game's house bots: steady, random."),
        ({"game": "chess"}, "chess"),
    ],
)
def test_bad_input_is_refused_under_its_field(ann, fields, problem):
    ann.world.bot(ann.user, "mine")
    refused = ann.press(**fields)
    assert (refused.status_code, list(refused.json())) == (400, list(fields))
    assert problem in refusal_in(refused)
    assert not Tryout.objects.exists()


def test_in_a_contest_it_takes_the_settings_but_not_the_deck_or_a_secret_bot(world):
    term = Term(world, students=["ann"])
    contest = term.contest(seats=3, time_limit=1)
    secret_bots.submit(user=term.teacher, contest=contest, name="boss", file=upload())
    world.check_uploads()
    ann = Author(world, term.users["ann"], contest)
    for author in (ann, Author(world, ann.user), Author(world, term.teacher)):
        assert refusal_in(author.press(opponent="boss")).endswith("house bots: steady, random.")
    assert tryouts.opponents()["expoker"] == ["steady", "random"]

    report = ann.tried()
    assert report["summary"].endswith("of 6 games against 2 copies of steady.")
    assert (report["contest"], report["time_limit"]) == (contest.pk, 1)
    assert Tryout.objects.get().seed != contest.seed
    assert not Bot.objects.filter(owner=ann.user).exists()

    term.course.enrolments.update(left_at=timezone.now())
    assert ann.press().status_code in (403, 404)


def test_a_contest_that_takes_no_upload_takes_no_try(world):
    term = Term(world, students=["ann"])
    contest = term.contest()
    ann = Author(world, term.users["ann"], contest)
    contest.entrants.update(disqualified_for="copied")
    assert "takes no more uploads from you" in refusal_in(ann.press())
    Contest.objects.update(archived_at=timezone.now())
    assert "is archived" in refusal_in(ann.press())
    assert not Tryout.objects.exists()


def test_a_new_try_replaces_one_that_is_unfinished_even_in_a_workers_hands(ann):
    first = ann.start()
    claimed = tasks.SHORT_JOBS.claim().job
    assert ann.report(first)["summary"] == "Playing…"
    second = ann.start()
    tryouts.play(claimed, ann.world.sandbox)
    assert [ann.report(pk)["status"] for pk in (first, second)] == ["replaced", "waiting"]


def test_only_the_newest_results_are_kept(ann, monkeypatch):
    monkeypatch.setattr(tryouts, "MOST_KEPT", 2)
    ids = [ann.tried(BROKEN)["id"] for _ in range(3)]
    assert [len(ann.report(pk)["games"]) for pk in ids] == [0, 1, 1]
    assert "A newer try" in refusal_in(ann.replay(ids[0]))


def test_each_person_has_so_many_tries_an_hour(ann, monkeypatch):
    monkeypatch.setattr(tryouts, "MOST_PER_HOUR", 3)
    last = [ann.start() for _ in range(3)][-1]
    refused = ann.press()
    assert refused.status_code == 429
    assert "The limit is 3 tries an hour. The next is free in" in refusal_in(refused)
    assert ann.report(last)["status"] == "waiting"
    Author(ann.world, ann.world.user("bob")).start()
    Clock(monkeypatch).go_to(soon(minutes=61))
    ann.start()


def test_a_crowd_is_turned_away_but_those_in_the_queue_can_go_on(ann, monkeypatch):
    monkeypatch.setattr(tryouts, "MOST_WAITING", 1)
    ann.start()
    assert Author(ann.world, ann.world.user("bob")).press().status_code == 429
    ann.start()


def test_it_goes_to_the_workers_that_play_no_matches(ann):
    pk = ann.start()
    assert tasks.MATCHES.claim() is None
    assert tasks.SHORT_JOBS.claim().job == Tryout.objects.get(pk=pk)


def test_the_scheduler_wakes_a_worker_for_it(ann, monkeypatch):
    woken = {}
    monkeypatch.setattr("arena.celery.wake", woken.__setitem__)
    ann.start()
    scheduler._wake_workers()
    assert woken == {"checks": 1}


def test_another_worker_plays_it_when_a_dead_ones_lease_runs_out(ann):
    pk = ann.start()
    lost = tasks.SHORT_JOBS.claim().job
    assert not try_next(ann.world.sandbox)
    Tryout.objects.update(available_at=soon(hours=-1))
    assert try_next(ann.world.sandbox)
    assert len(ann.report(pk)["games"]) == 4
    with undone() as writes:
        tryouts.play(lost, ann.world.sandbox)  # it was only frozen
    assert writes == []


def test_when_it_must_give_way_it_ends_with_the_games_so_far(ann):
    pk, sandbox = ann.start(), ann.world.sandbox
    try_next(Breaking(sandbox, InterruptedPlayError()))
    assert ann.report(pk)["status"] == "waiting"
    try_next(Breaking(sandbox, InterruptedPlayError(), after=3))
    assert "of 1 game against" in ann.report(pk)["summary"]


def test_without_a_sandbox_it_waits_says_why_and_then_fails(ann, monkeypatch):
    pk = ann.start()
    heartbeats.beat(role="checks", name="here", slots=1, problem="no seccomp")
    with pytest.raises(SandboxUnavailableError):
        try_next(Breaking(ann.world.sandbox, SandboxUnavailableError("no seccomp")))
    tryouts.tidy()
    assert ann.report(pk)["summary"].startswith("Waiting, since no worker is able to run bots.")
    Clock(monkeypatch).go_to(timezone.now() + tryouts.LONGEST_WAIT, seconds=1)
    tryouts.tidy()
    assert ann.report(pk)["status"] == "failed"
    assert not Tryout.objects.get().packed_code


@pytest.mark.parametrize(
    ("error", "summary"),
    [(GameError("hush"), "The game's own rules failed"), (ArenaError("hush"), "The arena could")],
)
def test_a_failure_that_is_not_the_bots_is_not_blamed_on_it(ann, error, summary):
    pk = ann.start()
    Tryout.objects.update(tries_left=1)
    try_next(Breaking(ann.world.sandbox, error))
    tryouts.tidy()
    report = ann.report(pk)
    assert (report["status"], report["fault"]) == ("failed", None)
    assert report["summary"].startswith(summary)
    assert "hush" not in str(report)


def test_it_is_deleted_after_a_day_or_with_its_account(ann):
    old = ann.start()
    Tryout.objects.update(created_at=timezone.now() - tryouts.KEPT_FOR - timedelta(seconds=1))
    new = ann.start()
    scheduler._beat_and_tidy()
    assert [pk for pk in (old, new) if "id" in ann.report(pk)] == [new]
    delete_account(ann.user)
    assert not Tryout.objects.exists()


def test_it_is_deleted_with_its_contest(world):
    term = Term(world, students=["ann"])
    contest = term.contest()
    Author(world, term.users["ann"], contest).start()
    term.api("teacher").delete(f"/api/v1/contests/{contest.pk}/", {"name": contest.name}, JSON)
    assert not Tryout.objects.exists()
