"""Workers elsewhere, which share nothing with the site but PostgreSQL and Redis."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.live.operations.test_safe_defaults import NAMES, plant
from tests.live.operations.test_serve import schedule, submit
from tests.live.servers import Arena, Redis, Server, wait_for
from tests.live.test_whole_job import checked, house_bots

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def hub(postgres, tmp_path_factory):
    """The site and the scheduler, with no worker."""
    with ExitStack() as cleanup:
        redis = Redis()
        cleanup.callback(redis.kill)
        urls = {"DATABASE_URL": postgres.migrated_database(), "REDIS_URL": redis.start().url}
        arena = Arena(tmp_path_factory.mktemp("hub"), **urls)
        cleanup.callback(arena.kill)
        arena.start("--only", "web", "--only", "scheduler")
        yield arena, arena.client("ada", admin=True), urls


@pytest.fixture
def plain_celery(make_arena, hub):
    """Starts `celery -A arena worker`, and gives the file that it writes to."""
    server = Server()

    def start(**settings):
        host = make_arena(**hub[2], **settings)
        plant(host.folder, NAMES.split())
        celery = Path(sys.executable).with_name("celery")
        command = [celery, "-A", "arena", "worker", "--concurrency", "2"]
        with (host.folder / "celery.log").open("w") as log:
            options = {"env": host.environment, "cwd": host.folder, "stdout": log, "stderr": log}
            server.process = subprocess.Popen(command, **options)
        return host.folder / "celery.log"

    yield start
    server.kill()


def plays_on(api, cup):
    before = api.get(cup).json()["games_played"]
    wait_for(lambda: api.get(cup).json()["games_played"] > before, "another match")


def test_workers_join_and_leave_in_mid_tournament(hub, make_arena):
    arena, api, urls = hub
    cup = schedule(api, deals=100_000, bots=house_bots(api))
    first = make_arena(**urls).start("--only", "worker", "--workers", "1")
    second = make_arena(**urls).start("--only", "worker", "--workers", "1")
    in_play = "SELECT id FROM arena_match WHERE status = 'running'"
    wait_for(lambda: len(arena.sql(in_play)) == 2, "both to play")
    assert first.stop() == 0
    plays_on(api, cup)
    assert checked(api, submit(api, "newcomer").json()["id"])[0]["status"] == "ready"

    # As after an upgrade that has reached the site but not this worker.
    arena.sql("UPDATE arena_gamerules SET rules = rules + 1")
    wait_for(lambda: "Install the release" in second.output, "the worker to say why it stops")
    wait_for(lambda: arena.sql("SELECT 1 FROM arena_heartbeat WHERE problem LIKE '%rules%'"), "it")
    claims = "SELECT SUM(attempt) FROM arena_match UNION ALL SELECT SUM(attempt) FROM arena_version"
    before = arena.sql(claims)
    submit(api, "kept waiting")
    wait_for(lambda: "takes no checks" in second.output, "the upload to be refused too")
    assert arena.sql(claims) == before
    arena.sql("UPDATE arena_gamerules SET rules = rules - 1")

    games = api.post(f"{cup}cancel/").json()["games_played"]
    assert arena.sql("SELECT 20 * COUNT(*) FROM arena_result") == [(games,)]
    assert arena.sql("SELECT SUM(faults) FROM arena_seat") == [(0,)]
    for worker in (first, second):
        assert [path.name for path in (worker.folder / "data").iterdir()] == ["secret-key"]


def test_a_worker_without_a_sandbox_takes_nothing_and_says_why(hub, plain_celery, tmp_path):
    arena, api, _ = hub
    (tmp_path / "pyseccomp.py").write_text("raise RuntimeError('Unable to find libseccomp')")
    cup = schedule(api, deals=1, bots=house_bots(api))
    path = f"{tmp_path}:{arena.environment.get('PYTHONPATH', '')}"
    log = plain_celery(PYTHONPATH=path.rstrip(":"))  # an empty entry means the working folder
    wait_for(lambda: "takes no matches. The sandbox needs libseccomp" in log.read_text(), "it")
    wait_for(lambda: arena.sql("SELECT 1 FROM arena_heartbeat WHERE problem LIKE '%secc%'"), "it")
    own = f"FROM arena_match WHERE tournament_id = {api.get(cup).json()['id']}"
    assert set(wait_for(lambda: arena.sql(f"SELECT attempt {own}"), "the matches")) == {(0,)}
    api.post(f"{cup}cancel/")


def test_a_plain_celery_worker_checks_and_plays_with_nothing_from_its_folder(hub, plain_celery):
    arena, api, _ = hub
    arena.sql("DELETE FROM arena_heartbeat")
    log = plain_celery(ARENA_WORKERS="7")
    assert checked(api, submit(api, "plain").json()["id"])[0]["status"] == "ready"
    cup = schedule(api, deals=1)
    wait_for(lambda: api.get(cup).json()["status"] == "finished", "the tournament")
    assert arena.sql("SELECT slots FROM arena_heartbeat WHERE role = 'matches'") == [(2,)]
    assert not log.with_name("ran").exists()
