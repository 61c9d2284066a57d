"""Who has a public profile, what is on it, and where it is linked."""

import pytest

from arena.models import Bot, Tournament, User, Version
from arena.services.bots import active_version, sharing, uploads
from arena.services.contests import entrants, life_cycle
from arena.services.moderation import deactivation, renaming
from arena.services.tournaments import scheduling
from tests.service.shortcuts import play_out, ready_bots, soon, words
from tests.service.world import BROKEN, upload


def statuses(client, name):
    paths = ("/users/{}/", "/api/v1/users/{}/", "/api/v1/users/{}/bots/")
    return {client.get(path.format(name)).status_code for path in paths}


def test_it_has_the_bots_ratings_and_results(world):
    ada = world.user("Ada", is_organiser=True)
    good, bad = ready_bots(1, prefix="good") + ready_bots(1, BROKEN, prefix="bad")
    (idle,) = ready_bots(1, prefix="idle")
    Bot.objects.filter(pk__in=[good.pk, bad.pk, idle.pk]).update(owner=ada)
    sharing.describe(user=ada, bot=good, description="# Plan\n\nIt *never*\n`folds` & <b>.\n\nMore")
    cup = world.tournament(ada, bots=[good.pk, bad.pk], deals=3)
    scheduling.challenge(user=ada, bot=good.pk, opponent=bad.pk, deals=1)
    play_out(world)
    active_version.retire(user=ada, bot=idle)
    world.tournament(ada, name="to come", starts_at=soon(days=1))
    visitor = world.browser()

    profile = visitor.get("/api/v1/users/ada/").json()
    (best,) = profile.pop("best_ratings")
    assert profile == {"name": "Ada", "bots": 3, "tournaments": 1, "wins": 1}
    leader, last = visitor.get("/api/v1/leaderboards/expoker/").json()["results"]
    assert best == leader | {"game": "expoker", "seats": 2}
    bots = visitor.get("/api/v1/users/Ada/bots/").json()["results"]
    ratings = [(bot["name"], [row["elo"] for row in bot["ratings"]]) for bot in bots]
    elo = {row["name"]: row["elo"] for row in (leader, last)}
    assert ratings == [("bad0", [elo["bad0"]]), ("good0", [elo["good0"]]), ("idle0", [])]
    results = visitor.get("/api/v1/users/Ada/results/").json()["results"]
    standings = visitor.get(f"/api/v1/tournaments/{cup.pk}/standings/").json()["results"]
    assert [(r["tournament"], r["bot"], r["rank"], r["field_size"]) for r in results] == [
        (cup.pk, row["bot"], row["rank"], 2) for row in standings
    ]
    page = words(visitor.get("/users/Ada/"))
    assert "good0 It never folds & <b>. Expoker" in page
    assert "1st of 2 cup Expoker" in page
    for path in ("/leaderboards/expoker/", "/tournaments/", cup.get_absolute_url()):
        assert 'href="/users/Ada/"' in visitor.get(path).text, path


@pytest.mark.parametrize("pseudonymous", [False, True])
def test_an_account_with_only_an_entry_looks_like_none(world, pseudonymous):
    ann = world.user("ann", pseudonym="night-owl", pseudonymous=pseudonymous)
    terms = {"game": "expoker", "seats": 2, "deals": 1, "private": False}
    draft = life_cycle.Draft(name="open cup", deadline=soon(days=1), **terms)
    contest = life_cycle.create(user=world.user("teacher", is_organiser=True), draft=draft)
    entrants.join(user=ann, contest=contest)
    entry = entrants.submit_entry(user=ann, contest=contest, name="homework", file=upload())
    visitor, shown = world.browser(), ann.public_name
    for name in ("ann", "night-owl", "teacher"):
        assert statuses(visitor, name) == {404}
    assert "Only you can open this page" in words(world.browser(ann).get(f"/users/{shown}/"))

    world.bot(ann, "hobby")
    other_name = "ann" if pseudonymous else "night-owl"
    assert (statuses(visitor, shown), statuses(visitor, other_name)) == ({200}, {404})
    assert statuses(world.browser(ann), other_name) == {404}
    for has_contest in (True, False):
        page = visitor.get(f"/users/{shown}/").text
        assert ("hobby" in page, "homework" in page, f">{other_name}<" in page) == (
            True,
            False,
            False,
        )
        assert "/users/" not in visitor.get(entry.version.bot.get_absolute_url()).text
        if has_contest:  # as deleting the contest leaves it
            Bot.objects.filter(contest=contest).update(contest=None, was_entry=True)


def test_a_challenge_with_an_entry_does_not_lead_to_its_creator(world):
    ann = world.user("ann")
    Tournament.objects.filter(pk=world.tournament(ann).pk).update(by_entrant=True)
    assert "/users/" not in world.browser().get("/tournaments/").text
    assert statuses(world.browser(), "ann") == {404}


def test_a_hidden_name_and_a_deactivated_account_have_none(world):
    (bot,), root, visitor = ready_bots(1), world.user("root", is_superuser=True), world.browser()
    sharing.describe(user=bot.owner, bot=bot, description="buy pills")
    sharing.publish(user=bot.owner, bot=bot, number=1)
    renaming.rename(user=root, kind="user", target=bot.owner_id, text="polite")
    assert (statuses(visitor, "bot0"), statuses(visitor, "polite")) == ({404}, {200})

    def shown():
        page = visitor.get(bot.get_absolute_url()).text
        described = "pills" in visitor.get(f"/api/v1/bots/{bot.pk}/").text
        readable = visitor.get(f"/bots/{bot.pk}/versions/1/").status_code == 200
        has_profile = statuses(visitor, "polite") != {404}
        return {"/users/" in page, "pills" in page, described, readable, has_profile}

    for is_active in (False, True):
        deactivation.set_active(user=root, target=bot.owner_id, is_active=is_active)
        assert shown() == {is_active}


@pytest.mark.parametrize(
    ("name", "address"), [("a.b+c@d", "/users/a.b+c@d/"), ("李", "/users/%E6%9D%8E/"), ("..", None)]
)
def test_any_user_name_gives_a_working_link_or_none(world, name, address):
    (bot,), visitor = ready_bots(1), world.browser()
    Bot.objects.filter(pk=bot.pk).update(owner=User.objects.create(username=name))
    page = visitor.get(bot.get_absolute_url()).text
    if address:
        assert f'href="{address}"' in page
        assert statuses(visitor, name) == {200}
    else:
        assert "/users/" not in page


def test_a_bot_that_cannot_play_is_not_called_unrated_and_a_long_name_is_set_small(world):
    ada = world.user("a" * 150)
    uploads.submit_bot(user=ada, name="broken", game="golf", file=upload(BROKEN))
    Version.objects.filter(bot__owner=ada).update(status=Version.Status.REJECTED)
    page = world.browser().get(f"/users/{ada.username}/")
    assert "broken no ready version Golf" in words(page)
    assert "unrated" not in words(page)
    assert '<h1 class="long">' in page.text
