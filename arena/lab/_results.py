"""What `play` returns."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from arena.lab._files import new_log
from arena.lab._series import PlayedMatch, Series
from arena.lab._shares import Shares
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
    # The share with luck taken out, and its 95% interval. None if the luck was left in.
    adjusted_share: float | None = None
    adjusted_low: float | None = None
    adjusted_high: float | None = None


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
    _match: PlayedMatch = field(repr=False, compare=False)

    def write_log(self, path: str | os.PathLike[str]) -> None:
        """Writes every game to a file. It overwrites only a log or an empty file."""
        with new_log(Path(path)) as file:
            file.writelines(self._match.log())


def summarise(series: Series, match: PlayedMatch, shares: Shares) -> Results:
    """The results of a series of one match, which had all its bots in order."""
    bots = (_bot_result(series, bot, match, shares) for bot in match.bots)
    return Results(series.seed, tuple(bots), tuple(map(_game_result, match.records)), match)


def _bot_result(series: Series, bot: int, match: PlayedMatch, shares: Shares) -> BotResult:
    console = "".join(
        f"[game {entry.game}, move {entry.move}] {line}\n"
        for entry in match.consoles[bot]
        for line in entry.text.splitlines()
    )
    name, tally = series.bots[bot].name, series.tallies[bot]
    share, adjusted = tally.wins / tally.games, shares.adjusted(bot) or (None, None, None)
    return BotResult(name, tally.wins, share, tally.mean_score, tally.faults, console, *adjusted)


def _game_result(record: GameRecord) -> GameResult:
    seats = tuple(map(record.seat_of, range(len(record.positions))))
    return GameResult(
        deal=record.deal,
        seats=seats,
        scores=tuple(record.scores[seat] for seat in seats),
        ranks=tuple(record.ranks[seat] for seat in seats),
        faults=tuple(map(record.fault_of, seats)),
    )
