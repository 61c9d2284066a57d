"""The one mechanism behind `lab.play` and the commands."""

import pickle
import subprocess
import sys
import threading

import psutil
import pytest

from arena.lab._series import PlannedMatch, Series
from arena.lab._workers import pool
from arena.lab._workers.function_bots import FunctionRunner
from engine.games import GAMES

HOUSE = ["house:random", "house:random"]


def one_deal_each(deals):
    return (PlannedMatch([0, 1], "seed", range(deal, deal + 1)) for deal in range(deals))


def test_stopping_early_plays_little_ahead_and_leaves_no_process():
    before, plans = psutil.Process().children(), one_deal_each(100)
    series = Series("expoker", HOUSE, 2, jobs=2, sandbox=False)
    matches = series.play(plans)
    assert [next(matches).records[0].deal for _ in range(3)] == [0, 1, 2]
    assert len(set(psutil.Process().children()) - set(before)) == 2
    matches.close()
    assert series.games == 6
    assert next(plans).deals.start < 10
    assert set(psutil.Process().children()) <= set(before)


def test_a_function_is_called_only_from_the_callers_thread():
    threads = set()

    def act(view):
        threads.add(threading.current_thread())
        return view.legal[0]

    series = Series("expoker", [act, "house:random"], 2, jobs=2, sandbox=False)
    assert len(list(series.play(one_deal_each(2)))) == 2
    assert threads == {threading.current_thread()}


def test_a_game_reaches_a_worker_as_that_workers_own():
    """A copy would bring along the codes of this process's actions, which go by `id`."""
    for game in GAMES.values():
        assert pickle.loads(pickle.dumps(game)) is game


def test_a_table_of_functions_starts_no_process(monkeypatch):
    monkeypatch.delattr(subprocess, "Popen")
    series = Series("expoker", [lambda view: view.legal[0]] * 2, 2, sandbox=False)
    assert len(list(series.play(one_deal_each(1)))) == 1


def test_on_windows_more_than_61_workers_play_at_once_and_answer_in_order(monkeypatch):
    """Python's own pool of processes refuses so many there."""
    all_at_work = threading.Barrier(64, timeout=60)

    class Worker:
        def __init__(self, sandboxed, functions):
            pass

        def run(self, job):
            all_at_work.wait()
            return job

        def close(self):
            pass

    monkeypatch.setattr(pool, "_Worker", Worker)
    monkeypatch.setattr(sys, "platform", "win32")
    assert list(pool.run_jobs(range(192), 64, False, FunctionRunner())) == [*range(192)]


@pytest.mark.slow
def test_a_script_needs_no_main_guard_for_several_workers_either(tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('the working folder was imported')")
    (script := tmp_path / "scripts/tune.py").parent.mkdir()
    script.write_text(
        "from arena.lab._play import play_for_shares\n"
        "from arena.lab._series import Series\n"
        "print('started')\n"
        f"series = Series('expoker', {HOUSE}, 2, jobs=2, sandbox=False)\n"
        "play_for_shares(series, 2, luck=True)\n"
        "print(series.games // 2)\n"
    )
    command = [sys.executable, script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("started\n2\n", "")
