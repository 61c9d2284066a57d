"""`arena serve` as an operator meets it: starting, refusing to, restarting and stopping."""

import os
import socket
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.live.servers import ARENA, Arena, is_alive, wait_for
from tests.live.test_whole_job import checked, house_bots
from tests.parts import require

pytestmark = pytest.mark.slow

TRIVIAL = b"def act(view):\n    return view.legal[0]\n"
# Quick in the upload's check, and endless when a tournament gives it a minute.
SPINNER = (
    b"def act(view):\n    while view.time_left > 30:\n        pass\n    return view.legal[0]\n"
)


def submit(api, name, source=TRIVIAL):
    return api.post("bots/", data={"name": name, "game": "expoker"}, files={"file": source})


def schedule(api, **terms):
    answer = api.post("tournaments/", json={"name": "cup", "game": "expoker", "seats": 2, **terms})
    return f"tournaments/{answer.raise_for_status().json()['id']}/"


def patched(code):
    """The `arena` command, on a machine that the code makes it take for another."""
    # Python must have read its own configuration first, since it finds that by the platform.
    prepare = "import sys, sysconfig; sysconfig.get_config_vars(); from arena.cli import app, main"
    return [sys.executable, "-P", "-c", f"{prepare}; {code}; main()"]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    # On a busy machine, a worker may need longer than the usual grace to give its match back.
    patient = patched("from arena.cli.operations import supervisor as s; s._GRACE_SECONDS = 120")
    arena = Arena(tmp_path_factory.mktemp("served"), patient, ARENA_WORKERS="1")
    try:
        yield arena.start(), arena.client("ada", admin=True)
    finally:
        arena.kill()


@pytest.fixture
def running(shared):
    """One arena for all these tests, started again if the last test stopped it."""
    arena, api = shared
    if arena.process.poll() is not None:
        arena.start()
    yield arena, api
    arena.sql("UPDATE arena_tournament SET status = 'cancelled'")
    arena.sql("UPDATE arena_match SET status = 'cancelled' WHERE status IN ('queued', 'running')")


def keep_the_worker_in_a_game(arena, api):
    spinner = submit(api, "spinner", SPINNER).json()["id"]
    assert checked(api, spinner)[-1]["status"] == "ready"
    schedule(api, bots=[spinner, house_bots(api)[0]], deals=1, time_limit=60)

    def is_spinning():
        with suppress(Exception):  # any other bot is gone in a moment
            return any(bot.cpu_times().user > 0.2 for bot in arena.parts("bot"))

    wait_for(is_spinning, "the game")


def test_a_second_serve_on_one_folder_is_refused(running):
    arena, _ = running
    second = arena.run("serve", "--port", 0, check=False)
    assert second.returncode == 2
    assert "Another arena is already running" in second.stderr


def test_a_tunnel_on_this_machine_may_say_that_it_speaks_https(running):
    _, api = running
    for scheme in ("https", "http"):
        page = api.get("bots/?page_size=1", headers={"X-Forwarded-Proto": scheme})
        assert page.json()["next"].startswith(f"{scheme}://")


def test_an_upload_is_checked_while_a_huge_tournament_waits(running):
    arena, api = running
    cup = schedule(api, deals=100_000, bots=house_bots(api))
    wait_for(lambda: api.get(cup).json()["games_played"], "the first match")
    made = submit(api, "latecomer").json()
    assert checked(api, made["id"])[0]["status"] == "ready"
    assert api.get(cup).json()["status"] == "running"

    [web, *_], [player] = arena.parts("web"), arena.parts("matches")
    assert web.nice() < player.nice()
    assert player.nice() in {template.nice() for template in arena.parts("template")}


def test_every_child_that_dies_is_restarted(running):
    arena, api = running
    for part in ("web", "scheduler", "matches", "checks"):
        for process in arena.parts(part):
            process.kill()
    wait_for(lambda: arena.output.count("by signal 9, so it is restarted") == 6, "the restarts")
    assert checked(api, submit(api, "afterwards").json()["id"])[0]["status"] == "ready"
    cup = schedule(api, deals=1)
    wait_for(lambda: api.get(cup).json()["status"] == "finished", "the tournament")


def test_ctrl_c_is_quiet_leaves_nothing_and_frees_the_match_in_play(running):
    arena, api = running
    keep_the_worker_in_a_game(arena, api)
    processes, said = arena.family(), arena.output
    assert arena.stop() == 0
    wait_for(lambda: not any(map(is_alive, processes)), "every process to end")
    assert arena.output == said
    is_free = "available_at <= strftime('%Y-%m-%d %H:%M:%f', 'now')"
    newest = f"SELECT attempt, tries_left, {is_free} FROM arena_match ORDER BY id DESC LIMIT 1"
    assert arena.sql(newest) == [(1, 8, True)]


def test_serve_killed_outright_leaves_nothing(running):
    arena, api = running
    keep_the_worker_in_a_game(arena, api)
    processes = arena.family()
    arena.process.kill()
    try:
        wait_for(lambda: not any(map(is_alive, processes)), "every process to end", seconds=30)
    finally:
        for process in filter(is_alive, processes):
            process.kill()


def test_a_child_that_stays_frozen_is_woken():
    script = (
        "from arena.cli.operations import supervisor as s; s._LONGEST_FREEZE_SECONDS = 0.3; "
        "s.supervise([s.Child('sleeper', ['sh', '-c', 'kill -STOP $$; kill -INT $PPID'])], int)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=60, check=True
    )
    assert b"sleeper has been frozen for too long" in done.stderr


def test_a_port_in_use_is_explained(make_arena):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = make_arena().run("serve", "--port", taken.getsockname()[1], check=False)
    assert done.returncode == 2
    assert "Address already in use. Choose another with --port" in done.stderr


@pytest.mark.parametrize(
    ("command", "settings", "status", "remedy"),
    [
        (ARENA, {"DATABASE_URL": "mysql:///arena"}, 2, "DATABASE_URL must look like"),
        (ARENA, {"ARENA_WORKERS": "many"}, 2, "ARENA_WORKERS must be a whole number"),
        (patched("sys.platform = 'darwin'"), {}, 1, "docker compose up"),
        (patched("sys.modules['pyseccomp'] = None"), {}, 1, "apt install libseccomp2"),
    ],
    ids=["database", "workers", "macos", "libseccomp"],
)
def test_it_stops_at_once_with_the_remedy(make_arena, command, settings, status, remedy):
    arena = make_arena(command=command, **settings)
    done = arena.run("serve", "--port", 0, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (status, 1), done.stderr
    assert remedy in done.stderr


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", disk]
    if os.geteuid() or subprocess.run(mount, capture_output=True, check=False).returncode:
        require(False, "the right to mount a small file system")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        for _ in range(24 * 256):  # no more than the disk should hold
            filler.write(bytes(4096))


def test_a_full_disk_gives_a_clear_error_and_damages_nothing(small_disk, make_arena):
    arena = make_arena(ARENA_DATA_DIR=str(small_disk / "data"), ARENA_WORKERS="1").start()
    api = arena.client("ada", admin=True)
    cup = schedule(api, deals=100, bots=house_bots(api))
    wait_for(lambda: api.get(cup).json()["games_played"], "the first match")

    fill(small_disk)
    too_much = TRIVIAL + b"# " + os.urandom(2_400_000).hex().encode()  # for any room in the files
    refusal = submit(api, "large", too_much)
    assert (refusal.status_code, "disk is full" in refusal.text) == (503, True), refusal.text
    assert api.get(cup).status_code == 200
    arena.stop()
    fill(small_disk)
    refusal = arena.run("serve", "--port", 0, check=False)
    assert (refusal.returncode, "is full" in refusal.stderr) == (1, True), refusal.stderr

    (small_disk / "filler").unlink()
    # The match in hand could not be given back. The chaos test waits such leases out.
    arena.sql(
        "UPDATE arena_match SET available_at = '2000-01-01 00:00:00' WHERE status = 'running'"
    )
    arena.start()
    wait_for(lambda: api.get(cup).json()["status"] == "finished", "the tournament")
    assert api.get(cup).json()["games_played"] == 200
    assert arena.sql("SELECT COUNT(*), SUM(faults) FROM arena_seat") == [(20, 0)]
    assert arena.sql("SELECT name FROM arena_bot WHERE name = 'large'") == []
    assert arena.sql("PRAGMA integrity_check") == [("ok",)]
    assert "Traceback" not in arena.output
