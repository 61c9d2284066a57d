"""One bot's results over some games."""

from collections.abc import Iterable
from operator import add
from typing import Self

import msgspec
from msgspec.structs import astuple

from engine.play.record import GameRecord, win_share

_WHOLE_WIN = 840  # which any number of seats up to 8 can share exactly


class Tally(msgspec.Struct, frozen=True, array_like=True):
    """Sums over games, in integers so that any order gives the same. Stored: keep the order."""

    games: int = 0
    win_parts: int = 0
    total_score: int = 0
    faults: int = 0

    @classmethod
    def of(cls, records: Iterable[GameRecord], position: int) -> Self:
        seated = [(record, record.seat_of(position)) for record in records]
        return cls(
            games=len(seated),
            win_parts=sum(round(win_share(game.ranks, seat) * _WHOLE_WIN) for game, seat in seated),
            total_score=sum(game.scores[seat] for game, seat in seated),
            faults=sum(game.fault_of(seat) is not None for game, seat in seated),
        )

    @property
    def wins(self) -> float:
        return self.win_parts / _WHOLE_WIN

    @property
    def mean_score(self) -> float:
        return self.total_score / self.games

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, astuple(self), astuple(other)))
