"""Looking after an SQLite file: its library's version, its soundness, and regular backups."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection

from arena.models import User
from arena.services.operations import database_checks, health
from arena.services.operations.backups import automatic
from engine.errors import ArenaError
from tests.live.operations.test_doctor import examine
from tests.live.operations.test_serve import patched
from tests.live.servers import wait_for


def lose_a_row_from_an_index(path):
    """Puts back an old page of an index, as a checkpoint that skips a page leaves it."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript("CREATE TABLE t (x); CREATE INDEX i ON t (x); PRAGMA wal_checkpoint")
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'i'")
        [(size,)] = database.execute("PRAGMA page_size")
    where = slice((page - 1) * size, page * size)
    old = path.read_bytes()[where]
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("INSERT INTO t VALUES (1)")
    content = bytearray(path.read_bytes())
    content[where] = old
    path.write_bytes(content)


@pytest.mark.slow
def test_damage_is_noticed_and_the_backup_that_serve_made_gets_past_it(make_arena):
    arena, rescued = make_arena().migrated(), make_arena()
    arena.client("ada")
    data = arena.start("--only", "scheduler").folder / "data"
    [backup] = wait_for(lambda: list(data.glob("backups/*.backup")), "a backup")
    arena.stop()

    lose_a_row_from_an_index(data / "arena.sqlite3")
    status, levels, text = examine(arena)
    assert (status, levels["Database"], "is damaged" in text) == (1, "failed", True)
    done = arena.run("serve", "--port", 0, check=False)
    assert (done.returncode, f"newest file in {backup.parent}" in done.stderr) == (1, True)
    rescued.run("restore", backup)
    assert ("ada",) in rescued.sql("SELECT username FROM arena_user")


@pytest.mark.slow
def test_an_old_sqlite_is_refused_at_the_start(make_arena):
    old = "import sqlite3; sqlite3.dbapi2.sqlite_version_info = (3, 34, 1)"
    arena = make_arena(command=patched(old))
    for command in (["serve", "--port", 0], ["doctor"]):
        done = arena.run(*command, check=False)
        said = " ".join((done.stdout + done.stderr).split())
        assert (done.returncode, "SQLite 3.34.1, and the arena needs 3.35" in said) == (1, True)


@pytest.fixture
def look(transactional_db, settings, tmp_path):
    """Looks as `arena serve` does each minute, and gives the names of the backups."""
    if not database_checks.sqlite_file():
        pytest.skip("is about SQLite")
    settings.ARENA_DATA_DIR = tmp_path

    def look():
        automatic.back_up_if_due(database_checks.sqlite_file())
        return sorted(path.name for path in tmp_path.glob("backups/*"))

    return look


def old_backups(*names):
    automatic.folder().mkdir()
    for name in names:
        Path(automatic.folder(), name).touch()
        os.utime(automatic.folder() / name, (time.time() - 8 * 3600,) * 2)
    return sorted(names)


def level_of_backups():
    return next(found.level for found in health.service() if found.part == "Backups")


def test_the_newest_four_are_kept_and_no_other_file_goes(look):
    regular = [f"recent-2020010{day}T000000Z.backup" for day in range(1, 5)]
    before = old_backups(".backup-x.draft", "before-arena-0002.backup", "mine.backup", *regular)
    assert (look(), level_of_backups()) == (before, "warning")  # there is no account yet
    User.objects.create(username="ada")
    *kept, new = look()
    assert kept == ["before-arena-0002.backup", "mine.backup", *regular[1:]]
    assert (look(), level_of_backups()) == ([*kept, new], "ok")


def test_none_is_made_of_a_damaged_file_or_on_a_disk_that_it_could_fill(look, monkeypatch):
    before = old_backups("recent-20200101T000000Z.backup")
    User.objects.create(username="ada")
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE damaged (x CHECK (x > 0))")
        try:
            cursor.execute("PRAGMA ignore_check_constraints = ON")
            cursor.execute("INSERT INTO damaged VALUES (0)")
            cursor.execute("PRAGMA ignore_check_constraints = OFF")
            with pytest.raises(ArenaError, match="is damaged"):
                look()
        finally:
            cursor.execute("DROP TABLE damaged")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(ArenaError, match="could fill the disk"):
        look()
    assert [path.name for path in automatic.recent()] == before
