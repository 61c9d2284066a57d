"""Rosters, their sign-in links, and the organiser's pages for a large class."""

from urllib.parse import urlsplit

from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.models import Bot, Entry, Member, User
from arena.services import links
from arena.services.contests import running
from tests.service.contests.course import picking
from tests.service.shortcuts import body, ready_bots, sheet, soon
from tests.service.world import upload

CLASS = "Name,Email\nAnn Example,ann@example.org\nBob Example,bob@example.org\n"


def send(cup, text):
    return cup.api.post(f"{cup.url}roster/", {"file": upload(text, "class.csv")})


def sign_in_links(cup):
    return {
        row["arena_user"]: row["sign_in_link"] for row in sheet(cup.api.get(f"{cup.url}links/"))
    }


def works(link):
    return bool(link and links.find(urlsplit(link).path.split("/")[2]))


def test_a_corrected_roster_keeps_accounts_and_links(course):
    cup = course()
    send(cup, CLASS)
    before = sign_in_links(cup)
    corrected = CLASS.replace("Ann ", "Anne ") + "Cyd Example,cyd@example.org\n"
    assert send(cup, corrected).json() == {"added": 1, "updated": 2}
    assert sign_in_links(cup).items() > before.items()
    assert list(cup.grades()) == ["Anne Example", "Bob Example", "Cyd Example"]


def test_a_roster_never_claims_an_existing_account(course, world):
    cup = course()
    world.user("ann")
    send(cup, CLASS)
    assert list(sign_in_links(cup)) == ["ann2", "bob"]


def test_links_are_reissued_only_for_plain_accounts_that_the_roster_made(course):
    cup = course("joiner")
    send(cup, CLASS)
    User.objects.filter(username="bob").update(is_organiser=True)
    old = sign_in_links(cup)
    assert old["bob"] == ""
    answers = {m.user.username: cup.do(f"members/{m.pk}/link") for m in Member.objects.all()}
    assert (answers["joiner"].status_code, answers["bob"].status_code) == (400, 400)
    assert works(answers["ann"].json()["link"])
    assert not works(old["ann"])


def test_uploading_again_renews_links_that_expired_unused(course):
    cup = course(deadline=soon(days=90))
    send(cup, CLASS)
    cup.clock.go_to(soon(days=31))
    assert sign_in_links(cup) == {"ann": "", "bob": ""}
    send(cup, CLASS)
    assert all(map(works, sign_in_links(cup).values()))


def test_the_sheet_of_links_can_come_back_as_the_roster(course):
    cup = course()
    send(cup, CLASS)
    assert send(cup, body(cup.api.get(f"{cup.url}links/"))).json() == {"added": 0, "updated": 2}
    assert b"/link/" not in body(cup.api.get(f"{cup.url}grades/"))


def test_a_rosters_column_is_not_hidden_by_one_of_ours(course):
    cup = course()
    send(cup, "Name,status,Note\nAnn Example,auditing,=1+1\n")
    [ann] = cup.grades().values()
    assert (ann["status"], ann["arena_status"], ann["Note"]) == ("auditing", "missing", "'=1+1")


def test_an_entry_stays_with_the_team_that_its_uploader_leaves(course, world):
    cup = course()
    send(cup, "Email,Team\nann@example.org,Red\nbob@example.org,red\n")
    cup.clients["ann"] = world.api(cup.user("ann"))
    cup.enter("ann", picking(1))
    send(cup, "Email,Team\nann@example.org,Blue\nbob@example.org,Red\n")
    assert not Bot.objects.owned_by(cup.user("ann")).exists()
    assert {name: row["status"] for name, row in cup.grades().items()} == {
        "Red": "on_time",
        "Blue": "missing",
    }
    assert "cannot change team" in send(cup, "Email,Team\nbob@example.org,Blue\n").json()["file"][0]


def test_only_an_entrant_with_no_entry_can_be_removed(course):
    cup = course("ann")
    cup.join("bob")
    for name, status in (("ann", 400), ("bob", 204)):
        assert cup.api.delete(f"{cup.url}entrants/{cup.entry(name)['id']}/").status_code == status
    assert list(cup.grades()) == ["ann"]


def test_queries_do_not_grow_with_the_class(course):
    cup = course("ann", "bob", "cyd", seats=3, benchmarks=["random"])
    cup.hold_final()
    contest, final = cup.contest, cup.contest.final
    rating = final.board.ratings.first()
    routes = [cup.page, f"{cup.page}manage/", "/contests/", final.get_absolute_url()]
    routes += [cup.url + part for part in ("entrants/", "grades/", "results/")]
    routes += ["/api/v1/contests/", "/api/v1/tournaments/", f"/api/v1/bots/?contest={cup.pk}"]

    def queries(route):
        with CaptureQueriesContext(connection) as made:
            body(cup.browser.get(route))
        return len(made)

    few = {route: queries(route) for route in routes}
    for rank, bot in enumerate(ready_bots(297, contest=contest), start=4):
        entrant = contest.entrants.create(name=bot.name, bot=bot, extended_to=soon(days=1))
        entrant.members.create(contest=contest, user=bot.owner, name=bot.name, roster_key=bot.name)
        Entry.objects.create(tournament=final, version=bot.active_version)
        rating.pk, rating.version, rating.rank = None, bot.active_version, rank
        rating.save()
    for _ in range(5):
        draft = running.Draft(name="x", game="expoker", seats=2, deals=1, deadline=soon(days=1))
        running.create(user=cup.teacher, draft=draft)
    assert {route: queries(route) for route in routes} == few
    assert max(few.values()) <= 25
