"""Races between real threads. SQLite hides many, so a live test runs these on PostgreSQL too."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest
from django.core.management import call_command
from django.db import connection

from arena import scheduler
from arena.models import Board, Heartbeat, Match, Rating, Result, TableTotal, Tournament
from arena.services.bots import checks, uploads
from arena.services.common.refusals import RefusalError
from arena.services.jobs import heartbeats, leases
from arena.services.matches import playing, table_totals
from arena.services.operations import account_deletion
from arena.services.ratings import fitting
from arena.services.tournaments import running_and_recurring, scheduling
from engine.limits import PlayLimits
from engine.play import match as engine
from tests.live.servers import wait_for
from tests.service.jobs.test_jobs import expire
from tests.service.world import claim_next, edited, upload

pytestmark = pytest.mark.django_db(transaction=True)


def together(*actions):
    """Each on its own thread and connection, all let go at once. A refusal is a result."""
    start = threading.Barrier(len(actions))

    def act(action):
        try:
            connection.ensure_connection()
            start.wait(60)
            return action()
        except RefusalError as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(act, actions))


def refusals(results):
    return sum(isinstance(result, RefusalError) for result in results)


def played(world, match):
    """Plays one deal, and gives the step that counts it, for the test to time as it likes."""
    Match.objects.filter(pk=match.pk).update(deals=1)
    match.deals = 1
    seats = playing.seats_of(match)
    bundles = [seat.version.source.bundle for seat in seats]
    table = engine.Match(match.rule_set, match.rule_options, match.seed, bundles, PlayLimits())
    records = list(table.play(world.sandbox, range(1)))
    return partial(playing.finish, match, seats, table.entrants, records, 0.1)


def all_ratings():
    """With the totals that they were fitted to."""
    for board in Board.objects.stale():
        fitting.refit(board)
    rows = Rating.objects.values_list("board", "version", "games", "wins", "elo", "low", "high")
    sums = {(row.board_id, row.key): row.unpack(row.packed) for row in TableTotal.objects.all()}
    return sorted(tuple(round(value, 6) for value in row) for row in rows), sums


@pytest.fixture
def ada(world):
    return world.user("ada", is_superuser=True)


@pytest.fixture
def duel(world, ada):
    """Schedules a tournament of that many matches between two house bots."""
    field = [world.house("steady").pk, world.house("random").pk]
    return lambda count, **more: world.tournament(
        ada, bots=field, deals=count * engine.DEALS_PER_MATCH, **more
    )


@pytest.mark.slow
def test_contended_claims_give_each_match_to_one_worker(world, duel):
    duel(120)
    world.tick()
    claims = together(*[lambda: [match.pk for match in iter(claim_next, None)]] * 8)
    claimed = [pk for own in claims for pk in own]
    claimed += [match.pk for match in iter(claim_next, None)]  # if all gave up early
    assert sorted(claimed) == sorted(Match.objects.values_list("pk", flat=True))
    assert set(Match.objects.values_list("attempt", flat=True)) == {1}


def test_of_several_attempts_that_finish_together_only_the_latest_counts(world, duel):
    cup = duel(1)
    world.tick()
    finishes = []
    for _ in range(4):
        expire(Match.objects)
        finishes.append(played(world, claim_next()))
    together(*finishes[:-1])
    assert not Result.objects.exists()
    together(*finishes, finishes[-1])
    cup.refresh_from_db()
    assert (cup.games_played, Result.objects.count()) == (2, 1)
    assert {row[2] for row in all_ratings()[0]} == {2}


@pytest.mark.slow
@pytest.mark.parametrize("order", ["at once", "in reverse"])
def test_fifty_results_for_one_bot_equal_a_rebuild(world, ada, order):
    field = [world.bot(ada).pk, world.house("steady").pk, world.house("random").pk]
    for _ in range(5):  # so that they meet on the leaderboard, with no tournament's lock in common
        for opponent in field[1:]:
            world.tournament(ada, bots=[field[0], opponent], deals=5 * engine.DEALS_PER_MATCH)
    world.tick()
    claimed = list(iter(claim_next, None))
    finishes = [played(world, match) for match in claimed]
    if order == "at once":
        board = Board.objects.leaderboards().get(game="expoker", seats=2)
        together(*finishes, scheduler.tick, partial(table_totals.rebuild, board))
    else:
        for finish in reversed(finishes):
            finish()

    counted = all_ratings()
    assert Rating.objects.get(board__tournament=None, version__bot=field[0]).games == 100
    TableTotal.objects.all().delete()
    call_command("rebuild_ratings")
    assert all_ratings() == counted


def test_a_tournament_started_twice_starts_and_recurs_once(duel):
    cup = duel(3, repeat="daily")
    together(*[partial(running_and_recurring.advance, Tournament.objects.get()) for _ in range(6)])
    assert sorted(cup.matches.values_list("number", flat=True)) == [1, 2, 3]
    assert sorted(Tournament.objects.values_list("status", flat=True)) == ["running", "scheduled"]


def test_two_schedulers_carry_a_tournament_through_once(world, duel, monkeypatch, caplog):
    monkeypatch.setattr(running_and_recurring, "_BATCH", 2)
    cup = duel(7)
    for _ in range(5):
        together(scheduler.tick, scheduler.tick)
        for match in iter(claim_next, None):
            played(world, match)()
    cup.refresh_from_db()
    assert (cup.status, cup.games_played, cup.matches.count()) == ("finished", 14, 7)
    assert {rating.games for rating in cup.board.ratings.all()} == {14}
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []


@pytest.mark.slow
def test_a_cancel_against_a_finish_counts_each_match_wholly_or_not_at_all(world, ada, duel):
    for _ in range(8):
        cup = duel(4)
        world.tick()
        finishes = [played(world, match) for match in iter(claim_next, None)]
        together(*finishes[:3], partial(scheduling.cancel, user=ada, tournament=cup))
        finishes[3]()  # certainly too late

        cup.refresh_from_db()
        finished = cup.matches.filter(status="finished").count()
        assert cup.status == "cancelled"
        assert cup.matches.filter(status="cancelled").count() == 4 - finished > 0
        assert Result.objects.filter(match__tournament=cup).count() == finished
        assert cup.games_played == 2 * finished
        tables = table_totals.read(cup.board.totals.all())
        assert sum(table.tallies[0].games for table in tables) == 2 * finished


def test_a_lease_is_renewed_while_work_goes_on_and_its_loss_is_noticed(world, duel, monkeypatch):
    duel(1)
    world.tick()
    match = claim_next()
    expire(Match.objects)
    expired = Match.objects.get().available_at
    monkeypatch.setattr(leases, "_RENEWALS_PER_LEASE", 72_000)
    lost = threading.Event()
    with leases.working_on(Match.objects.open(), match, leases.Watch(stop=lost)):
        wait_for(lambda: Match.objects.get().available_at > expired + timedelta(seconds=9), "it")
        rival, was_lost_early = claim_next(), lost.is_set()
        Match.objects.update(status="cancelled")
        was_lost = lost.wait(60)
    assert (rival, was_lost_early, was_lost) == (None, False, True)


@pytest.mark.parametrize("limit", ["active_bots", "uploads_per_hour", "stored_bytes"])
def test_a_users_upload_limits_hold_under_a_race(world, settings, limit):
    room = 3 * upload().size if limit == "stored_bytes" else 3
    settings.ARENA_LIMITS = replace(settings.ARENA_LIMITS, **{limit: room})
    bob = world.user("bob")
    submit = partial(uploads.submit_bot, user=bob, game="expoker")
    results = together(*[partial(submit, name=f"bot {n}", file=upload()) for n in range(10)])
    assert (refusals(results), bob.bots.count()) == (7, 3)


def test_a_users_tournament_limit_holds_under_a_race(world):
    results = together(*[partial(world.tournament, world.user("bob"))] * 10)
    assert (refusals(results), Tournament.objects.count()) == (8, 2)


def test_versions_sent_and_checked_together_leave_the_newest_active(world, ada):
    submit = partial(uploads.submit_bot, user=ada, game="expoker", name="mine")
    bot = together(*[partial(submit, file=edited()) for _ in range(8)])[0].version.bot
    claimed = iter(lambda: leases.claim(checks.pending(), order=["-pk"]), None)
    together(*[partial(checks._store_verdict, version, error="") for version in claimed])
    bot.refresh_from_db()
    assert (bot.versions.filter(status="ready").count(), bot.active_version.number) == (8, 8)


def test_workers_that_start_together_share_one_heartbeat():
    together(*[partial(heartbeats.beat, role="matches", name="host:1", slots=8)] * 8)
    assert (Heartbeat.objects.count(), heartbeats.match_slots()) == (1, 8)


def test_the_last_two_administrators_cannot_both_leave(world):
    both = [world.user(name, is_superuser=True) for name in ("ada", "bob")]
    assert (
        refusals(together(*(partial(account_deletion.delete_account, user) for user in both))) == 1
    )
