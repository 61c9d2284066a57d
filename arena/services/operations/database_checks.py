"""Where the database is, and whether an SQLite one is recent enough and undamaged."""

from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection

from engine.errors import ArenaError

_OLDEST_SQLITE = (3, 35)  # before it, rows that are inserted together do not get their ids


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def location() -> str:
    """Where the database is, in words for a message."""
    if file := sqlite_file():
        return f"SQLite in {file}"
    given = connection.settings_dict
    host = ":".join(str(given[key]) for key in ("HOST", "PORT") if given[key]) or "a local socket"
    return f"PostgreSQL at {host}, database {given['NAME']}"


def require_recent_sqlite() -> None:
    if sqlite_file() and (found := connection.get_database_version()) < _OLDEST_SQLITE:
        have, need = (".".join(map(str, version)) for version in (found, _OLDEST_SQLITE))
        raise ArenaError(
            f"This Python has SQLite {have}, and the arena needs {need} or later. Use a newer "
            "system, or a Python from uv or conda, or set DATABASE_URL to PostgreSQL."
        )


def require_sound() -> None:
    """Reads the whole of an SQLite file, and raises `ArenaError` if it is damaged."""
    if not ((file := sqlite_file()) and file.exists()):
        return
    try:
        with connection.cursor() as cursor:
            # `quick_check` would not notice an index that has lost rows.
            [verdict] = cursor.execute("PRAGMA integrity_check(1)").fetchone()
    except OperationalError:  # it cannot be reached, which says nothing of its content
        raise
    except DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise ArenaError(
            f"{file} is damaged ({' '.join(verdict.split())}). Use `arena restore` to make a new "
            "data folder. `arena backup` may still be able to save everything for that. If not, "
            f"take the newest file in {settings.ARENA_DATA_DIR / 'backups'}."
        )
