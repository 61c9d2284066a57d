"""Files that a person names on the command line."""

from collections.abc import Iterator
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
    return LocalBot(one_line(name), one_line(given), bundle)


@contextmanager
def explained(verb: str, path: Path) -> Iterator[None]:
    """Turns the system's refusal into a message that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot {verb} {path}: {error.strerror or error}.") from None
