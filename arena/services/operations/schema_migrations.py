"""The database's migrations, and the models as they stood at any of them."""

import fcntl
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.core.management.commands.migrate import Command as DjangoMigrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from arena.services.operations.database_checks import sqlite_file
from engine.errors import ArenaError

Migration = tuple[str, str]  # its app and its name

_POSTGRES_LOCK = 0xCA4DB07


def known() -> set[Migration]:
    return set(MigrationLoader(None).graph.nodes)


def applied() -> set[Migration]:
    if (file := sqlite_file()) and not file.exists():  # to look would be to create it
        return set()
    recorded = set(MigrationLoader(connection).applied_migrations)
    if any(app == "arena" for app, _ in recorded - known()):
        raise ArenaError("This database belongs to a newer release. Upgrade card-bot-arena.")
    return recorded & known()


def holds_an_arena() -> bool:
    return any(app == "arena" for app, _ in applied())


def pending() -> list[Migration]:
    done = applied()
    return [migration for migration in _in_order() if migration not in done]


def models_at(migrations: Collection[Migration]) -> list[type[Model]]:
    """The models as they were after these migrations, with the many-to-many tables."""
    apps = MigrationLoader(None).project_state(sorted(migrations)).apps
    return [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]


def migrate() -> None:
    """Applies the pending migrations. The caller holds the `lock`, and has made any backup."""
    call_command(DjangoMigrate(), verbosity=0, interactive=False)


def rebuild_at(migrations: Collection[Migration]) -> None:
    """Drops our tables, and no others, and makes them anew as they were at `migrations`."""
    ours = {"django_migrations", *(model._meta.db_table for model in models_at(applied()))}
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in ours:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)}{cascade}")
    executor = MigrationExecutor(connection)
    nodes = executor.loader.graph.nodes
    executor.migrate(None, [(nodes[key], False) for key in _in_order() if key in migrations])


@contextmanager
def lock() -> Iterator[None]:
    """Keeps other processes from migrating, restoring or backing up until the block ends."""
    if connection.vendor != "postgresql":
        with (settings.ARENA_DATA_DIR / "prepare.lock").open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield
        return
    # Held by a transaction on a connection of its own, since a pool may swap ours at any commit.
    with closing(connection.copy()) as holder:
        holder.settings_dict["OPTIONS"]["application_name"] += " lock"
        with holder.cursor() as cursor:
            cursor.execute("BEGIN")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_POSTGRES_LOCK])
        yield


def _in_order() -> list[Migration]:
    graph = MigrationLoader(None).graph
    return list(dict.fromkeys(m for leaf in graph.leaf_nodes() for m in graph.forwards_plan(leaf)))
