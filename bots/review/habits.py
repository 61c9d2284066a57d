"""Sums mistakes of the same kind over any number of games, in flat memory."""

import msgspec

from bots.review.one_game import GameReview


class HabitTotal(msgspec.Struct):
    name: str
    advice: str
    times: int = 0
    cost: float = 0  # of them all, in the game's points
    # Its costliest example.
    worst_cost: float = 0
    worst_game: int | str = 0
    worst_move: int = 0

    @property
    def each(self) -> float:
        return self.cost / self.times

    def __str__(self) -> str:
        return describe_habit(self.name, self.times, self.each)


class Habits(msgspec.Struct):
    """Plain data, which msgspec can store and read back. Its games are all of one kind."""

    games: int = 0
    decisions: int = 0
    unclear: int = 0
    faults: int = 0
    by_name: dict[str, HabitTotal] = {}

    def add(self, review: GameReview, game: int | str) -> None:
        """Counts one more game. `game` is whatever the caller finds it again by."""
        self.games += 1
        self.decisions += review.decisions
        self.unclear += review.unclear
        self.faults += review.fault_move is not None
        for mistake in review.mistakes:
            total = self.by_name.setdefault(
                mistake.habit, HabitTotal(mistake.habit, mistake.advice)
            )
            total.times += 1
            total.cost += mistake.cost
            if mistake.cost > total.worst_cost:
                total.worst_cost, total.worst_game = mistake.cost, game
                total.worst_move = mistake.move

    def ranked(self) -> list[HabitTotal]:
        """The habit that cost most in all comes first."""
        return sorted(self.by_name.values(), key=lambda total: -total.cost)


def describe_habit(name: str, times: int, each: float) -> str:
    if times == 1:
        return f"{name}: once, {in_points(each)}"
    return f"{name}: {times:,} times, {in_points(each)} each"


def in_points(cost: float) -> str:
    """A cost, to no more digits than it deserves."""
    number = f"{cost:,.0f}" if cost >= 10 else f"{cost:.2g}"
    return f"{number} point{'s' * (number != '1')}"
