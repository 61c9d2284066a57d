"""`arena doctor`, against real parts."""

import signal
from pathlib import Path

import httpx
import pytest

from tests.live.servers import free_port, wait_for


def examine(arena):
    """The exit status, each part's level, and all that was printed."""
    done = arena.run("doctor", check=False)
    assert done.stderr == ""
    lines = [line for line in done.stdout.splitlines() if not line.startswith(" ")]
    levels = {line[9:25].strip(): line[:9].strip() for line in lines}
    levels.pop("Disk")  # which is this machine's affair
    return done.returncode, levels, " ".join(done.stdout.split())


@pytest.mark.slow
def test_before_the_first_start_it_passes_and_makes_nothing(make_arena):
    arena = make_arena()
    status, levels, text = examine(arena)
    assert (status, levels) == (0, {"Sandbox": "ok", "Database": "warning", "Broker": "ok"})
    assert "Layers: seccomp, limits" in text
    assert "There is no folder" in text
    arena.run("doctor", "--data", ".")
    assert list(arena.folder.iterdir()) == []

    (arena.folder / "file").touch()
    done = arena.run("doctor", "--data", "file/data", check=False)
    assert (done.returncode, "Cannot write in" in done.stdout) == (1, True)


@pytest.mark.slow
def test_it_tells_a_stopped_service_a_running_one_and_a_frozen_broker(make_arena, postgres, redis):
    arena = make_arena(DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
    assert "so a new one was made" in arena.run("user", "ada").stderr
    status, levels, text = examine(arena)
    failed = [part for part, level in levels.items() if level == "failed"]
    assert (status, failed) == (1, ["Match workers", "Upload workers", "Scheduler"])
    assert "Start `arena serve`" in text

    arena.start("--workers", "1")
    wait_for(lambda: len(arena.sql("SELECT id FROM arena_heartbeat")) == 3, "every heartbeat")
    status, levels, _ = examine(arena)
    assert (status, set(levels.values())) == (0, {"ok"})
    assert httpx.get(f"{arena.url}/healthz", trust_env=False, timeout=60).json()["workers"] == 1

    redis.signal_all(signal.SIGSTOP)
    status, levels, _ = examine(arena)
    assert (status, levels["Broker"], levels["Database"]) == (1, "failed", "ok")


def test_servers_that_are_down_get_remedies_and_their_passwords_stay_hidden(make_arena):
    nobody = f"127.0.0.1:{free_port()}"
    arena = make_arena(
        DATABASE_URL=f"postgres://ada:hunter2@{nobody}/db", REDIS_URL=f"redis://:hunter3@{nobody}/0"
    )
    status, levels, text = examine(arena)
    assert (status, levels) == (1, {"Sandbox": "ok", "Database": "failed", "Broker": "failed"})
    assert "correct DATABASE_URL" in text
    assert "correct REDIS_URL" in text
    assert "hunter" not in text


@pytest.mark.slow
def test_a_damaged_database_file_is_a_finding(make_arena):
    arena = make_arena()
    data = Path(arena.environment["ARENA_DATA_DIR"])
    data.mkdir()
    (data / "arena.sqlite3").write_text("not a database" * 100)
    status, levels, text = examine(arena)
    assert (status, levels["Database"]) == (1, "failed")
    assert "arena restore" in text
