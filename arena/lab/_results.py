"""What `play` returns."""

import os
from collections.abc import Sequence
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
    share_low: float = 0.0  # the 95% interval of `win_share`
    share_high: float = 1.0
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
    _matches: Sequence[PlayedMatch] = field(repr=False, compare=False)

    def write_log(self, path: str | os.PathLike[str]) -> None:
        """Writes every game to a file. It overwrites only a log or an empty file."""
        with new_log(Path(path)) as file:
            for match in self._matches:
                file.writelines(match.log())


def summarise(series: Series, matches: Sequence[PlayedMatch], shares: Shares) -> Results:
    """The results of a series whose bots all sat at one table, in their order."""
    bots = (_bot_result(series, bot, matches, shares) for bot in range(series.seats))
    games = (_game_result(record) for match in matches for record in match.records)
    return Results(series.seed, tuple(bots), tuple(games), matches)


def _bot_result(
    series: Series, bot: int, matches: Sequence[PlayedMatch], shares: Shares
) -> BotResult:
    name, tally = series.bots[bot].name, series.tallies[bot]
    plain = name, tally.wins, tally.wins / tally.games, tally.mean_score, tally.faults
    console = _console(matches, bot, series.limits.console_bytes)
    _, low, high = shares.plain(bot)
    return BotResult(*plain, console, low, high, *shares.adjusted(bot) or (None, None, None))


def _console(matches: Sequence[PlayedMatch], bot: int, room: int) -> str:
    """What the bot printed, until the limit of one match is reached. Every fault is kept."""
    lines = []
    for match in matches:
        for entry in match.consoles[bot]:
            if entry.fault or room > 0:
                place = f"[game {match.games_before + entry.game}, move {entry.move}]"
                lines += [f"{place} {line}\n" for line in entry.text.splitlines()]
                room -= len(entry.text) * (not entry.fault)
    return "".join(lines)


def _game_result(record: GameRecord) -> GameResult:
    seats = tuple(map(record.seat_of, range(len(record.positions))))
    return GameResult(
        deal=record.deal,
        seats=seats,
        scores=tuple(record.scores[seat] for seat in seats),
        ranks=tuple(record.ranks[seat] for seat in seats),
        faults=tuple(map(record.fault_of, seats)),
    )
