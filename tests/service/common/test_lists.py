"""Long lists: paging and searching them loses nothing, and shows nothing that is hidden."""

import gc
import weakref

import pytest

from arena.models import Bot, Contest, Match, Tournament, Version
from arena.services.common import downloads
from arena.services.contests import entry_status, grades
from arena.services.ratings import head_to_head
from engine.stats import totals as stats
from tests.service.every_route.scene import PEOPLE
from tests.service.population import populate
from tests.service.shortcuts import as_shown, play_out, ready_bots


@pytest.fixture
def crowded(scene, monkeypatch):
    monkeypatch.setattr(scene, "ids", dict(scene.ids))
    populate(scene, bots=104, games=2_000)  # so the class has more than a page
    return scene


def page(scene, who, path):
    return scene.ask(who, "GET", path).context


@pytest.mark.slow
def test_a_bots_matches_are_those_of_the_whole_list_that_seat_it(scene):
    for who in PEOPLE:
        every = scene.ask(who, "GET", "/api/v1/matches/").json()["results"]
        own = [m for m in every if scene.ids["house"] in [seat["bot"] for seat in m["bots"]]]
        for query, key, value in [
            ("", "game", "expoker"),
            ("&status=finished", "status", "finished"),
            ("&status=queued", "status", "queued"),
            ("&tournament={playing}", "tournament", scene.ids["playing"]),
        ]:
            found = scene.ask(who, "GET", f"/api/v1/matches/?bot={{house}}{query}").json()
            expected = [match for match in own if match[key] == value]
            assert expected
            assert (found["results"], found["count"]) == (expected, len(expected))
        shown = page(scene, who, "/bots/{house}/")["page"]
        assert [match.pk for match in shown] == [match["id"] for match in own]


@pytest.mark.slow
def test_lists_of_matches_are_searched_by_bot_and_status(scene):
    def found(path):
        return {match.pk for match in page(scene, "anonymous", path)["page"]}

    public = set(Match.objects.filter(tournament__contest=None).values_list("pk", flat=True))
    assert found("/bots/{house}/?q=OPEN+bot") == public
    assert found("/bots/{house}/?q=hush") == found("/tournaments/{playing}/?q=hush") == set()
    assert found("/tournaments/{playing}/?q=open&status=queued") == {scene.ids["open_match"]}


@pytest.mark.slow
def test_a_large_class_is_paged_but_counted_and_compared_whole(crowded):
    contest = Contest.objects.get(pk=crowded.ids["contest"])
    Version.objects.filter(bot__owner__username__in=["pupil0", "pupil51"]).update(fingerprint="x")
    contest.entrants.filter(name="pupil50").update(disqualified_for="copied")
    first, second, barred, named = (
        page(crowded, "organiser", f"/contests/{{contest}}/manage/?{query}")
        for query in ("", "page=2", "status=disqualified", "q=pupil51")
    )
    assert first["counts"] == [("Disqualified", 1), ("Missing", 1), ("On time", 52)]
    assert [row.entrant.name for row in barred["grades"]] == ["pupil50"]
    assert [row.same_code_as for row in named["grades"]] == [["pupil0"]]
    asked = {"user": contest.organiser, "contest": contest}
    whole = grades.grades(grades.gradable(**asked), **asked)
    assert (len(first["grades"]), [*first["grades"], *second["grades"]]) == (50, whole)
    assert entry_status.statuses(contest) == {row.entrant.pk: row.status for row in whole}


def test_the_tournament_form_finds_the_bots_that_it_does_not_list(crowded):
    browser = crowded.client("owner")
    old, older = (Bot.objects.get(owner__username=f"author{n}").pk for n in (11, 0))

    def boxes(response):
        return {pk for pk, _ in response.context["form"].fields["bots"].choices}

    listed = boxes(browser.get("/tournaments/new/"))
    assert {crowded.ids["bot"], crowded.ids["house"], old, older} - listed == {old, older}
    form = as_shown(browser, "/tournaments/new/") | {"name": "duel", "game": "expoker"}
    search = {"bots": [older], "find": "author11", "forecast": ""}
    assert boxes(browser.post("/tournaments/new/", form | search)) == {old, older}
    crowded.client("organiser").post("/tournaments/new/", form | {"bots": [old, older]})
    assert {bot.pk for bot in Tournament.objects.get(name="duel").invited.all()} == {old, older}


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3])
def test_part_of_a_cross_table_agrees_with_the_whole(scene, seats):
    field = [bot.pk for bot in ready_bots(4)]
    cup = scene.world.tournament(scene.users["organiser"], bots=field, seats=seats)
    Match.objects.open().update(status="cancelled")
    play_out(scene.world)
    rows = list(head_to_head.standings(cup))[1:3]
    stored = [(row.ids_in(row.key), row.unpack(row.packed)[0]) for row in cup.board.totals.all()]
    whole, (a, b) = stats.head_to_head(stored), (row.version_id for row in rows)
    assert head_to_head.cross_table(rows) == [[None, whole[a, b]], [whole[b, a], None]]


@pytest.mark.slow
def test_a_download_frees_each_page_without_the_garbage_collector(scene):
    finished = Match.objects.filter(status="finished").with_bots().select_related("result")
    gc.disable()
    try:
        results = [weakref.ref(match.result) for match in downloads.in_pages(finished, "pk")]
        assert {result() for result in results} == {None}
    finally:
        gc.enable()
