"""An author's path against a live arena: installing from it, the tutorial, and submitting."""

import json
import re
import stat
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.live.servers import Arena, clean_environment, free_port, wait_for

pytestmark = pytest.mark.slow

TUTORIAL = Path(__file__).parents[3] / "docs/tutorial.md"
GOOD = "def act(view):\n    return view.legal[0]\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    arena = Arena(tmp_path_factory.mktemp("site"))
    try:
        yield arena.start("--workers", "1")
    finally:
        arena.kill()


@pytest.fixture(scope="module")
def installed(site, tmp_path_factory):
    """A new environment, holding what the site's own install line gives."""
    [wheel] = re.findall(
        r"pip install (\S+\.whl)", site.client().get(f"{site.url}/workbench/").text
    )
    venv, uv = tmp_path_factory.mktemp("venv"), [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, venv], check=True)
    subprocess.run([*uv, "pip", "install", "--python", venv / "bin/python", wheel], check=True)
    return venv / "bin"


@pytest.fixture
def shell(installed, tmp_path):
    environment = clean_environment(XDG_CONFIG_HOME=str(tmp_path / "config"), PYTHONPATH="")
    environment["PATH"] = f"{installed}:{environment['PATH']}"

    def run(script, status=0):
        options = {"env": environment, "cwd": tmp_path, "stdin": subprocess.DEVNULL, "timeout": 300}
        done = subprocess.run(["sh", "-ec", script], capture_output=True, text=True, **options)
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr

    return run


def token_of(api):
    return api.headers["Authorization"].split()[1]


def test_the_tutorial_runs_as_written_and_ends_in_a_better_bot(site, shell, tmp_path):
    text = TUTORIAL.read_text().replace("http://127.0.0.1:8000", site.url)
    text = text.replace("YOUR_TOKEN", token_of(site.client("reader")))
    said, promised = "", []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        if language == "sh":
            said = shell(block)
        elif language == "python":
            bot = tmp_path / "mybot.py"
            bot.write_text(bot.read_text().partition(block.splitlines()[0])[0] + block)
        else:
            assert block.strip() in said
            promised.append(block)
    assert "mybot.py is better than old.py.\n" in promised


def test_the_house_bots_come_with_their_data(shell):
    said = shell("arena play golf house:expert house:random --option holes=1 --json")
    assert [bot["faults"] for bot in json.loads(said)["bots"]] == [0, 0]


def test_submit_saves_what_works_and_reports_each_version(site, shell, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/bot.py").write_text("from brain import act\n")
    (tmp_path / "mine/brain.py").write_text(GOOD)
    submit, token = "arena submit expoker mine", token_of(site.client("author"))
    assert "--server" in shell(submit, status=2)
    assert "unknown or revoked" in shell(f"{submit} --server {site.url} --token wrong", status=2)
    saved = tmp_path / "config/card-bot-arena/servers.json"
    assert not saved.exists()

    said = shell(f"{submit} --server {site.url}/accounts/ --token {token}")
    assert "mine, version 1, is ready." in said
    assert site.client().get(re.search(r"http\S+", said)[0]).status_code == 200
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600

    (tmp_path / "mine/brain.py").write_text("def act(view):\n    1 / 0\n")
    assert "version 2, is rejected. brain.py, line 2: ZeroDivisionError" in shell(submit, status=1)
    (tmp_path / "empty.py").touch()
    assert "empty" in shell("arena submit expoker empty.py --name other", status=2)

    elsewhere = f"{submit} --server http://127.0.0.1:{free_port()}"
    assert "--token" in shell(elsewhere, status=2)  # the saved one is not for that server
    assert "Cannot reach" in shell(f"{elsewhere} --token x", status=1)


def test_an_entry_is_submitted_and_a_downloaded_log_is_debugged(site, shell, tmp_path):
    api = site.client("teacher", admin=True)
    deadline = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    terms = {"name": "class", "game": "expoker", "deals": 1, "deadline": deadline}
    contest = api.post("contests/", json=terms).json()["id"]
    api.post(f"contests/{contest}/join/")
    (tmp_path / "b.py").write_text(
        "import random\ndef act(v):\n    return random.choice(v.legal)\n"
    )
    account = f"--contest {contest} --server {site.url} --token {token_of(api)} --name entry"
    assert "is for expoker" in shell(f"arena submit skyjo b.py {account}", status=2)
    assert "entry, version 1, is ready." in shell(f"arena submit expoker b.py {account}")

    practice = f"tournaments/{api.post(f'contests/{contest}/practice/').json()['id']}/"
    wait_for(lambda: api.get(practice).json()["status"] == "finished", "the practice round")
    (tmp_path / "logs.zip").write_bytes(api.get(f"{practice}logs/").content)
    assert re.fullmatch(r"0 of \d\d+ decisions differ.*\n", shell("arena debug logs.zip b.py"))


def test_the_workbench_has_the_python_api_but_not_the_service(shell):
    shell("python -c 'import arena.lab'")
    assert "whole product" in shell("arena user ada", status=2)
