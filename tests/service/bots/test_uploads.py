"""What people send, by form, by API and on the command line alike."""

import html
import stat
from zipfile import ZipInfo

import pytest
from typer.testing import CliRunner

from arena.cli.app import app
from arena.models import Bot, Match, Version
from engine.errors import InputError
from engine.intake import read_path
from tests.engine.intake.samples import BOT, CODE, zipped
from tests.service.world import BROKEN, LAST_LEGAL, check_next, edited, refusal_in, upload

COMMENTED = f"# café 你好\n{CODE}"
LINK = ZipInfo("data")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16
PACKAGE = {
    "mybot/bot.py": b"from brain.choice import act\n",
    "mybot/brain/__init__.py": b"",
    "mybot/brain/choice.py": b"N = int(open('data/n.txt').read())\nact = lambda v: v.legal[N]\n",
    "mybot/data/n.txt": b"-1",
}
CLUTTER = ["__MACOSX/mybot/._bot.py", "mybot/.DS_Store", "mybot/__pycache__/bot.cpython-311.pyc"]

ACCEPTED = {
    "a folder with clutter": (
        "a.zip",
        zipped({"mybot/bot.py": BOT} | dict.fromkeys(CLUTTER, b"\0")),
    ),
    "backslashes": ("a.zip", zipped({k.replace("/", "\\"): v for k, v in PACKAGE.items()})),
    "a package and data": ("a.zip", zipped(PACKAGE)),
    "another name": ("a.zip", zipped({"clever.py": BOT})),
    **{
        name: ("bot.py", COMMENTED.encode(name)) for name in ("utf-8", "utf-8-sig", "utf-16", "gbk")
    },
    "cp1252": ("bot.py", f"# café\n{CODE}".encode("cp1252")),
    "CRLF": ("bot.py", COMMENTED.replace("\n", "\r\n").encode()),
    **{name: (name, BOT) for name in ("Bot.PY", "bot (1).py", "bot.py.txt")},
    "a main block": ("bot.py", BOT + b"if __name__ == '__main__':\n    raise SystemExit\n"),
}
REFUSED = {
    "a.ipynb": (b'{"cells": [], "nbformat": 4}', "is a Jupyter notebook, not Python code. Export"),
    "a.docx": (zipped({"word/document.xml": b""}), "is a Word document (.docx), not Python code."),
    "a.rar": (b"Rar!\x1a\x07\x00", "is a RAR archive, not Python code. Unpack it"),
    "empty.py": (b"", "empty.py is empty. Save the bot's code in it"),
    "page.py": (b"<!DOCTYPE html><html>", "is a saved web page, not Python code. Download"),
    "binary.py": (BOT + b"\0", "binary.py is binary data or damaged text. Save it"),
    "chat.py": (f"import os\n```python\n{CODE}```".encode(), "chat.py, line 2: ``` is Markdown"),
    "spaces.py": (CODE.replace(" ", "\xa0").encode(), "spaces.py, line 1: U+00A0 is a special"),
    "up.zip": (zipped({"../bot.py": BOT}), "../bot.py points outside the bot's folder"),
    "link.zip": (zipped([("bot.py", BOT), (LINK, b"bot.py")]), "data is a link"),
}
REJECTED = {
    "x = 1\ndef act(view)\n": ["mine.py, line 2", "SyntaxError"],
    "x = 1\n": ["mine.py", "act"],
    f"\nimport torch\n{CODE}": ["mine.py, line 2", "torch"],
    "def act(view):\n    return input()\n": ["mine.py, line 2", "input()"],
    "def act(view):\n    return None\n": ["mine.py, line 2", "None", "Target("],
    "def act(view):\n    return 'draw'\n": ["mine.py, line 2", "'draw'", "Target("],
}


@pytest.fixture
def ada(world):
    return world.user("ada")


@pytest.fixture
def send(world, ada):
    """Sends a file by form and then by API, as two bots, and gives what each said was wrong."""

    def send(filename, content):
        ways = {"/bots/new/": world.browser(ada), "/api/v1/bots/": world.api(ada)}
        fields = {"game": "expoker"}
        return [
            refusal_in(
                client.post(path, fields | {"name": path, "file": upload(content, filename)})
            )
            for path, client in ways.items()
        ]

    return send


def play(path):
    flags = ["--jobs", "1", "--json", "--seed", "trial"]
    return CliRunner().invoke(app, ["play", "expoker", str(path), "house:random", *flags])


@pytest.mark.parametrize("kind", ACCEPTED)
def test_accepted(world, ada, send, tmp_path, kind):
    filename, content = ACCEPTED[kind]
    assert send(filename, content) == ["", ""]
    world.check_uploads()
    (tmp_path / filename).write_bytes(content)
    local = read_path(tmp_path / filename)  # as `arena play` reads it
    versions = [bot.active_version for bot in ada.bots.all()]
    assert [version.source.bundle for version in versions] == [local, local]


def test_the_command_line_plays_a_folder_with_a_package_and_data(sandbox, tmp_path):
    for name, content in PACKAGE.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    assert play(tmp_path / "mybot").stdout.replace(" ", "").count('"faults":0') == 2


@pytest.mark.parametrize("filename", REFUSED)
def test_refused_at_once(ada, send, tmp_path, filename):
    content, expected = REFUSED[filename]
    (tmp_path / filename).write_bytes(content)
    error = play(tmp_path / filename).exception
    assert isinstance(error, InputError)
    assert expected in str(error)
    assert send(filename, content) == [str(error)] * 2
    assert not ada.bots.exists()


@pytest.mark.parametrize("source", REJECTED)
def test_rejected_with_the_file_line_and_cause(world, ada, send, tmp_path, source):
    assert send("mine.py", source) == ["", ""]
    world.check_uploads()
    by_form, by_api = ada.bots.all()
    [version] = world.api(ada).get(f"/api/v1/bots/{by_api.pk}/").json()["versions"]
    assert version["status"] == "rejected"
    assert [part for part in REJECTED[source] if part not in version["error"]] == []
    page = world.browser(ada).get(by_form.get_absolute_url()).text
    assert version["error"] in html.unescape(page)
    (tmp_path / "mine.py").write_text(source)
    printed = play(tmp_path / "mine.py").stderr.replace('"', "")  # as a traceback
    assert [part for part in REJECTED[source] if part not in printed] == []


def state(api, bot):
    found = api.get(f"/api/v1/bots/{bot.pk}/").json()
    return found["active_version"], [version["status"] for version in found["versions"]]


def test_a_broken_version_leaves_the_good_one_active(world, ada):
    bot, api = world.bot(ada), world.api(ada)
    world.browser(ada).post(bot.get_absolute_url(), {"file": upload(BROKEN)})
    other = {"file": upload(f"{BROKEN}# again")}
    assert api.post(f"/api/v1/bots/{bot.pk}/versions/", other).status_code == 201
    assert state(api, bot) == (1, ["ready", "pending", "pending"])
    world.check_uploads()
    assert state(api, bot) == (1, ["ready", "rejected", "rejected"])
    errors = [version.error for version in bot.versions.all()]
    assert errors == ["", *["bot.py, line 2: ZeroDivisionError: division by zero"] * 2]
    refusal = api.post(f"/api/v1/bots/{bot.pk}/activate/", {"version": 2})
    assert refusal_in(refusal) == "mine has no ready version 2."


def test_the_same_name_adds_a_version_and_the_owner_can_go_back(world, ada):
    bot, api = world.bot(ada), world.api(ada)
    assert world.bot(ada, name=" mine ", source=f"{LAST_LEGAL}# new") == bot
    assert state(api, bot) == (2, ["ready", "ready"])
    world.browser(ada).post(f"/bots/{bot.pk}/versions/1/activate/")
    assert state(api, bot) == (1, ["ready", "ready"])
    assert world.bot(ada, game="skyjo") != bot
    assert world.bot(world.user("bob")) != bot


def test_a_slow_check_does_not_displace_a_later_version(world, ada):
    bot, api = world.bot(ada), world.api(ada)
    world.bot(ada, source=f"{LAST_LEGAL}# new")
    bot.versions.filter(number=1).update(status="pending", available_at=bot.created_at)
    world.check_uploads()
    assert state(api, bot) == (2, ["ready", "ready"])


def test_a_retired_bot_stays_out_until_it_is_brought_back(world, ada):
    bot, api = world.bot(ada), world.api(ada)
    api.post(f"/api/v1/bots/{bot.pk}/versions/", {"file": edited()})
    assert api.post(f"/api/v1/bots/{bot.pk}/retire/").json()["retired"]
    world.check_uploads()
    assert bot not in Bot.objects.ready("expoker")
    api.post(f"/api/v1/bots/{bot.pk}/activate/", {"version": 1})
    assert bot in Bot.objects.ready("expoker")


def test_the_source_comes_back_as_it_plays(world, ada):
    bot = world.bot(ada, source=LAST_LEGAL.encode("utf-16"))
    source = world.api(ada).get(f"/api/v1/bots/{bot.pk}/versions/1/source/")
    assert source.content.decode() == LAST_LEGAL


@pytest.mark.slow
def test_an_upload_does_not_wait_behind_matches(world, ada, send):
    terms = {"game": "expoker", "rules": 1, "seats": 2, "deals": 1, "options": {}, "time_limit": 2}
    Match.objects.bulk_create(Match(rated=True, **terms) for _ in range(10_000))
    send("bot.py", BOT)
    assert "pending" in world.browser(ada).get(ada.bots.first().get_absolute_url()).text
    assert check_next(world.sandbox)
    assert Version.objects.filter(bot__owner=ada, status="ready").count() == 1
    assert Match.objects.filter(status="queued").count() == 10_000
