"""A benchmark bot plays for milestones and nowhere else. `every_route` has who may see it."""

import pytest

from arena.models import Bot, Entry, Rating, Seat, Source
from arena.services.operations.account_deletion import delete_account
from tests.service.grading.assignment import DEALS, beats
from tests.service.shortcuts import JSON, body
from tests.service.world import BROKEN, refusal_in


@pytest.mark.slow
def test_it_stays_out_of_everything_even_when_a_public_contest_is_published(assignment):
    work = assignment("ann", "bob", private=False)
    boss = work.add_bot().json()["id"]
    work.grade_by(beats("boss", 50), deals=DEALS)
    work.do("practice")
    work.play()
    work.hold_final()
    work.do("publish")
    ann, entry = work.clients["ann"], work.entry("ann")["bot"]
    assert Bot.objects.ready("expoker").filter(pk=entry).exists()
    assert not Bot.objects.ready("expoker").filter(pk=boss).exists()
    for client in (ann, work.api):
        listed = client.get("/api/v1/bots/?page_size=200").json()["results"]
        assert boss not in [bot["id"] for bot in listed]
        attempts = {
            "challenges": {"bot": entry, "opponent": boss},
            "tournaments": {"name": "x", "game": "expoker", "bots": [entry, boss]},
            "plays": {"game": "expoker", "opponents": [boss]},
        }
        for route, fields in attempts.items():
            assert client.post(f"/api/v1/{route}/", fields, JSON).status_code == 400, route
    for model in (Entry, Seat, Rating):
        assert not model.objects.filter(version__bot=boss).exists()


def test_it_is_checked_like_any_bot(assignment):
    work = assignment()
    work.add_bot("boss", BROKEN)
    [listed] = work.api.get(f"{work.url}grading/bots/").json()["results"]
    assert (listed["status"], listed["active_version"]) == ("rejected", None)
    assert "ZeroDivisionError" in listed["error"]
    assert body(work.api.get(f"{work.url}grading/bots/{listed['id']}/source/")) == BROKEN.encode()
    assert "A house bot is called" in refusal_in(work.add_bot("Random"))
    assert work.contest.bots.count() == 1


def test_it_cannot_be_deleted_from_under_a_milestone(assignment):
    work = assignment()
    boss = work.add_bot().json()["id"]
    work.grade_by(beats("boss", 50), deals=DEALS)
    assert "Remove that milestone" in refusal_in(work.api.delete(f"{work.url}grading/bots/{boss}/"))
    delete_account(work.teacher)
    assert Source.objects.filter(version__bot=boss).exists()
