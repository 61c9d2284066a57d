"""Plays many tables in one go, with or without the sandbox, as `arena play` would."""

from functools import partial

from arena.lab._series import play_match
from arena.lab._workers.function_bots import FunctionRunner
from arena.lab._workers.pool import run_jobs
from engine.games import GAMES
from engine.limits import PlayLimits
from engine.play.match import Match
from tests.engine.sandbox.tables import PLAIN, SEED, SHORT
from tests.parts import require_sandbox


def play_tables(tables, sandboxed, cpu_seconds=20):
    """One deal's outcome for each named list of bots. A bot that is alone meets a plain one."""
    if sandboxed:
        require_sandbox()
    limits = PlayLimits(cpu_seconds=cpu_seconds)
    seated = ([*bots, PLAIN][:2] for bots in tables.values())
    matches = (Match(GAMES["skyjo"], SHORT, SEED, bots, limits) for bots in seated)
    jobs = [partial(play_match, match, range(1), False) for match in matches]
    return dict(zip(tables, run_jobs(jobs, 1, sandboxed, FunctionRunner()), strict=True))
