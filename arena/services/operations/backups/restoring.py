"""Loads a backup, from this release or any before it, into a database that nobody has used."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import DataError, IntegrityError, OperationalError, connection, models, transaction
from django.db.models.functions import Now

from arena.config import APPLICATION_NAME
from arena.models import HOUSE, Match, Tournament, User
from arena.services.operations import database_checks, schema_migrations
from arena.services.operations.backups import archive
from arena.services.operations.backups.saving import saved_models
from engine.errors import InputError

_IN_USE = "An arena is running on this database. Stop all its parts, restore, and start it again."


def restore(path: Path) -> archive.Manifest:
    """Loads the backup and migrates it. Follow this with `setup_and_upgrade.prepare`."""
    database_checks.require_recent_sqlite()
    with archive.reading(path) as reader:
        manifest = reader.manifest
        if not set(manifest.migrations) <= schema_migrations.known():
            raise archive.from_newer_release(manifest)
        tables = saved_models(manifest.migrations)
        if not tables or _columns(tables) != {
            name: set(table.columns) for name, table in manifest.tables.items()
        }:
            raise archive.damaged(path)
        with schema_migrations.lock():
            _require_unused()
            with _sole_use():
                _replace_everything(reader, tables)
                schema_migrations.migrate()
    # The workers that held these are elsewhere, so there is no need to wait out their leases.
    Match.objects.filter(status=Match.Status.RUNNING).update(available_at=Now())
    return manifest


def _columns(tables: list[type[models.Model]]) -> dict[str, set[str]]:
    return {m._meta.db_table: {f.attname for f in m._meta.local_concrete_fields} for m in tables}


def _require_unused() -> None:
    """Refuses a database that holds more than the house bots and their ladder games."""
    if not schema_migrations.holds_an_arena():
        return
    if User.objects.exclude(username=HOUSE).exists() or Tournament.objects.exists():
        raise InputError(
            "This arena already has accounts or tournaments, which a restore would destroy. "
            "Restore into a new folder with --data, or an empty database with DATABASE_URL."
        )


@contextmanager
def _sole_use() -> Iterator[None]:
    """Refuses a database that a running arena is connected to.

    A worker in mid-match would store its result under the id of some restored match.
    """
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
                "AND application_name = %s AND pid <> pg_backend_pid()",
                [APPLICATION_NAME],
            )
            if cursor.fetchone():
                raise InputError(_IN_USE)
            yield
            return
    try:
        _lock_sqlite_file()
        yield
    finally:
        connection.close()  # which unlocks it


def _lock_sqlite_file() -> None:
    """Locks the file for this connection, or refuses if another process has it open."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout = 1000")
            cursor.execute("PRAGMA locking_mode = EXCLUSIVE")
            cursor.execute("BEGIN EXCLUSIVE")
            cursor.execute("COMMIT")
    except OperationalError as error:
        if "locked" not in str(error):
            raise
        raise InputError(_IN_USE) from None


def _replace_everything(reader: archive.Reader, tables: list[type[models.Model]]) -> None:
    """Remakes the tables and loads the rows in one transaction, so a failure changes nothing."""
    try:
        # SQLite lets tables be altered in a transaction only if its checks are already off.
        with connection.constraint_checks_disabled(), transaction.atomic():
            schema_migrations.rebuild_at(reader.manifest.migrations)
            with connection.cursor() as cursor:
                if connection.vendor == "postgresql":  # migrating leaves some of them immediate
                    cursor.execute("SET CONSTRAINTS ALL DEFERRED")
                    # It refuses names that SQLite let in, and a later migration replaces it.
                    cursor.execute("DROP INDEX IF EXISTS one_user_per_name")
                for model in tables:
                    _load(reader, model)
                connection.check_constraints()
                for statement in connection.ops.sequence_reset_sql(no_style(), tables):
                    cursor.execute(statement)
    except (DataError, IntegrityError) as error:
        raise InputError(
            f"This database refuses a row of the backup, so nothing was restored: {error}\n"
            "Correct the row in the original arena, and back it up again."
        ) from None


def _load(reader: archive.Reader, model: type[models.Model]) -> None:
    """Inserts one table's rows in plain SQL, because saving a model would stamp new times on it."""
    name, quote = model._meta.db_table, connection.ops.quote_name
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields = [by_name[column] for column in reader.manifest.tables[name].columns]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(name)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {quote(name)}")  # a migration may have made rows
        for batch in reader.batches(name):
            try:
                cursor.executemany(insert, [list(map(_stored, fields, row)) for row in batch])
            except DataError as error:
                raise DataError(f"in {name}, {error}") from None


def _stored(field: "models.Field[Any, Any]", value: object) -> Any:
    if value is None or isinstance(field, models.JSONField):  # which is text already
        return value
    return field.get_db_prep_save(field.to_python(value), connection)
