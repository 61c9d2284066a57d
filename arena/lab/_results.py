"""What `play` returns."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from arena.lab._files import new_log
from engine.log.write import write_log
from engine.play.console import Console
from engine.play.fault import Reason
from engine.play.match import Match
from engine.play.record import GameRecord
from engine.play.tally import Tally


@dataclass(frozen=True)
class BotResult:
    """One bot over all the games."""

    name: str
    wins: float  # a tie is split
    win_share: float
    mean_score: float
    faults: int
    console: str = field(repr=False)  # what a bot file printed, and the cause of each fault


@dataclass(frozen=True)
class GameResult:
    """One game. Each tuple is by bot, in the order given to `play`."""

    deal: int
    seats: tuple[int, ...]
    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    faults: tuple[Reason | None, ...]


@dataclass(frozen=True)
class Results:
    seed: str
    bots: tuple[BotResult, ...]
    games: tuple[GameResult, ...] = field(repr=False)
    _log: Callable[[], Iterable[bytes]] = field(repr=False, compare=False)

    def write_log(self, path: str | os.PathLike[str]) -> None:
        """Writes every game to a file. It overwrites only a log or an empty file."""
        with new_log(Path(path)) as file:
            file.writelines(self._log())


def summarise(match: Match, names: Sequence[str], records: Sequence[GameRecord]) -> Results:
    bots = (
        _bot_result(name, Tally.of(records, position), match.entrants[position].console)
        for position, name in enumerate(names)
    )
    seats = [{"name": name} for name in names]
    log = partial(write_log, match.game, match.options, match.seed, seats, records)
    return Results(match.seed, tuple(bots), tuple(map(_game_result, records)), log)


def _bot_result(name: str, tally: Tally, console: Console) -> BotResult:
    text = "".join(
        f"[game {entry.game}, move {entry.move}] {line}\n"
        for entry in console.entries()
        for line in entry.text.splitlines()
    )
    share = tally.wins / tally.games
    return BotResult(name, tally.wins, share, tally.mean_score, tally.faults, text)


def _game_result(record: GameRecord) -> GameResult:
    seats = tuple(map(record.seat_of, range(len(record.positions))))
    return GameResult(
        deal=record.deal,
        seats=seats,
        scores=tuple(record.scores[seat] for seat in seats),
        ranks=tuple(record.ranks[seat] for seat in seats),
        faults=tuple(map(record.fault_of, seats)),
    )
