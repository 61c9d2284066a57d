"""The ladder with real games: what it plays, and that it stops."""

from datetime import timedelta

import pytest

from arena.models import Board, Bot, Match, Source, User, Version
from arena.services.bots import active_version, deletion, uploads
from arena.services.matches import table_totals
from arena.services.operations import setup_and_upgrade
from arena.services.ratings import fitting
from engine.play.tally import Tally
from engine.stats import settling
from tests.engine.stats.test_elo import duel
from tests.service.shortcuts import play_out, ready_bots, words
from tests.service.world import BROKEN, claim_next, edited


@pytest.fixture(autouse=True)
def _short_ladder(settings, monkeypatch):
    settings.ARENA_LADDER, settings.ARENA_LADDER_BOARDS = True, [("expoker", 2)]
    monkeypatch.setattr(settling, "MOST_DEALS", 30)


def board(world, seats=2):
    found = world.browser().get(f"/api/v1/leaderboards/expoker/?seats={seats}").json()["results"]
    return {row["name"]: row for row in found}


def seated(queue):
    return set(queue.values_list("table__version__bot__name", flat=True))


def test_it_rates_a_new_bot_and_then_rests(world):
    play_out(world)
    settled = Match.objects.count()
    world.bot(world.user("ann"))
    play_out(world)
    assert board(world)["mine"]["games"] >= 60
    for match in Match.objects.order_by("pk")[settled:]:
        assert "mine" in seated(Match.objects.filter(pk=match.pk))
    setup_and_upgrade.prepare()  # as a restart does
    world.tick()
    assert not Match.objects.open().exists()


@pytest.mark.slow
def test_it_rests_at_a_narrow_interval_long_before_the_cap_on_deals(world, monkeypatch):
    monkeypatch.setattr(settling, "MOST_DEALS", 1000)
    steady = world.house("steady").active_version.source
    Source.objects.filter(version__bot=world.house("random")).update(packed=steady.packed)
    play_out(world)
    copy = board(world)["random"]
    assert copy["high"] - copy["elo"] <= 25
    assert copy["games"] < 400


def test_a_new_bot_gets_a_table_though_the_queue_is_full(world, monkeypatch):
    monkeypatch.setattr(settling, "MOST_DEALS", 1000)
    world.tick()
    world.bot(ann := world.user("ann"))
    world.tick()
    assert "mine" in seated(Match.objects.filter(played_for=ann))


def test_it_shares_the_workers_with_a_tournament(world):
    world.tick()
    cup = world.tournament(world.user("ann"), deals=100)
    world.tick()
    assert {claim_next().tournament for _ in range(2)} == {cup, None}


@pytest.mark.slow
def test_house_bots_meet_each_other_though_a_user_is_there_from_the_start(world):
    world.bot(world.user("ann"))
    play_out(world)
    assert {"random", "steady"} in [
        seated(Match.objects.filter(pk=m.pk)) for m in Match.objects.all()
    ]


def test_it_drops_the_waiting_matches_of_a_replaced_version(world):
    bot = world.bot(ann := world.user("ann"))
    world.tick()
    old = Match.objects.filter(table__version=bot.active_version)
    assert old.open().exists()
    uploads.submit_version(user=ann, bot=bot, file=edited())
    world.check_uploads()
    world.tick()
    assert set(old.values_list("status", flat=True)) == {"cancelled"}


@pytest.mark.slow
def test_slow_bots_get_short_matches_and_a_quick_newcomer_does_not_wait_for_them(world):
    play_out(world)
    ann = world.user("ann")
    slow = [world.bot(ann, f"slow {n}") for n in range(4)]
    Version.objects.filter(bot__in=slow).update(seconds_per_game=2)
    world.tick()
    assert list(Match.objects.open().values_list("deals", flat=True)) == [1, 1]
    world.bot(bob := world.user("bob"), "quick")
    world.tick()
    own = Match.objects.filter(played_for=bob)
    assert own.count() >= 3
    assert seated(own) <= {"quick", "random", "steady"}
    assert bob in [claim_next().played_for for _ in range(2)]


@pytest.mark.slow
def test_going_back_to_a_lucky_version_has_it_measured_more_closely(world, monkeypatch):
    monkeypatch.setattr(settling, "MOST_DEALS", 1000)
    bot = world.bot(ann := world.user("ann"))
    for _ in range(9):
        uploads.submit_version(user=ann, bot=bot, file=edited())
    world.check_uploads()
    leaderboard = Board.objects.leaderboards().filter(game="expoker", seats=2)
    steady, random = (world.house(name).active_version_id for name in ("steady", "random"))
    lucky, *others = bot.versions.values_list("pk", flat=True)
    for version, won in [(lucky, 120), (random, 100), *((other, 100) for other in others)]:
        sums = duel(steady, version, won, 0, 200, 0, 100)[1]
        table = table_totals.TableResults(sorted((steady, version)), sums, [Tally(sums.games)] * 2)
        table_totals.count([table], leaderboard.touch())
    world.tick()
    assert not Match.objects.exists()
    active_version.activate(user=ann, bot=bot, number=1)
    world.tick()
    assert Match.objects.filter(table__version=lucky).count() == Match.objects.count() > 0


@pytest.mark.slow
def test_a_bot_that_mostly_faults_is_paused_and_its_owner_told(world, monkeypatch):
    [bot] = ready_bots(1, BROKEN, "broken")
    play_out(world)
    assert board(world)["broken0"]["paused"]
    assert "paused on the 2-seat ladder" in words(world.browser(bot.owner).get(f"/bots/{bot.pk}/"))
    monkeypatch.setattr(settling, "MOST_DEALS", 1000)
    setup_and_upgrade.prepare()
    world.tick()
    assert seated(Match.objects.open()) == {"random", "steady"}


@pytest.mark.slow
@pytest.mark.parametrize("leave", [active_version.retire, deletion.delete_bot])
def test_it_carries_on_to_rest_when_a_seated_bot_leaves(world, leave):
    [bot] = ready_bots(1)
    world.tick()
    queued = list(Match.objects.values_list("pk", flat=True))
    assert "bot0" in seated(Match.objects.all())
    leave(user=bot.owner, bot=bot)
    play_out(world)
    assert seated(Match.objects.exclude(pk__in=queued)) <= {"random", "steady"}
    assert sorted(board(world)) == ["random", "steady"]
    assert all(row["games"] >= 60 for row in board(world).values())


def test_a_board_waits_for_enough_bots_and_needs_no_owners(world, settings):
    settings.ARENA_LADDER_BOARDS = [("expoker", 4)]
    setup_and_upgrade.prepare()
    world.tick()
    assert not Match.objects.exists()
    ready_bots(1)
    User.objects.filter(username="bot0").delete()
    world.bot(world.user("ann"))
    world.tick()
    assert seated(Match.objects.filter(seats=4)) == {
        bot.name for bot in Bot.objects.ready("expoker")
    }


def test_a_large_board_queues_enough_to_last_until_its_next_fit(world, monkeypatch):
    monkeypatch.setattr(fitting, "_LEAST_REST", timedelta(minutes=1))
    ready_bots(30)
    world.tick()
    assert Match.objects.open().count() >= 30
