"""Rosters, their sign-in links, and the organiser's pages for a large class."""

import zlib
from urllib.parse import urlsplit

from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.models import Entry, Member, OneTimeLink, RosterUpload, User, Version
from arena.services.accounts import links
from arena.services.contests import organising
from tests.service.shortcuts import body, ready_bots, sheet, soon, words
from tests.service.world import PASSWORD, upload

CLASS = "Name,Email\nAnn Example,ann@example.org\nBob Example,bob@example.org\n"


def counts(answer):
    assert answer.status_code == 200, answer.json()
    return answer.json()["added"], answer.json()["updated"]


def sign_in_links(cup):
    return {
        row["arena_user"]: row["sign_in_link"] for row in sheet(cup.api.get(f"{cup.url}links/"))
    }


def works(link):
    return bool(link and links.find(urlsplit(link).path.split("/")[2]))


def test_a_corrected_roster_keeps_accounts_and_links(course):
    cup = course()
    cup.send_roster(CLASS)
    before = sign_in_links(cup)
    corrected = CLASS.replace("Ann ", "Anne ") + "Cyd Example,cyd@example.org\n"
    assert counts(cup.send_roster(corrected)) == (1, 2)
    assert sign_in_links(cup).items() > before.items()
    assert list(cup.grades()) == ["Anne Example", "Bob Example", "Cyd Example"]


def test_a_roster_never_claims_an_existing_account(course, world):
    cup = course()
    world.user("ann")
    cup.send_roster(CLASS)
    assert list(sign_in_links(cup)) == ["ann2", "bob"]


def test_links_are_reissued_only_for_plain_accounts_that_the_roster_made(course):
    cup = course("joiner")
    cup.send_roster(CLASS)
    User.objects.filter(username="bob").update(is_organiser=True)
    old = sign_in_links(cup)
    assert old["bob"] == ""
    answers = {m.user.username: cup.do(f"members/{m.pk}/link") for m in Member.objects.all()}
    assert (answers["joiner"].status_code, answers["bob"].status_code) == (400, 400)
    assert works(answers["ann"].json()["link"])
    assert not works(old["ann"])


def test_uploading_again_renews_links_that_expired_unused(course):
    cup = course(deadline=soon(days=90))
    cup.send_roster(CLASS)
    cup.clock.go_to(soon(days=31))
    assert sign_in_links(cup) == {"ann": "", "bob": ""}
    cup.send_roster(CLASS)
    assert all(map(works, sign_in_links(cup).values()))


def test_the_sheet_of_links_can_come_back_as_the_roster(course):
    cup = course()
    cup.send_roster(CLASS)
    assert counts(cup.send_roster(body(cup.api.get(f"{cup.url}links/")))) == (0, 2)
    assert b"/link/" not in body(cup.api.get(f"{cup.url}grades/"))


def test_a_rosters_column_is_not_hidden_by_one_of_ours(course):
    cup = course()
    cup.send_roster("Name,status,Note\nAnn Example,auditing,=1+1\n")
    [ann] = cup.grades().values()
    assert (ann["status"], ann["arena_status"], ann["Note"]) == ("auditing", "missing", "'=1+1")


def test_once_an_account_is_used_its_organiser_has_no_way_into_it(course, world):
    cup = course(deadline=soon(days=90))
    cup.send_roster(CLASS)
    password = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    world.browser().post(urlsplit(sign_in_links(cup)["ann"]).path, password)
    ann = Member.objects.get(user__username="ann")
    assert "never been used" in cup.do(f"members/{ann.pk}/link").json()["detail"]
    assert cup.browser.post(f"{cup.page}members/{ann.pk}/link/").status_code == 302
    assert words(cup.browser.get(f"{cup.page}manage/")).count("New link") == 1

    # An administrator takes her password away, and makes her a link.
    User.objects.filter(username="ann").update(password="!")
    links.issue(links.Purpose.PASSWORD, ann.user)
    assert sign_in_links(cup)["ann"] == ""
    before = list(User.objects.values()), OneTimeLink.objects.get(user=ann.user).digest
    cup.clock.go_to(soon(days=31))
    assert counts(cup.send_roster(CLASS.replace("ann@", "teacher@"))) == (0, 2)
    assert (list(User.objects.values()), OneTimeLink.objects.get(user=ann.user).digest) == before


def test_a_password_or_a_token_counts_as_use(course):
    cup = course()
    cup.send_roster(CLASS)
    cup.sign_in("ann")
    User.objects.filter(username="bob").update(password="set by an administrator")
    assert {cup.do(f"members/{m.pk}/link").status_code for m in Member.objects.all()} == {400}


def test_the_database_never_holds_a_link_that_comes_back(course):
    cup = course()
    cup.send_roster(CLASS)
    cup.browser.post(f"{cup.page}manage/", {"file": upload(body(cup.api.get(f"{cup.url}links/")))})
    kept = zlib.decompress(RosterUpload.objects.get().packed)
    assert b"ann@example.org" in kept
    assert b"/link/" not in kept


def test_many_entries_with_one_code_name_only_a_few_others(course):
    cup = course()
    contest = cup.contest
    for bot in ready_bots(60, contest=contest):
        entrant = contest.entrants.create(name=bot.name, bot=bot)
        entrant.members.create(contest=contest, user=bot.owner, name=bot.name)
    Version.objects.filter(bot__contest=contest).update(fingerprint="x")
    first_ten = [f"bot{n}" for n in range(10)]
    assert cup.grades()["bot59"]["same_code_as"] == "; ".join([*first_ten, "and 49 more"])
    second = cup.api.get(f"{cup.url}entrants/").json()["results"][1]
    assert (second["same_code_as"], second["same_code_count"]) == (
        ["bot0", *first_ten[2:], "bot10"],
        59,
    )
    assert "bot9; and 49 more" in words(cup.browser.get(f"{cup.page}manage/?page=2"))


def test_only_an_entrant_with_no_entry_can_be_removed(course):
    cup = course("ann")
    cup.join("bob")
    for name, status in (("ann", 400), ("bob", 204)):
        assert cup.api.delete(f"{cup.url}entrants/{cup.entry(name)['id']}/").status_code == status
    assert list(cup.grades()) == ["ann"]


def test_queries_do_not_grow_with_the_class(course):
    cup = course("ann", "bob", "cyd", seats=3, benchmarks=["random"])
    cup.hold_final()
    contest, final = cup.contest, cup.contest.rounds.final()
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
        draft = organising.Draft(name="x", game="expoker", seats=2, deals=1, deadline=soon(days=1))
        organising.create(user=cup.teacher, draft=draft)
    assert {route: queries(route) for route in routes} == few
    assert max(few.values()) <= 25
