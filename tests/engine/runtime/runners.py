"""Plays many tables in one go, with or without the sandbox, as `arena play` would."""

from arena.lab._function_bots import FunctionRunner
from arena.lab._series import MatchJob
from arena.lab._workers import run_jobs
from engine.limits import PlayLimits
from tests.engine.sandbox.tables import PLAIN, SEED, SHORT
from tests.parts import require_sandbox


def play_tables(tables, sandboxed, cpu_seconds=20):
    """One deal's outcome for each named list of bots. A bot that is alone meets a plain one."""
    if sandboxed:
        require_sandbox()
    limits = PlayLimits(cpu_seconds=cpu_seconds)
    seated = ([*bots, PLAIN][:2] for bots in tables.values())
    jobs = [MatchJob("skyjo", SHORT, SEED, bots, limits, range(1)).play for bots in seated]
    return dict(zip(tables, run_jobs(jobs, 1, sandboxed, FunctionRunner()), strict=True))
