"""The organiser's pages and sheets for a large class."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.models import Entry, Version
from arena.services.contests import life_cycle
from tests.service.shortcuts import body, ready_bots, soon, words


@pytest.mark.slow
def test_many_entries_with_one_code_name_only_a_few_others(course):
    cup = course()
    contest = cup.contest
    for bot in ready_bots(60, contest=contest):
        entrant = contest.entrants.create(name=bot.name, bot=bot)
        entrant.members.create(contest=contest, user=bot.owner, name=bot.name)
    Version.objects.filter(bot__contest=contest).update(fingerprint="x")
    first_ten = [f"bot{n}" for n in range(10)]
    assert cup.grades()["bot59"]["same_code_as"] == "; ".join([*first_ten, "and 49 more"])
    second = cup.api.get(f"{cup.url}entrants/").json()["results"][1]
    assert (second["same_code_as"], second["same_code_count"]) == (
        ["bot0", *first_ten[2:], "bot10"],
        59,
    )
    assert "bot9; and 49 more" in words(cup.browser.get(f"{cup.page}manage/?page=2"))


@pytest.mark.slow
def test_queries_do_not_grow_with_the_class(course):
    cup = course("ann", "bob", "cyd", seats=3, benchmarks=["random"])
    cup.hold_final()
    contest, final = cup.contest, cup.contest.rounds.final()
    rating = final.board.ratings.first()
    routes = [cup.page, f"{cup.page}manage/", "/contests/", final.get_absolute_url()]
    routes += [cup.url + part for part in ("entrants/", "grades/", "results/")]
    routes += ["/api/v1/contests/", "/api/v1/tournaments/", f"/api/v1/bots/?contest={cup.pk}"]

    def queries(route):
        with CaptureQueriesContext(connection) as made:
            body(cup.browser.get(route))
        return len(made)

    few = {route: queries(route) for route in routes}
    for rank, bot in enumerate(ready_bots(60, contest=contest), start=4):
        entrant = contest.entrants.create(name=bot.name, bot=bot, extended_to=soon(days=1))
        entrant.members.create(contest=contest, user=bot.owner, name=bot.name, roster_key=bot.name)
        Entry.objects.create(tournament=final, version=bot.active_version)
        rating.pk, rating.version, rating.rank = None, bot.active_version, rank
        rating.save()
    for _ in range(5):
        draft = life_cycle.Draft(name="x", game="expoker", seats=2, deals=1, deadline=soon(days=1))
        life_cycle.create(user=cup.teacher, draft=draft)
    assert {route: queries(route) for route in routes} == few
