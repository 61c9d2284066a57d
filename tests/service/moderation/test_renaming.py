"""An administrator renames or hides a text. Every abusive one here has `vile` in it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from arena.models import Bot, Entrant, Renaming, Tournament, User
from arena.services.bots import sharing
from arena.services.common import times
from arena.services.contests import entrants, life_cycle
from arena.services.contests.rosters import importing
from arena.services.operations import account_deletion
from arena.services.tournaments import running_and_recurring, scheduling
from tests.service.courses.term import Term
from tests.service.every_route.crawler import answered, crawl, places_of
from tests.service.shortcuts import JSON, Clock, play_out, soon, words
from tests.service.world import PASSWORD, refusal_in, upload

ROSTER = "name,id,team\nAnn,1,Vile Team\nBob,2,Vile Team\n"


class Moderator:
    def __init__(self, world):
        self.user = world.user("root", is_superuser=True, is_staff=True)
        self.api = world.api(self.user)

    def find(self, query):
        return self.api.get(f"/api/v1/moderation/names/?{query}").json()["results"]

    def rename(self, kind, row, **given):
        return self.api.post(f"/api/v1/moderation/names/{kind}/{row.pk}/", given, JSON)


@pytest.fixture
def moderator(world):
    return Moderator(world)


def contest_with_a_team(teacher, name="cup", **terms):
    terms |= {"game": "expoker", "seats": 2, "deals": 1, "team_size": 2}
    draft = life_cycle.Draft(name=name, deadline=soon(days=1), private=False, **terms)
    contest = life_cycle.create(user=teacher, draft=draft)
    importing.import_roster(user=teacher, place=contest, file=upload(ROSTER, "class.csv"))
    return contest


@pytest.mark.slow
def test_what_is_hidden_shows_nowhere(world, moderator, monkeypatch):
    monkeypatch.setattr(times, "zone_names", lambda: ["UTC"])  # all 600 would slow each form
    term, troll = (
        Term(world, students=(), name="Vile course"),
        world.user("vileuser", pseudonym="vile-nym"),
    )
    term.api("teacher").patch(term.url, {"description": "vile welcome"}, JSON)
    cup = contest_with_a_team(term.teacher, "Vile cup", description="vile rules")
    entrants.join(user=troll, contest=cup)
    entrants.submit_entry(user=troll, contest=cup, name="vile entry", file=upload())
    api, team = term.api("teacher"), cup.entrants.first()
    for entrant in cup.entrants.all():
        path = f"/api/v1/contests/{cup.pk}/entrants/{entrant.pk}/extend/"
        assert api.post(path, {"until": soon(days=2)}, JSON).status_code == 200
    life_cycle.schedule_practice(user=term.teacher, contest=cup)
    bot, random = world.bot(troll, "a vile bot " + "x" * 45), world.house("random")
    sharing.describe(user=troll, bot=bot, description="vile tactics")
    scheduling.challenge(user=troll, bot=bot.pk, opponent=random.pk, deals=1)
    play_out(world)
    series = {"name": "Vile daily", "description": "vile text", "repeat": "daily"}
    world.tournament(troll, bots=[bot.pk, random.pk], **series)
    play_out(world)

    assert {row["kind"] for row in moderator.find("q=VILE")} == set(Renaming.Kind.values)
    for _ in range(20):
        for row in [r for r in moderator.find("q=vile") if " against " not in r["text"]][:1]:
            path = f"/api/v1/moderation/names/{row['kind']}/{row['id']}/"
            assert moderator.api.post(path).status_code == 200
    assert moderator.find("q=vile") == []
    importing.import_roster(user=term.teacher, place=cup, file=upload(ROSTER, "class.csv"))
    assert Entrant.objects.get(pk=team.pk).members.count() == 2
    Clock(monkeypatch).go_to(timezone.now(), days=1, minutes=1)
    play_out(world)
    assert Tournament.objects.filter(repeat="daily").count() == 3

    found = crawl(world.browser(moderator.user))
    assert {"api:match-log", "api:contest-grade-sheet", "contest-manage"} <= answered(found)
    records = ("/moderation/", "/api/v1/moderation/history/")
    assert {address.partition("?")[0] for address in places_of("vile", found)} == set(records)


def test_a_renamed_user_is_told_and_signs_in_by_either_name(world, moderator):
    troll = world.user("VileUser")
    admin = world.browser(moderator.user)
    assert "VileUser" in admin.get("/moderation/?q=v1le&kind=user").text
    fields = {"text": "polite", "reason": "Keep it civil"}
    assert admin.post(f"/moderation/user/{troll.pk}/", fields).status_code == 302
    for name in ("vileuser", "polite"):
        browser = world.browser()
        browser.post("/accounts/login/", {"username": name, "password": PASSWORD})
        assert "An administrator has renamed" in words(browser.get("/"))
    assert "VileUser User name polite Keep it civil" in words(browser.get("/accounts/"))
    browser.post("/accounts/renamings/seen/")
    assert "An administrator has renamed" not in words(browser.get("/"))
    assert "An administrator has renamed" not in words(admin.get("/"))
    again = {"username": "vileUSER", "password1": PASSWORD, "password2": PASSWORD}
    assert "already exists" in refusal_in(world.browser().post("/accounts/signup/", again))
    assert world.browser().get("/api/v1/bots/?owner=vileuser").json()["count"] == 0
    account_deletion.delete_account(User.objects.get(pk=troll.pk))
    assert not Renaming.objects.exists()


def test_the_owner_cannot_put_it_back_anywhere(world, moderator):
    term = Term(world, students=())
    troll, api, homework = term.teacher, term.api("teacher"), term.contest()
    cup, bot = world.tournament(troll, starts_at=soon(days=1)), world.bot(troll, "vile")
    entrants.join(user=troll, contest=homework)
    moderator.rename("bot", bot, text="polite")
    told = api.get("/api/v1/account/renamings/").json()["results"]
    assert [(each["old"], each["new"], "by" in each) for each in told] == [
        ("vile", "polite", False)
    ]
    new_bot = {"name": "V1le!", "game": "expoker"}
    attempts = [
        api.post("/api/v1/bots/", new_bot | {"file": upload()}),
        api.post(f"/api/v1/contests/{homework.pk}/entry/", {"name": "vile", "file": upload()}),
        api.patch("/api/v1/account/", {"pseudonym": "v.i.l.e"}, JSON),
        *(
            api.patch(path, {field: "Vile"}, JSON)
            for path in (
                term.url,
                f"/api/v1/contests/{homework.pk}/",
                f"/api/v1/tournaments/{cup.pk}/",
            )
            for field in ("name", "description")
        ),
    ]
    assert ["An administrator removed" in refusal_in(each) for each in attempts] == [True] * 9
    assert 'It is now "polite"' in refusal_in(attempts[0])
    assert (
        term.api("assistant").post("/api/v1/bots/", new_bot | {"file": upload()}).status_code == 201
    )

    moderator.rename("bot", bot, text="vile")  # which undoes it
    assert api.patch(term.url, {"name": "Vile"}, JSON).status_code == 200


def test_a_team_and_its_teacher_are_told(world, moderator):
    teacher = world.user("teacher", is_organiser=True)
    team = contest_with_a_team(teacher).entrants.get()
    assert moderator.rename("team", team, text="Owls").json()["new"] == "Owls"
    told = User.objects.filter(has_unseen_renamings=True)
    assert set(told) == {teacher, *(member.user for member in team.members.all())}


def test_a_bad_request_changes_nothing(world, moderator):
    ada = world.user("ada")
    bot, _ = world.bot(ada, "one"), world.bot(ada, "two")
    for kind, row, text, cause in [
        ("bot", bot, "two", "another bot of that name"),
        ("bot", bot, "one", "what it says now"),
        ("bot", bot, "x" * 61, "1 to 60"),
        ("bot", world.house("steady"), "x", "There is no bot"),
        ("user", ada, "ROOT", "already exists"),
        ("user", ada, "house", "already exists"),
        ("user", ada, "a b", "no spaces"),
        ("pseudonym", ada, "root", "already exists"),
        ("hat", ada, "x", "The kinds are"),
    ]:
        assert cause in refusal_in(moderator.rename(kind, row, text=text)), text
    assert (Renaming.objects.count(), ada.former_names.count()) == (0, 0)
    assert Bot.objects.filter(name="one", owner__username="ada").exists()


def test_a_renaming_reaches_an_occurrence_that_the_scheduler_was_about_to_copy(world, moderator):
    as_read = world.tournament(world.user("ada"), name="vile", repeat="daily")
    moderator.rename("tournament", as_read, text="polite")
    running_and_recurring.start(as_read)
    assert list(Tournament.objects.values_list("name", flat=True)) == ["polite", "polite"]


@pytest.mark.parametrize("way", ["admin", "api", "database"])
def test_deactivating_an_account_ends_its_series(world, moderator, monkeypatch, way):
    ada, bob = world.user("ada", is_organiser=True), world.user("bob")
    running = world.tournament(ada, repeat="daily")
    world.tick()
    contest = contest_with_a_team(ada)
    life_cycle.schedule_practice(user=ada, contest=contest, starts_at=soon(hours=1), repeat="daily")
    later = soon(days=3)
    kept = {
        world.tournament(ada, starts_at=later),
        world.tournament(bob, starts_at=later, repeat="daily"),
    }
    kept.add(contest.rounds.final())
    if way == "admin":
        world.browser(moderator.user).post(
            f"/admin/arena/user/{ada.pk}/change/", {"username": "ada"}
        )
    elif way == "api":
        moderator.api.post(f"/api/v1/moderation/accounts/{ada.pk}/", {"active": False}, JSON)
    else:
        User.objects.filter(pk=ada.pk).update(is_active=False)
        Clock(monkeypatch).go_to(timezone.now() + timedelta(hours=2))
        world.tick()
    assert set(Tournament.objects.unfinished()) == kept
    assert not running.matches.open().exists()

    contest.refresh_from_db()
    practice = life_cycle.schedule_practice(
        user=moderator.user, contest=contest, starts_at=soon(hours=1), repeat="daily"
    )
    world.tick()
    assert set(Tournament.objects.unfinished()) == {*kept, practice}


def test_the_only_administrator_cannot_be_deactivated(moderator):
    path = f"/api/v1/moderation/accounts/{moderator.user.pk}/"
    assert "only administrator" in refusal_in(moderator.api.post(path, {"active": False}, JSON))
