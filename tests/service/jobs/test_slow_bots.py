"""Slow bots in the real sandbox: short matches, interruptions, cancels and forecasts."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from arena import tasks
from arena.models import Match, Play, Share, Version
from arena.models.jobs import TRIES
from arena.services.bots import uploads
from arena.services.jobs import leases
from arena.services.matches import human_play, logs
from arena.services.tournaments import scheduling
from engine.play import match as engine
from engine.sandbox.template_pool import Sandbox
from tests.live.servers import wait_for
from tests.service.shortcuts import JSON, play_out, ready_bots
from tests.service.world import LAST_LEGAL, claim_next, play_next, upload

NAPS = f"import time\ntime.sleep(0.1)\n{LAST_LEGAL}"
STALLS = f"import time\ntime.sleep(50)\n{LAST_LEGAL}"
real_threads = pytest.mark.django_db(transaction=True)


def games_of(cup):
    """Every game's log, whichever match it is in."""
    text = b"".join(b"".join(logs.match_log(m).chunks) for m in cup.matches.with_bots())
    return sorted(text.split(b'{"type":"game"')[1:])


@contextmanager
def working(queue):
    """A worker on a thread of its own, which takes one job."""

    def work():
        try:
            return replace(queue, look_every=0.05).do_next(sandbox)
        finally:
            connection.close()

    with closing(Sandbox()) as sandbox, ThreadPoolExecutor(1) as pool:
        try:
            yield pool.submit(work)
        finally:
            sandbox.interruption.set()


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


@pytest.mark.slow
def test_slow_bots_make_short_matches_of_the_very_same_games(world, monkeypatch):
    ann, field = world.user("ann"), [bot.pk for bot in ready_bots(2, NAPS)]
    cups = []
    for seconds in (1000, 0.2):
        monkeypatch.setattr(engine, "MATCH_SECONDS", seconds)
        cups.append(world.tournament(ann, bots=field, deals=4, seed="same"))
        play_out(world)
        cups[-1].refresh_from_db()
    assert [list(cup.matches.values_list("deals", flat=True)) for cup in cups] == [[4], [1] * 4]
    assert [(cup.status, cup.games_played) for cup in cups] == [("finished", 8)] * 2
    assert len(set(games_of(cups[0]))) == 8
    assert games_of(cups[0]) == games_of(cups[1])


def test_sleeping_is_charged_to_the_account_and_noted_for_the_bot(world):
    ann, field = world.user("ann"), [bot.pk for bot in ready_bots(2, NAPS)]
    world.tournament(ann, bots=field)
    play_out(world)
    assert Share.objects.get(name=f"user {ann.pk}").used >= 0.4
    assert min(v.seconds_per_game for v in Version.objects.filter(bot__in=field)) > 0.05


def test_the_account_that_has_had_least_time_goes_first(world):
    field, cups = [world.house("steady").pk, world.house("random").pk], {}
    for name, used in (("ann", 500), ("bob", 20), ("cy", 300)):
        cups[name] = world.tournament(user := world.user(name), bots=field)
        Share.objects.create(queue="matches", name=f"user {user.pk}", used=used)
    world.tick()
    assert [claim_next().tournament for _ in cups] == [cups[name] for name in ("bob", "cy", "ann")]


def test_an_account_that_was_idle_starts_level_with_the_busy_ones(world):
    Share.objects.create(queue="matches", name="busy", used=500, served_at=500)
    field = [world.house("steady").pk, world.house("random").pk]
    world.tournament(ann := world.user("ann"), bots=field)
    play_out(world)
    assert 500 < Share.objects.get(name=f"user {ann.pk}").used < 600


def test_an_interrupted_match_keeps_its_whole_deals_and_plays_the_rest_later(world):
    field = [
        world.house("steady").pk,
        world.bot(ann := world.user("ann"), source=f"print(1)\n{LAST_LEGAL}").pk,
    ]
    cup = world.tournament(ann, bots=field, deals=3)
    world.tick()

    class InterruptedInTheFourthGame:
        interruption, seated = world.sandbox.interruption, 0

        def seat(self, *arguments):
            self.seated += 1
            if self.seated == 7:
                self.interruption.set()
            return world.sandbox.seat(*arguments)

    assert play_next(InterruptedInTheFourthGame())
    played, rest = cup.matches.order_by("number")
    assert (played.status, played.deals, rest.first_deal, rest.deals) == ("finished", 1, 1, 2)
    assert [entry.game for entry in played.table.get(position=1).console.entries] == [1, 2]
    play_out(world)
    cup.refresh_from_db()
    assert (cup.status, cup.games_played, cup.faults) == ("finished", 6, 0)


@real_threads
def test_a_cancel_stops_a_game_that_is_under_way(world):
    ann, field = world.user("ann"), [bot.pk for bot in ready_bots(2, STALLS)]
    cup = world.tournament(ann, bots=field, time_limit=60)
    world.tick()
    with working(tasks.MATCHES) as job:
        wait_for(Match.objects.filter(status="running").exists, "the claim")
        scheduling.cancel(user=ann, tournament=cup)
        assert job.result(timeout=40)
    assert Match.objects.get().status == "cancelled"


@pytest.mark.slow
@real_threads
def test_a_long_game_gives_way_to_new_work_and_loses_no_try(world):
    slow = world.tournament(
        world.user("ann"), bots=[bot.pk for bot in ready_bots(2, STALLS)], deals=20, time_limit=60
    )
    world.tick()
    oldest = slow.matches.filter(pk=claim_next().pk)
    oldest.update(claimed_at=ago(100), available_at=ago(-100))
    youngest = slow.matches.exclude(pk__in=oldest)
    with working(tasks.MATCHES) as job:
        wait_for(youngest.filter(status="running").exists, "the claim")
        quick = world.tournament(world.user("bob"), bots=[b.pk for b in ready_bots(2, prefix="q")])
        world.tick()
        youngest.update(claimed_at=ago(6))
        assert job.result(timeout=40)
    assert youngest.values_list("status", "tries_left").get() == ("queued", TRIES)
    assert claim_next().tournament == quick


@real_threads
def test_a_persons_move_interrupts_a_slow_check(world, settings):
    play_limits = replace(settings.ARENA_LIMITS.play, cpu_seconds=60)
    settings.ARENA_LIMITS = replace(settings.ARENA_LIMITS, play=play_limits)
    ann = world.user("ann")
    for name in "ab":
        uploads.submit_bot(user=ann, game="expoker", name=name, file=upload(STALLS))
    Version.objects.filter(pk=tasks.SHORT_JOBS.claim().job.pk).update(available_at=ago(-100))
    with working(tasks.SHORT_JOBS) as job:
        wait_for(lambda: leases.running(Version.objects.all()).count() == 2, "both checks")
        human_play.start(viewer=ann, game="expoker", opponents=[world.house("steady").pk])
        Play.objects.update(status="bots_turn")
        assert job.result(timeout=40)
    assert isinstance(tasks.SHORT_JOBS.claim().job, Play)
    assert Version.objects.filter(bot__owner=ann, status="pending").count() == 2


@pytest.mark.parametrize(
    ("measured", "reads_clock", "limit", "per_seat"),
    [
        (0.01, False, 2, 0.015),
        (1.5, False, 60, 1.505),
        (1.5, True, 60, 45.005),  # it paces itself by the limit
        (0.01, True, 60, 0.015),  # it only guards against it
        (3.0, False, 0.5, 1.505),  # it is stopped at the limit
    ],
)
def test_a_forecast_uses_the_bots_own_times(world, measured, reads_clock, limit, per_seat):
    field = [bot.pk for bot in ready_bots(2)]
    Version.objects.filter(bot__in=field).update(
        seconds_per_game=measured, reads_time_left=reads_clock
    )
    draft = {"name": "cup", "game": "expoker", "seats": 2, "deals": 50, "time_limit": limit}
    answer = world.api(world.user("ann")).post(
        "/api/v1/tournaments/forecast/", json.dumps(draft | {"bots": field}), JSON
    )
    assert answer.json()["seconds"] == pytest.approx(100 * 2 * per_seat)


def test_a_check_measures_a_bots_time_with_its_sleep(world):
    version = world.bot(world.user("ann"), source=f"{NAPS}# view.time_left\n").active_version
    assert version.seconds_per_game > 0.05 > version.cpu_seconds
    assert version.reads_time_left
