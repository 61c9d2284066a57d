"""Without the sandbox, an author's honest mistakes get the verdicts that they get in it."""

import functools
import signal

import pytest

from engine.errors import ArenaError
from tests.engine.runtime.runners import play_tables
from tests.engine.sandbox.tables import bundle, faults
from tests.engine.sandbox.test_misbehaving import BOTS, verdict_in
from tests.parts import require

SOURCES = {path.stem: path.read_text("utf-8") for path in BOTS}
MISTAKES = [name for name in SOURCES if name.startswith(("crash", "illegal"))]
SLOW = ["time_loop", "time_a_little_each_move", "time_sleeps"]
SLOW += [name for name in SOURCES if name.startswith("time_with_signals")]


@functools.cache
def outcomes():
    return play_tables({name: [bundle(SOURCES[name])] for name in MISTAKES}, sandboxed=False)


def assert_verdict(name, fault):
    reason, phrase, line = verdict_in(SOURCES[name])
    assert (fault.reason, fault.line) == (reason, line or fault.line)
    assert phrase in fault.cause


@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake(name):
    own, other = outcomes()[name].consoles
    assert_verdict(name, faults(own)[1])
    assert other == []


@pytest.mark.slow
def test_running_out_of_time():
    require(hasattr(signal, "setitimer"), "interval timers")
    tables = {name: [bundle(SOURCES[name])] for name in SLOW}
    for name, outcome in play_tables(tables, sandboxed=False, cpu_seconds=0.3).items():
        assert_verdict(name, faults(outcome.consoles[0])[0])


def test_a_bot_that_ends_its_worker_is_explained():
    with pytest.raises(ArenaError, match="Without the sandbox, a bot that exits"):
        play_tables({"exits": [bundle(SOURCES["process_exits"])]}, sandboxed=False)
