"""Plays many tables in one go, with or without the sandbox, as `arena play` would."""

import os
from unittest import mock

from arena.lab._parallel import Job, play_jobs
from engine.limits import PlayLimits
from tests.engine.sandbox.tables import PLAIN, SEED, SHORT
from tests.parts import require_sandbox


def play_tables(tables, sandboxed, cpu_seconds=20):
    """One deal's outcome for each named list of bots. A bot that is alone meets a plain one."""
    if sandboxed:
        require_sandbox()
    limits = PlayLimits(cpu_seconds=cpu_seconds)
    jobs = [Job("skyjo", SHORT, SEED, [*b, PLAIN][:2], limits, range(1)) for b in tables.values()]
    with mock.patch.dict(os.environ):
        return dict(zip(tables, play_jobs(jobs, 1, sandboxed), strict=True))
