"""The ladder's fairness, on simulated bots: house bots, slow bots, and uploading again for luck.

Run `python -m benchmarks.fair_ladder`. docs/ratings.md explains the scenarios and the figures.
"""

import argparse
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from benchmarks.ladder import ANCHOR, TABLES_PER_FIT, UNTIL_REST, Board, play_ladder
from engine.play.match import SECONDS_PER_SEAT
from engine.stats.ladder import Candidate, PlannedTable, next_tables
from engine.stats.ranks import LEAST_RANKED_DEALS
from engine.stats.settling import SETTLED_MARGIN, margin_for

RANDOM, EXPERT, UPLOAD = 1, 2, 3
QUICK, SLOW = 2 * SECONDS_PER_SEAT, 2.0  # a seat's seconds in one game


def new_arena(seed: int, tables_before: int) -> bool:
    """Whether it ends in order, when a random bot is uploaded after so many tables."""
    board = Board(2, seed, bots=4)
    board.true_elos[[RANDOM, EXPERT, UPLOAD]] = 500, 1970, 500  # about as in Skyjo
    board.candidates = [Candidate(bot, owner=bot) for bot in range(4)]
    play_ladder(board, tables_before, present=3)
    play_ladder(board, UNTIL_REST, present=4)
    return [row.bot for row in board.ratings.rows[:2]] == [EXPERT, ANCHOR]


class Worker:
    """Plays a board's queue, always for the owner who has had least time, and refits after each."""

    def __init__(self, board: Board, costs: Sequence[float]) -> None:
        self.board, self.costs = board, costs
        self.queue: list[PlannedTable] = []
        self.by_owner, self.seconds = Counter[int](), 0.0
        self._clock = 0.0

    def play_until(self, is_done: Callable[[], bool], present: int) -> None:
        board = self.board
        while not is_done():
            field = board.candidates[:present]
            quick = sum(not field[table.bots[0]].is_slow(board.seats) for table in self.queue)
            self.queue += next_tables(
                board.ratings,
                field,
                seats=board.seats,
                anchor=ANCHOR,
                pending=self.queue,
                count=TABLES_PER_FIT // 2 - quick,
                slow_per_owner=2,
            )
            table = min(self.queue, key=lambda table: self.by_owner[field[table.bots[0]].owner])
            self.queue.remove(table)
            board.play(*table)
            seconds = table.deals * board.seats * sum(self.costs[bot] for bot in table.bots)
            owner = field[table.bots[0]].owner
            self._clock = max(self._clock, self.by_owner[owner])
            self.by_owner[owner] = self._clock + seconds
            self.seconds += seconds


def wait_beside_slow_bots(seats: int, seed: int, *, knows_costs: bool) -> tuple[float, float]:
    """One worker's seconds until a quick newcomer has 30 deals, and until it is settled.

    Eight quick bots are settled. Then six that use all their time arrive, and then the newcomer.
    """
    board, newcomer = Board(seats, seed, bots=15), 14
    board.true_elos[newcomer] = 1550
    play_ladder(board, UNTIL_REST, present=8)
    costs = [QUICK] * 8 + [SLOW] * 6 + [QUICK]
    if knows_costs:
        board.candidates = [replace(c, seconds=costs[c.bot]) for c in board.candidates]
    worker = Worker(board, costs)
    worker.play_until(lambda: worker.seconds > 60, present=newcomer)
    arrival, waits = worker.seconds, []
    for is_done in (
        lambda: newcomer in board.ratings and board.ratings[newcomer].deals >= LEAST_RANKED_DEALS,
        lambda: board.candidates[newcomer].is_settled(board.ratings),
    ):
        worker.play_until(is_done, present=newcomer + 1)
        waits.append(worker.seconds - arrival)
    return waits[0], waits[1]


def luck_of_ten_tries(seed: int, *, guarded: bool = True) -> tuple[float, int]:
    """The Elo gained by going back to the best of ten equal versions, and the games of them all."""
    board, tries = Board(2, seed, bots=16), range(6, 16)
    board.true_elos[1], board.true_elos[6:] = 1300, 1560
    play_ladder(board, UNTIL_REST, present=6)
    others, games_before = board.candidates[:6], board.games

    def settle(version: int) -> None:
        while True:
            ratings, margin = board.ratings, SETTLED_MARGIN
            if guarded and version in ratings:
                margin = margin_for(ratings[version], [ratings[v] for v in tries if v in ratings])
            field = [*others, Candidate(version, owner=99, margin=margin)]
            tables = next_tables(ratings, field, seats=2, anchor=ANCHOR, pending=[], count=16)
            if not tables:
                return
            for table in tables:
                board.play(*table)

    for version in tries:
        settle(version)
    settle(best := max(tries, key=lambda version: board.ratings[version].elo))
    return board.ratings[best].elo - 1560, board.games - games_before


def _mean(values: Sequence[float]) -> str:
    return f"{np.mean(values):,.1f} ± {np.std(values) / math.sqrt(len(values)):,.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=int, default=1, help="use this many times the seeds")
    seeds = range(20 * parser.parse_args().scale)
    print("Each ± is one standard error, over seeds.")
    in_order = [new_arena(seed, tables) for seed in seeds for tables in (0, 3, 30, UNTIL_REST)]
    print(f"New arenas that end with expert, then steady: {sum(in_order)} of {len(in_order)}")
    for seats in (2, 4):
        for knows_costs in (True, False):
            waits = [wait_beside_slow_bots(seats, seed, knows_costs=knows_costs) for seed in seeds]
            first, settled = zip(*waits, strict=True)
            print(
                f"{seats} seats, {'weighing' if knows_costs else 'ignoring'} cost: a quick bot has "
                f"30 deals after {_mean(first)} s, and is settled after {_mean(settled)} s"
            )
    for guarded in (True, False):
        gains, games = zip(*(luck_of_ten_tries(s, guarded=guarded) for s in seeds), strict=True)
        print(
            f"The best of ten equal versions, {'with' if guarded else 'without'} narrower margins: "
            f"{_mean(gains)} Elo too high, after {np.mean(games):,.0f} games"
        )


if __name__ == "__main__":
    main()
