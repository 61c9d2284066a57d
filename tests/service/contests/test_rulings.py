"""Late entries, extensions and disqualifications."""

from datetime import timedelta

import pytest

from arena.models import Match, Tournament
from arena.services.operations import account_deletion
from tests.service.contests.course import picking
from tests.service.shortcuts import play_out, words
from tests.service.world import BROKEN, upload

FOUR = ("ann", "bob", "cyd", "dee")


def extension(cup, days=1):
    return cup.contest.deadline + timedelta(days=days)


def rank_among(final, late):
    return 1 + sum(row["elo"] > late["elo"] + 1e-6 for row in final)


@pytest.mark.slow
def test_an_upload_in_time_counts_though_it_is_checked_after_the_deadline(course, world):
    cup = course("ann", "bob", benchmarks=["random"])
    cup.clock.go_to(cup.contest.deadline, minutes=-1)
    cup.clients["ann"].post(f"{cup.url}entry/", {"file": upload(picking(7))})
    cup.pass_deadline(minutes=3)
    world.tick()
    assert cup.contest.rounds.final().status == "scheduled"
    play_out(world)
    ann = cup.grades()["ann"]
    assert (ann["status"], ann["version"], ann["ranked_in"]) == ("on_time", "2", "final")


def test_a_broken_upload_leaves_the_working_one_in(course):
    cup = course("ann")
    cup.enter("ann", BROKEN)
    entry = cup.entry("ann")
    assert (entry["status"], entry["version"]) == ("on_time", 1)
    assert "Version 2 was rejected" in entry["problem"]


@pytest.mark.slow
def test_a_late_entry_moves_no_one_and_gets_the_same_benchmark_deals(course, world):
    cup = course("ann", "bob", "cyd", benchmarks=["random", "steady"], benchmark_deals=3)
    cup.hold_final()
    before = cup.grades()
    cup.join("eve")
    cup.enter("eve", picking(0))  # as Ann's
    assert "Not complete" in cup.grades()["eve"]["note"]
    assert "frozen" in cup.enter("eve", picking(1)).json()["detail"]
    play_out(world)
    after = cup.grades()
    eve = after.pop("eve")
    assert after == before | {"ann": before["ann"] | {"same_code_as": "eve"}}
    *final, late = cup.results()
    assert int(eve["rank"]) == rank_among(final, late)
    assert eve["win_share_vs_random"] == after["ann"]["win_share_vs_random"]
    benchmarks = Match.objects.filter(tournament__kind="benchmark")
    assert (benchmarks.count(), len(set(benchmarks.values_list("seed")))) == (8, 1)


@pytest.mark.slow
@pytest.mark.parametrize("when", ["before", "during", "after"])
def test_an_extension_before_during_or_after_the_final(course, world, when):
    cup = course("ann", "bob", "cyd", benchmarks=["random"])
    if when != "before":
        cup.pass_deadline()
        world.tick() if when == "during" else play_out(world)
    cup.rule("ann", "extend", until=extension(cup))
    cup.hold_final()
    final = cup.results()
    assert cup.enter("ann", picking(9)).status_code == 201
    assert cup.enter("bob", picking(9)).status_code == 400
    play_out(world)
    assert "when its extension ends" in cup.grades()["ann"]["note"]
    cup.pass_deadline(days=1)
    play_out(world)
    ann = cup.grades()["ann"]
    assert (ann["status"], ann["version"], ann["ranked_in"]) == ("extended", "2", "late round")
    assert ann["win_share_vs_random"]
    assert cup.results()[:3] == final


@pytest.mark.slow
def test_an_entrant_is_not_ranked_below_their_own_earlier_version(course, world):
    cup = course("ann", "bob")
    cup.spoil("bob")
    cup.rule("ann", "extend", until=extension(cup))
    cup.hold_final()
    cup.enter("ann", picking(9))
    cup.spoil("ann")  # so it ties with Bob's, which the earlier one beat
    cup.pass_deadline(days=1)
    play_out(world)
    earlier, bob, late = cup.results()
    assert earlier["elo"] > late["elo"] > bob["elo"]
    assert late["rank"] == 1


@pytest.mark.slow
def test_only_the_late_version_that_counts_is_listed(course, world):
    cup = course("ann", "bob")
    cup.hold_final()
    cup.join("eve")
    cup.enter("eve", picking(5))
    play_out(world)
    cup.rule("eve", "extend", until=extension(cup))
    assert cup.entry("eve")["status"] == "extended"
    cup.enter("eve", picking(6))
    cup.pass_deadline(days=1)
    play_out(world)
    assert [(row["name"], row["version"]) for row in cup.results() if row["late"]] == [("eve", 2)]


def test_disqualifying_refits_at_once_and_can_be_undone(course):
    cup = course(*FOUR)
    cup.hold_final()
    before = cup.results()
    path = f"{cup.page}entrants/{cup.entry('bob')['id']}"
    cup.browser.post(f"{path}/disqualify/", {"reason": "Copied"})
    rows = cup.results()
    assert sorted(row["name"] for row in rows) == ["ann", "cyd", "dee"]
    assert [(row["rank"], row["games"]) for row in rows] == [(rank_among(rows, r), 4) for r in rows]
    assert sum(row["elo"] for row in rows) == pytest.approx(3 * 1500)
    bob = cup.grades()["bob"]
    assert (bob["status"], bob["rank"], bob["note"]) == ("disqualified", "", "Copied")
    assert "Copied" in words(cup.world.browser(cup.user("bob")).get(cup.page))
    cup.browser.post(f"{path}/reinstate/")
    assert cup.results() == before


@pytest.mark.slow
@pytest.mark.parametrize("entrants", [FOUR, (*FOUR, "fay")])
def test_disqualifying_in_a_small_field_leaves_everyone_else_a_rank(course, world, entrants):
    cup = course(*entrants, seats=4)
    cup.hold_final()
    cup.join("eve")
    cup.enter("eve", picking(8))
    play_out(world)
    cup.rule("bob", "disqualify", reason="Copied")
    *final, late = cup.results()
    assert [row["games"] for row in final] == [4] * (len(entrants) - 1)
    assert [row["rank"] for row in final] == [rank_among(final, row) for row in final]
    assert "bob" not in [row["name"] for row in final]
    assert late["rank"] == rank_among(final, late)
    cup.rule("eve", "disqualify", reason="Copied")
    assert cup.results() == final


@pytest.mark.slow
def test_an_entry_that_is_reinstated_after_the_final_gets_a_round(course, world):
    cup = course("ann", "bob", "cyd")
    cup.rule("cyd", "disqualify", reason="Copied")
    assert "disqualified" in cup.enter("cyd", picking(4)).json()["detail"]
    deleting = cup.clients["cyd"].delete(f"/api/v1/bots/{cup.entry('cyd')['bot']}/")
    assert "disqualified" in deleting.json()["detail"]
    cup.hold_final()
    assert len(cup.results()) == 2
    cup.rule("cyd", "reinstate")
    play_out(world)
    cyd = cup.grades()["cyd"]
    assert (cyd["status"], cyd["ranked_in"]) == ("on_time", "late round")


@pytest.mark.slow
def test_leaving_after_the_final_changes_no_one_elses_result(course, world):
    cup = course(*FOUR)
    cup.hold_final()
    cup.rule("dee", "disqualify", reason="Copied")
    before = [(row["rank"], row["elo"]) for row in cup.results()]
    assert cup.clients["ann"].delete(f"/api/v1/bots/{cup.entry('ann')['bot']}/").status_code == 400
    account_deletion.delete_account(cup.user("ann"))
    account_deletion.delete_account(cup.user("dee"))
    cup.rule("bob", "reinstate")  # any ruling fits the final again
    assert [(row["rank"], row["elo"]) for row in cup.results()] == before
    cup.join("eve")
    cup.enter("eve", picking(8))
    play_out(world)
    assert cup.grades()["eve"]["games"] == "4"
    assert not Tournament.objects.exclude(status="finished").exists()


def test_only_an_entrant_with_no_entry_can_be_removed(course):
    cup = course("ann")
    cup.join("bob")
    for name, status in (("ann", 400), ("bob", 204)):
        assert cup.api.delete(f"{cup.url}entrants/{cup.entry(name)['id']}/").status_code == status
    assert list(cup.grades()) == ["ann"]


def test_teams_share_one_entry_and_are_fixed_at_the_deadline(course):
    cup = course("ann", "cyd", team_size=2)
    code = cup.entry("ann")["team_code"]
    cup.join("bob", team_code=code)
    assert cup.enter("bob", picking(3)).json()["bot"] == cup.entry("ann")["bot"]
    assert "full" in cup.join("dee", team_code=code).json()["team_code"][0]
    cup.pass_deadline()
    refused = cup.join("eve", team_code=cup.entry("cyd")["team_code"])
    assert "teams are fixed" in refused.json()["team_code"][0]
