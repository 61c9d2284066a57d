"""What the service does unasked: whose code it loads, whom it believes, and which arena it uses."""

import sys
from pathlib import Path

import pytest

from tests.live.operations.test_doctor import examine
from tests.live.operations.test_serve import patched, submit
from tests.live.servers import wait_for
from tests.live.test_whole_job import checked

pytestmark = pytest.mark.slow

# Ours, the standard library's, our libraries', and those that the libraries would try to find.
NAMES = "engine bots random json typer django celery kombu uvicorn numpy msgspec rest_framework"
NAMES += " csv gunicorn.conf celeryconfig simplejson uvloop gevent brotli coreapi markdown"


def plant(folder, names):
    for name in names:
        (folder / f"{name}.py").write_text(f"open({str(folder / 'ran')!r}, 'a').write(__name__)")


def test_no_process_loads_anything_from_the_working_folder(make_arena):
    arena = make_arena(command=[sys.executable, "-m", "arena.cli"])
    plant(arena.folder, NAMES.split())
    api = arena.start("--workers", "1").client("ada")
    assert checked(api, submit(api, "mine").json()["id"])[0]["status"] == "ready"

    # Python itself would take this one for `python -m arena.cli`, but no other process may.
    plant(arena.folder, ["arena"])
    for process in arena.parts("checks") + arena.parts("web"):
        process.kill()
    wait_for(lambda: arena.output.count("restarted") >= 4, "the restarts")
    assert checked(api, submit(api, "again").json()["id"])[0]["status"] == "ready"
    arena.command = [Path(sys.executable).with_name("arena")]
    arena.run("manage", "check")
    assert not (arena.folder / "ran").exists()


def test_a_redis_that_cannot_prove_who_it_is_is_refused(make_arena, tls_redis):
    """One that can does the whole job in test_postgres.py."""
    url, certificate = tls_redis
    trusted = f"{url}?ssl_ca_certs={certificate}"
    for wrong, cause in ((url, "self-signed"), (trusted.replace("127.0.0.1", "localhost"), "mism")):
        _, levels, text = examine(make_arena(REDIS_URL=wrong))
        assert (levels["Broker"], cause in text, "ssl_ca_certs" in text) == ("failed", True, True)


@pytest.mark.parametrize(
    "command", ["user ada --data typo", "user ada --data .", "manage rebuild_ratings"]
)
def test_a_command_that_expects_an_arena_makes_none(make_arena, command):
    arena = make_arena()
    (arena.folder / "notes").touch()
    done = arena.run(*command.split(), check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"There is no arena here (SQLite in {arena.folder}/" in done.stderr
    assert [path.name for path in arena.folder.iterdir()] == ["notes"]


@pytest.mark.parametrize(
    "command", ["serve", "user ada", "doctor", "backup b", "restore b", "manage"]
)
def test_on_windows_each_command_of_the_service_says_why_not(make_arena, command):
    arena = make_arena(command=patched("sys.platform = 'win32'; sys.modules['fcntl'] = None"))
    done = arena.run(*command.split(), check=False)
    assert (done.returncode, done.stderr.count("\n"), "use WSL" in done.stderr) == (1, 1, True)
