"""Shows that a template's processes really are sealed, before any stranger's code runs."""

from contextlib import closing

from engine.bundle import DEFAULT_ENTRY, Bundle
from engine.errors import ArenaError
from engine.games import BUILT_IN, every_version
from engine.limits import MB, PlayLimits
from engine.play.console import Console
from engine.play.fault import FaultError
from engine.play.referee import Referee
from engine.sandbox.player import SandboxedPlayer
from engine.sandbox.template_handle import Template

# Each attempt is harmless if it succeeds. No other layer refuses `uname`, so it tests the filter.
_PROBE = b"""
import sys, time

os = sys.modules["posix"]  # which has the real functions

def refused(what, attempt):
    try:
        attempt()
    except (OSError, MemoryError):
        return
    raise RuntimeError(f"a sealed process could {what}")

def act(view):
    refused("make a forbidden system call", os.uname)
    refused("open a file", lambda: os.open("/", os.O_RDONLY))
    refused("make a socket", sys.modules["socket"].socket)
    refused("start a process", lambda: os.fork() or os._exit(0))
    refused("pass the memory limit", lambda: bytes(128 * 1024 * 1024))
    time.sleep(0.01)  # long enough for the referee to show that it can see a sleeper
    return view.legal[0]
"""


def prove_sealed(template: Template) -> None:
    game = every_version(BUILT_IN[0])[-1]
    referee = Referee(game, game.resolve_options({}), game.seats[0], seed="self-test")
    bundle = Bundle(DEFAULT_ENTRY, {DEFAULT_ENTRY: _PROBE})
    limits = PlayLimits(memory_bytes=64 * MB)
    player = SandboxedPlayer(template, bundle, referee.seating(0), limits, Console(0))
    with closing(player):
        try:
            player.choose(1, referee.state.view(0).events, referee.state.legal())
        except FaultError as error:
            raise ArenaError(f"Its probe reported: {error.fault.cause}.") from None
