"""Brings a database, empty or from an earlier release, to where this release can use it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from arena.services.operations import database_checks, installing_games, schema_migrations
from arena.services.operations.backups import automatic


def prepare(announce: Callable[[str], None] = lambda _: None) -> None:
    """Migrates the database, and adds each game's leaderboards and house bots.

    If that makes a new arena, `announce` is told, since the operator may have expected an old one.
    """
    database_checks.require_recent_sqlite()
    with upgrading():
        is_new = not schema_migrations.holds_an_arena()
        if schema_migrations.pending():
            schema_migrations.migrate()
        installing_games.install()
    if is_new:
        announce(f"There was no arena ({database_checks.location()}), so a new one was made.")


@contextmanager
def upgrading() -> Iterator[None]:
    """Keeps other upgrades out, and first backs up an arena that has migrations to come."""
    with schema_migrations.lock():
        if (pending := schema_migrations.pending()) and schema_migrations.holds_an_arena():
            automatic.back_up_before(pending[0])
        yield
