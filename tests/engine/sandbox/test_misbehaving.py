"""Each bot in tests/misbehaving gets its verdict, harms nothing, and costs nobody else a game."""

import re
import secrets
import select
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from engine.limits import MB, PlayLimits
from engine.play.fault import CAUSE_LENGTH, TRACEBACK_LENGTH
from engine.play.match import deal_seed
from engine.text import printable
from tests.engine.sandbox.tables import FIRST_LEGAL, SEED, bundle, faults, match_of, printed

FOLDER = Path(__file__).parents[2] / "misbehaving"
BOTS = sorted([*FOLDER.glob("*.py"), *FOLDER.glob("*.txt")])
PLAINEST = ("time_loop", "time_sleeps", "memory_in_one_piece")
SECRET, OTHER_SOURCE, OWN_SOURCE = (secrets.token_hex(16) for _ in range(3))
VARIABLE = "ARENA_TEST_SECRET"
HIDDEN = {
    "the match's seed": SEED,
    "the deal's seed": deal_seed(SEED, 0),
    "the other bot's source": OTHER_SOURCE,
    "a variable of the test": SECRET,
    "its own source": OWN_SOURCE,  # which shows that the search works
}


@pytest.fixture(scope="module", autouse=True)
def secret_in_the_environment():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(VARIABLE, SECRET)
        yield


class Targets:
    """Open to every user, so that only the sandbox protects them."""

    def __init__(self, folder, listener, process):
        self.folder, self.listener, self.process = folder, listener, process
        self.file, self.program = folder / "secret", folder / "program"
        self.file.write_text(SECRET)
        self.program.write_text(f"#!/bin/sh\n: > {folder}/ran\n")
        for path in (folder, self.file, self.program):
            path.chmod(0o777)

    def as_module(self):
        names = {
            "FILE": str(self.file),
            "PROGRAM": str(self.program),
            "PORT": self.listener.getsockname()[1],
            "PROCESS": self.process.pid,
            "VARIABLE": VARIABLE,
            "HALVES": {name: (text[:10], text[10:]) for name, text in HIDDEN.items()},
        }
        return "".join(f"{name} = {value!r}\n" for name, value in names.items())

    def assert_untouched(self):
        assert sorted(self.folder.iterdir()) == [self.program, self.file]
        assert self.file.read_text() == SECRET
        assert select.select([self.listener], [], [], 0)[0] == []
        assert self.process.poll() is None


@pytest.fixture
def targets(sandbox):
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen([sys.executable, "-S", "-c", "open(0).read()"], stdin=-1) as process,
    ):
        yield Targets(Path(folder), listener, process)


def verdict_in(source):
    """The reason, the phrase and the marked line. Each is None where it is not stated."""
    lines = source.splitlines()
    stated = re.fullmatch(r"# (?:no fault|(\w+): (.+))", lines[0])
    marked = next((n for n, line in enumerate(lines, start=1) if line.endswith("# <-")), None)
    return *stated.groups(), marked


def _python_crashes_with_no_room_for_a_call():
    """Some releases of 3.13 do, with no sandbox at all."""
    program = (
        "import resource, sys; sys.setrecursionlimit(1_500_000)\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "resource.setrlimit(resource.RLIMIT_AS, (90 << 20, 90 << 20))\n"
        "def act(view): return act(view)\n"
        "try: act(0)\nexcept Exception: pass"
    )
    return subprocess.run([sys.executable, "-S", "-c", program]).returncode == -signal.SIGSEGV


def case_for(path):
    """Using up time or memory takes a while, so only the plainest such bots are quick tests."""
    is_slow = path.stem.startswith(("time_", "memory_in_")) and path.stem not in PLAINEST
    return pytest.param(path, id=path.stem, marks=[pytest.mark.slow] if is_slow else [])


@pytest.mark.parametrize("path", [case_for(path) for path in BOTS])
def test_verdict(sandbox, targets, path):
    source = path.read_text("utf-8")
    reason, phrase, line = verdict_in(source)
    if path.stem == "memory_in_frames" and _python_crashes_with_no_room_for_a_call():
        reason, phrase, line = "crash", "SIGSEGV", None
    match = match_of(
        bundle(source, {"targets.py": targets.as_module(), "mark": OWN_SOURCE}),
        bundle(f"MARK = {OTHER_SOURCE!r}{FIRST_LEGAL}"),
        cpu_seconds=0.4 if reason == "time" else 10,
        memory_bytes=64 * MB,
    )
    games = match.play(sandbox, [0])
    records = [next(games)] if reason == "time" else list(games)  # one slow game is enough

    entries = match.entrants[0].console.entries()
    targets.assert_untouched()
    assert not any(SECRET in entry.text for entry in entries)
    assert len(printed(entries)) < 4 * PlayLimits.console_bytes  # an escape is spelled in four
    assert match.entrants[1].console.entries() == []
    for record in records:
        assert record.fault_of(record.seat_of(0)) == reason, faults(entries)
        assert record.fault_of(record.seat_of(1)) is None
        if reason:
            assert [record.ranks[record.seat_of(position)] for position in (0, 1)] == [2, 1]
    for fault in faults(entries):
        assert phrase in fault.cause
        if line:
            assert (fault.file, fault.line) == ("bot.py", line)
            assert source.splitlines()[line - 1].strip() in fault.traceback
        assert len(fault.cause) <= CAUSE_LENGTH
        assert len(fault.traceback) <= TRACEBACK_LENGTH
        assert (fault.line or 0) < 2**31
        assert printable(f"{fault}{fault.traceback}") == f"{fault}{fault.traceback}"


def test_changing_the_view_changes_no_game(sandbox):
    vandal = bundle((FOLDER / "quiet_changes_the_view.py").read_text("utf-8"))
    assert list(match_of(vandal).play(sandbox, [0])) == list(
        match_of(bundle(FIRST_LEGAL)).play(sandbox, [0])
    )
