"""What `play` returns."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from arena.lab._files import new_log
from arena.lab._series import PlayedMatch, Series
from engine.play.fault import Reason
from engine.play.record import GameRecord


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
    _matches: Sequence[PlayedMatch] = field(repr=False, compare=False)

    def write_log(self, path: str | os.PathLike[str]) -> None:
        """Writes every game to a file. It overwrites only a log or an empty file."""
        with new_log(Path(path)) as file:
            for match in self._matches:
                file.writelines(match.log())


def summarise(series: Series, matches: Sequence[PlayedMatch]) -> Results:
    """The results of matches that each had all the series' bots, in order."""
    bots = (_bot_result(series, bot, matches) for bot in range(len(series.bots)))
    games = (_game_result(record) for match in matches for record in match.records)
    return Results(series.seed, tuple(bots), tuple(games), matches)


def _bot_result(series: Series, bot: int, matches: Sequence[PlayedMatch]) -> BotResult:
    console = "".join(
        f"[game {match.games_before + entry.game}, move {entry.move}] {line}\n"
        for match in matches
        for entry in match.consoles[bot]
        for line in entry.text.splitlines()
    )
    name, tally = series.bots[bot].name, series.tallies[bot]
    share = tally.wins / tally.games
    return BotResult(name, tally.wins, share, tally.mean_score, tally.faults, console)


def _game_result(record: GameRecord) -> GameResult:
    seats = tuple(map(record.seat_of, range(len(record.positions))))
    return GameResult(
        deal=record.deal,
        seats=seats,
        scores=tuple(record.scores[seat] for seat in seats),
        ranks=tuple(record.ranks[seat] for seat in seats),
        faults=tuple(map(record.fault_of, seats)),
    )
