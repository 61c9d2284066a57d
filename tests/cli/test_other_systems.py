"""macOS and Windows, simulated: `sys.platform` is changed once the libraries are loaded."""

import json
import ntpath
import os
import subprocess
import sys
from pathlib import Path

import pytest

from arena import lab
from engine.runtime.disk import Disk
from tests.cli.command import ASCII_ONLY, SHORT_GAME, arena, refusal
from tests.engine.sandbox.tables import FIRST_LEGAL

PRETEND = """
import sys, sysconfig, arena.cli.app
sysconfig.get_config_vars()
sys.platform = sys.argv.pop(1)
arena.cli.main()
"""
COMMANDS = {
    "play": ["play", *SHORT_GAME, "theirs.py", "house:random"],
    "compare": ["compare", *SHORT_GAME, "house:random", "house:random", "--against", "theirs.py"],
    "tournament": ["tournament", *SHORT_GAME, "house:random", "theirs.py"],
    "check": ["check", *SHORT_GAME, "theirs.py"],
}


@pytest.fixture(autouse=True)
def _with_a_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("theirs.py").write_text(
        f"import sys\nprint('it ran', sys.flags.utf8_mode, hash('a')){FIRST_LEGAL}"
    )


@pytest.fixture
def on_a_mac(monkeypatch):
    arena(*COMMANDS["tournament"], "--seats", "9", status=2)  # loads the libraries
    monkeypatch.setattr(sys, "platform", "darwin")


def on(platform, *arguments, **keywords):
    command = [sys.executable, "-c", PRETEND, platform, *arguments]
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run(command, **streams | keywords, text=True, timeout=120)


@pytest.mark.parametrize("command", COMMANDS)
def test_no_bot_runs_unconfined_unasked(on_a_mac, command):
    message = refusal(*COMMANDS[command], status=1)
    assert "theirs.py would run unconfined" in message
    assert "--no-sandbox" in message
    assert "it ran" not in message


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "runs"), [("y\n", True), ("\n", False)])
def test_a_terminal_is_asked_and_the_default_is_no(typed, runs):
    ours, theirs = os.openpty()
    with open(ours, "r+b", buffering=0) as keyboard, open(theirs, "r+b", buffering=0) as terminal:
        keyboard.write(typed.encode())
        done = on("darwin", *COMMANDS["check"], stdin=terminal, stderr=terminal)
    assert (done.returncode == 0, "is ready" in done.stdout) == (runs, runs)


@pytest.mark.parametrize("bots", [["house:steady"], ["theirs.py", "--no-sandbox"]])
def test_house_bots_and_the_flag_need_no_question(on_a_mac, bots):
    done = arena("play", *SHORT_GAME, "house:random", *bots, "--json")
    assert json.loads(done.stdout)["sandboxed"] is False
    assert "unconfined" not in done.stderr


def test_a_script_must_ask_for_it_too(on_a_mac):
    def games(bot, **keywords):
        table = [bot, lambda view: view.legal[0]]
        return len(lab.play("skyjo", table, options={"max_rounds": 1}, **keywords).games)

    with pytest.raises(RuntimeError, match="sandbox=False"):
        games("theirs.py")
    assert games("theirs.py", sandbox=False) == games("house:random") == 2


@pytest.mark.slow
def test_on_windows_check_and_debug_run_a_bot_as_play_does():
    said = arena(*COMMANDS["play"], "--no-sandbox", "--log", "log").stderr
    expected = said.splitlines()[0].partition("] ")[2]
    assert expected.startswith("it ran 1 ")
    environment = {**os.environ, **ASCII_ONLY, "PYTHONHASHSEED": "random"}
    assert expected in on("win32", *COMMANDS["check"], "--no-sandbox", env=environment).stderr
    assert expected in on("win32", "debug", "log", "theirs.py", env=environment).stdout
    assert on("win32", "debug", "missing", "theirs.py", env=environment).returncode == 2


def test_a_bots_disk_takes_the_paths_of_windows(monkeypatch):
    disk = Disk({"data/w.txt": b"1"}, r"C:\bot", print)
    with monkeypatch.context() as patch:
        patch.setattr(os, "path", ntpath)
        disk.chdir("Data")
        paths = "w.txt", r"C:\bot\data\w.txt", "../data/w.txt", r"C:\w.txt"
        found = disk.getcwd(), disk.abspath(".."), [disk.isfile(path) for path in paths]
    assert found == (r"C:\bot\data", r"C:\bot", [True, True, True, False])


def test_a_checkout_on_windows_keeps_the_line_ends(pytestconfig, tmp_path):
    files = {"start": b"#!/bin/sh\n", "tests/samples/log.jsonl": b"{}\r\n{}\n"}
    Path("tests/samples").mkdir(parents=True)
    Path(".gitattributes").write_bytes((pytestconfig.rootpath / ".gitattributes").read_bytes())
    for name, content in files.items():
        Path(name).write_bytes(content)
    for command in ("init -q", "add .", "checkout-index --all --prefix=out/"):
        subprocess.run(["git", "-c", "core.autocrlf=true", *command.split()], check=True)
    assert {name: Path("out", name).read_bytes() for name in files} == files
