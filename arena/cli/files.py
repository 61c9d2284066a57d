"""Files that a person names on the command line."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.local_bots import LocalBot
from engine.errors import InputError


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
