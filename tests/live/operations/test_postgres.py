"""PostgreSQL's upgrades and connections, directly and through a real PgBouncer."""

import re
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psycopg
import pytest

from tests.live.operations.test_doctor import examine
from tests.live.servers import PgBouncer, Postgres, wait_for
from tests.live.test_whole_job import stop_cleanly, upload_play_and_download

pytestmark = pytest.mark.slow

MANUAL = (Path(__file__).parents[3] / "docs/deploying.md").read_text()

SESSION = """
from django.db import connection, transaction
from arena.models import Bot
from arena.services.operations import schema_migrations

def ask(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        print(*cursor.fetchone())

def count_cursors():
    rows = Bot.objects.iterator(1)
    next(rows)
    ask("SELECT COUNT(*) FROM pg_cursors")

count_cursors()
with transaction.atomic():
    count_cursors()
    ask("SHOW idle_in_transaction_session_timeout")
with schema_migrations.lock():
    ask(f"SELECT pg_try_advisory_xact_lock({schema_migrations._POSTGRES_LOCK})")
"""


@pytest.fixture(scope="module")
def small():
    """Allows ten connections, which is fewer than the smallest arena holds."""
    with closing(Postgres("--max_connections=10", "--superuser_reserved_connections=0")) as server:
        yield server.start()


def test_an_upgrade_first_makes_a_backup_that_restores(make_arena, postgres):
    arena, copy = make_arena(DATABASE_URL=postgres.new_database()), make_arena()
    arena.run("manage", "migrate", "arena", "0001")
    arena.sql("INSERT INTO arena_gamerules (game, rules) VALUES ('from before', 1)")
    assert not list(arena.folder.rglob("*.backup"))  # a new database has nothing to lose
    arena.run("user", "ada")
    [backup] = (arena.folder / "data" / "backups").iterdir()
    copy.run("restore", backup)
    assert ("from before",) in copy.sql("SELECT game FROM arena_gamerules")


def test_doctor_says_when_connections_may_run_out_and_when_they_have(make_arena, small):
    arena = make_arena(DATABASE_URL=small.migrated_database(), ARENA_WORKERS="70")
    _, levels, text = examine(arena)
    assert (levels["Connections"], "PgBouncer" in text) == ("warning", True)
    assert "allows 10. With --workers 70, up to 171" in text

    with ExitStack() as held:
        with suppress(psycopg.OperationalError):
            for _ in range(10):
                held.enter_context(psycopg.connect(arena.environment["DATABASE_URL"]))
        _, levels, text = examine(arena)
    assert (levels["Database"], "PgBouncer" in text) == ("failed", True)


def test_the_whole_job_with_the_manuals_pgbouncer_and_tls_to_redis(make_arena, small, tls_redis):
    broker = "{}?ssl_ca_certs={}".format(*tls_redis)
    settings = re.search(r"\[pgbouncer\]\n(.*?)```", MANUAL, re.DOTALL)[1]
    with closing(PgBouncer(small.new_database(), f"{settings}default_pool_size = 4\n")) as pool:
        arena = make_arena(DATABASE_URL=pool.start().url, REDIS_URL=broker)
        upload_play_and_download(arena.start("--workers", "2"))
        wait_for(lambda: len(arena.sql("SELECT id FROM arena_heartbeat")) >= 3, "every heartbeat")
        status, _, text = examine(arena)
        assert (status, "through a pool" in text) == (0, True)
        assert "tournaments: 1" in arena.run("backup", "pooled.backup").stdout
        seen = arena.run("manage", "shell", "-v0", "-c", SESSION).stdout.split()
        assert seen == ["0", "1", "30s", "False"]
        stop_cleanly(arena)
