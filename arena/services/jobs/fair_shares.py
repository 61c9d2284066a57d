"""Who gets a worker next, and who must give one up. Workers are shared by the second.

Jobs wait in lines, and each line spends one account's time. The account that has had least goes
first, and being idle earns no credit. This is start-time fair queueing (Goyal, Vin and Cheng).
Nothing here reads the database.
"""

import random
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

LONG_SECONDS = 5.0  # a job that takes more is long, and may be interrupted for quick work

_VERY_LONG_SECONDS = 30.0  # then it may also be interrupted to even out the shares
_WAKING_SECONDS = 2.0  # within which an idle worker, if there is one, takes a new job


@dataclass(frozen=True)
class Line:
    """Jobs that wait together: one tournament's matches, say, or one user's uploads."""

    name: str
    account: str  # whose time they take
    group: str  # groups get equal time, which each divides between its accounts
    is_urgent: bool = False  # a person is waiting for each job
    is_background: bool = False  # nobody is, so it gets only the time that its group leaves

    @classmethod
    def of_user(cls, name: str, user: int | None, *, is_organiser: bool) -> "Line":
        """A line whose time counts towards that user's one share."""
        return cls(name, f"user {user}", "organisers" if is_organiser else "users")


@dataclass(frozen=True)
class Running:
    job: object
    line: Line
    seconds: float


@dataclass
class Demand:
    """All that one queue's workers are doing or could do, and what each account has had."""

    waiting: Mapping[Line, float]  # how long the first job of each has waited
    running: Sequence[Running]
    used: Mapping[str, float] = field(default_factory=dict)  # by account, in weighted seconds
    clock: float = 0.0  # the most that any account had used when it was last served
    slow: Collection[str] = ()  # the names of the lines whose last job was long

    def __post_init__(self) -> None:
        busy = {line.group for line in self.waiting if not line.is_background}
        self.waiting = {
            line: waited
            for line, waited in self.waiting.items()
            if not (line.is_background and line.group in busy)
        }
        lines = [*self.waiting, *(each.line for each in self.running)]
        self._accounts = Counter(group for group, _ in {(n.group, n.account) for n in lines})

    def weight(self, line: Line) -> int:
        """What a second counts as: the accounts in its group, so a crowd gets one group's share."""
        return self._accounts[line.group]

    def spent(self, line: Line) -> float:
        """The weighted seconds that the line's account has had, running jobs included."""
        running = sum(each.seconds for each in self._held_for(line))
        return self.used.get(line.account, 0.0) + running * self.weight(line)

    def in_turn(self) -> list[Line]:
        """The waiting lines, in the order in which a free worker should try them."""

        def turn(line: Line) -> tuple[object, ...]:
            # A job that has run for a while is likely to run for as long again.
            held = self._held_for(line)
            to_come = sum(min(max(each.seconds, 1.0), _VERY_LONG_SECONDS) for each in held)
            is_pressing = self._is_pressing(line)
            return (
                not (is_pressing and line.is_urgent),
                not is_pressing,
                max(self.spent(line), self.clock) + to_come * self.weight(line),
                self.spent(line),
                sum(each.line == line for each in held),
                random.random(),
            )

        return sorted(self.waiting, key=turn)

    def must_give_way(self, job: object) -> bool:
        """Whether a running job should be interrupted, so that its worker can serve another line.

        It is the youngest job that goes, which has least to lose. The oldest never does, so that
        even the slowest work gets done.
        """
        own = next((each for each in self.running if each.job == job), None)
        first = next(iter(self.in_turn()), None)
        if own is None or first is None or len(self.running) < 2:
            return False
        if self.waiting[first] < _WAKING_SECONDS and not first.is_urgent:
            return False
        if self._is_pressing(first):
            return own == _youngest(self.running)
        ours, theirs = self._held_for(own.line), self._held_for(first)
        left, gained = len(ours) - 1, len(theirs) + 1
        is_uneven = left * self.weight(own.line) >= gained * self.weight(first)
        return is_uneven and own == _youngest(ours) and own.seconds > _VERY_LONG_SECONDS

    def _is_pressing(self, line: Line) -> bool:
        """Whether it is quick work that no busy worker is about to turn to, so goes out of turn.

        A line counts as quick until one of its jobs has proved long.
        """
        short = [each for each in self.running if each.seconds <= LONG_SECONDS]
        if line.name in self.slow or any(e.line == line and e not in short for e in self.running):
            return False
        if line.is_urgent:
            return not any(each.line.is_urgent for each in short)
        return bool(self.running) and not short

    def _held_for(self, line: Line) -> list[Running]:
        return [each for each in self.running if each.line.account == line.account]


def _youngest(running: Sequence[Running]) -> Running:
    return min(running, key=lambda each: (each.seconds, str(each.job)))
