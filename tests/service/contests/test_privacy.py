"""What outsiders see of a private contest, and anyone of an unpublished final."""

import logging

import pytest

from arena.models import Match, Rating, Tournament
from tests.service.every_route.scene import text_of
from tests.service.shortcuts import JSON, body, play_out
from tests.service.world import upload

LISTS = """/ /contests/ /tournaments/ /tournaments/new/ /leaderboards/expoker/ /api/v1/contests/
    /api/v1/tournaments/ /api/v1/bots/ /api/v1/leaderboards/expoker/""".split()


def routes_of(tournament):
    api, match = f"/api/v1/tournaments/{tournament.pk}/", tournament.matches.first().pk
    return [
        *(api + part for part in ("", "standings/", "csv/", "cross-table/", "logs/")),
        *(f"/tournaments/{tournament.pk}/", f"/matches/{match}/"),
        *(f"/api/v1/matches/{match}/", f"/api/v1/matches/{match}/log/"),
    ]


@pytest.mark.slow
def test_an_outsider_sees_nothing_of_a_private_contest(course, world, caplog):
    caplog.set_level(logging.DEBUG, "arena")
    logging.getLogger("arena").addHandler(caplog.handler)
    try:
        cup = course("hushann", "hushbob", name="Hush cup", benchmarks=["steady"])
        cup.do("practice")
        play_out(world)
        cup.hold_final()
        cup.do("publish")
    finally:
        logging.getLogger("arena").removeHandler(caplog.handler)
    assert "finished" in caplog.text
    assert "hush" not in caplog.text.lower()

    bot, steady = cup.entry("hushann")["bot"], world.house("steady").pk
    hidden = [cup.page, cup.url, f"{cup.url}results/", f"/bots/{bot}/", f"/api/v1/bots/{bot}/"]
    hidden += [route for each in Tournament.objects.all() for route in routes_of(each)]
    assert {cup.browser.get(route).status_code for route in hidden} == {200}
    outsider = world.browser(world.user("other", is_organiser=True))
    for client in (outsider, world.browser()):
        assert {client.get(route).status_code for route in hidden} == {404}
        for route in (*LISTS, f"/bots/{steady}/", f"/api/v1/bots/?contest={cup.pk}"):
            assert b"hush" not in body(client.get(route, follow=True)).lower(), route
        assert client.get("/api/v1/matches/").json()["results"] == []
    assert outsider.post(f"{cup.url}join/").status_code == 404
    assert not Rating.objects.filter(board__tournament=None).exists()


@pytest.mark.slow
@pytest.mark.parametrize("private", [True, False])
def test_entries_stay_out_of_open_play_until_they_are_public(course, world, settings, private):
    settings.ARENA_LADDER, settings.ARENA_LADDER_BOARDS = True, [("expoker", 2)]
    cup = course("ann", "bob", private=private)
    ann, bot, steady = cup.clients["ann"], cup.entry("ann")["bot"], world.house("steady").pk
    own = world.bot(cup.user("bob")).pk
    refusals = [
        ann.post("/api/v1/challenges/", {"bot": bot, "opponent": steady}),
        cup.clients["bob"].post("/api/v1/challenges/", {"bot": own, "opponent": bot}),
        cup.api.post(
            "/api/v1/tournaments/", {"name": "x", "game": "expoker", "bots": [bot, steady]}, JSON
        ),
    ]
    assert [list(answer.json()) for answer in refusals] == [["bot"], ["opponent"], ["bots"]]
    everyone = world.tournament(cup.teacher)
    world.tick()
    assert everyone.entries.count() == 3
    assert Match.objects.filter(tournament=None).exists()
    entries_matches = Match.objects.filter(table__version__bot__contest=cup.pk)
    assert not entries_matches.exists()

    settings.ARENA_LADDER = False
    cup.hold_final()
    settings.ARENA_LADDER = True
    cup.do("publish")
    world.tick()
    assert entries_matches.filter(tournament=None).exists() != private


@pytest.mark.slow
def test_a_public_final_gives_nothing_away_until_it_is_published(course, world):
    cup = course("ann", "bob", private=False, benchmarks=["random"])
    cup.hold_final()
    ann, bot = cup.clients["ann"], f"/api/v1/bots/{cup.entry('ann')['bot']}/"
    final = routes_of(cup.contest.rounds.final())
    benchmark = routes_of(Tournament.objects.get(kind="benchmark"))
    telling = [f"{cup.url}results/", "/api/v1/leaderboards/expoker/", "/api/v1/matches/"]
    telling += [bot + part for part in ("ratings/", "history/", "opponents/")]
    browser = world.browser(cup.user("ann"))
    assert {browser.get(route).status_code for route in final + benchmark} == {404}
    assert not any(ann.get(route).json()["results"] for route in telling)

    cup.do("publish")
    cup.do("publish")
    world.tick()
    assert {browser.get(route).status_code for route in final} == {200}
    assert {browser.get(route).status_code for route in benchmark} == {404}
    assert all(ann.get(route).json()["results"] for route in telling)
    assert ann.get(f"{bot}ratings/").json()["results"][0]["games"] == 2


def test_an_entrant_is_not_shown_the_invitation(course):
    cup = course()
    cup.join("ann")
    assert cup.clients["ann"].get(cup.url).json()["invitation_link"] is None


def test_a_replaced_invitation_stops_working(course):
    cup = course()
    new = cup.do("invitation").json()["invitation_link"]
    assert cup.join("ann").status_code == 404
    assert cup.join("bob", invitation=new).json()["contest"] == cup.pk


@pytest.mark.slow
def test_an_entry_with_no_name_gives_nobodys_away(course, world):
    cup = course(private=False)
    cup.send_roster("Name,ID\nAnn Hushed,770001\nBob Hushed,770002")
    for member in cup.contest.members.all():
        world.api(member.user).post(f"{cup.url}entry/", {"file": upload()})
    cup.hold_final()
    cup.do("publish")
    world.tick()
    bots = [f"bots/{bot.pk}/" for bot in cup.contest.bots.all()]
    routes = [cup.page, f"{cup.url}results/", *LISTS, *routes_of(cup.contest.rounds.final())]
    routes += [prefix + bot for bot in bots for prefix in ("/", "/api/v1/")]
    shown = "".join(text_of(world.browser().get(route)) for route in routes).lower()
    assert all(bot.name in shown for bot in cup.contest.bots.all())
    assert ("hushed" in shown, "770001" in shown) == (False, False)
