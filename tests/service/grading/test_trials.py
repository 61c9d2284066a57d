"""What a student learns after an upload, and what that costs the arena."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena import tasks
from arena.models import Contest, Entrant, Match, Member, Override
from arena.services.grading import editing, measuring, points, progress, schemes
from arena.services.jobs.fair_shares import Demand
from arena.services.matches import playing
from engine.games import find_game
from tests.service.contests.course import picking
from tests.service.courses.term import Term
from tests.service.grading.assignment import DEALS, RANK, WORKS, beats
from tests.service.shortcuts import ready_bots, soon, words
from tests.service.world import BROKEN


def outlooks(work, name):
    return [each["outlook"] for each in work.own(name)["milestones"]]


@pytest.mark.slow
def test_an_upload_is_tried_at_each_milestone(assignment, monkeypatch):
    monkeypatch.setattr(schemes, "TRIAL_DEALS", 12)
    work = assignment("ann")
    work.add_crashing_bot()
    work.grade_by(WORKS, beats("boss", 50), beats("boss", 95), RANK, deals=DEALS)
    work.join("bob")
    assert outlooks(work, "bob") == ["not_met"] * 4
    assert outlooks(work, "ann") == ["met", "unknown", "unknown", "unknown"]
    assert work.own("ann")["playing"]
    work.enter("bob", picking(1))
    work.spoil("bob")
    work.play()
    assert outlooks(work, "ann") == ["met", "met", "probably_met", "unknown"]
    assert outlooks(work, "bob") == ["met", "probably_met", "not_met", "unknown"]
    assert not work.own("ann")["playing"]
    page = words(work.world.browser(work.user("ann")).get(work.page))
    assert "Won 100.0% of 24 games. 95% interval: 71.2% to 100.0%." in page
    assert work.own("bob")["milestones"][1]["trial"]["faults"] == 24
    assert (
        work.contest.rounds.count(),
        Match.objects.filter(tournament__isnull=False).count(),
    ) == (1, 0)


@pytest.mark.slow
def test_no_trial_has_the_graded_deals_or_shows_the_graded_games(assignment):
    work = assignment("ann", "bob", milestones=[beats("random", 50)])
    work.play()
    work.hold_final()
    seeds = Counter((each.is_graded, each.seed) for each in work.measurements())
    assert list(seeds.values()) == [1, 1, 2]
    assert len({seed for _, seed in seeds}) == 3
    work.measurements(is_graded=False).delete()
    assert work.own("ann")["milestones"][0]["trial"] is None
    assert work.own("ann")["grade"] is None


@pytest.mark.slow
def test_a_replaced_uploads_waiting_games_are_dropped(
    assignment, django_capture_on_commit_callbacks
):
    work = assignment("ann", milestones=[beats("random", 50), beats("steady", 50)])

    def waiting():
        work.world.tick()
        return [each.version.number for each in work.measurements(is_finished=False)]

    assert waiting() == [1, 1]
    work.enter("ann", BROKEN)
    assert waiting() == [1, 1]
    work.enter("ann", picking(1))
    assert waiting() == [3, 3]
    with django_capture_on_commit_callbacks(execute=True):
        work.enter("ann", picking(0))  # the first version's files, which makes it active again
    assert waiting() == [1, 1]


def test_new_settings_start_the_trials_again(assignment):
    work = assignment("ann", milestones=[beats("random", 50)])
    work.play()
    work.change(time_limit=1)
    assert outlooks(work, "ann") == ["unknown"]
    work.play()
    assert [each.time_limit for each in work.measurements(is_finished=True)][1:] == [1]


@pytest.mark.slow
def test_a_slow_trial_ends_early_and_graded_games_never_do(assignment, monkeypatch):
    monkeypatch.setattr(schemes, "TRIAL_DEALS", 100)
    monkeypatch.setattr(measuring, "TRIAL_SECONDS", 0)
    monkeypatch.setattr(measuring.engine, "MATCH_SECONDS", 0)
    work = assignment("ann", milestones=[beats("random", 50)])
    work.play()
    work.hold_final()
    played = [(each.is_graded, each.deals_played) for each in work.measurements(is_finished=True)]
    assert played == [(False, 1), (True, DEALS)]


def test_a_job_that_runs_twice_counts_once(assignment):
    work = assignment("ann", milestones=[beats("random", 50)])
    work.grade_by(deals=11)
    work.pass_deadline()
    work.world.tick()
    stale, again = (work.measurements(is_graded=True).get() for _ in range(2))
    for job in (stale, again):
        measuring.play(job, work.world.sandbox)
    stored = work.measurements(is_graded=True).get()
    assert (stored.deals_played, stored.graded_games.count()) == (10, 1)


def test_games_that_the_arena_fails_to_play_wait_for_a_retry(assignment):
    work = assignment("ann", milestones=[beats("random", 50)])
    work.pass_deadline()
    work.world.tick()
    work.measurements().update(tries_left=0)
    work.play()
    assert work.totals() == {"ann": None}
    assert "kept failing" in words(work.browser.get(f"{work.page}manage/"))
    assert work.do("grading/retry").json() == {"deals_left": DEALS, "failed": 0, "playing": True}
    work.play()
    assert work.totals()["ann"] is not None


@pytest.mark.slow
def test_a_game_with_no_table_of_two_is_played_against_copies(assignment, monkeypatch):
    work = assignment("ann", game="golf", seats=3)
    work.add_crashing_bot()
    for_three = replace(find_game("golf"), seats=range(3, 5))
    monkeypatch.setattr("arena.models.games.find_game", lambda *_: for_three)
    work.grade_by(beats("boss", 100), deals=DEALS)
    work.pass_deadline()
    work.world.tick()
    measuring.play(work.measurements(is_graded=True).get(), work.world.sandbox)
    measured = work.points()["ann"]["lines"][0]["measured"]
    assert (measured["games"], measured["win_share"]) == (3 * DEALS, 1)


def add_class(work, size, prefix):
    bots = ready_bots(size, prefix=prefix, contest=work.contest)
    made = Entrant.objects.bulk_create(
        Entrant(contest_id=work.pk, name=b.name, bot=b) for b in bots
    )
    Member.objects.bulk_create(
        Member(contest_id=work.pk, entrant=each, user=each.bot.owner, name=each.name)
        for each in made
    )
    Override.objects.bulk_create(
        Override(entrant=each, points=1, reason="x", while_disqualified=False) for each in made[::2]
    )
    work.contest.ask_for_review()


@pytest.mark.slow
def test_a_class_of_300_gets_one_users_share_and_leaves_the_final_half(assignment):
    work = assignment(milestones=[beats("random", 50), beats("steady", 50)])
    add_class(work, 300, "pupil")
    work.world.tick()
    assert work.measurements().count() == 600
    [trials] = replace(tasks.MATCHES, kinds=[measuring.JOBS])._read_demand()[0].waiting
    final, challenge = playing.JOBS.line(1, None, 1, True), playing.JOBS.line(2, None, 2, False)
    used, turns = Counter(), Counter()
    for _ in range(400):
        demand = Demand(dict.fromkeys([trials, final, challenge], 0), [], used)
        line = demand.in_turn()[0]
        used[line.account] += demand.weight(line)
        turns[line] += 1
    assert turns == {final: 200, challenge: 100, trials: 100}


@pytest.mark.slow
def test_600_students_take_no_more_queries_than_6(assignment):
    work = assignment("ann", milestones=[WORKS, beats("random", 50), RANK])
    work.hold_final()
    work.do("publish")
    student, counts = work.world.browser(work.user("ann")), []
    reads = [
        lambda: points.points_of(work.contest),
        lambda: work.browser.get(f"{work.page}grading/"),
        lambda: work.browser.get(f"{work.page}grading/?q=a"),
        lambda: work.api.get(f"{work.url}points/"),
        lambda: student.get(work.page),
        work.sheet,
    ]
    for prefix, size in (("a", 5), ("b", 594)):
        add_class(work, size, prefix)
        counts.append([queries_of(read) for read in reads])
    assert len(points.points_of(work.contest)) == 600
    assert counts[0] == counts[1]


@pytest.mark.slow
def test_a_students_progress_in_many_contests_takes_no_more_queries_than_in_one(world):
    term = Term(world, students=["ann"])
    draft = editing.Draft(milestones=[editing.MilestoneDraft(kind="works", points=Decimal(5))])
    contests, counts = [], []
    for _ in range(3):
        contests.append(contest := term.contest())
        editing.change(user=term.teacher, contest=contest, draft=draft)
        term.enter("ann", contest)
        Contest.objects.filter(pk=contest.pk).update(published_at=soon(), deadline=soon())
        counts.append(queries_of(lambda: progress.progress_of(term.users["ann"], contests)))
    found = progress.progress_of(term.users["ann"], contests).values()
    assert [(each.met, each.checkable, each.points.total) for each in found] == [(1, 1, 5)] * 3
    assert len(set(counts)) == 1


def queries_of(read):
    with CaptureQueriesContext(connection) as queries:
        read()
    return len(queries)
