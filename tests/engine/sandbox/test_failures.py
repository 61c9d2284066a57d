"""The arena's own failures blame no bot, and leave nothing behind."""

import errno
import os
import signal
import sys
import threading
from contextlib import closing

import psutil
import pytest

from engine.errors import ArenaError
from engine.limits import PlayLimits
from engine.play.console import Console
from tests.engine.sandbox.tables import (
    PLAIN,
    bundle,
    first_decision,
    is_gone,
    match_of,
    play_one_game,
    wait_for,
)
from tests.parts import require_sandbox

SLEEPER = bundle("import time; time.sleep(20)")


def template_of(sandbox):
    sandbox.layers()
    return psutil.Process(sandbox._templates[False]._process.pid)


def assert_plays(sandbox):
    assert [record.faults for record in match_of(PLAIN).play(sandbox, [0])] == [(), ()]


@pytest.mark.parametrize("when", ["between moves", "while it decides"])
@pytest.mark.parametrize(
    ("victim", "sent"),
    [("bot", "SIGKILL"), ("bot", "SIGTERM"), ("bot", "SIGINT"), ("template", "SIGKILL")],
)
def test_a_kill_from_outside_is_the_arenas_failure(sandbox, victim, sent, when):
    template = template_of(sandbox)
    seating, decision = first_decision()
    with closing(sandbox.seat(SLEEPER, seating, PlayLimits(cpu_seconds=30), Console(0))) as player:
        (bot,) = template.children()
        target = bot if victim == "bot" else template
        killer = threading.Timer(0.05, target.send_signal, [signal.Signals[sent]])
        killer.start()
        if when == "between moves":
            wait_for(lambda: is_gone(bot))
        with pytest.raises(ArenaError):
            player.choose(*decision)
        killer.join()
    wait_for(lambda: is_gone(bot))
    assert_plays(sandbox)


def test_a_template_that_died_while_idle_is_replaced(sandbox):
    template = template_of(sandbox)
    template.kill()
    wait_for(lambda: is_gone(template))
    assert_plays(sandbox)


def test_a_bot_that_stays_frozen_is_given_up_without_blame(sandbox, monkeypatch):
    template = template_of(sandbox)
    seating, decision = first_decision()
    with closing(sandbox.seat(PLAIN, seating, PlayLimits(), Console(0))) as player:
        (bot,) = template.children()
        bot.suspend()
        wait_for(lambda: bot.status() == psutil.STATUS_STOPPED)
        monkeypatch.setattr("engine.sandbox.watchdog.PATIENCE_SECONDS", 0.2)
        rescue = threading.Timer(10, bot.resume)
        rescue.start()
        try:
            with pytest.raises(ArenaError, match="stopped"):
                player.choose(*decision)
        finally:
            rescue.cancel()


@pytest.mark.parametrize("pipes_left", [0, 1, 2])
def test_running_out_of_descriptors_is_the_arenas_failure(sandbox, monkeypatch, pipes_left):
    sandbox.layers()
    before, real_pipe, supply = psutil.Process().num_fds(), os.pipe, [True] * pipes_left

    def pipe():
        if supply and supply.pop():
            return real_pipe()
        raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))

    monkeypatch.setattr(os, "pipe", pipe)
    with pytest.raises(ArenaError, match="Too many open files"):
        play_one_game(sandbox, PLAIN)
    assert psutil.Process().num_fds() == before


def test_finished_faulted_and_failed_games_leave_nothing(own_sandbox, monkeypatch):
    me = psutil.Process()
    at_first = me.num_fds(), me.children()
    template = template_of(own_sandbox)
    with_template = me.num_fds()

    for source in ("def act(view): return view.legal[0]", "1 / 0", "import os; os._exit(0)"):
        play_one_game(own_sandbox, bundle(source))
    # The console is also given the empty end of the compiler's output, before any game starts.
    monkeypatch.setattr(Console, "write", lambda self, move, output: output and sys.exit(output))
    with pytest.raises(SystemExit, match="playing"):
        play_one_game(own_sandbox, bundle("import time; print('playing'); time.sleep(20)"))
    assert (me.num_fds(), template.children()) == (with_template, [])

    own_sandbox.close()
    assert (me.num_fds(), me.children()) == at_first


REFEREE = """
from engine.sandbox.template_pool import Sandbox
from tests.engine.sandbox.tables import bundle, play_one_game
from engine.play.console import Console

Console.write = lambda self, move, output: print(output.decode(), end="", flush=True)
play_one_game(Sandbox(), bundle("import time; print('playing'); time.sleep(45)"), cpu_seconds=60)
"""


def test_a_killed_referee_takes_its_processes_with_it(pytestconfig):
    require_sandbox()
    command = [sys.executable, "-c", REFEREE]
    with psutil.Popen(command, cwd=pytestconfig.rootpath, stdout=-1) as referee:
        assert referee.stdout.readline() == b"playing\n"
        family = referee.children(recursive=True)
        referee.kill()
    assert len(family) == 3  # the template and two bots
    wait_for(lambda: all(map(is_gone, family)))
