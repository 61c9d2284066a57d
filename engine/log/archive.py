"""Replays every log in a tournament's zip."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from typing import BinaryIO, cast

from engine.errors import InputError
from engine.log.read import LogError
from engine.log.replay import Replay, replay_log
from engine.text import one_line

# What zipfile raises for a damaged, encrypted or unusually compressed archive.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def replay_archive(file: BinaryIO) -> Iterator[Replay]:
    """Checks and yields the games of each log. An error names the log as well as the line."""
    try:
        with zipfile.ZipFile(file) as archive:
            logs = [entry for entry in archive.infolist() if _is_log(entry.filename)]
            if not logs:
                raise InputError("This zip holds no .jsonl logs. Had any match finished yet?")
            for entry in logs:
                with archive.open(entry) as log:
                    yield from _replay_member(entry.filename, cast(BinaryIO, log))
    except InputError:
        raise
    except _UNREADABLE as error:
        raise InputError(f"This zip cannot be read ({error}). Download it again.") from None


def _replay_member(name: str, log: BinaryIO) -> Iterator[Replay]:
    try:
        yield from replay_log(log)
    except (LogError, InputError) as error:
        error.args = (f"{one_line(name)}: {error}",)
        raise


def _is_log(name: str) -> bool:
    # A zip made again on a Mac has a `._` twin of each file.
    return name.lower().endswith(".jsonl") and not name.rpartition("/")[2].startswith(".")
