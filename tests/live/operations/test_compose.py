"""docker-compose.yml, without a container engine: its own commands, run natively."""

import json
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from arena import config
from tests.live.servers import clean_environment, wait_for
from tests.live.test_whole_job import upload_play_and_download
from tests.parts import require

ROOT = Path(__file__).parents[3]
OURS = ("scheduler", "worker", "web")


def read_services(folder):
    """As Compose reads them in that folder."""
    for name in ("docker-compose.yml", "compose.env"):
        shutil.copy(ROOT / name, folder)
    options = {"cwd": folder, "env": clean_environment(), "capture_output": True, "text": True}
    found = [
        program
        for program in (["docker-compose"], ["docker", "compose"])
        if shutil.which(program[0])
        and subprocess.run([*program, "version"], check=False, **options).returncode == 0
    ]
    require(bool(found), "docker-compose")
    done = subprocess.run([*found[0], "config", "--format", "json"], check=False, **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.replace("$$", "$"))["services"]  # it prints each one doubled


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    return read_services(tmp_path_factory.mktemp("compose"))


def flag(command, name):
    return dict(word.split("=") for word in command if "=" in word)[name]


def test_the_parts_are_wired_to_each_other_and_only_the_site_is_published(services):
    for name in OURS:
        environment = services[name]["environment"]
        database, broker = (urlsplit(environment[key]) for key in ("DATABASE_URL", "REDIS_URL"))
        server = services[database.hostname]["environment"]
        assert database.username == database.path[1:] == server["POSTGRES_USER"]
        assert database.password == server["POSTGRES_PASSWORD"]
        assert services[broker.hostname]["image"].startswith("redis:")

    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    [port], command = services["web"]["ports"], services["web"]["command"]
    assert (port["host_ip"], str(port["target"])) == ("127.0.0.1", flag(command, "--port"))
    assert flag(command, "--host") == "0.0.0.0"
    [volume] = services["web"]["volumes"]
    assert f"ARENA_DATA_DIR={volume['target']} " in (ROOT / "Dockerfile").read_text()


def test_every_log_is_rotated(services):
    for service in services.values():
        assert {"max-size", "max-file"} <= set(service["logging"]["options"])


def test_the_operators_settings_arrive_as_written(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text(
        "DATABASE_URL=postgres://ada:pa$word@db/cards\nSECRET_KEY='a$b'\nARENA_SIGNUP=\"invite\"\n"
    )
    for name, value in read_services(tmp_path)["web"]["environment"].items():
        monkeypatch.setenv(name, value)
    assert config.database(tmp_path)["PASSWORD"] == "pa$word"
    assert config.secret_key(tmp_path) == "a$b"
    assert config.choice("ARENA_SIGNUP", "open", "invite") == "invite"
    assert config.redis_url() == "redis://redis:6379/0"


@pytest.mark.slow
def test_the_printed_link_has_the_published_port(tmp_path, make_arena):
    (tmp_path / ".env").write_text("ARENA_LISTEN=127.0.0.1:9123\n")
    web, arena = read_services(tmp_path)["web"], make_arena()
    assert web["ports"][0]["published"] == "9123"
    arena.start(*web["command"][2:], "--host", "127.0.0.1", "--port", "0")
    assert "http://127.0.0.1:9123/link/" in arena.output


@pytest.mark.slow
def test_its_commands_do_the_whole_job(services, make_arena, postgres, redis):
    native = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    parts = {}
    for name in OURS:  # each with a data folder of its own, as in its container
        parts[name] = make_arena(**services[name]["environment"] | native)
    web, commands = parts["web"], {name: services[name]["command"] for name in OURS}
    commands["web"] = [*commands["web"], "--host", "127.0.0.1", "--port", str(web.port)]
    for name, part in parts.items():  # all at once, and the one that migrates last
        program, *arguments = commands[name]
        assert program == "arena"
        with (part.folder / "serve.log").open("w") as log:
            part.process = subprocess.Popen(
                [*part.command, *arguments],
                env=part.environment,
                cwd=part.folder,
                stdout=log,
                stderr=log,
            )
    wait_for(lambda: "Running:" in web.output, "the site")

    upload_play_and_download(web)
    web.run("doctor")
    for part in parts.values():
        part.process.terminate()  # as `docker compose stop` does
    for part in parts.values():
        assert part.process.wait(60) == 0
        assert "Traceback" not in part.output
