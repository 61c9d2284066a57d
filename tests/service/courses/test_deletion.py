"""Deleting a course or a contest takes all that is its own, and nothing of anyone else's."""

import pytest
from django.apps import apps
from django.db import connection

from arena.models import Board, Bot, Contest, Match, User
from arena.services.contests import entrants, life_cycle
from arena.services.matches import playing, table_totals
from tests.service.contests.course import picking
from tests.service.courses.term import Term
from tests.service.shortcuts import JSON, Clock, body, play_out, soon
from tests.service.world import claim_next, refusal_in, upload

NOT_A_COURSES = ("User", "ApiToken", "UploadAttempt", "Share", "Heartbeat")


def rows():
    connection.check_constraints()
    models = apps.get_app_config("arena").get_models(include_auto_created=True)
    return {m.__name__: m.objects.count() for m in models if m.__name__ not in NOT_A_COURSES}


def games_counter(world):
    lines = world.browser().get("/metrics").text.splitlines()
    return next(line for line in lines if line.startswith("arena_games_total"))


def test_it_takes_the_exact_name(world):
    term = Term(world, students=[])
    contest, before = term.contest(), rows()
    for refused in (
        term.api("teacher").delete(term.url),
        term.browser("teacher").post(f"{term.page}delete/", {"name": "Games"}),
        term.api("teacher").delete(f"/api/v1/contests/{contest.pk}/", {"name": "Games 101"}, JSON),
    ):
        assert "give its name exactly" in refusal_in(refused)
    assert rows() == before


@pytest.mark.slow
def test_a_course_leaves_nothing_but_its_accounts_even_while_a_match_is_played(world, monkeypatch):
    Term(world, students=["cleo"], prefix="other-").contest()
    before, term = rows(), Term(world)
    done, playing_now = term.contest(benchmarks=["random"], benchmark_deals=1), term.contest()
    for index, who in enumerate(["ann", "bob"]):
        term.enter(who, done, picking(index))
        term.enter(who, playing_now, picking(index))
    life_cycle.close_now(user=term.teacher, contest=done)
    play_out(world)
    life_cycle.close_now(user=term.teacher, contest=playing_now)
    world.tick()
    match = next(job for job in iter(claim_next, None) if isinstance(job, Match))
    counted = games_counter(world)
    seats = playing.seats_of(match)
    assert Match.objects.filter(status="finished").count() == 3

    gone = term.browser("teacher").post(f"{term.page}delete/", {"name": " Games  101 "})
    assert gone["Location"] == "/courses/"
    monkeypatch.setattr(playing, "seats_of", lambda _: seats)  # as read before the deletion
    playing.play(match, world.sandbox)
    assert rows() == before
    assert games_counter(world) == counted
    assert User.objects.filter(username__in=["ann", "bob", "assistant"]).count() == 3


@pytest.mark.slow
@pytest.mark.parametrize("is_published", [True, False])
def test_a_public_contest_leaves_the_leaderboard_and_its_entrants_bots(
    world, monkeypatch, is_published
):
    organiser, ann, bob = world.user("org", is_organiser=True), world.user("ann"), world.user("bob")
    terms = {"game": "expoker", "seats": 2, "deals": 1, "deadline": soon(days=1), "private": False}
    contest = life_cycle.create(user=organiser, draft=life_cycle.Draft(name="Cup", **terms))
    world.bot(ann, "ace")
    for index, user in enumerate([ann, bob]):
        entrants.join(user=user, contest=contest)
        entrants.submit_entry(user=user, contest=contest, name="ace", file=upload(picking(index)))
    world.check_uploads()
    life_cycle.schedule_practice(user=organiser, contest=contest)
    play_out(world)
    Clock(monkeypatch).go_to(contest.deadline, seconds=1)
    play_out(world)
    if is_published:
        life_cycle.publish(user=organiser, contest=contest)
    world.tick()
    board, visitor = Board.objects.get(tournament=None, game="expoker", seats=2), world.browser()
    final_match, anns, bobs = contest.rounds.final().matches.get(), *contest.bots.all()

    def standing():
        totals = {row.key: bytes(row.packed) for row in board.totals.all()}
        listed = visitor.get("/api/v1/leaderboards/expoker/").json()["results"]
        return totals, [(row["bot"], row["owner"], round(row["elo"])) for row in listed]

    before = standing()
    assert before[0]
    gone = world.api(organiser).delete(f"/api/v1/contests/{contest.pk}/", {"name": "Cup"}, JSON)
    assert (gone.status_code, Contest.objects.count()) == (204, 0)
    table_totals.rebuild(board)
    world.tick()
    assert standing() == before
    log = visitor.get(f"/api/v1/matches/{final_match.pk}/log/")
    assert log.status_code == (200 if is_published else 404)
    assert body(world.api(bob).get(f"/api/v1/bots/{bobs.pk}/versions/1/source/")).startswith(b"def")
    kept = Bot.objects.filter(pk__in=[anns.pk, bobs.pk])
    assert [(bot.name, bot.owner_name, bot.retired) for bot in kept] == [
        (f"ace ({anns.pk})", ann.pseudonym, not is_published),
        ("ace", bob.pseudonym, not is_published),
    ]
    assert visitor.get("/api/v1/bots/?owner=bob").json()["count"] == 0
