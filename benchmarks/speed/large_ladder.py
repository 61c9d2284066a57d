"""The fit and the ladder's choice on simulated boards. The largest needs 4 GB of memory."""

import math
import multiprocessing
import os
import random
import resource
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from unittest.mock import patch

from engine.limits import MB
from engine.match import DEALS_PER_MATCH
from engine.stats.elo import Ratings, fit
from engine.stats.ladder import Candidate, is_settled, next_tables
from engine.stats.totals import Totals

_SIZES = (100, 1_000, 10_000)
_TABLES_PER_BOT = 50  # which at 1,000 bots makes a million games
_CHOSEN = 100
_ANCHOR, _NEWCOMERS = 0, 8


def measure() -> Iterator[str]:
    # A new process each, for its peak of memory, and on one thread, for its time.
    context = multiprocessing.get_context("spawn")
    with (
        patch.dict(os.environ, OPENBLAS_NUM_THREADS="1"),
        ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool,
    ):
        yield pool.submit(_settle_newcomers, 1_000).result()
        yield from pool.map(_time_a_refit, _SIZES)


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

    def choose(self, ratings: Ratings, count: int) -> list[tuple[int, ...]]:
        field = [Candidate(bot, owner=bot) for bot in range(len(self.strengths))]
        return next_tables(ratings, field, seats=2, anchor=_ANCHOR, pending=[], count=count)


def _time_a_refit(bots: int) -> str:
    board = _Board(bots)
    for _ in range(_CHOSEN):
        board.add_newcomer()
    started = time.process_time()
    ratings = fit(board.tables, anchor=_ANCHOR)
    fitted = time.process_time()
    tables = board.choose(ratings, _CHOSEN)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    return (
        f"{bots:,} bots and {len(board.tables):,} matches: the fit takes {fitted - started:.2f} s, "
        f"choosing {len(tables)} tables {time.process_time() - fitted:.2f} s, "
        f"and the process {peak / MB:,.0f} MB at most"
    )


def _settle_newcomers(bots: int) -> str:
    board = _Board(bots)
    newcomers = [board.add_newcomer() for _ in range(_NEWCOMERS)]
    for _ in range(200):
        ratings = fit(board.tables, anchor=_ANCHOR)
        if all(bot in ratings and is_settled(ratings[bot]) for bot in newcomers):
            games = statistics.mean(ratings[bot].games for bot in newcomers)
            return f"A new bot among {bots:,} is settled after {games:,.0f} games, at two seats"
        for table in board.choose(ratings, _CHOSEN):
            board.play(table)
    raise AssertionError("the ladder did not settle them")
