"""No route tells a classmate or a visitor who anyone is. Each private name has `zqx` in it."""

from decimal import Decimal
from types import SimpleNamespace

import pytest
from django.db import transaction

from arena.models import Bot, Contest, User
from arena.services.common import times
from arena.services.contests import enrolling, entrants, life_cycle
from arena.services.contests.rosters import importing
from arena.services.grading import editing, overrides
from arena.services.tournaments import scheduling
from tests.service.courses.term import Term
from tests.service.every_route.crawler import answered, crawl, places_of
from tests.service.every_route.scene import text_of
from tests.service.shortcuts import JSON, Clock, play_out, soon
from tests.service.world import LAST_LEGAL, World, upload

pytestmark = pytest.mark.slow

MARKER = "zqx"
ROSTER = """name,email,username,team
Ann Zqxann,zqxann@zqxmail.example,zqxann1,Reds
Cleo Looker,cleo@school.example,cleo,Reds
Bob Zqxbob,zqxbob@zqxmail.example,zqxbob1,Zqxblues
"""
CLASS = "".join(f"{line.rpartition(',')[0]}\n" for line in ROSTER.splitlines())
SIGNED = """print("by Bob Zqxbob")
def act(view):
    return view.legal[0]
"""


@pytest.fixture(scope="module")
def school(add_first_rows, django_db_blocker, sandbox):
    """A public contest and a course's, both published. Cleo, in both, has team-mates in each."""
    with django_db_blocker.unblock(), transaction.atomic(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(times, "zone_names", lambda: ["UTC"])
        add_first_rows()
        yield _play_through(World(sandbox), Clock(patch))
        transaction.set_rollback(True)


def _code_of(user, contest):
    return entrants.entrant_of(user, contest).team_code


def _play_through(world, clock):
    term = Term(world, students=())
    teacher, terms = term.teacher, {"game": "expoker", "seats": 2, "deals": 1, "team_size": 2}
    draft = life_cycle.Draft(name="Open cup", private=False, deadline=soon(days=1), **terms)
    cup = life_cycle.create(user=teacher, draft=draft)
    importing.import_roster(user=teacher, place=cup, file=upload(ROSTER, "class.csv"))
    ann, cleo, bob = (member.user for member in cup.members.all())
    dan = world.user("zqxdan", email="zqxdan@zqxmail.example")
    entrants.join(user=dan, contest=cup)
    importing.import_roster(user=teacher, place=term.course, file=upload(CLASS, "class.csv"))
    enrolling.enrol(user=dan, course=term.course)
    homework = term.contest(team_size=2)
    entrants.join(user=cleo, contest=homework, team_code=_code_of(dan, homework))
    assert entrants.entrant_of(cleo, homework) == entrants.entrant_of(dan, homework)
    milestones = [
        editing.MilestoneDraft(kind=kind, points=Decimal(5)) for kind in ("works", "rank")
    ]
    editing.change(user=teacher, contest=homework, draft=editing.Draft(milestones=milestones))
    for contest in (cup, homework):
        # As a script would, he names it after its file.
        file = upload(SIGNED, "bob_zqxbob.py")
        entrants.submit_entry(user=bob, contest=contest, name="bob_zqxbob", file=file)
        entrants.submit_entry(user=dan, contest=contest, file=upload(LAST_LEGAL))
    entrants.submit_entry(user=ann, contest=cup, file=upload(LAST_LEGAL))
    own = world.bot(ann, "sparrow")
    world.tournament(ann, bots=[own.pk, world.house("random").pk])
    play_out(world)
    clock.go_to(homework.deadline, seconds=1)
    play_out(world)
    graded = entrants.entrant_of(bob, homework)
    overrides.override(user=teacher, entrant=graded, points=Decimal(1), reason="Zqxbob copied")
    for contest in (cup, homework):
        life_cycle.publish(user=teacher, contest=contest)
    entry = cup.bots.get(owner=dan)
    challenge = scheduling.challenge(user=dan, bot=entry.pk, opponent=own.pk, deals=1)
    play_out(world)
    return SimpleNamespace(
        world=world, teacher=teacher, cleo=cleo, dan=dan, cup=cup, entry=entry, challenge=challenge
    )


@pytest.mark.parametrize("who", ["visitor", "classmate"])
def test_no_route_gives_a_name_away(school, db, who):
    client = school.world.browser(school.cleo if who == "classmate" else None)
    found = crawl(
        client, also=[f"/api/v1/bots/?contest={each.pk}" for each in Contest.objects.all()]
    )
    assert places_of(MARKER, found) == {}
    telling = {"bot", "contest", "match", "tournament", "api:contest-results", "api:match-log"}
    telling |= {"api:tournament-logs", "api:tournament-csv", "api:replay", "api:leaderboard"}
    telling |= {"course", "api:contest-entry", "bot-source"} if who == "classmate" else set()
    assert telling - answered(found) == set()
    assert len(places_of(school.dan.pseudonym, found)) > 20


def test_staff_see_who_is_behind_each_entry(school, db):
    staff, cup = school.world.browser(school.teacher), school.cup
    final = cup.rounds.final().get_absolute_url()
    for page in (cup.get_absolute_url(), final, school.entry.get_absolute_url()):
        assert "zqxdan" in staff.get(page).text, page
    assert "Cleo Looker" in staff.get(final).text
    found = staff.get(f"/contests/{cup.pk}/manage/?q={school.dan.pseudonym}").text
    assert ("zqxdan" in found, "Zqxbob" in found) == (True, False)
    assert MARKER not in text_of(staff.get(f"/api/v1{final}logs/")).lower()


@pytest.mark.parametrize("name", ["zqxdan", "zqxann1"])
def test_a_search_finds_the_pseudonym_and_never_the_user_name(school, db, name):
    client, user = school.world.browser(school.cleo), User.objects.get(username=name)
    bot = Bot.objects.filter(owner=user).ready().last()
    pages = [f"/bots/{bot.pk}/?q={{}}", "/leaderboards/expoker/?q={}", "/tournaments/?q={}"]
    pages.append(f"{school.challenge.get_absolute_url()}?q={{}}")
    for page in pages:
        counts = [
            client.get(page.format(q)).context["page"].paginator.count
            for q in (name, user.pseudonym)
        ]
        assert (counts[0], counts[1] > 0) == (0, True), page
    assert client.get(f"/api/v1/bots/?owner={name}").json()["count"] == 0
    assert client.get(f"/api/v1/bots/?owner={user.pseudonym.upper()}").json()["count"] > 0
    for text, is_found in ((name, False), (user.pseudonym, True)):
        form = client.post("/tournaments/new/", {"find": text, "forecast": ""}).context["form"]
        assert (bot.pk in dict(form.fields["bots"].choices)) == is_found


def test_a_user_name_finds_an_entry_for_its_owner_and_the_staff(school, db):
    for user in (school.dan, school.teacher):
        listed = school.world.api(user).get("/api/v1/bots/?owner=zqxdan").json()["results"]
        assert [bot["id"] for bot in listed] == [school.entry.pk]


def test_a_pseudonym_does_not_find_what_is_shown_under_the_user_name(school, db):
    world, dan = school.world, school.dan
    own = world.bot(dan, "signed")
    world.tournament(dan, bots=[own.pk, school.entry.pk])
    listed = world.browser().get(f"/api/v1/bots/?owner={dan.pseudonym}").json()["results"]
    assert [bot["id"] for bot in listed] == [school.entry.pk]
    for text, name in ((dan.pseudonym, school.challenge.name), ("zqxdan", "cup")):
        page = world.browser().get(f"/tournaments/?q={text}").context["page"]
        assert [each.name for each in page] == [name]


def test_an_entry_keeps_its_pseudonym_when_its_contest_is_deleted(school, db):
    path = f"/api/v1/contests/{school.cup.pk}/"
    assert (
        school.world.api(school.teacher).delete(path, {"name": "Open cup"}, JSON).status_code == 204
    )
    listed = school.world.browser().get("/api/v1/bots/")
    assert (school.dan.pseudonym in listed.text, MARKER in listed.text) == (True, False)
