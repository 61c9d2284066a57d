"""Reading logs, and rebuilding the views that the seats had."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from arena.lab._arguments import path_of_log
from arena.lab._files import replays
from engine.errors import InputError
from engine.game import Action
from engine.log.replay import Replay
from engine.options import Options
from engine.play.fault import Reason


@dataclass(frozen=True)
class Move:
    seat: int
    action: Action
    stand_in: bool  # the bot had faulted, so this was chosen at random


@dataclass(frozen=True)
class LoggedGame:
    """A game that follows the rules. `names`, `scores`, `ranks` and `faults` are by seat."""

    game: str
    options: Options
    names: tuple[str, ...]
    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    faults: tuple[Reason | None, ...]
    moves: tuple[Move, ...] = field(repr=False)
    _replay: Replay = field(repr=False, compare=False)

    def views(self, seat: int | None = None) -> Iterator[Any]:
        """One view just before each of `moves`: that of the seat which moved, or else `seat`'s."""
        if seat is not None and seat not in range(len(self.names)):
            raise InputError(f"There is no seat {seat!r} at a table of {len(self.names)}.")
        return self._replay.views(seat)


def read_log(path: str | os.PathLike[str]) -> Iterator[LoggedGame]:
    """Each game of a .jsonl file or a zip of them, checked against the rules as it is reached."""
    yield from map(_logged_game, replays(path_of_log(path)))


def _logged_game(replay: Replay) -> LoggedGame:
    faults: list[Reason | None] = [None] * len(replay.names)
    moves = []
    for step in replay.steps:
        faults[step.seat] = faults[step.seat] or step.fault
        moves.append(Move(step.seat, step.action, faults[step.seat] is not None))
    return LoggedGame(
        game=replay.game.name,
        options=replay.options.copy(),
        names=tuple(replay.names),
        scores=replay.scores,
        ranks=replay.ranks,
        faults=tuple(faults),
        moves=tuple(moves),
        _replay=replay,
    )
