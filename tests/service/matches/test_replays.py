"""Replays, and the links to them from a bot's page."""

import re

import pytest

from arena.models import Match
from tests.service.shortcuts import body
from tests.service.world import upload

FLAKY = """
def act(view):
    print("round", view.round)
    assert view.options["jokers"] or view.round < 2
    return view.legal[-1]
"""


@pytest.fixture
def played(world):
    ada = world.user("ada")
    bot = world.bot(ada, source=FLAKY)
    for options in ({}, {"jokers": False}):
        world.tournament(
            ada, deals=2, bots=[bot.pk, world.house("steady").pk], options=options, seed="1"
        )
    world.settle()
    return ada, bot, *Match.objects.order_by("tournament_id")


def test_a_dropped_log_gives_the_same_replay_as_its_match(world, played):
    visitor, match = world.browser(), f"/api/v1/matches/{played[3].pk}/"
    log = body(visitor.get(f"{match}log/"))
    for query in ({}, {"seat": 1}):
        stored = visitor.get(f"{match}games/3/", query).json()
        dropped = visitor.post("/api/v1/replays/", {"file": upload(log), "game": 3, **query}).json()
        assert dropped == stored
        assert [game["deal"] for game in stored["games"]] == [1, 1, 2, 2]


def test_only_the_owner_gets_the_console_and_the_traceback_at_their_moves(world, played):
    ada, _, _, match = played
    path = f"/api/v1/matches/{match.pk}/games/1/"
    assert world.browser().get(path).json()["console"] == []
    answer = world.browser(ada).get(path).json()
    *printed, traceback = answer["console"]
    assert [entry["text"] for entry in printed] == [f"round {n}\n" for n in (1, 1, 2)]
    [faulted] = [f["move"] for f in answer["film"]["frames"] if "fault (crash)" in f["said"][0]]
    assert (traceback["move"], "AssertionError" in traceback["text"]) == (faulted, True)


def test_a_game_or_seat_that_is_not_there_is_refused(world, played):
    games = f"/api/v1/matches/{played[2].pk}/games/"
    places = ["0/", "5/", "1/?seat=2", "1/?seat=-1", "1/?seat=x"]
    assert [world.browser().get(games + p).status_code for p in places] == [404, 404, 400, 400, 400]


def test_a_bots_page_links_to_its_worst_loss_and_its_fault(world, played):
    ada, bot, clean, faulty = played
    gaps = [
        r.scores[r.ranks.index(1)] - r.scores[r.seat_of(seat.position)]
        for seat in clean.table.filter(version__bot=bot)
        for r in clean.result.records
    ]
    page = world.browser().get(bot.get_absolute_url()).text
    links = re.findall(r'/matches/(\d+)/#game=(\d+)&amp;move=(\d+)">[^<]*</a>: ([^<]*)', page)
    losses = sorted(enumerate(gaps, start=1), key=lambda loss: -loss[1])
    assert links == [
        *(
            (str(clean.pk), str(n), "0", f"{gap} point{'s' * (gap != 1)} from the winner")
            for n, gap in losses
            if gap
        ),
        (str(faulty.pk), "1", str(faulty.result.records[0].faults[0][0]), "crash"),
    ]
    assert "s of CPU on average" not in page
    assert "s of CPU on average" in world.browser(ada).get(bot.get_absolute_url()).text
