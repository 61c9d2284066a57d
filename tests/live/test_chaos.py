"""Every part killed once and frozen once, on each stack. `benchmarks/chaos.py` goes on longer."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks import chaos

TERMS = {"seed": "a short run", "games": 480, "uploads": 6}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """All at once, since each spends much of its time waiting for a lease or a restart."""
    with ThreadPoolExecutor(4) as pool:

        def start(stack, **more):
            return pool.submit(chaos.run, tmp_path_factory.mktemp("chaos"), stack, **TERMS, **more)

        yield {
            "calm": start("embedded", workers=1),
            "crowded": start("embedded", workers=4),
            **{s: start(s, faults=chaos.plan(s, TERMS["seed"])) for s in chaos.STACKS},
        }


def test_one_seed_gives_the_same_results_on_one_worker_and_on_four(runs):
    calm = runs["calm"].result()
    assert (calm.games, len(set(calm.logs)), calm.blamed, calm.replayed) == (480, 24, 0, 0)
    assert [row["games"] for row in calm.standings] == [320] * 3
    assert [status for [(status, _)] in calm.verdicts] == ["ready", "rejected"] * 3
    assert runs["crowded"].result() == calm


@pytest.mark.parametrize("name", chaos.STACKS)
def test_kills_and_freezes_change_no_result(runs, name):
    disturbed = runs[name].result()
    assert disturbed == runs["calm"].result()
    # Where a fault lands is chance, and the last few may come after the last game.
    assert len(disturbed.faults) >= len(chaos.plan(name, TERMS["seed"])) // 2
