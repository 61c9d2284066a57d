"""Reads the logs in a tournament's zip."""

import io
import lzma
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast

from engine.errors import InputError
from engine.limits import size_text
from engine.log.read import LogError
from engine.log.replay import Replay, replay_log
from engine.text import one_line, shown

MOST_ENTRIES = 10_000  # in a stranger's zip

# What zipfile raises for a damaged, encrypted or unusually compressed archive.
_UNREADABLE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, IndexError, OverflowError, RuntimeError, ValueError),
)


def replay_archive(file: BinaryIO) -> Iterator[Replay]:
    """Checks and yields the games of each log. An error names the log as well as the line."""
    with _refusing_damage(), zipfile.ZipFile(file) as archive:
        for entry in _logs(archive):
            with archive.open(entry) as log:
                yield from replay_member(entry.filename, cast(BinaryIO, log))


def log_names(content: bytes) -> list[str]:
    """The names of the logs in a stranger's zip."""
    with _strangers_zip(content) as archive:
        return [shown(log.filename) for log in _logs(archive)]


def read_one_log(content: bytes, number: int, most_bytes: int) -> bytes:
    """Gives the log of that number, from 1, out of a stranger's zip.

    Nothing else is unpacked, and no more of it than `most_bytes`, whatever size the zip states.
    """
    with _strangers_zip(content) as archive:
        logs = _logs(archive)
        if not 1 <= number <= len(logs):
            raise InputError(f"There is no log {number}. This zip has {len(logs)}.")
        entry = logs[number - 1]
        # zipfile puts no bound on the memory that bzip2 and LZMA take to unpack.
        is_usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not is_usual or entry.flag_bits & 1:
            raise InputError(
                "This zip has a password, or is compressed with another method than Deflate. "
                "Unpack it, and send one log."
            )
        with archive.open(entry) as file:
            log = file.read(most_bytes + 1)
    if len(log) > most_bytes:
        raise InputError(
            f"{shown(entry.filename)} is over the limit of {size_text(most_bytes)} unpacked. "
            "Watch it on its match's page, or read it with `arena show`."
        )
    return log


def replay_member(name: str, log: BinaryIO) -> Iterator[Replay]:
    """Checks and yields the games of one log of a zip, and names it in any error."""
    try:
        yield from replay_log(log)
    except (LogError, InputError) as error:
        error.args = (f"{one_line(name)}: {error}",)
        raise


@contextmanager
def _strangers_zip(content: bytes) -> Iterator[zipfile.ZipFile]:
    # Counted first, because zipfile loads every entry, whatever number the zip states.
    if content.count(b"PK\x01\x02") > MOST_ENTRIES:
        raise InputError(f"This zip has over {MOST_ENTRIES:,} files. Unpack it, and send one log.")
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        yield archive


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _UNREADABLE as error:
        reason = shown(str(error))
        raise InputError(f"This zip cannot be read ({reason}). Download it again.") from None


def _logs(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    logs = [entry for entry in archive.infolist() if _is_log(entry.filename)]
    if not logs:
        raise InputError("This zip holds no .jsonl logs. Had any match finished yet?")
    return logs


def _is_log(name: str) -> bool:
    # A zip made again on a Mac has a `._` twin of each file.
    return name.lower().endswith(".jsonl") and not name.rpartition("/")[2].startswith(".")
