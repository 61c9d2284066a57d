"""The backup file: a zip of `backup.json` and one member for each table.

A table is a run of batches, each an 8-byte length and then a MessagePack list of rows. Every
later release must read this, so a change takes a new `FORMAT` and keeps the old reader.
"""

import os
import struct
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec

from engine.errors import InputError

FORMAT = 1

Batch = Sequence[Sequence[Any]]

_MANIFEST = "backup.json"
_PRODUCT = "card-bot-arena"
_LENGTH = struct.Struct("<Q")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    msgspec.DecodeError,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,  # how zipfile takes a stray bit that asks for a password or another method
    ValueError,
)


class Header(msgspec.Struct):
    """The part of the manifest that is the same in every format."""

    product: str
    format: int
    release: str


class SavedTable(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(Header):
    made_at: datetime
    migrations: list[tuple[str, str]]
    tables: dict[str, SavedTable]

    @property
    def summary(self) -> str:
        rows = {name: table.rows for name, table in self.tables.items()}
        counts = {"bots": "arena_bot", "tournaments": "arena_tournament", "matches": "arena_match"}
        listed = ", ".join(f"{what}: {rows.get(table, 0):,}" for what, table in counts.items())
        return f"{sum(rows.values()):,} rows ({listed})"


class Writer:
    def __init__(self, file: zipfile.ZipFile, manifest: Manifest) -> None:
        self._file, self.manifest = file, manifest

    def add(self, name: str, columns: list[str], batches: Iterable[Batch]) -> None:
        table = self.manifest.tables[name] = SavedTable(columns, rows=0)
        with self._file.open(_member(name), "w", force_zip64=True) as member:
            for batch in batches:
                encoded = msgspec.msgpack.encode(batch)
                member.write(_LENGTH.pack(len(encoded)))
                member.write(encoded)
                table.rows += len(batch)


class Reader:
    def __init__(self, file: zipfile.ZipFile, manifest: Manifest) -> None:
        self._file, self.manifest = file, manifest

    def batches(self, name: str) -> Iterator[Batch]:
        with self._file.open(_member(name)) as member:
            while length := member.read(_LENGTH.size):
                yield msgspec.msgpack.decode(member.read(*_LENGTH.unpack(length)))


@contextmanager
def writing(path: Path, migrations: Iterable[tuple[str, str]]) -> Iterator[Writer]:
    """Opens a backup to write. It appears whole or not at all, and only its owner can read it."""
    path = Path(os.path.realpath(path))
    if path.exists() and not _is_backup(path):
        raise InputError(f"{path} exists, and is not a backup. Name another file.")
    release, made_at = version("card-bot-arena"), datetime.now(UTC)
    manifest = Manifest(_PRODUCT, FORMAT, release, made_at, sorted(migrations), tables={})
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".backup-", suffix=".draft")
    try:
        with open(descriptor, "wb") as output:
            with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
                yield Writer(file, manifest)
                file.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
            output.flush()
            os.fsync(descriptor)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    _sync_folder(path.parent)


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    """Opens a backup to read. It is checked whole first, so damage is found before any change."""
    with path.open("rb") as source:
        with _reporting_damage(path):
            file = zipfile.ZipFile(source)
            header = _read_header(file)
        if header.format > FORMAT:
            raise from_newer_release(header)
        with _reporting_damage(path):
            manifest = msgspec.json.decode(file.read(_MANIFEST), type=Manifest)
            for name in manifest.tables:
                file.getinfo(_member(name))
            if file.testzip():
                raise zipfile.BadZipFile
        yield Reader(file, manifest)


def from_newer_release(header: Header) -> InputError:
    return InputError(
        f"This backup is from a newer release, {header.release}. Upgrade card-bot-arena first."
    )


def damaged(path: Path) -> InputError:
    return InputError(
        f"{path} is damaged, or is not a file that `arena backup` made. "
        "Copy it again, or use another backup."
    )


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise damaged(path) from None


def _is_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as file:
            _read_header(file)
    except PermissionError:
        raise
    except _DAMAGE:
        return False
    return True


def _read_header(file: zipfile.ZipFile) -> Header:
    header = msgspec.json.decode(file.read(_MANIFEST), type=Header)
    if header.product != _PRODUCT:
        raise zipfile.BadZipFile
    return header


def _member(table: str) -> str:
    return f"tables/{table}"


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
