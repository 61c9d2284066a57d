"""Start times, the clocks changing, recurrence, and the versions that a start freezes."""

import threading
from datetime import UTC, datetime

import pytest

from arena import scheduler
from arena.models import Match, Tournament
from arena.services.bots import active_version, uploads
from arena.services.tournaments import running_and_recurring
from tests.live.servers import wait_for
from tests.service.shortcuts import JSON, Clock, as_shown, play_out, words
from tests.service.world import edited

NEW = "/tournaments/new/"


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.fixture
def clock(monkeypatch):
    """Paris's clocks go forward on 30 March 2031, and back on 26 October."""
    clock = Clock(monkeypatch)
    clock.go_to(utc("2031-03-01T00:00"))
    return clock


@pytest.fixture
def ann(clock, world):
    return world.user("ann", is_organiser=True)


def save_form(browser, **fields):
    return browser.post(NEW, as_shown(browser, NEW) | {"name": "cup", "game": "expoker"} | fields)


def save_unchanged(browser, tournament):
    edit = f"{tournament.get_absolute_url()}edit/"
    assert "make 2" in words(browser.get(edit))
    assert browser.post(edit, as_shown(browser, edit)).status_code == 302


@pytest.mark.slow
def test_a_form_saved_three_times_in_shanghai_does_not_move(world, ann):
    browser = world.browser(ann)
    terms = {"expoker_jokers": "False", "seed": "hidden-deck", "time_limit": 0.5}
    save_form(browser, starts_at="2031-03-05T09:00", time_zone="Asia/Shanghai", **terms)
    [before] = Tournament.objects.values()
    assert before["starts_at"] == utc("2031-03-05T01:00")
    for _ in range(3):
        save_unchanged(browser, Tournament.objects.get())
    assert list(Tournament.objects.values()) == [before]
    assert b"hidden-deck" not in browser.get(f"/tournaments/{before['id']}/edit/").content


@pytest.mark.parametrize("moment", ["2031-03-05T22:59:59", "2031-10-26T01:30"])
def test_a_time_that_the_form_cannot_spell_survives_it(world, ann, moment):
    cup = world.tournament(ann, starts_at=utc(moment), time_zone="Europe/Paris")
    save_unchanged(world.browser(ann), cup)
    assert Tournament.objects.get().starts_at == utc(moment)


@pytest.mark.parametrize("night", ["2031-03-30", "2031-10-26"])
def test_half_past_two_on_the_night_the_clocks_change(world, ann, night):
    answer = save_form(world.browser(ann), starts_at=f"{night}T02:30", time_zone="Europe/Paris")
    assert "happens twice or not at all" in words(answer)
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    "starts",
    [
        ["2031-03-29T01:30", "2031-03-30T01:30", "2031-03-31T00:30"],
        ["2031-10-25T00:30", "2031-10-26T00:30", "2031-10-27T01:30"],
    ],
)
def test_a_daily_event_at_half_past_two_fires_once_a_night(world, ann, clock, starts):
    world.tournament(ann, starts_at=utc(starts[0]), time_zone="Europe/Paris", repeat="daily")
    for start in starts:
        for minutes in (1, 61):
            clock.go_to(utc(start), minutes=minutes)
            world.tick()
    fired = Tournament.objects.filter(status="running").order_by("pk")
    assert [each.starts_at for each in fired] == list(map(utc, starts))
    assert len({each.seed for each in Tournament.objects.all()}) == 4


def test_after_an_outage_it_starts_once(world, ann, clock):
    cup = world.tournament(ann, starts_at=utc("2031-03-02T12:00"), repeat="daily")
    world.tick()
    assert not Match.objects.exists()
    clock.go_to(utc("2031-03-09T13:00"))
    world.tick()
    running_and_recurring.start(cup)  # as a second scheduler would, which had read it before
    assert Match.objects.count() == 1
    assert list(Tournament.objects.values_list("status", "starts_at")) == [
        ("scheduled", utc("2031-03-10T12:00")),
        ("running", utc("2031-03-02T12:00")),
    ]


def test_a_daily_event_made_weekly_keeps_to_the_day_that_is_shown(world, ann, clock):
    world.tournament(ann, starts_at=utc("2031-03-02T12:00"), repeat="daily")
    clock.go_to(utc("2031-03-02T12:01"))
    world.tick()
    following = Tournament.objects.get(status="scheduled")
    world.api(ann).patch(f"/api/v1/tournaments/{following.pk}/", {"repeat": "weekly"}, JSON)
    clock.go_to(utc("2031-03-03T12:01"))
    world.tick()
    assert Tournament.objects.get(status="scheduled").starts_at == utc("2031-03-10T12:00")


def test_the_version_that_plays_is_the_last_uploaded_before_the_start(world, ann, clock):
    bot, gone = world.bot(ann), world.bot(ann, name="gone")
    cup = world.tournament(ann, starts_at=utc("2031-03-01T23:59"))
    active_version.retire(user=ann, bot=gone)
    for moment in ("2031-03-01T23:58", "2031-03-02T00:01"):
        clock.go_to(utc(moment))
        uploads.submit_version(user=ann, bot=bot, file=edited())
    world.tick()
    assert not cup.entries.exists()
    world.check_uploads()
    world.tick()
    own = cup.entries.filter(version__bot__owner=ann)
    assert [str(entry.version) for entry in own] == ["mine v2"]
    late_change = world.api(ann).patch(f"/api/v1/tournaments/{cup.pk}/", {"deals": 2}, JSON)
    assert late_change.status_code == 400


def test_a_slow_step_holds_up_no_other_and_is_not_begun_twice():
    threads, release, done = scheduler.StepThreads(), threading.Event(), []
    threads.take("slow", lambda: done.append(release.wait(60)))
    threads.take("slow", lambda: done.append("twice"))
    threads.take("quick", lambda: done.append("quick"))
    wait_for(lambda: done, "the quick step")
    assert done == ["quick"]
    release.set()
    wait_for(
        lambda: threads.take("slow", lambda: done.append("again")) or "again" in done, "a turn"
    )
    assert done[:3] == ["quick", True, "again"]


def test_a_users_recurring_tournaments_stay_within_the_limit_of_two(world, clock):
    bob = world.user("bob")
    for name in ("early", "late"):
        world.tournament(bob, name=name, starts_at=utc("2031-03-02T12:00"), repeat="daily")
    for day in range(2, 6):
        clock.go_to(utc(f"2031-03-0{day}T12:01"))
        world.tick()
        assert list(Tournament.objects.values_list("status", flat=True)) == ["running"] * 2
    play_out(world)
    following = Tournament.objects.unfinished().values_list("name", "starts_at")
    assert sorted(following) == [(name, utc("2031-03-06T12:00")) for name in ("early", "late")]


def test_a_forecast_is_refused_when_saving_would_be(world):
    api = world.api(bob := world.user("bob"))
    for _ in range(2):
        world.tournament(bob)
    draft = {"name": "cup", "game": "expoker", "seats": 2, "deals": 1}
    saved, forecast = (api.post(f"/api/v1/tournaments/{x}", draft, JSON) for x in ("", "forecast/"))
    assert (forecast.status_code, forecast.json()) == (400, saved.json())
