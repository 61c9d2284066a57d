"""Reviews a log's games on all cores, and sums what it finds in flat memory."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cache, lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from arena.lab._review.choosing import Choice
from arena.lab._review.findings import Habit, Luck, Mistake
from arena.lab._review.jobs import Graded, Job, grade_all
from arena.lab._workers.function_bots import FunctionRunner
from arena.lab._workers.pool import run_jobs
from bots import house_bots
from bots.review import Habits, has_expert
from engine.host_resources import cores
from engine.luck import Adjuster
from engine.play.record import win_share

MOVES_IN_A_BATCH = 3000  # where an expert judges. Sampling takes so long that a game is enough
MOST_TABLES = 1000  # whose bots' strengths are remembered


class Reviewer:
    def __init__(
        self,
        log: Path,
        name: str | None,
        *,
        top: int,
        game: int | None,
        seat: int | None,
        effort: float,
        luck: bool,
        jobs: int | None,
    ) -> None:
        self._choice = Choice(log, name, game, seat)
        self._settings, self._workers = (top, effort, luck), jobs or cores()
        self.games = 0
        self._habits: dict[str, Habits] = defaultdict(Habits)  # by game, as their points differ
        self._methods: dict[str, str] = {}
        self._debug: dict[tuple[str, str], str] = {}  # by game and habit, for its worst example
        self._luck = Luck(0, 0, 0, 0)
        self._house = cache(lambda game: set(house_bots(game)))
        self._adjuster = lru_cache(MOST_TABLES)(lambda game, names: Adjuster(len(names)))

    def run(self) -> Iterator[list[Mistake]]:
        """Yields the costliest mistakes of each game, in the log's order."""
        with closing(self._graded()) as batches:
            for graded in chain.from_iterable(batches):
                self.games += 1
                self._count_habits(graded)
                self._count_luck(graded)
                yield list(self._mistakes(graded))

    def summary(self) -> dict[str, Any]:
        """The fields of a `Review`, but for its mistakes."""
        sums = self._habits.values()
        habits = [
            Habit(
                name=total.name,
                of=game,
                times=total.times,
                cost=round(total.cost, 3),
                each=round(total.each, 3),
                per_game=round(total.cost / of_game.games, 3),
                advice=total.advice,
                game=int(total.worst_game),
                move=total.worst_move,
                debug=self._debug[game, total.name],
            )
            for game, of_game in self._habits.items()
            for total in of_game.ranked()
        ]
        return {
            "name": self._choice.name,
            "games": self.games,
            "decisions": sum(each.decisions for each in sums),
            "unclear": sum(each.unclear for each in sums),
            "faults": sum(each.faults for each in sums),
            "methods": self._methods,
            "luck": self._luck if self._luck.games else None,
            "habits": habits,
        }

    def _graded(self) -> Generator[list[Graded]]:
        work = (partial(grade_all, batch, *self._settings) for batch in self._batches())
        first = list(islice(work, 2))
        if self._workers == 1 or len(first) == 1:  # a worker's start would only add to the time
            yield from (each(None) for each in chain(first, work))
        else:
            yield from run_jobs(chain(first, work), self._workers, False, FunctionRunner())

    def _batches(self) -> Iterator[list[Job]]:
        batch, moves = [], 0
        for number, replay, seats in self._choice.games():
            batch.append(Job.of(number, replay, seats))
            moves += len(replay.steps)
            if moves >= MOVES_IN_A_BATCH or not has_expert(replay.game):
                yield batch
                batch, moves = [], 0
        if batch:
            yield batch

    def _count_habits(self, graded: Graded) -> None:
        job, game = graded.job, graded.job.game.name
        habits = self._habits[game]
        for review in graded.reviews:
            self._methods[game] = review.method
            habits.add(review, job.number)
            for mistake in review.mistakes:
                total = habits.by_name[mistake.habit]
                if (total.worst_game, total.worst_move) == (job.number, mistake.move):
                    self._debug[game, total.name] = self._link(job, review.seat, mistake.move)

    def _count_luck(self, graded: Graded) -> None:
        """As `arena play` does, it learns each table's strengths from its earlier games."""
        job, record = graded.job, graded.job.record
        if graded.moments is None:
            return
        shares = [win_share(record.ranks, record.seat_of(bot)) for bot in range(len(job.names))]
        adjuster = self._adjuster(job.game.name, tuple(sorted(job.names)))
        adjusted = adjuster.adjust(shares, [record], [graded.moments])
        own, so_far = [record.positions[seat] for seat in job.seats], self._luck
        wins = so_far.wins + sum(shares[bot] for bot in own)
        earned = so_far.adjusted_wins + sum(adjusted[bot] for bot in own)
        self._luck = Luck(so_far.games + 1, wins, wins - earned, earned)

    def _mistakes(self, graded: Graded) -> Iterator[Mistake]:
        for seat, mistake, position in graded.costliest:
            yield Mistake(
                game=graded.job.number,
                move=mistake.move,
                seat=seat,
                played=mistake.played,
                better=mistake.better,
                cost=mistake.cost,
                habit=mistake.habit,
                played_label=mistake.played_label,
                better_label=mistake.better_label,
                position=position,
                debug=self._link(graded.job, seat, mistake.move),
            )

    def _link(self, job: Job, seat: int, move: int) -> str:
        house = self._house(job.game.name)
        return self._choice.debug_command(job.names[seat], job.number, move, seat, house)
