"""Deleting a bot or an account takes all that its owner wrote, and no one else's results."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from arena.models import Board, Bot, Console, Contest, Source, User
from arena.services.bots import uploads
from arena.services.common.refusals import RefusalError
from arena.services.contests import entrants, life_cycle, rulings
from arena.services.operations import account_deletion
from arena.services.ratings import head_to_head
from arena.services.tournaments import scheduling
from tests.service.every_route.scene import marked, text_of
from tests.service.world import PASSWORD, edited, refusal_in, upload


def whole_database():
    return str([list(model._base_manager.values()) for model in apps.get_models()])


def contest_of(world, **fields):
    deadline = timezone.now() + timedelta(days=1)
    draft = life_cycle.Draft(
        name="c", game="expoker", seats=2, deals=1, deadline=deadline, **fields
    )
    return life_cycle.create(user=world.user("olga", is_organiser=True), draft=draft)


def enter(world, contest, name):
    entrant = entrants.join(user=(user := world.user(name)), contest=contest)
    entrants.submit_entry(user=user, contest=contest, name="entry", file=upload())
    entrant.refresh_from_db()
    return user, entrant


@pytest.mark.slow
@pytest.mark.parametrize("what", ["bot", "account"])
def test_what_goes_and_what_stays(world, what):
    ada, bob = world.user("gone-name"), world.user("bob", is_organiser=True)
    gone, kept = world.bot(ada, "gone-bot", marked("gone")), world.bot(bob, source=marked("kept"))
    uploads.submit_version(user=ada, bot=gone, file=upload("raise OSError('gone-error')"))
    cup = world.tournament(bob, deals=2)
    scheduling.challenge(user=bob, bot=kept.pk, opponent=gone.pk, deals=1)
    world.settle()
    uploads.submit_version(user=ada, bot=gone, file=edited())  # and this one is not yet checked

    def results():
        board = world.browser().get("/api/v1/leaderboards/expoker/").json()["results"]
        standings = list(head_to_head.standings(cup).values_list("elo", "games"))
        return standings, {row["bot"]: (round(row["elo"]), row["games"]) for row in board}

    standings, board = results()
    if what == "bot":
        assert world.api(ada).delete(f"/api/v1/bots/{gone.pk}/").status_code == 204
    else:
        assert refusal_in(world.browser(ada).post("/accounts/delete/", {"name": "wrong"}))
        world.browser(ada).post("/accounts/delete/", {"name": "gone-name"})
    world.settle()

    del board[gone.pk]
    assert results() == (standings, board)
    assert not Source.objects.filter(version__bot=gone).exists()
    assert set(Console.objects.values_list("bot", flat=True)) == {kept.pk}
    words = {
        word for word in ("name", "bot", "error", "console") if f"gone-{word}" in whole_database()
    }
    assert words == ({"name"} if what == "bot" else set())
    logs = text_of(world.browser().get(f"/api/v1/tournaments/{cup.pk}/logs/"))
    assert f"deleted bot {gone.pk}" in logs
    assert world.browser().get(cup.get_absolute_url()).status_code == 200
    assert world.browser().get(gone.get_absolute_url()).status_code == 404


def test_a_running_tournament_finishes_without_a_deleted_bot(world):
    ada = world.user("ada")
    bot, own = world.bot(ada), world.tournament(ada)
    others = world.tournament(world.user("bob"))
    world.tick()
    account_deletion.delete_account(ada)
    world.settle()
    for tournament in (own, others):
        tournament.refresh_from_db()
    assert (own.status, others.status) == ("cancelled", "finished")
    assert others.games_played == others.games_total > 0
    assert not head_to_head.standings(others).filter(version__bot=bot).exists()


def test_an_upload_that_crosses_a_deletion_is_refused(world):
    ada = world.user("ada")
    bot = world.bot(ada)
    account_deletion.delete_account(User.objects.get(pk=ada.pk))
    with pytest.raises(RefusalError, match="just been deleted"):
        uploads.submit_bot(user=ada, game=bot.game, name="mine", file=upload())


def test_a_teams_entry_stays_with_the_team(world):
    contest, bob = contest_of(world, team_size=2), world.user("bob")
    ada, team = enter(world, contest, "ada")
    entrants.join(user=bob, contest=contest, team_code=team.team_code)
    account_deletion.delete_account(ada)
    team.refresh_from_db()
    assert (team.name, team.bot.owner) == ("bob", bob)
    account_deletion.delete_account(bob)
    assert not Source.objects.filter(version__bot__contest=contest).exists()


def test_a_frozen_entry_goes_only_with_its_account_and_a_ruling_on_it_stands(world):
    contest = contest_of(world)
    (cheat, entrant), *_ = (enter(world, contest, name) for name in ("ada", "bob", "cy"))
    life_cycle.close_now(user=contest.organiser, contest=contest)
    world.settle()
    entrant.refresh_from_db()
    entrant.contest = Contest.objects.get()
    assert "frozen" in refusal_in(world.api(cheat).delete(f"/api/v1/bots/{entrant.bot_id}/"))
    rulings.disqualify(user=contest.organiser, entrant=entrant, reason="copied")
    account_deletion.delete_account(cheat)
    Board.objects.touch()
    world.settle()
    assert Bot.objects.get(pk=entrant.bot_id).deleted
    assert [row.games for row in head_to_head.standings(contest.rounds.final())] == [2, 2]


def test_an_organisers_private_contest_outlives_them(world):
    contest = contest_of(world)
    member, _ = enter(world, contest, "ada")
    account_deletion.delete_account(contest.organiser)
    for path in (f"/contests/{contest.pk}/", f"/api/v1/contests/{contest.pk}/"):
        assert [world.browser(who).get(path).status_code for who in (member, None)] == [200, 404]


def test_the_last_working_administrator_cannot_leave(world):
    api = world.api(world.user("ada", is_superuser=True))
    request = ("/api/v1/account/", {"password": PASSWORD}, "application/json")
    world.user("dormant", is_superuser=True, is_active=False)
    assert "only administrator" in refusal_in(api.delete(*request))
    world.user("heir", is_superuser=True)
    assert api.delete(*request).status_code == 204
