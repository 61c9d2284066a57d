"""A new arena's first ratings as it gains games, and a slow house bot's wait, by simulation.

Run `python -m benchmarks.many_boards`. docs/ratings.md explains the scenarios and the figures.
The choice of tables, the order within a line and the sharing between lines are the service's own.
"""

import argparse
import math
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from statistics import fmean, stdev

from arena.services.jobs.fair_shares import Demand, Line
from benchmarks.ladder import ANCHOR, Board
from engine.stats.elo import Ratings
from engine.stats.ladder import Candidate, PlannedTable, experience, next_tables
from engine.stats.ranks import LEAST_RANKED_DEALS

EXPERT, UPLOAD = 2, 3
ELOS = [1500, 500, 1970, 1300]  # steady, random and expert about as in Skyjo, and an upload
SECONDS = [0.007, 0.007, 0.5, 0.007]  # of a worker, for each one's seat in a game
UNMEASURED_SECONDS = 0.025  # what the service takes a house bot to need, until it has played
REFIT_SECONDS = 1.25  # the scheduler's rest and its tick
WAITING = 4  # quick tables on a board, for one worker

Order = Callable[[Ratings, int, float], float]


@dataclass
class Ladder:
    """One board's queue. Each entry is its place in its line, a serial number and a table."""

    board: Board
    bots: int
    queue: list[tuple[float, int, PlannedTable]] = field(default_factory=list)
    refit_at: float = 0.0
    has_news: bool = True

    def deals(self, bot: int) -> int:
        return self.board.ratings[bot].deals if bot in self.board.ratings else 0


class Arena:
    """One worker, and a board of two seats for each game. The last may have a user's bot."""

    def __init__(
        self, games: int, seed: int, *, has_user: bool, users_first: bool, order: Order = experience
    ) -> None:
        random.seed(seed)  # which settles ties between lines
        self.ladders = [Ladder(self._board(1000 * seed + n), 3) for n in reversed(range(games))]
        self.ladders[-1].bots += has_user
        self.seconds, self._users_first, self._order = 0.0, users_first, order
        self._used, self._clock, self._made = defaultdict[str, float](float), 0.0, 0

    @staticmethod
    def _board(seed: int) -> Board:
        board = Board(2, seed, bots=4)
        board.true_elos[:] = ELOS
        board.candidates = [Candidate(bot, bot, seconds) for bot, seconds in enumerate(SECONDS)]
        return board

    def seconds_until(self, is_done: Callable[[], bool]) -> float:
        while not is_done():
            for ladder in self.ladders:
                if ladder.has_news and ladder.refit_at <= self.seconds:
                    self._refit(ladder)
            if any(ladder.queue for ladder in self.ladders):
                self._play_next()
            else:
                self.seconds = min(each.refit_at for each in self.ladders if each.has_news)
        return self.seconds

    def _refit(self, ladder: Ladder) -> None:
        board, pending = ladder.board, [table for *_, table in ladder.queue]
        ratings, quick = board.ratings, sum(table.bots[0] != EXPERT for table in pending)
        field = [
            each if each.bot in ratings else replace(each, seconds=UNMEASURED_SECONDS)
            for each in board.candidates[: ladder.bots]
        ]
        room = {"count": WAITING - quick, "slow_per_owner": 2}
        for table in next_tables(ratings, field, seats=2, anchor=ANCHOR, pending=pending, **room):
            first, self._made = table.bots[0], self._made + 1
            place = self._order(ratings, first, SECONDS[first])
            ladder.queue.append((place, self._made, table))
        ladder.has_news, ladder.refit_at = False, self.seconds + REFIT_SECONDS

    def _line(self, ladder: Ladder, table: PlannedTable) -> Line:
        is_background = self._users_first and ladder.bots <= UPLOAD
        name = "nobody" if is_background else "user" if table.bots[0] == UPLOAD else "house"
        return Line(name, name, "ladder", is_background=is_background)

    def _play_next(self) -> None:
        lines = defaultdict(list)
        for ladder in self.ladders:
            for entry in ladder.queue:
                lines[self._line(ladder, entry[2])].append((entry, ladder))
        demand = Demand(dict.fromkeys(lines, 0.0), [], self._used, self._clock)
        line = demand.in_turn()[0]
        entry, ladder = min(lines[line], key=lambda each: each[0])
        ladder.queue.remove(entry)
        ladder.board.play(*(table := entry[2]))
        spent = 2 * table.deals * sum(SECONDS[bot] for bot in table.bots)
        self._clock = max(self._clock, self._used[line.account])
        self._used[line.account] = self._clock + spent * demand.weight(line)
        self.seconds, ladder.has_news = self.seconds + spent, True


def first_ratings(games: int, seed: int, *, users_first: bool) -> float:
    """The seconds until every bot on the user's board has the deals to be ranked."""
    arena = Arena(games, seed, has_user=True, users_first=users_first)
    own = arena.ladders[-1]
    return arena.seconds_until(lambda: min(map(own.deals, range(4))) >= LEAST_RANKED_DEALS)


def slow_bots_wait(seed: int, order: Order) -> float:
    """With five games and no user, the longest that any `expert` goes with no new deal."""
    arena = Arena(5, seed, has_user=False, users_first=True, order=order)
    seen, waits = [(0, 0.0)] * 5, [0.0]

    def all_have_100() -> bool:
        for number, ladder in enumerate(arena.ladders):
            deals, since = seen[number]
            if LEAST_RANKED_DEALS <= deals < 100:
                waits.append(arena.seconds - since)
            if ladder.deals(EXPERT) > deals:
                seen[number] = ladder.deals(EXPERT), arena.seconds
        return min(deals for deals, _ in seen) >= 100

    arena.seconds_until(all_have_100)
    return max(waits)


def _seconds_had(ratings: Ratings, bot: int, seconds: float) -> float:
    return ratings[bot].games * seconds if bot in ratings else 0


def _mean(values: list[float]) -> str:
    return f"{fmean(values):,.1f} ± {stdev(values) / math.sqrt(len(values)):,.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    seeds = range(parser.parse_args().seeds)
    for users_first in (True, False):
        print("Boards with users' bots first:" if users_first else "All boards alike:")
        waits = {
            games: [first_ratings(games, seed, users_first=users_first) for seed in seeds]
            for games in (1, 5, 20)
        }
        for games, own in waits.items():
            print(
                f"  {games:2} games: {_mean(own)}, {fmean(own) / fmean(waits[1]):.2f} times one's"
            )
    orders = {"experience": experience, "equal time": _seconds_had}
    for name, order in orders.items():
        print(
            f"By {name}, an expert waits up to {_mean([slow_bots_wait(s, order) for s in seeds])}"
        )


if __name__ == "__main__":
    main()
