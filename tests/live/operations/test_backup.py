"""`arena backup` and `arena restore`, on real services and both databases."""

import json
import signal
import zipfile

import pytest

from tests.live.operations.test_serve import schedule
from tests.live.servers import wait_for
from tests.live.test_whole_job import checked, house_bots
from tests.samples.stored import contents

pytestmark = pytest.mark.slow

SAMPLE = contents.RELEASES[-1] / "arena.backup"

SLOW = b"""
import time

time.sleep(0.02)

def act(view):
    return view.legal[0]
"""

# After each table, another connection commits a row. It would time out if it were blocked.
BACK_UP_DURING_WRITES = """
import itertools, pathlib
from concurrent.futures import ThreadPoolExecutor
from arena.models import User
from arena.services.operations import setup_and_upgrade
from arena.services.operations.backups import archive, saving

setup_and_upgrade.prepare()
add, numbers, other = archive.Writer.add, itertools.count(), ThreadPoolExecutor(1)

def add_then_write(*arguments):
    add(*arguments)
    other.submit(User.objects.create, username=f"user{next(numbers)}").result()

archive.Writer.add = add_then_write
print(saving.save(pathlib.Path("b")).tables["arena_user"].rows, User.objects.count())
"""


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgres").migrated_database()}


def refusal(arena, *arguments):
    done = arena.run(*arguments, check=False)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    return done.stderr


def test_a_tournament_backed_up_in_mid_play_finishes_elsewhere(make_arena, postgres, redis):
    old = make_arena().start("--workers", "1")
    api = old.client("ada", admin=True)
    slow = api.post("bots/", data={"name": "slow", "game": "expoker"}, files={"file": SLOW})
    checked(api, slow.json()["id"])
    schedule(api, deals=30, bots=[slow.json()["id"], *house_bots(api)])
    wait_for(lambda: api.get("tournaments/1/").json()["games_played"], "the first match")
    first_log = api.get("matches/1/log/").raise_for_status().content
    for worker in old.parts("matches"):  # so that no backup is too slow to catch it in mid-play
        worker.send_signal(signal.SIGSTOP)
    old.run("backup", "mid.backup")
    old.kill()

    new = make_arena(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
    new.run("restore", old.folder / "mid.backup")
    [(played,)] = new.sql("SELECT games_played FROM arena_tournament")
    assert 0 < played < 180

    api.base_url = f"{new.start('--workers', '2').url}/api/v1/"  # the old token still works
    wait_for(lambda: api.get("tournaments/1/").json()["status"] == "finished", "the tournament")
    assert api.get("matches/1/log/").content == first_log
    standings = api.get("tournaments/1/standings/").json()["results"]
    assert [row["games"] for row in standings] == [120, 120, 120]
    made = api.post("bots/", data={"name": "new", "game": "expoker"}, files={"file": SLOW})
    assert made.status_code == 201, made.text
    assert "Traceback" not in new.output


def test_a_backup_is_one_snapshot_and_blocks_no_writer(make_arena, database):
    arena = make_arena(**database).migrated()
    done = arena.run("manage", "shell", "--no-imports", "-c", BACK_UP_DURING_WRITES)
    saved, present = map(int, done.stdout.split())
    assert saved == 1
    assert present > 10


def test_a_restore_replaces_only_an_arena_that_is_stopped_and_unused(make_arena, database):
    arena = make_arena(**database, ARENA_LADDER="on").start("--only", "web", "--only", "scheduler")
    wait_for(lambda: arena.sql("SELECT id FROM arena_match"), "the ladder")
    assert "Stop all its parts" in refusal(arena, "restore", SAMPLE)
    arena.stop()

    # This is found only once all the tables have been dropped and loaded.
    seats = arena.sql("SELECT * FROM arena_seat ORDER BY id")
    orphans = without_rows("arena_user", arena.folder / "orphans.backup")
    assert "nothing was restored" in refusal(arena, "restore", orphans)
    assert arena.sql("SELECT * FROM arena_seat ORDER BY id") == seats

    arena.run("restore", SAMPLE)
    assert arena.sql("SELECT id FROM arena_match WHERE tournament_id IS NULL") == []
    assert "already has accounts" in refusal(arena, "restore", SAMPLE)


def test_a_missing_file_or_arena_is_refused(make_arena):
    arena = make_arena()
    assert "Cannot restore nothing: No such file" in refusal(arena, "restore", "nothing")
    assert "no arena here" in refusal(arena, "backup", "new", "--data", "typo")
    assert "no arena here" in refusal(arena, "backup", "new", "--data", ".")
    assert [path.name for path in arena.folder.iterdir()] == ["data"]  # from the restore
    assert not list(arena.folder.rglob("*.sqlite3"))


def without_rows(table, path):
    with zipfile.ZipFile(SAMPLE) as whole, zipfile.ZipFile(path, "w") as copy:
        assert json.loads(whole.read("backup.json"))["tables"][table]["rows"]
        for name in whole.namelist():
            copy.writestr(name, b"" if name == f"tables/{table}" else whole.read(name))
    return path
