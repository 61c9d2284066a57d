"""Bots on the author's own machine, given as a path, `house:NAME` or a function."""

import os
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from arena.lab._parameters import apply_parameters, as_suffix, split_parameters
from arena.lab._workers.function_bots import Act, FunctionRunner, is_function
from bots import house_bots
from engine.bundle import Bundle
from engine.errors import InputError, unknown_name
from engine.game import Game
from engine.intake import read_path
from engine.text import one_line, stem

Bot = str | os.PathLike[str] | Act

HOUSE_PREFIX = "house:"

_BOT_SUFFIXES = (".py", ".zip", ".gz", ".tgz", ".tar")


@dataclass(frozen=True)
class LocalBot:
    name: str
    given: str  # as it was typed
    bundle: Bundle

    @property
    def is_from_a_path(self) -> bool:
        return not (self.given.startswith(HOUSE_PREFIX) or is_function(self.bundle))


def as_typed(argument: str) -> str:
    """Reads an argument as UTF-8. Under LANG=C Python does not, and logs would then differ."""
    return argument.encode(errors="surrogateescape").decode(errors="surrogateescape")


def enter_bot(game: Game, bot: Bot, functions: FunctionRunner) -> LocalBot:
    """Reads a bot in any of its forms. A function is added to `functions`."""
    if isinstance(bot, str | os.PathLike):
        return read_bot(game, os.fspath(bot))
    if not callable(bot):
        raise InputError(f"A bot is a path, house:NAME or a function act(view), not {bot!r:.60}.")
    name = one_line(getattr(bot, "__name__", type(bot).__name__))
    return LocalBot(name, name, functions.add(bot))


def read_bot(game: Game, given: str) -> LocalBot:
    """Reads a path or `house:NAME`, and sets any parameters that follow it."""
    source, parameters = split_parameters(given)
    bot = _read_plain_bot(game, source)
    parameters = {as_typed(name): as_typed(value) for name, value in parameters.items()}
    suffix = one_line(as_suffix(parameters))
    return LocalBot(bot.name + suffix, bot.given + suffix, apply_parameters(bot.bundle, parameters))


def _read_plain_bot(game: Game, given: str) -> LocalBot:
    """For a bot that is missing, it suggests what was meant."""
    house = house_bots(game.name)
    if given.startswith(HOUSE_PREFIX):
        name = given.removeprefix(HOUSE_PREFIX)
        if name not in house:
            raise unknown_name("house bot", name, house)
        return LocalBot(name, given, house[name])
    path = Path(given)
    if not os.path.lexists(path):
        if given in house:
            raise InputError(f"There is no file {given}. For the house bot, write house:{given}.")
        if os.path.lexists(before := given.rpartition(":")[0]):
            raise InputError(f"Write parameters as in {before}:limit=4,depth=2, not {given}.")
        if nearest := _nearest_file(path):
            raise InputError(f"There is no file {given}. Did you mean {nearest}?")
    bundle = read_path(path)
    return LocalBot(name_of(path), one_line(as_typed(given)), bundle)


def name_of(path: Path) -> str:
    return one_line(as_typed(path.resolve().name if path.is_dir() else stem(path.name)))


def _nearest_file(path: Path) -> Path | None:
    with suppress(OSError, ValueError, IndexError):
        bots = [f.name for f in path.parent.iterdir() if f.suffix in _BOT_SUFFIXES or f.is_dir()]
        return path.with_name(get_close_matches(path.name, bots, n=1, cutoff=0.75)[0])
    return None
