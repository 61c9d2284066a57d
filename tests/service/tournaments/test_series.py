"""A recurring tournament as a whole: its next run, its end, and its seasons."""

from importlib import import_module

import pytest
from django.apps import apps

from arena.models import Bot, Entry, Tournament
from arena.services.contests import life_cycle
from arena.services.tournaments import seasons
from engine.stats.ranks import season_points
from tests.service.shortcuts import Clock, play_out, ready_bots, soon, words
from tests.service.world import BROKEN, refusal_in


def ask(world, tournament, what):
    return world.browser().get(f"/api/v1/tournaments/{tournament.pk}/{what}/").json()


def scheduled():
    return Tournament.objects.get(status="scheduled")


@pytest.mark.parametrize(
    ("ranked", "points"),
    [
        ("1a 2b 3c", [25, 18, 15]),
        ("1a 1b 3c", [25, 25, 15]),
        ("1a 2a 3a 4b", [25, 18, 15, 18]),  # copies take nothing from another owner
        ("1a 2b 3c 4d 5e 6f 7g 8h 9i 10j 11k", [25, 18, 15, 12, 10, 8, 6, 4, 2, 1, 0]),
    ],
)
def test_points(ranked, points):
    assert season_points([(int(bot[:-1]), bot[-1]) for bot in ranked.split()]) == points


def test_a_season_adds_up_its_occurrences_and_the_next_starts_afresh(world, monkeypatch):
    monkeypatch.setattr(seasons, "LENGTH", 2)
    clock, ada = Clock(monkeypatch), world.user("ada")
    bots = ready_bots(2) + ready_bots(1, BROKEN, prefix="broken")
    runs = [world.tournament(ada, bots=[bot.pk for bot in bots], repeat="daily")]
    for _ in range(3):
        clock.go_to(runs[-1].starts_at, seconds=1)
        play_out(world)
        runs.append(scheduled())
    first, second, third, fourth = runs

    places = {bot.pk: [] for bot in bots}
    for run in (first, second):
        for row in ask(world, run, "standings")["results"]:
            places[row["bot"]].append(row["rank"])
    table = ask(world, first, "season")["results"]
    assert {row["bot"]: [each["place"] for each in row["results"]] for row in table} == places
    scores = [(row["points"], row["wins"]) for row in table]
    assert scores == sorted(scores, reverse=True)
    for row, score in zip(table, scores, strict=True):
        own = places[row["bot"]]
        assert score == (sum((25, 18, 15)[place - 1] for place in own), own.count(1))
        assert row["rank"] == 1 + scores.index(score)
    assert [len(row["results"]) for row in ask(world, third, "season")["results"]] == [1, 1, 1]
    assert [ask(world, run, "series")["season"] for run in (second, third)] == [
        {
            "number": 1,
            "tournaments": [first.pk, second.pk],
            "previous": None,
            "following": third.pk,
        },
        {
            "number": 2,
            "tournaments": [third.pk, fourth.pk],
            "previous": second.pk,
            "following": None,
        },
    ]
    page = words(world.browser().get(f"/tournaments/{second.pk}/season/"))
    assert f"1 {table[0]['name']} {table[0]['owner']} {table[0]['points']}" in page

    # An upgrade finds the same series and points in what an earlier release stored.
    Entry.objects.update(place=None, season_points=0)
    Tournament.objects.update(first_occurrence=None)
    import_module("arena.migrations.0010_seasons_of_stored_tournaments").join_series(apps, None)
    assert ask(world, first, "season")["results"] == table


def test_points_do_not_tell_that_an_entry_and_a_bot_have_one_owner(world):
    own, entry = ready_bots(2)
    Bot.objects.filter(pk=entry.pk).update(owner=own.owner, was_entry=True)
    (last,) = ready_bots(1, BROKEN, prefix="broken")
    run = world.tournament(own.owner, bots=[own.pk, entry.pk, last.pk], repeat="daily")
    play_out(world)
    for rank, bot in enumerate((own, entry, last), start=1):
        run.board.ratings.filter(version__bot=bot).update(rank=rank)
    seasons.award_points(run)
    assert [row["points"] for row in ask(world, run, "season")["results"]] == [25, 18, 15]


def test_any_occurrence_says_when_the_next_runs_and_can_end_the_series(world, monkeypatch):
    monkeypatch.setattr(seasons, "LENGTH", 1)
    ada = world.user("ada")
    first, browser = world.tournament(ada, repeat="weekly"), world.browser(ada)
    world.tick()
    following = scheduled()
    page = words(browser.get(first.get_absolute_url()))
    assert f"{following.starts_at:%Y-%m-%d %H:%M} UTC" in page
    assert "End the series" in page
    assert ask(world, first, "series")["next_run"]["tournament"] == following.pk

    browser.post(f"/tournaments/{first.pk}/end-series/")
    play_out(world)
    assert list(Tournament.objects.values_list("status", flat=True)) == ["cancelled", "finished"]
    page = words(browser.get(first.get_absolute_url()))
    assert ("The series has ended" in page, "End the series" in page) == (True, False)
    season = {"number": 1, "tournaments": [first.pk], "previous": None, "following": None}
    assert ask(world, following, "series") == {"next_run": None, "season": season}


def test_a_next_run_that_waits_for_room_is_told_and_ended_too(world):
    ada = world.user("ada")
    first, once = (
        world.tournament(ada, repeat="daily"),
        world.tournament(ada, starts_at=soon(days=9)),
    )
    world.tick()
    assert ask(world, first, "series")["next_run"]["tournament"] is None
    api = world.api(ada)
    assert "does not recur" in refusal_in(api.post(f"/api/v1/tournaments/{once.pk}/end-series/"))
    assert api.post(f"/api/v1/tournaments/{first.pk}/end-series/").status_code == 200
    play_out(world)
    assert list(Tournament.objects.values_list("status", flat=True)) == ["scheduled", "finished"]


def test_recurring_practice_has_a_next_run_and_no_season(world):
    teacher = world.user("teacher", is_organiser=True)
    terms = {"game": "expoker", "seats": 2, "deals": 1, "private": False}
    draft = life_cycle.Draft(name="cup", deadline=soon(days=9), **terms)
    contest = life_cycle.create(user=teacher, draft=draft)
    practice = life_cycle.schedule_practice(user=teacher, contest=contest, repeat="daily")
    world.tick()
    found = ask(world, practice, "series")
    following = contest.rounds.get(kind="practice", status="scheduled")
    assert (found["next_run"]["tournament"], found["season"]) == (following.pk, None)
    assert world.browser().get(f"/tournaments/{practice.pk}/season/").status_code == 404
