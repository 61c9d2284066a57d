"""Short games for trying bots, and a look at the processes that they leave."""

import time
from contextlib import suppress
from textwrap import dedent

import psutil

from engine.bundle import Bundle
from engine.games import find_game
from engine.limits import PlayLimits
from engine.play.match import Match
from engine.play.referee import Referee

SKYJO = find_game("skyjo")
SHORT = SKYJO.resolve_options({"max_rounds": 1, "max_turns": 8})
SEED = "a seed that no bot may learn"
FIRST_LEGAL = "\ndef act(view):\n    return view.legal[0]\n"


def bundle(source, files=None):
    named = {"bot.py": dedent(source), **(files or {})}
    return Bundle("bot.py", {n: c.encode() if isinstance(c, str) else c for n, c in named.items()})


PLAIN = bundle(FIRST_LEGAL)


def match_of(bot, other=PLAIN, **limits):
    return Match(SKYJO, SHORT, SEED, [bot, other], PlayLimits(**limits))


def play_one_game(runner, bot, **limits):
    """The bot's entrant, after one game against a plain one."""
    match = match_of(bot, **limits)
    next(match.play(runner, [0]))
    return match.entrants[0]


def first_decision():
    """A seating, and the arguments for that seat's first `choose`."""
    referee = Referee(SKYJO, SHORT, 2, SEED)
    return referee.seating(0), (1, referee.state.view(0).events, referee.state.legal())


def faults(entries):
    return [entry.fault for entry in entries if entry.fault]


def printed(entries):
    return "".join(entry.text for entry in entries if not entry.fault)


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def is_gone(process):
    """An orphan stays a zombie in a container whose first process reaps none."""
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True
