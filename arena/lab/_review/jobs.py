"""The work on one logged game, in a form that is cheap to send to a worker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from bots.review import GameReview, Mistake, review_game
from engine.chance import StackedChance
from engine.estimate import Moments
from engine.game import Game, StoredGame
from engine.log.as_text import distinct_names, draw_as_text
from engine.log.replay import Replay
from engine.options import Options
from engine.play.record import GameRecord, pack_moves, stored_moves, unpack_moves
from engine.play.rules_guard import call_rules


class Graded(NamedTuple):
    job: "Job"
    reviews: list[GameReview]
    costliest: list[tuple[int, Mistake, list[str]]]  # each with its seat and its position
    moments: Moments | None


@dataclass(frozen=True)
class Job:
    number: int
    game: Game
    options: Options
    names: list[str]
    shuffles: list[Sequence[Any]]
    record: GameRecord  # its positions number the bots in the order of their names
    seats: list[int]

    @classmethod
    def of(cls, number: int, replay: Replay, seats: list[int]) -> Self:
        names, steps = replay.names, replay.steps
        by_name = sorted(range(len(names)), key=names.__getitem__)
        record = GameRecord(
            deal=0,
            rotation=replay.rotation,
            positions=tuple(map(by_name.index, range(len(names)))),
            moves=pack_moves(replay.game, [step.action for step in steps]),
            faults=tuple((step.move, step.seat, step.fault) for step in steps if step.fault),
            scores=replay.scores,
            ranks=replay.ranks,
        )
        return cls(number, replay.game, replay.options, names, replay.shuffles, record, seats)

    def grade(self, top: int, effort: float, luck: bool) -> Graded:
        reviews = [self._review(seat, effort) for seat in self.seats]
        own = [(review.seat, mistake) for review in reviews for mistake in review.mistakes]
        own = sorted(own, key=lambda pair: -pair[1].cost)[:top]
        drawn = call_rules(self.game, lambda: self._positions({m.move: seat for seat, m in own}))
        costliest = [(seat, mistake, drawn[mistake.move]) for seat, mistake in own]
        moments = call_rules(self.game, self._moments) if luck else None
        return Graded(self, reviews, costliest, moments)

    def _review(self, seat: int, effort: float) -> GameReview:
        game, record, names = self.game, self.record, distinct_names(self.names)
        chance, moves = (
            StackedChance(self.shuffles),
            stored_moves(game, record.moves, record.faults),
        )
        return review_game(
            game, len(names), self.options, chance, moves, seat, names=names, effort=effort
        )

    def _positions(self, seats: dict[int, int]) -> dict[int, list[str]]:
        """The table before each of these moves, as its seat saw it."""
        game, names, drawn = self.game, distinct_names(self.names), {}
        state = game.start(len(names), self.options, StackedChance(self.shuffles))
        actions = unpack_moves(game, self.record.moves)[: max(seats, default=0)]
        for move, action in enumerate(actions, start=1):
            if move in seats:
                drawn[move] = draw_as_text(game.draw(state.view(seats[move]), None, names))
            state.apply(action)
        return drawn

    def _moments(self) -> Moments | None:
        if self.game.estimate is None:
            return None
        chance, actions = StackedChance(self.shuffles), unpack_moves(self.game, self.record.moves)
        stored = StoredGame(len(self.names), self.options, chance, actions, seed=str(self.number))
        return self.game.estimate(stored)


def grade_all(jobs: list[Job], top: int, effort: float, luck: bool, _: object) -> list[Graded]:
    """What a worker runs. It is handed a runner of bots, and has no use for one."""
    return [job.grade(top, effort, luck) for job in jobs]
