"""The grade sheet keeps its rows, whoever deletes an entry or an account."""

import pytest

from arena.models import Source
from arena.services.operations import account_deletion
from tests.service.contests.course import picking
from tests.service.shortcuts import play_out
from tests.service.world import refusal_in


@pytest.mark.slow
@pytest.mark.parametrize("what", ["entry", "account"])
def test_a_deleted_entry_keeps_its_grade(course, world, what):
    cup = course("ann", "bob", "cyd", benchmarks=["random"])
    cup.enter("ann", picking(5))
    bot = f"/api/v1/bots/{cup.entry('ann')['bot']}/"
    cup.clients["ann"].post(f"{bot}activate/", {"version": 1})
    cup.hold_final()
    cup.join("eve")
    cup.enter("eve", picking(1))  # late, and as Bob's
    play_out(world)
    before, admin = cup.sheet(), world.api(world.user("admin", is_superuser=True))
    for name in ("ann", "eve"):
        if what == "account":
            account_deletion.delete_account(cup.user(name))
        else:
            assert admin.delete(f"/api/v1/bots/{cup.entry(name)['bot']}/").status_code == 204
            assert "frozen" in refusal_in(cup.enter(name, picking(7)))
    play_out(world)
    after, aside = cup.sheet(), {"bot": "", "note": ""}
    assert [row | aside for row in after] == [row | aside for row in before]
    assert [(row["status"], row["version"], row["same_code_as"]) for row in after[::3]] == [
        ("on_time", "1", ""),
        ("late", "1", "bob"),
    ]
    assert "entry was deleted" in after[0]["note"]
    assert Source.objects.filter(version__bot__contest=cup.pk).count() == 2


@pytest.mark.slow
def test_whoever_leaves_before_the_final_stays_on_the_sheet(course):
    cup = course("ann", "bob", "cyd", team_size=2)
    code = cup.entry("cyd")["team_code"]
    cup.join("dee", team_code=code)
    for name in ("ann", "dee"):
        account_deletion.delete_account(cup.user(name))
    assert cup.join("eve", team_code=code).status_code == 200
    cup.pass_deadline()
    account_deletion.delete_account(cup.user("bob"))
    assert [
        (row["arena_user"], row["status"], "account was deleted" in row["note"])
        for row in cup.sheet()
    ] == [
        ("ann", "missing", True),
        ("bob", "deleted", True),
        ("cyd", "on_time", False),
        ("dee", "on_time", True),
        ("eve", "on_time", False),
    ]
