"""/healthz, /metrics, the status page, and the checks behind it."""

import shutil
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import OperationalError, connection
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from arena.models import Board, Heartbeat, Match, Seat, Tournament
from arena.services.bots import uploads
from arena.services.contests import life_cycle as contest_life_cycle
from arena.services.jobs import heartbeats
from arena.services.operations import health, schema_migrations
from arena.services.ratings import ladder
from arena.services.tournaments import running_and_recurring
from engine.limits import MB
from engine.sandbox import SandboxUnavailableError
from engine.sandbox.template_pool import Sandbox
from engine.stats.ladder import PlannedTable
from tests.service.shortcuts import ready_bots
from tests.service.world import BROKEN, claim_next, upload


def scrape(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


def finding(part):
    return next(found for found in health.service() if found.part == part)


def test_healthz_needs_only_the_database_and_tells_of_the_rest(client, db):
    idle = {"status": "ok", "database": True, "workers": 0, "scheduler": False}
    assert (client.get("/healthz").status_code, client.get("/healthz").json()) == (200, idle)

    heartbeats.beat(role="scheduler", name="a", slots=1)
    heartbeats.beat(role="matches", name="a", slots=3)
    heartbeats.beat(role="matches", name="unfit", slots=5, problem="No sandbox.")
    assert client.get("/healthz").json() == idle | {"workers": 3, "scheduler": True}

    Heartbeat.objects.update(seen_at=timezone.now() - timedelta(minutes=2))
    assert client.get("/healthz").json() == idle


def test_healthz_is_503_without_the_database(client, db):
    def fail(*_):
        raise OperationalError("connection to secret-host failed")

    with connection.execute_wrapper(fail):
        response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {"status": "unavailable", "database": False}


@pytest.mark.slow
def test_metrics_follow_a_tournament(world, client, monkeypatch):
    assert set(scrape(client).values()) == {0}

    ada = world.user("ada")
    world.tournament(ada, deals=21, bots=[world.house(name).pk for name in ("random", "steady")])
    uploads.submit_bot(user=ada, game="skyjo", name="waiting", file=upload())
    monkeypatch.setattr(running_and_recurring, "_BATCH", 2)  # so the third match has no row yet
    world.tick()
    held = claim_next()
    Match.objects.filter(status="queued").update(available_at=timezone.now() - timedelta(hours=1))
    now = scrape(client)
    assert (now["arena_queue_depth matches"], now["arena_jobs_running matches"]) == (2, 1)
    assert 3600 <= now["arena_queue_oldest_wait_seconds matches"] < 7200
    assert (now["arena_queue_depth checks"], now["arena_games_total"]) == (1, 0)

    Match.objects.filter(pk=held.pk).update(available_at=timezone.now())  # its worker has died
    world.settle()
    moved = {name: value for name, value in scrape(client).items() if value}
    assert moved == {"arena_games_total": 42, "arena_retries_total matches": 1}


def test_metrics_count_no_fault_in_a_private_contest(world, client):
    ada, [broken] = world.user("ada", is_organiser=True), ready_bots(1, BROKEN)
    world.tournament(ada, bots=[broken.pk, world.house("steady").pk], deals=2)
    world.settle()
    assert scrape(client)["arena_faults_total"] == 4

    deadline = timezone.now() + timedelta(days=1)
    draft = contest_life_cycle.Draft(
        name="course", game="expoker", seats=2, deals=1, deadline=deadline
    )
    Tournament.objects.update(contest=contest_life_cycle.create(user=ada, draft=draft))
    assert scrape(client)["arena_faults_total"] == 0


def test_an_upgrade_counts_what_was_played_before_it(world, client):
    [broken], steady = ready_bots(1, BROKEN), world.house("steady")
    world.tournament(world.user("ada"), bots=[broken.pk, steady.pk], deals=2)
    board = Board.objects.leaderboards().get(game="expoker", seats=2)
    table = PlannedTable((broken.active_version_id, steady.active_version_id))
    ladder.carry_out(board, ladder.Plan([(ladder._match(board, 10, None, 0), table)]))
    world.settle()
    counted = scrape(client)
    assert (counted["arena_games_total"], counted["arena_faults_total"]) == (24, 24)

    Board.objects.update(ladder_games=0, ladder_faults=0)
    Tournament.objects.update(faults=0)
    seats = list(Seat.objects.order_by("pk").values_list("match__tournament", flat=True))
    Seat.objects.update(tournament=None)
    upgrade = import_module("arena.migrations.0002_counters_and_indexes")
    upgrade.count_what_was_played(apps, None)
    upgrade.give_seats_their_tournament(apps, None)
    assert scrape(client) == counted
    assert list(Seat.objects.order_by("pk").values_list("tournament", flat=True)) == seats


def test_the_status_page_is_for_administrators(world, client):
    assert client.get("/status/").url == "/accounts/login/?next=/status/"
    organiser = world.user("olga", is_organiser=True)
    assert world.browser(organiser).get("/status/").status_code == 403


def test_the_status_page_shows_workers_remedies_and_failed_matches(world):
    ada = world.user("ada", is_superuser=True)
    world.tournament(ada, name="spring cup")
    world.tick()
    Match.objects.update(status="failed", last_failure="<b>out of descriptors")
    heartbeats.beat(role="matches", name="oak:7", slots=2, layers=["seccomp", "landlock"])
    heartbeats.beat(role="matches", name="elm:8", slots=2, problem="Install libseccomp.")
    page = world.browser(ada).get("/status/").text
    for text in (
        "oak:7",
        "seccomp, landlock",
        "Install libseccomp.",
        "--only scheduler",
        "The arena gave up on",
        "spring cup",
        "&lt;b&gt;out of descriptors",
    ):
        assert text in page


def test_unfit_workers_are_a_failure_only_if_no_other_is_fit(db):
    heartbeats.beat(role="matches", name="elm:8", slots=2, problem="Install libseccomp.")
    unfit = finding("Match workers")
    assert (unfit.level, unfit.remedy) == ("failed", "Install libseccomp.")
    heartbeats.beat(role="matches", name="oak:7", slots=2)
    assert finding("Match workers").level == "warning"


@pytest.mark.parametrize(("free", "level"), [(50, "failed"), (500, "warning"), (5000, "ok")])
def test_the_disk_is_judged_by_its_free_megabytes(db, monkeypatch, free, level):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free * MB))
    assert finding("Disk").level == level


def test_a_database_from_another_release_is_a_failure(db):
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
        assert schema_migrations.pending() == [("sessions", "0001_initial")]
        assert "Restart `arena serve`" in finding("Database").remedy
        cursor.execute("UPDATE django_migrations SET app = 'arena' WHERE app = 'axes'")
    assert "newer release" in finding("Database").remedy


def test_the_sandbox_gives_its_remedy_and_explains_missing_layers(sandbox, monkeypatch):
    def refuse(_):
        raise SandboxUnavailableError("Use a virtual machine.")

    monkeypatch.setattr(Sandbox, "layers", lambda _: ["seccomp", "limits", "landlock"])
    assert health.sandbox().level == "ok"
    assert "For namespaces" in health.sandbox().remedy
    monkeypatch.setattr(Sandbox, "layers", refuse)
    assert (health.sandbox().level, health.sandbox().remedy) == ("failed", "Use a virtual machine.")
