"""The fit and the ladder's choice on simulated boards. The dense fit beside it needs 4 GB."""

import json
import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np

from benchmarks.speed.measure import Measure
from engine.limits import MB
from engine.play.match import DEALS_PER_MATCH
from engine.stats.elo import ELO_PER_LOGIT, Ratings, fit
from engine.stats.ladder import Candidate, PlannedTable, next_tables
from engine.stats.settling import is_settled
from engine.stats.totals import Totals

_BOTS = 10_000
_TABLES_PER_BOT = 50  # which at 1,000 bots makes a million games
_CHOSEN = 100
_ANCHOR, _NEWCOMERS = 0, 8
_ROOT = Path(__file__).parents[2]
_DENSE_RELEASE = "fa2ffbf"  # 0.2.0, which inverts the whole matrix and so is exact at any size


def measure() -> Iterator[Measure | str]:
    yield _settle_newcomers(1_000)
    board = _Board(_BOTS)
    yield from _beside_the_dense_fit(board)
    yield _time_a_choice(board)


def _beside_the_dense_fit(board: "_Board") -> Iterator[Measure | str]:
    with tempfile.TemporaryDirectory() as folder:
        (tables := Path(folder, "tables")).write_bytes(msgspec.msgpack.encode(board.tables))
        export = ["git", "archive", _DENSE_RELEASE, "engine"]
        archive = subprocess.run(export, cwd=_ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        sparse, dense = (_time_a_fit(tables, source) for source in (_ROOT, Path(folder)))
    yield Measure(
        f"The fit of {_BOTS:,} bots, times quicker than a dense one",
        dense["seconds"] / sparse["seconds"],
        target=15,
        goal=30,
        detail=f"{sparse['seconds']:.1f} s against {dense['seconds']:.0f} s, on one thread",
    )
    detail = (
        f"with its {len(board.tables):,} matches. The dense one takes {dense['peak'] / MB:,.0f}"
    )
    yield Measure("Its process, in MB", sparse["peak"] / MB, 600, 400, detail, form="{:.0f}")
    (_, elos, margins), (_, exact, exact_margins) = (
        np.array(r["rows"][1:]).T for r in (sparse, dense)
    )
    errors = abs(margins / exact_margins - 1)
    truth = 1500 + ELO_PER_LOGIT * np.array(board.strengths[1:])
    yield (
        f"    Ratings differ by at most {abs(elos - exact).max():.1g} Elo, and margins by "
        f"{errors.mean():.1%} on average and {errors.max():.1%} at most. "
        f"{np.mean(abs(elos - truth) <= margins):.1%} of the intervals hold the truth."
    )


def _time_a_fit(tables: Path, source: Path) -> dict:
    """In a new process, for its peak of memory, and on one thread, for its time."""
    command = [sys.executable, "-P", Path(__file__).with_name("time_a_fit.py"), tables]
    environment = os.environ | {"PYTHONPATH": str(source), "OPENBLAS_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, env=environment))


class _Board:
    """Each bot has met its neighbours in strength, and the anchor."""

    def __init__(self, bots: int) -> None:
        self.chance, self.tables = random.Random(bots), []
        self.strengths = [0.0, *sorted(self.chance.gauss(0, 1) for _ in range(bots - 1))]
        for bot in range(1, bots):
            for _ in range(_TABLES_PER_BOT):
                near = bot + self.chance.choice((-1, 1)) * self.chance.randint(1, 40)
                is_near = 0 < near < bots and self.chance.random() < 0.7
                self.play((bot, near if is_near else _ANCHOR))

    def play(self, table: tuple[int, ...]) -> None:
        ahead = 1 / (1 + math.exp(self.strengths[table[1]] - self.strengths[table[0]]))
        games = self.chance.choices([(1, 2), (2, 1)], [ahead, 1 - ahead], k=2 * DEALS_PER_MATCH)
        deals = list(zip(games[::2], games[1::2], strict=True))
        self.tables.append((table, Totals.from_deals(deals)))

    def add_newcomer(self) -> int:
        self.strengths.append(self.chance.gauss(0, 1))
        return len(self.strengths) - 1

    def choose(self, ratings: Ratings, count: int) -> list[PlannedTable]:
        field = [Candidate(bot, owner=bot) for bot in range(len(self.strengths))]
        return next_tables(ratings, field, seats=2, anchor=_ANCHOR, pending=[], count=count)


def _time_a_choice(board: _Board) -> str:
    for _ in range(_CHOSEN):
        board.add_newcomer()
    ratings = fit(board.tables, anchor=_ANCHOR)
    started = time.process_time()
    tables = board.choose(ratings, _CHOSEN)
    return f"Choosing {len(tables)} tables there takes {time.process_time() - started:.1f} s"


def _settle_newcomers(bots: int) -> str:
    board = _Board(bots)
    newcomers = [board.add_newcomer() for _ in range(_NEWCOMERS)]
    for _ in range(200):
        ratings = fit(board.tables, anchor=_ANCHOR)
        if all(bot in ratings and is_settled(ratings[bot]) for bot in newcomers):
            games = statistics.mean(ratings[bot].games for bot in newcomers)
            return f"A new bot among {bots:,} is settled after {games:,.0f} games, at two seats"
        for table in board.choose(ratings, _CHOSEN):
            board.play(table.bots)
    raise AssertionError("the ladder did not settle them")
