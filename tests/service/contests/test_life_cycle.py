"""Changing, closing and publishing a contest, its practice, and a final that goes wrong."""

from dataclasses import replace

import pytest

from arena.models import Match, Tournament, Version
from tests.service.contests.course import picking
from tests.service.shortcuts import as_shown, body, play_out, soon, words


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("deadline", "2001-01-01T00:00Z", "has passed"),
        ("benchmarks", ["stedy"], "steady"),
        ("team_size", 0, "from 1 to 20"),
        ("deals", 10**7, "2,000,000"),
    ],
)
def test_a_refused_change_names_its_cause_and_saves_nothing(course, field, value, cause):
    cup = course()
    before = cup.api.get(cup.url).json()
    assert cause in cup.change(name="Other", **{field: value}).json()[field][0]
    assert cup.api.get(cup.url).json() == before


@pytest.mark.parametrize("final", ["scheduled", "failed", "finished"])
def test_the_form_saved_unchanged_changes_nothing(course, final):
    cup = course(time_zone="Asia/Shanghai", options={"jokers": False}, benchmarks=["random"])
    if final != "scheduled":
        cup.pass_deadline(days=2)
        Tournament.objects.filter(kind="final").update(status=final)
    before, rounds = cup.api.get(cup.url).json(), list(Tournament.objects.values())
    assert before["final_status"] == final
    for _ in range(2):
        edit = f"{cup.page}edit/"
        assert cup.browser.post(edit, as_shown(cup.browser, edit)).status_code == 302
    assert cup.api.get(cup.url).json() == before
    assert list(Tournament.objects.values()) == rounds


@pytest.mark.slow
def test_once_the_final_has_begun_its_terms_are_fixed(course, world):
    cup = course("ann", "bob")
    cup.browser.post(f"{cup.page}close/")
    world.tick()
    for change in ({"deals": 2}, {"deadline": soon(days=2)}, {"options": {"jokers": False}}):
        assert "The final has begun" in cup.change(**change).json()["detail"]
    assert cup.change(name="Winter cup", options={}).status_code == 200
    assert cup.contest.rounds.final().name == "Winter cup: final"
    assert "once it finishes" in cup.do("publish").json()["detail"]


@pytest.mark.slow
def test_closing_and_publishing_say_what_will_happen(course, world):
    cup = course("ann", "bob")
    cup.join("cyd")

    def follow(path):
        """From the Manage page, which must link to it and not post to it."""
        manage = body(cup.browser.get(f"{cup.page}manage/")).decode()
        assert (f'href="{path}"' in manage, f'action="{path}"' in manage) == (True, False)
        return cup.browser.get(path)

    question = words(follow(f"{cup.page}close/"))
    assert "Every entry is frozen" in question
    assert "1 missing, 2 on time" in question
    assert not cup.contest.is_closed
    assert cup.browser.get(f"{cup.page}publish/").url == f"{cup.page}manage/"
    cup.browser.post(f"{cup.page}close/")
    assert cup.browser.get(f"{cup.page}close/").url == f"{cup.page}manage/"
    assert "It starts as soon as" in words(cup.browser.get(f"{cup.page}manage/"))
    follow(f"/tournaments/{cup.contest.rounds.final().pk}/cancel/")
    play_out(world)
    assert "Every entrant will see the standings" in words(follow(f"{cup.page}publish/"))
    assert cup.contest.published_at is None
    cup.browser.post(f"{cup.page}publish/")
    assert cup.contest.published_at
    assert cup.browser.get(f"{cup.page}publish/").url == f"{cup.page}manage/"


@pytest.mark.slow
def test_a_practice_round_has_the_house_bots_and_is_shown_to_entrants(course, world):
    cup = course("ann")
    practice = cup.browser.post(f"{cup.page}practice/", {"time_zone": "UTC"}).url
    play_out(world)
    rows = cup.clients["ann"].get(f"/api/v1{practice}standings/").json()["results"]
    assert sorted(row["name"] for row in rows) == ["ann", "random", "steady"]
    assert (
        "before the deadline" in cup.do("practice", starts_at=soon(days=2)).json()["starts_at"][0]
    )


def test_scheduled_practice_follows_the_contest(course):
    cup = course()
    early = cup.do("practice", starts_at=soon(hours=1), time_zone="Asia/Tokyo").json()["id"]
    late = cup.do("practice", starts_at=soon(hours=9)).json()["id"]
    cup.change(seats=3, time_limit=0.5, deadline=soon(hours=5))
    kept = Tournament.objects.get(pk=early)
    assert (kept.status, kept.seats, kept.time_limit) == ("scheduled", 3, 0.5)
    assert kept.time_zone == "Asia/Tokyo"
    assert Tournament.objects.get(pk=late).status == "cancelled"


def test_recurring_practice_ends_at_the_deadline(course, world):
    cup = course(deadline=soon(hours=36))
    cup.do("practice", repeat="daily")
    world.tick()
    cup.clock.go_to(soon(hours=26))
    world.tick()
    assert [each.status for each in Tournament.objects.filter(kind="practice")] == ["running"] * 2


def test_an_entry_that_a_lower_time_limit_would_fail_is_pointed_out(course):
    cup = course("ann")
    Version.objects.filter(bot__name="ann").update(cpu_seconds=1.5)
    assert cup.entry("ann")["problem"] == ""
    cup.change(time_limit=1)
    assert "took 1.50 s" in cup.entry("ann")["problem"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("in_time", "seats", "held_at"), [([], 2, 2), (["ann"], 2, 2), (["ann"], 4, 3)]
)
def test_house_bots_fill_a_final_with_too_few_entries(course, world, in_time, seats, held_at):
    cup = course(*in_time, seats=seats)
    cup.hold_final()
    assert (cup.contest.rounds.final().status, cup.contest.rounds.final().seats) == (
        "finished",
        held_at,
    )
    assert [row["owner"] for row in cup.results()] == [cup.user(name).pseudonym for name in in_time]
    assert [row["rank"] for row in cup.results()][:1] == [1][: len(in_time)]
    cup.pass_deadline(days=2)
    cup.join("eve")
    cup.enter("eve", picking(5))
    play_out(world)
    rows = cup.grades()
    assert {name: (row["status"], row["ranked_in"]) for name, row in rows.items()} == {
        **dict.fromkeys(in_time, ("on_time", "final")),
        "eve": ("late", "late round"),
    }
    assert int(rows["eve"]["rank"]) <= len(in_time) + 1


@pytest.mark.slow
def test_a_cancelled_final_is_held_again_with_the_same_deadline_and_new_deals(course, world):
    cup = course("ann", "bob")
    cup.pass_deadline(days=2)
    world.tick()
    deadline, first = cup.contest.deadline, cup.contest.rounds.final()
    cup.api.post(f"/api/v1/tournaments/{first.pk}/cancel/")
    assert "Hold the final again" in words(cup.browser.get(f"{cup.page}manage/"))
    cup.do("close")
    cup.do("close")
    play_out(world)
    assert Tournament.objects.filter(kind="final").count() == 2
    assert (cup.contest.deadline, len(cup.results())) == (deadline, 2)
    assert cup.contest.rounds.final().seed != first.seed


@pytest.mark.slow
def test_failed_rounds_are_shown_and_can_be_tried_again(course, world):
    cup = course("ann", "bob", benchmarks=["random"])
    cup.pass_deadline()
    world.tick()
    world.tick()
    Match.objects.update(tries_left=0)
    play_out(world)
    assert "A benchmark round failed" in words(cup.browser.get(f"{cup.page}manage/"))
    assert "The final is failed" in cup.do("publish").json()["detail"]
    for failed in Tournament.objects.all():
        cup.browser.post(f"{failed.get_absolute_url()}retry/")
    play_out(world)
    assert [row["note"] for row in cup.grades().values()] == ["", ""]
    assert cup.do("publish").status_code == 200


@pytest.mark.slow
def test_new_benchmarks_after_the_final_measure_everyone_again(course, world):
    cup = course("ann", "bob", benchmarks=["random"])
    cup.hold_final()
    assert cup.change(benchmarks=["random", "steady"], benchmark_deals=2).status_code == 200
    assert cup.grades()["ann"]["win_share_vs_random"] == ""
    world.tick()
    again = Tournament.objects.get(kind="benchmark", deals=2)
    assert cup.api.post(f"/api/v1/tournaments/{again.pk}/cancel/").status_code == 400
    play_out(world)
    for row in cup.grades().values():
        assert "" not in (row["win_share_vs_random"], row["win_share_vs_steady"])


def test_a_final_that_the_class_has_outgrown_is_not_promised(course, settings):
    settings.ARENA_LIMITS = replace(settings.ARENA_LIMITS, organiser_games=2)
    cup = course("ann", "bob")
    assert "it will have 2 games" in words(cup.browser.get(f"{cup.page}manage/"))
    cup.join("eve")
    assert "your limit is 2 games" in words(cup.browser.get(f"{cup.page}manage/"))


def test_an_entry_sent_again_adds_no_version(course):
    cup = course("ann")
    assert cup.enter("ann", picking(0)).status_code == 200
    page = cup.world.browser(cup.user("ann")).post(cup.page, {"source": picking(0)}, follow=True)
    assert "files of version 1, so no version was added. It is now the active one" in words(page)
