"""Setting milestones, changing them later, setting a grade by hand, and copying for next term."""

from decimal import Decimal

import pytest

from arena.models import Contest, Source, Version
from arena.services.bots import house
from arena.services.contests import life_cycle
from arena.services.grading import editing
from arena.services.grading.next_term import copy_grading
from engine.games import find_game
from engine.intake import read_upload
from engine.limits import UploadLimits
from tests.service.contests.course import picking
from tests.service.grading.assignment import DEALS, RANK, WORKS, beats
from tests.service.shortcuts import as_shown, soon, words
from tests.service.world import BROKEN, refusal_in


def terms(work):
    return work.api.get(f"{work.url}grading/").json()


def test_bad_terms_are_refused_with_their_cause_and_change_nothing(assignment, monkeypatch):
    work = assignment(milestones=[WORKS])
    work.add_bot("unchecked", BROKEN)
    monkeypatch.setattr(editing, "LEAST_GRADED_DEALS", 430)
    work.grade_by(deals=430)
    before = terms(work)
    for given, cause in [
        ({"deals": 429}, "from 430 to 5,000"),
        ({"late_percent_per_day": -1}, "from 0 to 100"),
        ({"most_late_percent": "NaN"}, "valid number"),
        ({"milestones": [WORKS, WORKS]}, "is there twice"),
        ({"milestones": [beats("random", 50), beats("random", 50, "1")]}, "is there twice"),
        ({"milestones": [beats("randon", 50)]}, "random"),
        ({"milestones": [beats("unchecked", 50)]}, "checked benchmark bot"),
        ({"milestones": [beats("random", 0)]}, "from 1 to 100"),
        ({"milestones": [beats("random", 0.8)]}, "valid integer"),
        ({"milestones": [beats(None, 50)]}, "give its name"),
        ({"milestones": [WORKS | {"points": "0"}]}, "from 0.01 to 1000"),
        ({"milestones": [WORKS | {"points": "1.005"}]}, "2 decimal places"),
        ({"milestones": [RANK | {"percent": 5}]}, "takes no opponent"),
        ({"milestones": [WORKS | {"point": 5}]}, "There is no field 'point'"),
        ({"milestones": [{"kind": "works"}]}, "required"),
        ({"milestones": [beats("random", n + 1) for n in range(13)]}, "at most 12"),
    ]:
        answer = work.grade_by(**given)
        assert (answer.status_code, cause in str(answer.json())) == (400, True), answer.json()
    assert terms(work) == before


def test_the_form_saves_what_it_shows_and_names_a_half_filled_row(assignment):
    work = assignment(milestones=[WORKS, beats("random", 80, "12.25"), beats("random", 90), RANK])
    page, before = f"{work.page}grading/edit/", terms(work)
    shown = as_shown(work.browser, page)
    assert refusal_in(work.browser.post(page, shown)) == ""
    assert "Fill this in" in refusal_in(work.browser.post(page, shown | {"opponent2": "steady"}))
    assert terms(work) == before
    emptied = {"opponent0": "", "percent0": "", "points0": "", "works": ""}
    assert refusal_in(work.browser.post(page, shown | emptied)) == ""
    assert terms(work)["milestones"] == before["milestones"][2:]


@pytest.mark.slow
def test_changes_after_the_deadline_and_after_publishing(assignment):
    work = assignment("ann", "bob")
    work.add_crashing_bot()
    work.grade_by(beats("boss", 50), deals=DEALS)
    assert not work.contest.rulings.exists()
    work.hold_final()
    played = list(work.measurements(is_graded=True))

    work.grade_by(beats("boss", 100, "45.5"))
    assert work.totals() == {"ann": "45.50", "bob": "45.50"}
    work.play()
    assert list(work.measurements(is_graded=True)) == played
    ruling = work.contest.rulings.get()
    assert (ruling.by, ruling.kind) == (work.teacher, "regrading")
    assert "beats boss 100%: 45.5" in ruling.detail
    assert "beats boss 50%: 30" in ruling.detail

    work.do("publish")
    assert "regrade" in work.grade_by(WORKS).json()
    assert "regrade" in work.add_bot("boss", picking(1)).json()
    assert Version.objects.filter(bot__secret=True).count() == 1
    assert work.own("ann")["regraded_at"] is None

    work.add_bot("boss", BROKEN, regrade=True)
    work.play()
    assert work.totals()["ann"] == "45.50"  # a version that fails its check replaces nothing
    work.add_bot("boss", picking(1), regrade=True)
    work.world.tick()
    assert work.own("ann")["grade"]["total"] is None
    work.play()
    assert work.own("ann")["grade"]["total"] is not None
    [boss] = work.api.get(f"{work.url}grading/bots/").json()["results"]
    assert (boss["active_version"], boss["games"] >= 4 * DEALS, boss["faults"]) == (3, True, 0)
    page = words(work.world.browser(work.user("ann")).get(work.page))
    assert "The grading was changed for everyone" in page


@pytest.mark.slow
def test_more_deals_need_new_games(assignment):
    work = assignment("ann", milestones=[beats("random", 1)])
    work.hold_final()
    work.grade_by(deals=DEALS + 1)
    assert work.totals() == {"ann": None}
    work.play()
    assert work.points()["ann"]["lines"][0]["measured"]["games"] == 2 * (DEALS + 1)


def test_a_new_release_of_a_house_bot_moves_no_target(assignment, monkeypatch):
    work = assignment(milestones=[beats("random", 50)])
    old = work.world.house("random").active_version
    newer = read_upload("bot.py", picking(3).encode(), UploadLimits())
    monkeypatch.setattr(house, "house_bots", lambda game: {"random": newer})
    house.install(find_game("expoker"))
    work.grade_by(beats("random", 60))
    work.world.tick()
    assert (
        work.contest.milestones.get().opponent == old != work.world.house("random").active_version
    )


@pytest.mark.slow
def test_a_grade_set_by_hand_is_recorded_and_shown_only_once_published(assignment):
    work = assignment("ann", "bob", milestones=[WORKS])
    for points, reason, cause in [
        ("20.01", "x", "0 to 20"),
        ("-1", "x", "0 to 20"),
        (1, " ", "blank"),
    ]:
        assert cause in refusal_in(work.override("ann", points, reason))
    assert work.override("ann", "7.25", "=Used a forbidden <b>library").json()["total"] == "7.25"
    work.hold_final()
    browser = work.world.browser(work.user("ann"))
    assert work.own("ann")["grade"] is None
    assert "forbidden" not in words(browser.get(work.page))

    work.do("publish")
    page = words(browser.get(work.page))
    assert "Version 1 passed its check. 20 of 20" in page
    assert "=Used a forbidden <b>library" in page
    assert "7.25 of 20" in page
    assert "forbidden" not in str(work.own("bob"))
    assert work.sheet()[0]["points"] == "7.25"

    path = f"{work.url}entrants/{work.entry('ann')['id']}/override/"
    assert work.api.delete(path).json()["total"] == "20.00"
    work.api.delete(path)
    assert [(each.by, each.detail[:15]) for each in work.contest.rulings.all()] == [
        (work.teacher, "Withdrawn, so t"),
        (work.teacher, "Set to 7.25 of "),
    ]


def test_a_grade_set_by_hand_does_not_undo_a_later_ruling(assignment):
    work = assignment("ann", milestones=[WORKS])
    work.pass_deadline()
    work.override("ann", 15)
    work.rule("ann", "disqualify", reason="Copied")
    assert work.totals() == {"ann": "0.00"}
    work.override("ann", 5)
    assert work.totals() == {"ann": "5.00"}
    work.rule("ann", "reinstate")
    assert work.totals() == {"ann": "20.00"}


def test_copying_takes_the_terms_and_bots_of_its_own(assignment):
    work = assignment("ann")
    boss = work.add_bot("boss", picking(4)).json()["id"]
    work.grade_by(WORKS, beats("boss", 50), beats("random", 80), deals=7, late_percent_per_day=2.5)
    source = work.contest
    target = life_cycle.create(user=work.teacher, draft=life_cycle.as_draft(source))
    copy_grading(source, target)
    assert editing.as_draft(target) == editing.as_draft(source)
    assert editing.as_draft(target).late_percent_per_day == Decimal("2.5")

    work.grade_by(WORKS)
    assert work.api.delete(f"{work.url}grading/bots/{boss}/").status_code == 204
    copy = target.bots.get()
    assert copy.secret
    assert target.milestones.get(percent=50).opponent == copy.active_version
    assert Source.objects.get(version__bot=copy).bundle.files["bot.py"] == picking(4).encode()


def test_an_archived_contests_grading_is_read_only(assignment):
    work = assignment("ann", milestones=[WORKS])
    boss, entrant = work.add_bot().json()["id"], work.entry("ann")["id"]
    work.override("ann", 3)
    Contest.objects.update(archived_at=soon())
    answers = [
        work.grade_by(RANK),
        work.add_bot("other"),
        work.api.delete(f"{work.url}grading/bots/{boss}/"),
        work.override("ann", 4),
        work.api.delete(f"{work.url}entrants/{entrant}/override/"),
        work.do("grading/retry"),
    ]
    assert [answer.status_code for answer in answers] == [403] * 6
    assert work.totals() == {"ann": "3.00"}
    assert work.api.get(f"{work.url}grading/bots/{boss}/source/").status_code == 200


def test_the_forecast_counts_the_graded_games(assignment):
    made = assignment("ann", "bob", "cyd", milestones=[WORKS])
    assert "The milestones add" not in words(made.browser.get(f"{made.page}manage/"))
    made.grade_by(beats("random", 60), beats("random", 80), beats("steady", 50), deals=500)
    page = words(made.browser.get(f"{made.page}manage/"))
    assert "The milestones add 6,000 games and about" in page  # 3 entries, 2 bots, 2 seats
