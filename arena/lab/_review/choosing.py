"""Picks the games and seats of a log that are to be reviewed, in one reading of it."""

import os
import shlex
from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path

from arena.lab._bots import HOUSE_PREFIX
from arena.lab._files import replays
from arena.lab._parameters import split_suffix
from bots import house_bots
from engine.errors import InputError, unknown_name
from engine.log.replay import Replay
from engine.text import one_line, stem

LOOK_AHEAD = 20  # games that are read to guess the bot from
MOST_NAMES_LISTED = 40


class Choice:
    """Whose moves are reviewed. `name` is known once `games` has yielded."""

    def __init__(self, log: Path, name: str | None, game: int | None, seat: int | None) -> None:
        self._log, self._given, self._game, self._seat = log, name, game, seat
        self.name = f"seat {seat}" if name is None else name

    def games(self) -> Iterator[tuple[int, Replay, list[int]]]:
        """Each game that the bot played in, with its number and the bot's seats."""
        games, wanted = self._numbered(), []
        if self._given is not None:  # it may be written as `play` takes it
            given = self._given
            path, suffix = split_suffix(given)
            wanted = [given, given.removeprefix(HOUSE_PREFIX), stem(Path(path).name) + suffix]
        elif self._seat is None:
            first = list(islice(games, LOOK_AHEAD))
            games, wanted = chain(first, games), [_guess([replay for _, replay in first])]
        others: dict[str, None] = {}
        name, found = None, False
        for number, replay in games:
            if name is None and wanted:
                name = next((each for each in wanted if each in replay.names), None)
                self.name = one_line(name or self.name)
                if len(others) < MOST_NAMES_LISTED:
                    others |= dict.fromkeys(map(one_line, replay.names))
            seats = [
                seat
                for seat, logged in enumerate(replay.names)
                if (logged == name or not wanted) and self._seat in (None, seat)
            ]
            if seats:
                found = True
                yield number, replay, seats
        where = "the log" if self._game is None else f"game {self._game}"
        if wanted and name is None:
            raise unknown_name(f"bot in {where} named", wanted[0], others)
        if not found:
            who = f"{self.name} never has" if wanted else "There is no"
            raise InputError(f"{who} seat {self._seat} in {where}. Seats count from 0.")

    def debug_command(
        self, logged: str, game: int, move: int, seat: int, house: Collection[str]
    ) -> str:
        """The `arena debug` that stops at this move. It names the bot's file, if that is here."""
        name, suffix = split_suffix(logged)
        bot = HOUSE_PREFIX + name if name in house else "YOUR_BOT"
        if Path(name).name == name == one_line(name) and name.strip("."):
            files = (name + suffix for suffix in (".py", "", ".zip", ".tar.gz"))
            bot = next(filter(os.path.exists, files), bot)
        bot += one_line(suffix)
        paths = (f"./{path}" if path.startswith("-") else path for path in (str(self._log), bot))
        return f"arena debug {shlex.join(paths)} --game {game} --seat {seat} --move {move}"

    def _numbered(self) -> Iterator[tuple[int, Replay]]:
        for number, replay in enumerate(replays(self._log), start=1):
            if self._game in (None, number):
                yield number, replay
            if self._game == number:
                return
        if self._game is not None:
            raise InputError(f"There is no game {self._game}. The log has {number:,}.")


def _guess(games: list[Replay]) -> str:
    """The only bot, or else the only one that is not a house bot."""
    names = list(dict.fromkeys(name for replay in games for name in replay.names))
    house = {bot for game in {replay.game.name for replay in games} for bot in house_bots(game)}
    changed = [name for name in names if name not in house]  # if only by parameters
    own = [name for name in changed if split_suffix(name)[0] not in house]
    for guess in (names, changed, own):
        if len(guess) == 1:
            return guess[0]
    listed = ", ".join(map(one_line, names[:MOST_NAMES_LISTED]))
    raise InputError(f"Say which bot in the log to review, with --name. It has: {listed}.")
