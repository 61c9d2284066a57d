"""Files that a person names on the command line."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bots import house_bots
from engine.bundle import Bundle
from engine.errors import InputError, unknown_name
from engine.game import Game
from engine.intake import read_path
from engine.text import one_line

HOUSE_PREFIX = "house:"


@dataclass(frozen=True)
class LocalBot:
    name: str
    given: str  # as it was typed
    bundle: Bundle


def as_typed(argument: str) -> str:
    """Under LANG=C, Python can read UTF-8 as stray bytes. Logs must not depend on that."""
    return argument.encode(errors="surrogateescape").decode(errors="surrogateescape")


def read_bot(game: Game, given: str) -> LocalBot:
    house = house_bots(game.name)
    if given.startswith(HOUSE_PREFIX):
        name = given.removeprefix(HOUSE_PREFIX)
        if name not in house:
            raise unknown_name("house bot", name, house)
        return LocalBot(name, given, house[name])
    path = Path(given)
    if given in house and not path.exists():
        raise InputError(f"There is no file {given}. For the house bot, write house:{given}.")
    bundle = read_path(path)
    name = path.resolve().name if path.is_dir() else path.stem
    return LocalBot(one_line(as_typed(name)), one_line(as_typed(given)), bundle)


def check_spares_bots(log: Path, bots: Iterable[LocalBot]) -> None:
    for bot in bots:
        path = Path(bot.given)
        own = [path, *(path / name for name in bot.bundle.files if name.endswith(".py"))]
        if os.path.isfile(log) and any(os.path.isfile(f) and log.samefile(f) for f in own):
            raise InputError(f"--log would overwrite the bot {log}. Name another file.")


@contextmanager
def explained(verb: str, path: Path) -> Iterator[None]:
    """Turns the system's refusal into a message that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot {verb} {path}: {error.strerror or error}.") from None
