"""Files that a person names, on the command line or in a script."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.errors import InputError
from engine.log.archive import replay_archive
from engine.log.replay import Replay, replay_log


@contextmanager
def explained(verb: str, path: Path) -> Iterator[None]:
    """Turns the system's refusal into a message that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot {verb} {path}: {error.strerror or error}.") from None


def replays(log: Path) -> Iterator[Replay]:
    """The checked games of a log, or of a zip of logs."""
    with explained("read", log), log.open("rb") as file:
        is_zip = file.peek(2).startswith(b"PK")
        yield from replay_archive(file) if is_zip else replay_log(file)
