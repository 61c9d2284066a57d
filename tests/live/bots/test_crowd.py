"""A small version of benchmarks/crowd.py, with everyone in the same instant, on SQLite."""

import pytest

from benchmarks import crowd

pytestmark = pytest.mark.slow


def test_a_crowd_gets_no_error_and_loses_nothing(make_arena):
    arena = make_arena().start("--workers", "1")
    report = crowd.run(arena, users=20, seconds=0)
    assert report.statuses == {201: 10, 302: 10, 200: 10}
    assert report.ready == report.intact == 20
    assert "Traceback" not in arena.output
