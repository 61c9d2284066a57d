"""A job's life, one step at a time: claims, leases, failures, retries and fair shares."""

import os
import signal
import threading
import time
from collections import Counter
from datetime import timedelta

import pytest
from django.db import InternalError, OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from arena.models import Heartbeat, Match, Result, Version
from arena.models.jobs import TRIES
from arena.services.bots import checks, deletion, uploads
from arena.services.jobs import heartbeats, leases
from arena.services.matches import playing
from engine.sandbox import SandboxUnavailableError
from tests.service.world import check_next, claim_next, edited, play_next, upload


def expire(jobs):
    """As if every lease and every wait before a retry had run out."""
    jobs.update(available_at=timezone.now() - timedelta(seconds=1))


class Killing:
    """The real sandbox, on a host whose out-of-memory killer takes every bot."""

    def __init__(self, sandbox):
        self._sandbox, self.interruption = sandbox, sandbox.interruption

    def seat(self, *arguments):
        player = self._sandbox.seat(*arguments)
        os.kill(player._pid, signal.SIGKILL)
        return player


class Raising:
    def __init__(self, error):
        self._error, self.interruption = error, threading.Event()

    def seat(self, *arguments):
        raise self._error


@pytest.fixture
def ada(world):
    return world.user("ada", is_superuser=True)


@pytest.fixture
def cup(world, ada):
    """Running, with one match of two games to play."""
    field = [world.house("steady").pk, world.house("random").pk]
    tournament = world.tournament(ada, bots=field)
    world.tick()
    return tournament


def test_a_task_delivered_twice_plays_once(world, cup):
    assert [play_next(world.sandbox) for _ in range(2)] == [True, False]
    cup.refresh_from_db()
    assert (cup.games_played, Result.objects.count(), Match.objects.get().attempt) == (2, 1, 1)


def test_a_dead_workers_match_waits_for_its_lease_and_is_then_played(world, cup):
    claim_next()
    assert not play_next(world.sandbox)
    expire(Match.objects)
    world.settle()
    cup.refresh_from_db()
    assert (cup.status, cup.games_played) == ("finished", 2)


def test_a_worker_that_wakes_after_its_lease_passed_on_changes_nothing(world, cup):
    sleeper = claim_next()
    expire(Match.objects)
    successor = claim_next()
    held = Match.objects.values().get()

    playing.play(sleeper, world.sandbox)
    with leases.working_on(Match.objects.open(), sleeper, leases.Watch()):
        raise ValueError("nor may it report a failure")
    assert (Match.objects.values().get(), Result.objects.count()) == (held, 0)

    playing.play(successor, world.sandbox)
    playing.play(sleeper, world.sandbox)
    cup.refresh_from_db()
    assert (cup.games_played, Result.objects.count()) == (2, 1)


def test_a_check_that_wakes_after_its_lease_passed_on_gives_no_verdict(world, ada):
    bot = uploads.submit_bot(user=ada, game="expoker", name="mine", file=upload()).version.bot

    class Overtaken:
        interruption = world.sandbox.interruption

        def seat(self, *arguments):
            expire(checks.pending())
            leases.claim(checks.pending(), order=["pk"])
            return world.sandbox.seat(*arguments)

    assert check_next(Overtaken())
    assert bot.versions.get().status == "pending"


@pytest.mark.slow
def test_a_match_that_keeps_failing_is_shown_to_its_organiser_who_can_retry_it(world, ada, cup):
    for _ in range(TRIES):
        world.tick()
        expire(Match.objects)
        assert play_next(Killing(world.sandbox))
    assert not play_next(world.sandbox)
    world.tick()
    cup.refresh_from_db()
    assert (cup.status, cup.games_played) == ("failed", 0)
    assert "killed from outside" in world.browser(ada).get(cup.get_absolute_url()).text

    assert world.api(ada).post(f"/api/v1/tournaments/{cup.pk}/retry/").status_code == 200
    world.settle()
    cup.refresh_from_db()
    assert (cup.status, cup.games_played) == ("finished", 2)
    assert [seat.faults for seat in Match.objects.get().table.all()] == [0, 0]


def test_a_failed_attempt_waits_before_the_next(world, cup):
    Match.objects.update(tries_left=2)  # by now the wait is long
    assert play_next(Killing(world.sandbox))
    assert not play_next(world.sandbox)


def test_a_match_that_kills_its_workers_is_set_aside_but_not_during_its_last_try(world, cup):
    for _ in range(TRIES):
        expire(Match.objects)
        assert claim_next()
    world.tick()
    assert Match.objects.get().status == "running"
    expire(Match.objects)
    world.tick()
    failed = Match.objects.get()
    assert (failed.status, failed.last_failure) == ("failed", "Its worker stopped every time.")


@pytest.mark.parametrize(
    "error",
    [
        SystemExit(),
        SandboxUnavailableError("no seccomp"),
        OperationalError("database or disk is full"),
        InternalError("terminating connection due to idle-in-transaction timeout"),
    ],
    ids=lambda error: type(error).__name__,
)
def test_the_hosts_own_trouble_costs_no_try_and_frees_the_match_at_once(world, cup, error):
    with pytest.raises(type(error)):
        play_next(Raising(error))
    assert Match.objects.get().tries_left == TRIES
    assert play_next(world.sandbox)


def test_an_upload_that_cannot_be_checked_blames_no_bot_and_keeps_the_old_version(world, ada):
    bot = world.bot(ada)
    second = uploads.submit_version(user=ada, bot=bot, file=edited()).version
    for _ in range(TRIES):
        expire(checks.pending())
        assert check_next(Killing(world.sandbox))
    world.tick()
    second.refresh_from_db()
    bot.refresh_from_db()
    assert (second.status, bot.active_version.number) == ("rejected", 1)
    assert "no fault of the bot" in second.error


def test_one_users_many_uploads_do_not_hold_up_anothers(world, ada):
    for user, name in [(ada, "a"), (ada, "b"), (ada, "c"), (world.user("bob"), "bobs")]:
        uploads.submit_bot(user=user, game="expoker", name=name, file=upload())
    for _ in range(2):
        check_next(world.sandbox)
    assert Version.objects.get(bot__name="bobs").status == "ready"


def test_one_accounts_tournaments_share_its_workers(world, ada, cup):
    Match.objects.update(status="cancelled")
    field = list(cup.invited.values_list("pk", flat=True))
    large, small = (world.tournament(ada, bots=field, deals=deals) for deals in (200, 30))
    world.tick()

    claimed = [claim_next().tournament_id for _ in range(23)]
    assert Counter(claimed[:6]) == {large.pk: 3, small.pk: 3}
    assert claimed[6:] == [large.pk] * 17


def test_a_bot_deleted_in_mid_tournament_loses_only_its_unplayed_matches(world, ada):
    bot = world.bot(ada)
    field = [bot.pk, world.house("steady").pk, world.house("random").pk]
    cup = world.tournament(ada, bots=field)
    world.tick()
    own = Match.objects.filter(table__version__bot=bot)
    while not own.filter(status="finished").exists():
        assert play_next(world.sandbox)
    deletion.delete_bot(user=ada, bot=bot)
    world.settle()
    cup.refresh_from_db()
    assert (cup.status, cup.games_played, cup.games_total) == ("finished", 4, 4)
    assert sorted(own.values_list("status", flat=True)) == ["cancelled", "finished"]


def test_a_claim_does_not_read_the_matches_already_played(cup):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL plans by its statistics")
    with CaptureQueriesContext(connection) as queries:
        claim_next()
    searches = [q["sql"] for q in queries if q["sql"].startswith("SELECT") and "match" in q["sql"]]
    plans = [connection.cursor().execute(f"EXPLAIN QUERY PLAN {q}").fetchall() for q in searches]
    steps = [step[-1] for plan in plans for step in plan if " arena_match " in f"{step[-1]} "]
    assert len(steps) == 3
    assert [step for step in steps if "matches_by_status (status=?" not in step] == []


def test_a_heartbeat_is_written_only_when_it_is_news(db):
    def beat(**state):
        time.sleep(0.002)  # SQLite's clock counts milliseconds
        heartbeats.beat(role="matches", name="host:1", slots=3, layers=["seccomp"], **state)
        return Heartbeat.objects.get().seen_at

    first = beat()
    assert (beat(), heartbeats.match_slots()) == (first, 3)
    Heartbeat.objects.update(seen_at=first - timedelta(seconds=30))
    assert beat() > first
    beat(problem="no sandbox")
    assert (Heartbeat.objects.get().problem, heartbeats.match_slots()) == ("no sandbox", 1)
