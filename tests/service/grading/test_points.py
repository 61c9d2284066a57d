"""What each kind of entry earns, and that what is not complete is never a zero."""

import io
import json
import zipfile
from collections import Counter
from datetime import timedelta
from decimal import Decimal
from fractions import Fraction

import pytest

from arena.models import Grading, Milestone, Rating
from arena.services.grading import lines, points
from arena.services.operations.account_deletion import delete_account
from tests.service.contests.course import picking
from tests.service.grading.assignment import DEALS, RANK, WORKS, beats
from tests.service.shortcuts import body, words
from tests.service.world import BROKEN


@pytest.mark.slow
def test_a_class_with_every_kind_of_entry(assignment):
    work = assignment("good", "crashing", "cheat")
    work.add_crashing_bot("boss")
    work.grade_by(WORKS, beats("boss", 80), RANK, deals=DEALS, late_percent_per_day="12.5")
    work.spoil("crashing")
    for name in ("missing", "broken", "late", "excused"):
        work.join(name)
    work.enter("broken", BROKEN)
    assert set(work.totals().values()) == {None}

    work.pass_deadline()
    assert work.totals()["good"] is None
    assert work.points()["good"]["awaits"] == "Its graded games have not finished."
    row = {row["arena_user"]: row for row in work.sheet()}["good"]
    assert (row["points"], row["points_works"], row["points_rank"]) == ("", "20.00", "")
    assert row["points_note"] == "Not complete. Its graded games have not finished."

    work.rule("cheat", "disqualify", reason="Copied")
    work.play()
    work.pass_deadline(hours=30)
    for name in ("late", "excused"):
        work.enter(name, picking(0))
    work.rule("excused", "extend", until=work.contest.deadline + timedelta(hours=30, seconds=50))
    work.pass_deadline(hours=31)
    work.play()

    ranks = {row["arena_user"]: row["rank"] for row in work.sheet()}
    late, excused = (50 + 10 * (3 - int(ranks[name])) for name in ("late", "excused"))
    assert work.totals() == {
        "good": "70.00",
        "crashing": "20.00",  # it ties with the crashing boss, and is last
        "cheat": "0.00",
        "missing": "0.00",
        "broken": "0.00",
        "late": f"{late * 0.75:.2f}",
        "excused": f"{excused:.2f}",
    }
    sheet = {row["arena_user"]: row for row in work.sheet()}
    assert {name: row["points"] for name, row in sheet.items()} == work.totals()
    assert sheet["late"]["late_penalty"] == f"{late * -0.25:.2f}"
    assert sheet["good"]["points_beats_boss_80"] == "30.00"
    assert len({each.seed for each in work.measurements(is_graded=True)}) == 1
    assert "boss had a fault" not in words(work.world.browser(work.user("good")).get(work.page))
    assert "The benchmark bot boss had a fault" in words(work.browser.get(f"{work.page}publish/"))


@pytest.mark.slow
def test_the_win_share_agrees_with_a_count_of_the_logs(assignment):
    work = assignment("ann", "bob")
    work.grade_by(beats("random", 50), deals=23)  # three turns of a worker
    work.hold_final()
    path = f"{work.url}entrants/{work.entry('ann')['id']}/graded-games/"
    with zipfile.ZipFile(io.BytesIO(body(work.api.get(path)))) as logs:
        events = [json.loads(e) for name in logs.namelist() for e in logs.read(name).splitlines()]
    starts = [event for event in events if event["type"] == "game"]
    ends = [event for event in events if event["type"] == "result"]
    won = Fraction()
    for start, end in zip(starts, ends, strict=True):
        seat = [bot["name"] for bot in start["seats"]].index("ann")
        won += Fraction(end["ranks"][seat] == 1, end["ranks"].count(1))
    line = work.points()["ann"]["lines"][0]
    assert list(Counter(start["seed"] for start in starts).values()) == [2] * 23
    assert (line["measured"]["games"], line["measured"]["win_share"]) == (46, float(won / 46))
    assert line["points"] == ("30.00" if won >= 23 else "0.00")


def test_a_team_shares_its_grade(assignment):
    work = assignment("ann", milestones=[WORKS], team_size=2)
    work.join("bob", team_code=work.entry("ann")["team_code"])
    work.pass_deadline()
    assert [row["points"] for row in work.sheet()] == ["20.00", "20.00"]


def test_a_grade_waits_for_an_extension_and_for_a_check(assignment):
    work = assignment("ann", milestones=[WORKS])
    work.join("bob")
    work.rule("ann", "extend", until=work.contest.deadline + timedelta(days=1))
    work.pass_deadline()
    assert work.points()["ann"]["awaits"] == "It is graded after its extension."
    work.world.check_uploads = lambda: None
    work.enter("bob", picking(1))
    assert work.points()["bob"]["awaits"] == "An upload is still being checked."
    assert work.totals() == {"ann": None, "bob": None}


def test_an_entry_that_was_on_time_cannot_become_late(assignment):
    work = assignment("ann", milestones=[WORKS])
    work.grade_by(late_percent_per_day=50)
    work.pass_deadline(days=1)
    assert "extension" in work.enter("ann", picking(5)).json()["detail"]
    assert work.totals() == {"ann": "20.00"}


@pytest.mark.slow
def test_a_deleted_entry_keeps_a_complete_grade_and_gets_no_zero_otherwise(assignment):
    work = assignment("early", "after", "other", milestones=[WORKS, beats("random", 1)])
    ids = {name: work.entry(name)["id"] for name in ("early", "after")}
    work.pass_deadline()
    work.world.tick()
    delete_account(work.user("early"))
    work.play()
    before = points.points_of(work.contest)[ids["after"]].total
    delete_account(work.user("after"))
    work.play()
    found = points.points_of(work.contest)
    assert found[ids["after"]].total == before >= 20
    assert found[ids["early"]].total is None
    assert "deleted" in found[ids["early"]].awaits
    assert not work.measurements(is_finished=False).exists()


@pytest.mark.slow
def test_ties_get_the_better_step_and_a_newer_version_is_not_its_own_rival(assignment):
    work = assignment("ann", "bob", "cat", milestones=[RANK])
    work.hold_final()
    for name, rank in {"ann": 1, "bob": 2, "cat": 2}.items():
        Rating.objects.filter(version__bot=work.entry(name)["bot"]).update(rank=rank)
    assert work.totals() == {"ann": "20.00", "bob": "10.00", "cat": "10.00"}
    work.rule("cat", "extend", until=work.contest.deadline + timedelta(hours=1))
    work.enter("cat", picking(7))
    work.pass_deadline(hours=2)
    assert work.totals()["cat"] is None
    work.play()
    assert " of 3, from a late round" in work.points()["cat"]["lines"][0]["reason"]


def test_a_contest_without_milestones_has_its_old_sheet_and_no_points(assignment):
    work = assignment("ann")
    work.pass_deadline()
    assert list(work.sheet()[0])[-2:] == ["same_code_as", "note"]
    assert [each.total for each in points.points_of(work.contest).values()] == [None]
    assert points.most_points(work.contest) == 0


@pytest.mark.parametrize(
    ("rank", "rivals", "earned"),
    [(1, 0, "10.00"), (1, 3, "10.00"), (2, 3, "6.67"), (3, 3, "3.33"), (4, 3, "0.00")],
)
def test_points_for_a_rank(rank, rivals, earned):
    milestone = Milestone(kind="rank", points=Decimal("10.00"))
    assert str(lines.rank(milestone, lines.Place(rank, rivals, False)).points) == earned


@pytest.mark.parametrize(
    ("late_by", "cost"),
    [
        (timedelta(microseconds=1), "-3.34"),
        (timedelta(days=1), "-3.34"),
        (timedelta(days=1, seconds=1), "-6.67"),
        (timedelta(days=400), "-8.34"),
    ],
)
def test_the_late_penalty(late_by, cost):
    terms = Grading(late_percent_per_day=Decimal(10), most_late_percent=Decimal(25))
    assert str(lines.late_penalty(terms, late_by, Decimal("33.35")).points) == cost
    assert str(lines.late_penalty(terms, late_by, Decimal("0.00")).points) == "0.00"


def test_a_threshold_is_exact_and_a_near_miss_does_not_read_as_it():
    milestone = Milestone(kind="beats", percent=55)
    assert milestone.is_met_by(Fraction(946, 1720))
    assert not milestone.is_met_by(near := Fraction(10999, 20000))
    assert lines.share_text(near) == "54.9%"
