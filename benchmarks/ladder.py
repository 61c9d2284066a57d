"""Compare the ladder with random pairing, on simulated bots of known strength.

Run `python -m benchmarks.ladder`. docs/ratings.md explains the scenarios and the figures.
"""

import argparse
import math
from collections.abc import Callable, Sequence

import numpy as np

from engine.stats.elo import BASE_ELO, ELO_PER_LOGIT, Ratings, fit, rate_against
from engine.stats.ladder import Candidate, next_tables
from engine.stats.likelihood import Floats
from engine.stats.pairing import schedule
from engine.stats.totals import Totals

Table = tuple[int, ...]

BOTS = 30
OPENING_BOTS = 6  # on the board before the rest arrive one by one
ANCHOR = 0
WORST_ELO, BEST_ELO = 700.0, 1740.0  # these beat the anchor 1% and 80% of the time
DEALS = 10
TABLES_PER_FIT = 8
ACCURACIES = (0.90, 0.95, 0.97)
UNTIL_REST = 10**6  # more tables than the cap on deals lets any of these boards play


class Board:
    """One simulated leaderboard. Bots 0 and 1 stand for the house bots `steady` and `random`.

    The others are uploads, two to an owner. The house's count as an owner each.
    """

    def __init__(self, seats: int, seed: int, bots: int = BOTS) -> None:
        self.seats = seats
        self.chance = np.random.default_rng(seed)
        # Most uploads are near the anchor, with a long tail of poor ones.
        uploads = np.maximum(BEST_ELO - self.chance.gamma(2, 150, bots - 2), WORST_ELO)
        self.true_elos = np.array([BASE_ELO, WORST_ELO, *uploads])
        self.candidates = [Candidate(bot, owner=bot // 2 or -bot) for bot in range(bots)]
        self.totals: dict[Table, Totals] = {}
        self.games = 0
        self._ratings: Ratings | None = None

    @property
    def ratings(self) -> Ratings:
        if self._ratings is None:
            self._ratings = fit(self.totals.items(), anchor=ANCHOR)
        return self._ratings

    def deal(self, table: Table, deals: int = DEALS) -> Totals:
        """Results that follow the model. Half the games are decided by their deal's cards."""
        seats = self.seats
        cards = self.chance.gumbel(size=(deals, seats))
        rotated = cards[:, (np.arange(seats)[:, None] + np.arange(seats)) % seats]
        by_cards = self.chance.random((deals, seats, 1)) < 0.5
        luck = np.where(by_cards, rotated, self.chance.gumbel(size=rotated.shape))
        form = self.true_elos[list(table)] / ELO_PER_LOGIT + luck
        return Totals.from_deals((-form).argsort().argsort().tolist())

    def play(self, bots: Sequence[int], deals: int = DEALS) -> None:
        totals = self.deal(table := tuple(sorted(bots)), deals)
        self.totals[table] = self.totals[table] + totals if table in self.totals else totals
        self.games += totals.games
        self._ratings = None

    def accuracy(self, present: int) -> float:
        """The share of pairs in the right order. A pair with an unrated bot counts a half."""
        elos = np.full(present, np.nan)
        for row in self.ratings.rows:
            elos[row.bot] = row.elo
        i, j = np.triu_indices(present, 1)
        agreement = np.sign((elos[i] - elos[j]) * (self.true_elos[i] - self.true_elos[j]))
        return float(np.nan_to_num(agreement).mean() + 1) / 2

    def coverage(self) -> float:
        """The share of intervals that hold the truth. The anchor's has no width and is left out."""
        rows = [row for row in self.ratings.rows if row.bot != ANCHOR]
        return float(np.mean([row.low <= self.true_elos[row.bot] <= row.high for row in rows]))


# Plays up to so many tables among the first so many bots.
Pairing = Callable[[Board, int, int], None]


def play_ladder(board: Board, tables: int, present: int) -> None:
    while tables:
        chosen = next_tables(
            board.ratings,
            board.candidates[:present],
            seats=board.seats,
            anchor=ANCHOR,
            pending=[],
            count=min(tables, TABLES_PER_FIT),
        )
        if not chosen:
            return
        for table in chosen:
            board.play(*table)
        tables -= len(chosen)


def play_random(board: Board, tables: int, present: int) -> None:
    for _ in range(tables):
        board.play(board.chance.permutation(present)[: board.seats].tolist())


def together(pairing: Pairing, seats: int, seeds: Sequence[int], goal: float) -> Floats:
    """All bots start at once. Gives the games so far and the accuracy, by step and by seed."""
    boards = [Board(seats, seed) for seed in seeds]
    steps: list[list[tuple[float, float]]] = []
    while not _finished(steps, goal):
        # Late steps are longer, since accuracy then changes slowly.
        tables = TABLES_PER_FIT * (1 + len(steps) // 6)
        for board in boards:
            pairing(board, tables, BOTS)
        steps.append([(board.games, board.accuracy(BOTS)) for board in boards])
    return np.array(steps)


def arriving(pairing: Pairing, seats: int, seeds: Sequence[int], goal: float) -> Floats:
    """Bots arrive one by one, and each step is a fresh run with twice the tables between them.

    Gives the games in all and the mean accuracy just before each arrival, by step and by seed.
    """
    steps: list[list[tuple[float, float]]] = []
    while not _finished(steps, goal):
        boards = [Board(seats, seed) for seed in seeds]
        steps.append([_admit_one_by_one(pairing, board, 2 ** len(steps)) for board in boards])
    return np.array(steps)


def _admit_one_by_one(pairing: Pairing, board: Board, tables: int) -> tuple[float, float]:
    accuracies = []
    for present in range(OPENING_BOTS, len(board.candidates) + 1):
        pairing(board, tables, present)
        accuracies.append(board.accuracy(present))
    return board.games, float(np.mean(accuracies))


def _finished(steps: list[list[tuple[float, float]]], goal: float) -> bool:
    """Whether the goal is passed, or the ladder has gone idle short of it."""
    if len(steps) < 2:
        return False
    (games_before, _), (games, accuracy) = np.mean(steps[-2:], axis=1)
    return bool(accuracy >= goal or games <= games_before)


def games_to_reach(accuracy: float, steps: Floats) -> float:
    """Where the mean over seeds first reaches `accuracy`. NaN if that is outside the steps."""
    games, reached = steps.mean(axis=1).T
    rising = np.maximum.accumulate(reached)
    return math.exp(np.interp(accuracy, rising, np.log(games), left=math.nan, right=math.nan))


def late_entry_covered(seats: int, seed: int, *, bots: int, field_deals: int, deals: int) -> bool:
    """Whether the last bot's interval holds the truth, against a frozen field of the others."""
    board = Board(seats, seed, bots)
    newcomer = bots - 1
    tables = schedule(newcomer, seats, 3 * newcomer)
    field = fit((table, board.deal(table, field_deals)) for table in tables)
    own_tables = [
        (newcomer, *((first + seat) % newcomer for seat in range(seats - 1)))
        for first in range(newcomer)
    ]
    row = rate_against(field, newcomer, [(table, board.deal(table, deals)) for table in own_tables])
    truth = BASE_ELO + board.true_elos[newcomer] - board.true_elos[:newcomer].mean()
    return bool(row.low <= truth <= row.high)


def report_games(seats: int, scale: int) -> None:
    for scenario, seeds in ((together, range(60 * scale)), (arriving, range(10 * scale))):
        goal = max(ACCURACIES) + 0.002  # a little beyond, so that most resamples reach it too
        ladder = scenario(play_ladder, seats, seeds, goal)
        random = scenario(play_random, seats, seeds, goal)
        resamples = np.random.default_rng(0).integers(len(seeds), size=(200, len(seeds)))
        for accuracy in ACCURACIES:
            label = f"{seats} seats, {scenario.__name__}, {accuracy:.0%} in order:"
            needed, baseline = games_to_reach(accuracy, ladder), games_to_reach(accuracy, random)
            if math.isnan(needed / baseline):
                print(label, "outside the range of games played")
                continue
            ratios = [
                games_to_reach(accuracy, ladder[:, kept])
                / games_to_reach(accuracy, random[:, kept])
                for kept in resamples
            ]
            print(
                f"{label} {needed:,.0f} games against {baseline:,.0f},",
                f"{needed / baseline:.1%} ± {np.nanstd(ratios):.1%}",
            )


def report_coverage(seats: int, scale: int) -> None:
    early: list[float] = []
    at_rest: list[float] = []
    games: list[float] = []
    for seed in range(20 * scale):
        board = Board(seats, seed)
        play_ladder(board, 10 * BOTS // seats, BOTS)
        early.append(board.coverage())
        play_ladder(board, UNTIL_REST, BOTS)
        at_rest.append(board.coverage())
        games.append(board.games)
    _print_share(f"{seats} seats, together, coverage at 100 deals a bot", early)
    _print_share(
        f"{seats} seats, together, coverage at rest ({np.mean(games):,.0f} games)", at_rest
    )

    boards = [Board(seats, seed) for seed in range(10 * scale)]
    games = [_admit_one_by_one(play_ladder, board, UNTIL_REST)[0] for board in boards]
    at_rest = [board.coverage() for board in boards]
    _print_share(
        f"{seats} seats, arriving, coverage at rest ({np.mean(games):,.0f} games)", at_rest
    )

    for bots, field_deals, deals in ((11, 10, 10), (6, 4, 30)):
        late = [
            late_entry_covered(seats, seed, bots=bots, field_deals=field_deals, deals=deals)
            for seed in range(300 * scale)
        ]
        label = f"{seats} seats, late entry to {bots - 1} bots with {field_deals} deals a table"
        _print_share(f"{label}, coverage", late)


def _print_share(label: str, by_seed: Sequence[float]) -> None:
    # The bots of one board share the anchor's error, so a seed is one sample.
    print(f"{label}: {np.mean(by_seed):.1%} ± {np.std(by_seed) / math.sqrt(len(by_seed)):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=int, default=1, help="use this many times the seeds")
    scale = parser.parse_args().scale
    print("Each ± is one standard error, over seeds.")
    for seats in (2, 4):
        report_games(seats, scale)
        report_coverage(seats, scale)


if __name__ == "__main__":
    main()
