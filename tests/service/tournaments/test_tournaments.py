"""Round robins: scheduling, forecasts, progress and results."""

from collections import Counter
from dataclasses import replace
from itertools import chain, combinations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.models import Match, Tournament
from arena.services.tournaments import lineups
from tests.service.shortcuts import (
    JSON,
    as_shown,
    play_out,
    ready_bots,
    sheet,
    soon,
    words,
)
from tests.service.world import play_next

API, NEW = "/api/v1/tournaments/", "/tournaments/new/"
CUP = {"name": "cup", "game": "expoker", "deals": 1}


@pytest.fixture
def organiser(world):
    return world.user("olive", is_organiser=True)


def test_a_round_robin_from_the_form_to_its_results(world, organiser):
    world.bot(organiser, name="=1+1")
    browser = world.browser(organiser)
    page = browser.post(NEW, as_shown(browser, NEW) | CUP | {"deals": 12}).url
    world.tick()
    play_next(world.sandbox)
    assert "20 of 72 games" in words(browser.get(page))
    play_out(world)

    visitor = world.browser()
    assert "72 of 72 games" in words(visitor.get(page))
    assert "Cross table" in words(visitor.get(page))
    rows = sheet(visitor.get(f"/api/v1{page}csv/"))
    assert sorted((row["name"], row["games"]) for row in rows) == [
        (name, "48") for name in ("'=1+1", "random", "steady")
    ]
    shares = [row["shares"] for row in visitor.get(f"/api/v1{page}cross-table/").json()["results"]]
    for i, j in combinations(range(3), 2):
        assert shares[i][j] + shares[j][i] == pytest.approx(1)
    for row, own in zip(rows, shares, strict=True):
        assert sum(filter(None, own)) / 2 == pytest.approx(float(row["win_share"]), abs=1e-4)
    assert len(visitor.get("/api/v1/leaderboards/expoker/").json()["results"]) == 3


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({}, "4 bots at 6 tables make 12 games"),
        ({"seats": 3, "deals": 5}, "4 bots at 4 tables make 60 games"),
        ({"max_games": 9}, "4 tables make 8 games"),
        ({"starts_at": f"{soon(days=9):%Y-%m-%d}T12:00", "repeat": "daily"}, "It will be rated"),
        ({"seed": "abc"}, "not be rated: its seed was chosen"),
        ({"expoker_jokers": "False"}, "not be rated: its rule options"),
        ({"time_limit": 5}, "not be rated: its time limit"),
        ({"max_games": 1}, "needs at least 4 games"),
    ],
)
def test_the_form_forecasts_without_saving(world, organiser, change, said):
    ready_bots(2)
    browser = world.browser(organiser)
    form = as_shown(browser, NEW) | CUP | change | {"name": "", "forecast": ""}
    assert said in words(browser.post(NEW, form))
    assert not Tournament.objects.exists()


def test_an_unrated_tournament_leaves_the_leaderboard_alone(world):
    ann = world.user("ann")
    assert "only an organiser's" in words(world.browser(ann).get(NEW))
    terms = {"options": {"jokers": False}, "time_limit": 0.5}
    assert not world.api(ann).post(API, CUP | terms, JSON).json()["rated"]
    play_out(world)
    match = Match.objects.get(status="finished")
    assert (match.options["jokers"], match.time_limit) == (False, 0.5)
    assert world.browser().get("/api/v1/leaderboards/expoker/").json()["results"] == []


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"seats": 99}, "seats", "99"),
        ({"deals": 0}, "deals", "at least 1"),
        ({"deals": 1001}, "deals", "2,000"),
        ({"bots": [10**30, 1]}, "bots", "no ready"),
        ({"bots": [1, 1]}, "bots", "twice"),
        ({"time_limit": 61}, "time_limit", "60"),
        ({"options": {"joker": False}}, "options", "jokers"),
        ({"starts_at": "0001-01-02T00:00Z"}, "starts_at", "has passed"),
        ({"starts_at": "9999-01-01T00:00Z"}, "starts_at", "ten years"),
        ({"time_zone": "Paris"}, "time_zone", "Europe/Paris"),
        ({"seed": "abc", "repeat": "daily"}, "seed", "fresh seed"),
        ({"max_games": 1}, "max_games", "at least 2"),
    ],
)
def test_a_refusal_names_its_cause(world, change, field, cause):
    answer = world.api(world.user("ann")).post(API, CUP | change, JSON)
    assert answer.status_code == 400
    assert cause in answer.json()[field][0]


def test_cancelling_keeps_what_was_played(world, organiser):
    ready_bots(1)
    url = f"{API}{world.tournament(organiser).pk}/"
    world.tick()
    play_next(world.sandbox)
    assert world.api(world.user("ann")).post(f"{url}cancel/").status_code == 403
    api = world.api(organiser)
    assert api.get(url).json()["seed"] is None
    api.post(f"{url}cancel/")
    play_out(world)
    state = api.get(url).json()
    assert (state["status"], state["games_played"], state["games_total"]) == ("cancelled", 2, 6)
    assert len(api.get(f"{url}standings/").json()["results"]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("size", [5, 30, 300])
def test_schedules_are_balanced_and_every_pair_meets(world, organiser, settings, size):
    settings.ARENA_LIMITS = replace(settings.ARENA_LIMITS, organiser_games=100_000)
    bots = [bot.pk for bot in ready_bots(size, game="skyjo")]
    for seats in (seats for seats in (2, 3, 4, 8) if seats <= size):
        cup = world.tournament(organiser, game="skyjo", bots=bots, seats=seats, deals=1 + size % 4)
        tables = lineups.seat(cup, lineups.at_start(cup))
        appearances = Counter(chain.from_iterable(tables))
        assert len(tables) == cup.tables
        assert max(appearances.values()) - min(appearances.values()) <= 1
        pairs = {pair for table in tables for pair in combinations(sorted(table), 2)}
        assert len(pairs) == size * (size - 1) // 2


def test_saving_300_bots_makes_no_matches_and_few_queries(world, organiser):
    ready_bots(298)
    api = world.api(organiser)
    with CaptureQueriesContext(connection) as queries:
        saved = api.post(API, CUP | {"deals": 10}, JSON).json()
    assert saved["games_total"] == 44_850 * 20
    assert len(queries) < 15
    assert not Match.objects.exists()
    world.tick()
    assert 0 < Match.objects.count() < 1000


def test_a_field_that_outgrows_the_limit_plays_what_fits(world):
    cup = world.tournament(world.user("ann"), deals=100, starts_at=soon(hours=1))
    ready_bots(8)
    Tournament.objects.update(starts_at=soon(seconds=0))
    world.tick()
    cup.refresh_from_db()
    assert (cup.status, cup.games_total, cup.entries.count()) == ("running", 2000, 10)
