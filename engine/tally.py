"""One bot's results over some games."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.record import GameRecord


@dataclass
class Tally:
    games: int = 0
    wins: float = 0.0
    total_score: int = 0
    faults: int = 0

    @property
    def mean_score(self) -> float:
        return self.total_score / self.games

    def add(self, records: Iterable[GameRecord], position: int) -> None:
        for record in records:
            seat = record.seat_of(position)
            self.games += 1
            self.wins += record.win_share(seat)
            self.total_score += record.scores[seat]
            self.faults += record.fault_of(seat) is not None
