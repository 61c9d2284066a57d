"""A bot is charged for its own time, whatever else the machine is doing."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

from engine.limits import MB, PlayLimits
from engine.play.console import Console
from tests.engine.sandbox.tables import (
    FIRST_LEGAL,
    bundle,
    faults,
    first_decision,
    play_one_game,
    printed,
    wait_for,
)
from tests.parts import require_sandbox

BURN = """
import time

def burn(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass
"""


def loading_for(seconds):
    return bundle(f"{BURN}\nburn({seconds}){FIRST_LEGAL}")


@pytest.mark.slow
@pytest.mark.parametrize(("loading", "reasons"), [(0.07, []), (0.11, ["time"])])
def test_a_bot_that_mostly_loads_gets_the_same_verdict_every_time(sandbox, loading, reasons):
    for _ in range(20):
        entrant = play_one_game(sandbox, loading_for(loading), cpu_seconds=0.1)
        assert [fault.reason for fault in faults(entrant.console.entries())] == reasons
        assert entrant.most_cpu_seconds >= min(loading, 0.1)


def test_time_left_counts_down_from_the_limit(sandbox):
    source = f"{BURN}\ndef act(view): print(view.time_left); burn(0.01); return view.legal[0]"
    entries = play_one_game(sandbox, bundle(source), cpu_seconds=5).console.entries()
    left = [float(entry.text) for entry in entries]
    assert left[0] == 5
    assert all(left[move] <= 5 - 0.01 * move for move in range(1, len(left)))


def test_handing_over_the_largest_bot_is_not_charged_to_it(sandbox):
    bot = bundle(FIRST_LEGAL, {"table.bin": bytes(20 * MB)})
    seating, _ = first_decision()
    with closing(sandbox.seat(bot, seating, PlayLimits(cpu_seconds=0.001), Console(0))) as player:
        assert player.cpu_seconds == 0


def test_what_a_bot_printed_before_it_hung_is_kept(sandbox):
    bot = bundle(f"{BURN}\nprint('thinking', end=''); burn(5)")
    assert printed(play_one_game(sandbox, bot, cpu_seconds=0.1).console.entries()) == "thinking"


@pytest.mark.slow
def test_waiting_for_a_core_is_not_charged(sandbox):
    """With five rivals for one core, half of the limit takes longer than all of it."""
    seating, decision = first_decision()
    sandbox.layers()
    core = {min(os.sched_getaffinity(0))}
    spin = "import time\nuntil = time.monotonic() + 15\nwhile time.monotonic() < until: pass"
    rivals = [subprocess.Popen([sys.executable, "-S", "-c", spin]) for _ in range(5)]
    try:
        player = sandbox.seat(loading_for(0.3), seating, PlayLimits(cpu_seconds=0.6), Console(0))
        with closing(player):
            for pid in (player._pid, *(rival.pid for rival in rivals)):
                os.sched_setaffinity(pid, core)
            assert player.choose(*decision) == decision[2][0]
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()


REFEREE = """
import sys
from engine.sandbox.template_pool import Sandbox
from tests.engine.sandbox.tables import bundle, faults, play_one_game

sandbox = Sandbox()
sandbox.layers()
print("ready", flush=True)
print(faults(play_one_game(sandbox, bundle(sys.argv[1]), cpu_seconds=1).console.entries()))
"""


def is_burning(process):
    with suppress(psutil.NoSuchProcess):  # the compiler is gone in a moment
        return process.cpu_times().user > 0.03
    return False


@pytest.mark.slow
@pytest.mark.parametrize("frozen", ["referee", "bot"])
def test_a_freeze_longer_than_the_allowance_is_not_charged(pytestconfig, frozen):
    require_sandbox()
    # It prints more than a pipe holds, so it falls asleep while the referee is not reading.
    source = f"{BURN}\nburn(0.4); print('x' * 300_000); burn(0.1){FIRST_LEGAL}"
    command = [sys.executable, "-c", REFEREE, source]
    with psutil.Popen(command, cwd=pytestconfig.rootpath, stdout=-1, text=True) as referee:
        assert referee.stdout.readline() == "ready\n"
        (template,) = referee.children()
        bot, *_ = wait_for(lambda: list(filter(is_burning, template.children())))
        victim = referee if frozen == "referee" else bot
        victim.send_signal(signal.SIGSTOP)
        try:
            time.sleep(1.5)
        finally:
            victim.send_signal(signal.SIGCONT)
        assert referee.stdout.read() == "[]\n"
