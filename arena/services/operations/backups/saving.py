"""Writes a backup from one snapshot of the database, while the service goes on."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.db import connection, models
from django.db.models.functions import Cast

from arena.services.operations import schema_migrations
from arena.services.operations.backups import archive

# A session's key would let a reader of the file sign in. Reviews and tries can be made again, and
# the rest is stale within minutes.
_APPS_LEFT_OUT = ("sessions", "axes")
_MODELS_LEFT_OUT = (
    "arena.heartbeat",
    "arena.review",
    "arena.sentform",
    "arena.signupcount",
    "arena.tryout",
)

_BATCH_ROWS = 500
_BINARY_BATCH_ROWS = 8  # one bot's files can take megabytes


def save(path: Path) -> archive.Manifest:
    # The lock keeps an upgrade from changing the tables meanwhile. Nothing else takes it.
    with schema_migrations.lock():
        return save_while_locked(path)


def save_while_locked(path: Path) -> archive.Manifest:
    migrations = [key for key in schema_migrations.applied() if key[0] not in _APPS_LEFT_OUT]
    with archive.writing(path, migrations) as writer, _snapshot():
        for model in saved_models(migrations):
            columns = [field.attname for field in model._meta.local_concrete_fields]
            writer.add(model._meta.db_table, columns, _batches(model))
    return writer.manifest


def saved_models(migrations: Collection[schema_migrations.Migration]) -> list[type[models.Model]]:
    known = schema_migrations.models_at(migrations)
    return [model for model in known if model._meta.label_lower not in _MODELS_LEFT_OUT]


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        # Not `atomic`, which on SQLite would take the write lock and so stop the service.
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")
        else:
            cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")  # for slow disks
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _batches(model: type[models.Model]) -> Iterator[archive.Batch]:
    fields = model._meta.local_concrete_fields
    # JSON travels as text, which keeps numbers of any size, and `null` apart from NULL.
    columns = [
        Cast(field.attname, models.TextField())
        if isinstance(field, models.JSONField)
        else field.attname
        for field in fields
    ]
    is_bulky = any(isinstance(field, models.BinaryField) for field in fields)
    size = _BINARY_BATCH_ROWS if is_bulky else _BATCH_ROWS
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(size)
    while batch := list(islice(rows, size)):
        yield batch
