"""Opens the files that a person names, with errors that say which file and why."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from engine.errors import InputError
from engine.log.archive import replay_archive
from engine.log.read import Header, LogError, read_lines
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


def _check_log_can_go_to(path: Path) -> None:
    """Refuses a file that is neither a log nor empty. A pipe or a device has nothing to lose."""
    with explained("write", path):
        if not path.is_file() or not path.stat().st_size:
            return
        with path.open("rb") as file, suppress(InputError, LogError, StopIteration):
            if isinstance(next(read_lines(file)).content, Header):
                return
    raise InputError(
        f"{path} is not a game log, so it was not overwritten. "
        "Name another file for the log, or delete that one first."
    )


@contextmanager
def new_log(path: Path) -> Iterator[BinaryIO]:
    """Opens a log for writing, unless that would overwrite something else."""
    _check_log_can_go_to(path)
    with explained("write", path), path.open("wb") as file:
        yield file


def replays(log: Path) -> Iterator[Replay]:
    """The checked games of a log, or of a zip of logs."""
    with explained("read", log), log.open("rb") as file:
        is_zip = file.peek(2).startswith(b"PK")
        yield from replay_archive(file) if is_zip else replay_log(file)
