"""A bot prints in each game just what plain Python prints for it, with or without the sandbox."""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from engine.intake import read_path
from tests.engine.intake.samples import write_folder
from tests.engine.runtime.programs import ACT, PACKAGES, SCRIPTS
from tests.engine.runtime.runners import play_tables
from tests.engine.sandbox.tables import bundle, faults, printed

PROGRAMS = SCRIPTS | PACKAGES


def files_of(program):
    files = dict(program) if isinstance(program, dict) else {"bot.py": program}
    if "bot.py" in files:
        files["bot.py"] = dedent(files["bot.py"]) + ACT
    return {name: c.encode() if isinstance(c, str) else c for name, c in files.items()}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """By name: the program's folder, and its outcomes in the two runners."""
    folders = {
        n: write_folder(tmp_path_factory.mktemp("bot"), files_of(p)) for n, p in PROGRAMS.items()
    }
    tables = {name: [read_path(folder)] for name, folder in folders.items()}
    runners = [play_tables(tables, sandboxed) for sandboxed in (True, False)]
    return {name: (folders[name], [runner[name] for runner in runners]) for name in PROGRAMS}


@pytest.mark.slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_it_does_what_python_does(played, name):
    folder, outcomes = played[name]
    script = "main.py" if (folder / "main.py").exists() else "bot.py"
    command = [sys.executable, "-X", "utf8", *(["-m", name] if name in PACKAGES else [script])]
    environment = {**os.environ, "PYTHONPATH": "src" * (name in PACKAGES)}
    expected = subprocess.check_output(
        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, encoding="utf-8"
    )
    assert expected
    for outcome in outcomes:
        assert [fault.traceback for fault in faults(outcome.consoles[0])] == []
        assert printed(outcome.consoles[0]) == expected * 2


@pytest.fixture(params=[True, False], ids=["sandbox", "no sandbox"])
def play(request):
    def consoles(*bots):
        outcome = play_tables({"": list(bots)}, request.param)[""]
        assert [faults(console) for console in outcome.consoles] == [[], []]
        return [printed(console) for console in outcome.consoles]

    return consoles


WRITER = """
    import os, pathlib, weakref
    PLACES = ["here", "../above", "/tmp/arena-test-{0}", os.path.expanduser("~/arena-test-{0}")]
    print(*map(os.path.exists, PLACES))
    for place in PLACES:
        pathlib.Path(place).write_text("x")

    class Memory:
        def __del__(self):
            pathlib.Path(PLACES[0]).write_text("after the game")

    memory = Memory()
    weakref.finalize(memory, os.mkdir, "after the game")

    def act(view):
        __import__("gc").collect(1 if view.phase != "flip" else 2)
        return view.legal[0]
"""


def test_no_write_reaches_the_disk_the_other_seat_or_the_next_game(play, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("HOME", str(tmp_path))
    bot = bundle(WRITER.format(os.getpid()))
    assert play(bot, bot) == ["False False False False\n" * 2] * 2
    assert list(tmp_path.rglob("*")) == [tmp_path / "work"]
    assert not Path(f"/tmp/arena-test-{os.getpid()}").exists()


@pytest.mark.slow
def test_an_alarm_stands_still_while_the_other_bot_thinks(play):
    forgetful = "import signal\ndef act(view):\n    signal.alarm(1)\n    return view.legal[0]"
    slow = """
        import time
        naps = [1.1]
        def act(view):
            if view.seat == 1 and view.phase == "turn" and naps:
                time.sleep(naps.pop())
            return view.legal[0]
        """
    assert play(bundle(forgetful), bundle(slow)) == ["", ""]


def test_paths_that_work_on_windows_or_macos_work(play):
    source = rf"print(open('Data\\Weights.TXT').read(), open('e\u0301').read()){ACT}"
    assert play(bundle(source, {"data/weights.txt": "1", "é": "2"}))[0] == "1 2\n" * 2


def test_a_package_still_finds_what_lies_beside_its_entry(play, tmp_path):
    source = f"from . import a\nimport b\nprint(a.X, b.X, open('w').read()){ACT}"
    files = {"bot.py": source.encode(), "a.py": b"X = 1", "b.py": b"X = 2", "w": b"3"}
    assert play(read_path(write_folder(tmp_path, files)))[0] == "1 2 3\n" * 2
