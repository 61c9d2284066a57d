import pytest

from arena.models import Comparison, Course, Staff
from arena.services.bots import deletion
from arena.services.contests import life_cycle
from arena.services.copying import comparing
from arena.services.jobs import leases
from bots import house_bots, starter
from tests.engine.similar import SOLUTIONS, disguised, with_a_line_added
from tests.service.courses.term import Term
from tests.service.shortcuts import play_out, sheet, words
from tests.service.world import play_next

pytestmark = pytest.mark.slow

ORIGINAL, HONEST = SOLUTIONS["worst_first"], SOLUTIONS["by_gain"]
SHORT = {"game": "skyjo", "options": {"max_rounds": 1}}


def hand_in(term, contest=None, **sources):
    contest = contest or term.contest(**SHORT)
    for who, source in sources.items():
        term.enter(who, contest, source)
    return contest


def compare(term, contest):
    assert term.api("assistant").post(url(contest, "comparison")).status_code == 202
    assert play_next(term.world.sandbox)


def url(contest, route):
    return f"/api/v1/contests/{contest.pk}/{route}/"


def pairs(term, contest, who="teacher"):
    return term.api(who).get(url(contest, "similar")).json()["results"]


def names(found):
    return sorted((pair["entry"]["name"], pair["other"]["name"]) for pair in found)


def flagged(term, contest):
    rows = sheet(term.api("teacher").get(url(contest, "grades")))
    return {row["arena_user"]: row["same_code_as"] for row in rows if row["same_code_as"]}


def test_copies_are_found_at_the_deadline_and_the_starter_is_no_copy(world):
    term = Term(world, "ann bob cleo dan eve finn".split())
    steady = house_bots("skyjo")["steady"].files["bot.py"].decode()
    contest = hand_in(
        term,
        ann=ORIGINAL,
        bob=with_a_line_added(ORIGINAL),
        cleo=HONEST,
        dan=starter("skyjo"),
        eve=starter("skyjo"),
        finn=f"{steady}\nunused = 1\n",
    )
    life_cycle.close_now(user=term.teacher, contest=contest)
    play_out(world)

    assert flagged(term, contest) == {
        "ann": "Bob Realname",
        "bob": "Ann Realname",
        "dan": "the starter",
        "eve": "the starter",
        "finn": "house:steady",
    }
    assert names(pairs(term, contest)) == [
        ("Ann Realname", "Bob Realname"),
        ("Finn Realname", "house:steady"),
    ]
    comparing.compare_if_changed(life_cycle.locked(contest))
    assert not Comparison.objects.open().exists()


def test_a_pair_is_shown_side_by_side_and_outlasts_a_deletion(world):
    term = Term(world)
    contest = hand_in(term, ann=ORIGINAL, bob=disguised(ORIGINAL) + "# <script>\n")
    compare(term, contest)
    [pair] = pairs(term, contest)
    page = f"/contests/{contest.pk}/similar/{pair['id']}/"

    shown = term.browser("assistant").get(page).content.decode()
    assert "<mark>    worst = max(known, key=known.get)</mark>" in shown
    assert "<mark>\ttop = max(seen, key=seen.get)</mark>" in shown
    assert "<span>def act(view: View) -&gt; Action:</span>" in shown
    assert "# &lt;script&gt;" in shown
    whole = term.api("assistant").get(url(contest, f"similar/{pair['id']}")).json()
    assert [line["text"] for line in whole["entry_files"]["bot.py"]] == ORIGINAL.splitlines()

    deletion.delete_bot(user=term.users["bob"], bot=contest.bots.get(owner__username="bob"))
    compare(term, contest)
    assert "This entry has been deleted." in words(term.browser("teacher").get(page))


def test_earlier_terms_count_but_only_their_own_staff_may_read_them(world):
    last_year, term = Term(world, ["old"], prefix="former-"), Term(world)
    hand_in(last_year, old=ORIGINAL)
    hand_in(term, bob=HONEST)
    contest = hand_in(term, ann=disguised(ORIGINAL), bob=HONEST)
    compare(term, contest)
    assert pairs(term, contest) == []  # another teacher's course, and Bob's own earlier work

    Course.objects.filter(pk=term.course.pk).update(copied_from=last_year.course)
    last_year.course.staff.create(user=term.teacher, role=Staff.Role.TEACHER)
    compare(term, contest)

    assert names(pairs(term, contest)) == [("Ann Realname", "Old Realname")]
    assert flagged(term, contest) == {"ann": "an entry of another contest"}
    [pair] = pairs(term, contest, "assistant")
    assert pair["other"] | {"share": 0} == {
        "name": "An entry of another contest",
        **dict.fromkeys(["contest", "bot", "version"]),
        "share": 0,
    }
    route = url(contest, f"similar/{pair['id']}")
    assert [term.api(who).get(route).status_code for who in ("assistant", "teacher")] == [403, 200]


def test_code_in_the_description_was_handed_out(world):
    term = Term(world)
    contest = term.contest(**SHORT)
    type(contest).objects.update(description=f"Start from this:\n\n```python\n{ORIGINAL}```")
    compare(term, hand_in(term, contest, ann=ORIGINAL, bob=with_a_line_added(ORIGINAL)))

    assert pairs(term, contest) == []


def test_a_worker_with_old_versions_stores_nothing(world):
    term = Term(world)
    contest = hand_in(term, ann=ORIGINAL, bob=with_a_line_added(ORIGINAL))
    comparing.compare_now(user=term.teacher, contest=contest)
    claimed = leases.claim(Comparison.objects.open(), order=["pk"])
    comparing.compare_now(user=term.teacher, contest=hand_in(term, contest, bob=HONEST))
    comparing.compare(claimed, world.sandbox)

    assert pairs(term, contest) == []
    assert term.api("teacher").get(url(contest, "comparison")).json()["status"] == "running"
