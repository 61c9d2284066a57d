"""Secrets that lapse: a seed when play is over, and a final when it is published."""

import pytest

from arena.models import Contest, Match, Tournament
from arena.services.contests import entrants, life_cycle
from engine.play.match import deal_seed
from tests.service.every_route.scene import PEOPLE, text_of
from tests.service.world import upload


def seen_by(scene, path):
    return {who for who in PEOPLE if scene.ask(who, "GET", path).status_code == 200}


def play_the_final(scene, which):
    contest = Contest.objects.get(pk=scene.ids[which])
    Contest.objects.filter(pk=contest.pk).update(benchmarks=["random"], benchmark_deals=1)
    for user in (scene.users["member"], scene.users["admin"]):
        entrants.join(user=user, contest=contest)
        entrants.submit_entry(user=user, contest=contest, name="hush-entry", file=upload())
    contest.refresh_from_db()
    life_cycle.close_now(user=contest.organiser, contest=contest)
    scene.world.settle()
    assert contest.rounds.final().status == "finished"
    return contest


def test_seeds_show_once_play_is_over(scene):
    cup, match = Tournament.objects.get(pk=scene.ids["playing"]), scene.ids["open_match"]
    seeds = [cup.seed, deal_seed(Match.objects.get(pk=match).seed, 0)]

    def shown():
        paths = ["/api/v1/tournaments/{playing}/", "/api/v1/tournaments/{playing}/logs/"]
        text = "".join(text_of(scene.ask("anonymous", "GET", path)) for path in paths)
        return [seed in text for seed in seeds]

    assert shown() == [False, False]
    scene.world.settle()
    assert shown() == [True, True]


def test_a_failed_tournament_keeps_its_seed_since_it_can_be_retried(scene):
    cup = Tournament.objects.filter(pk=scene.ids["playing"])
    cup.update(status="failed")
    for path in ("/tournaments/{playing}/", "/api/v1/tournaments/{playing}/"):
        assert cup.get().seed not in scene.ask("owner", "GET", path).text


@pytest.mark.slow
def test_a_final_is_the_organisers_until_it_is_published_and_a_benchmark_for_ever(scene):
    contest = play_the_final(scene, "contest")
    final, benchmark = (
        f"/api/v1/matches/{contest.rounds.get(kind=kind).matches.first().pk}/log/"
        for kind in ("final", "benchmark")
    )
    assert seen_by(scene, final) == {"organiser", "admin"}
    assert scene.ask("member", "GET", "/api/v1/contests/{contest}/results/").json()["count"] == 0
    life_cycle.publish(user=contest.organiser, contest=contest)
    assert seen_by(scene, final) == {"member", "organiser", "admin"}
    assert seen_by(scene, benchmark) == {"organiser", "admin"}


@pytest.mark.slow
def test_a_published_private_contest_leaves_no_trace_in_public(scene):
    scene.world.settle()
    lists = ["bots/", "tournaments/", "matches/", "contests/", "leaderboards/expoker/"]
    paths = ["/", "/bots/{house}/", "/contests/", *(f"/api/v1/{path}" for path in lists)]

    def public():
        return [scene.ask("anonymous", "GET", path).text for path in paths]

    before, contest = public(), play_the_final(scene, "contest")
    life_cycle.publish(user=contest.organiser, contest=contest)
    scene.world.settle()
    assert public() == before


def test_an_outsider_cannot_draw_a_private_entry_into_a_game(scene):
    entry, bot = scene.ids["entry"], scene.ids["bot"]
    cup = {"name": "cup", "game": "expoker", "seats": 2, "deals": 1}
    for response in (
        scene.ask("stranger", "POST", "/api/v1/tournaments/", cup | {"bots": [entry, bot]}),
        scene.ask("owner", "POST", "/api/v1/challenges/", {"bot": bot, "opponent": entry}),
    ):
        assert (response.status_code, scene.leaks(response, "stranger")) == (400, [])
    everyone = scene.ask("admin", "POST", "/api/v1/tournaments/", cup).json()["id"]
    scene.world.tick()
    players = Tournament.objects.get(pk=everyone).entries.values_list("version__bot", flat=True)
    assert (bot in players, entry in players) == (True, False)
