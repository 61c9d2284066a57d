"""The backups that an arena makes by itself: before each upgrade, and of SQLite every few hours."""

import logging
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

from django.conf import settings
from django.db import connection

from arena import config
from arena.models import HOUSE, User
from arena.services.operations import database_checks, schema_migrations
from arena.services.operations.backups import saving
from engine.errors import ArenaError

HOURS_APART = 6
_KEPT = 4
_LOOK_SECONDS, _RETRY_SECONDS = 60, 3600

logger = logging.getLogger(__name__)


def folder() -> Path:
    return Path(settings.ARENA_DATA_DIR, "backups")


def back_up_before(migration: schema_migrations.Migration) -> None:
    """Saves the database as it is before this migration. Hold `schema_migrations.lock`."""
    # Named by the migration, so one that fails at every restart does not fill the disk.
    path = folder() / f"before-{'-'.join(migration)}.backup"
    try:
        _save(path)
    except OSError as error:
        raise ArenaError(
            f"The database was not upgraded, because it could not first be backed up to {path}: "
            f"{error.strerror}. Put that right, and start again."
        ) from None
    logger.info("Upgrading the database. A backup of it as it was is in %s", path)


def recent() -> list[Path]:
    """The regular backups, oldest first."""
    return sorted(folder().glob("recent-*.backup"))


def age_in_hours(path: Path) -> float:
    return abs(time.time() - path.stat().st_mtime) / 3600  # the clock may have been set back


def keep_backing_up(database: Path) -> NoReturn:
    while True:
        pause = _LOOK_SECONDS
        try:
            back_up_if_due(database)
        except Exception as error:
            logger.error("The regular backup was not made. %s", error)
            pause = _RETRY_SECONDS
        connection.close()
        time.sleep(pause)


def back_up_if_due(database: Path) -> None:
    """Makes the regular backup if it is due. A damaged database must not push good ones out."""
    earlier = recent()
    if earlier and age_in_hours(earlier[-1]) < HOURS_APART:
        return
    if not User.objects.exclude(username=HOUSE).exists():  # there is nothing to lose yet
        return
    if shutil.disk_usage(settings.ARENA_DATA_DIR).free < 2 * database.stat().st_size:
        raise ArenaError(f"It could fill the disk that holds {folder()}. Free some space.")
    database_checks.require_sound()
    with schema_migrations.lock():
        _save(folder() / f"recent-{datetime.now(UTC):%Y%m%dT%H%M%SZ}.backup")
    for path in earlier[: 1 - _KEPT]:
        path.unlink()


def _save(path: Path) -> None:
    config.make_data_dir(settings.ARENA_DATA_DIR)
    folder().mkdir(mode=0o700, exist_ok=True)
    for draft in folder().glob(".backup-*.draft"):  # of a service that stopped while saving
        draft.unlink()
    saving.save_while_locked(path)
