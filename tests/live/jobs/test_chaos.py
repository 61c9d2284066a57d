"""Every part killed once and frozen once, on each stack. `benchmarks/chaos.py` goes on longer."""

import random
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks import chaos
from tests.live.servers import Server

TERMS = {"seed": "a short run", "games": 480, "uploads": 6}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """All at once, since each spends much of its time waiting for a lease or a restart."""
    with ThreadPoolExecutor(3) as pool:

        def start(stack, **more):
            return pool.submit(chaos.run, tmp_path_factory.mktemp("chaos"), stack, **TERMS, **more)

        yield {
            "calm": start("embedded", workers=1),
            **{s: start(s, faults=chaos.plan(s, TERMS["seed"]), nap=0.04) for s in chaos.STACKS},
        }


@pytest.mark.slow
def test_a_calm_run_on_one_worker_is_whole(runs):
    calm = runs["calm"].result()
    assert (calm.games, len(set(calm.logs)), calm.blamed, calm.replayed) == (480, 480, 0, 0)
    assert [row["games"] for row in calm.standings] == [320] * 3
    assert [status for [(status, _)] in calm.verdicts] == ["ready", "rejected"] * 3


@pytest.mark.slow
@pytest.mark.parametrize("name", chaos.STACKS)
def test_more_workers_kills_and_freezes_change_no_result(runs, name):
    disturbed = runs[name].result()
    assert disturbed == runs["calm"].result()
    assert disturbed.faults == [" ".join(fault) for fault in chaos.plan(name, TERMS["seed"])]
    assert disturbed.replayed > 0


@pytest.mark.parametrize(("program", "looks"), [("true", 3), ("cat", 0)], ids=["gone", "late"])
def test_a_fault_that_does_not_happen_fails_the_run(program, looks):
    server, in_time = Server(), iter([True] * looks + [False])
    vandal = chaos.Vandal({"redis": server}, random.Random(0), freezes=[0])
    with subprocess.Popen(program, stdin=subprocess.PIPE) as server.process:
        if program == "true":
            server.process.wait()
        with pytest.raises(chaos.MissedFaultError, match="freeze redis"):
            vandal.strike("freeze", "redis", in_time.__next__)
