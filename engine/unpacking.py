"""Reads the files of a zip, a tar or a folder into memory, within the limits and with safe names.

Archives come from strangers and are read outside the sandbox. So nothing is written to disk,
time and memory are bounded, and every failure is an `InputError`.
"""

import gzip
import io
import os
import re
import stat
import struct
import tarfile
import time
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count, pairwise
from pathlib import Path
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from engine.bundle import FOLDER_MARKER
from engine.errors import InputError
from engine.limits import KB, MB, UploadLimits, size_text
from engine.text import UNFIT_FOR_A_NAME, encoding_of, shown

MOST_ENTRIES = 50_000  # clutter does not count as files, but looking through it takes time
MOST_PATH_BYTES = 240  # under the 255 that file systems allow for one name
MOST_TAR_SECONDS = 5
MOST_TAR_HEADER_BYTES = 16 * KB  # tarfile's time grows with the square of a header's size

# What systems and tools leave in a folder. Hidden names include .git and the secrets in .env.
_CLUTTER = re.compile(
    r"(\.|~\$).*|.*(\.py[co]|\.egg-info|~|:zone\.identifier)"
    r"|__macosx|__pycache__|desktop\.ini|icon\r|node_modules|site-packages|thumbs\.db|venv",
    re.IGNORECASE | re.DOTALL,
)
# A virtual environment can have any name, so it is known by one of these files.
_ENVIRONMENT_FILES = ("pyvenv.cfg", "conda-meta/history")

_GZIP_START = b"\x1f\x8b"
_ENCRYPTED_FLAG, _UTF8_NAME_FLAG = 0x1, 0x800
# For damaged input, zipfile and tarfile do not keep to their own exceptions.
_DAMAGE = (
    *(BadZipFile, tarfile.TarError, struct.error, zlib.error),
    *(EOFError, IndexError, OSError, OverflowError, RuntimeError, ValueError),
)


@dataclass(frozen=True)
class _Member:
    """A file or folder that has been listed, but not yet read."""

    path: str
    mode: int = stat.S_IFDIR
    stated_size: int = 0
    open: Callable[[], IO[Any] | None] = io.BytesIO


def is_clutter(path: str) -> bool:
    """Whether the path is left out of a bot, and counts towards no limit on its files."""
    return any(map(_CLUTTER.fullmatch, path.split("/")))


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08"))


def is_tar(content: bytes) -> bool:
    """Whether this is a .tar.gz, or the .tar that some browsers make of one."""
    if content.startswith(_GZIP_START):
        try:
            content = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(content, tarfile.BLOCKSIZE)
        except zlib.error:
            return True  # to be refused as a damaged one
    is_empty_tar = content == bytes(tarfile.BLOCKSIZE)
    return is_empty_tar or content.startswith((b"ustar\0", b"ustar  \0"), 257)


def read_zip(content: bytes, name: str, limits: UploadLimits) -> dict[str, bytes]:
    # Counted first, because zipfile loads every entry, whatever number the zip states.
    _check_entry_count(content.count(b"PK\x01\x02"), limits)
    with _refusing_damage(name, "zip"), ZipFile(io.BytesIO(content)) as archive:
        # Entries that share their bytes would have those bytes inflated once for each.
        spans = sorted((info.header_offset, info.compress_size) for info in archive.infolist())
        if any(start + size > next_start for (start, size), (next_start, _) in pairwise(spans)):
            raise BadZipFile("overlapping entries")
        return _read_members(_without_clutter(list(_zip_members(archive, name))), limits)


def read_tar(content: bytes, name: str, limits: UploadLimits) -> dict[str, bytes]:
    stream = _BoundedTarStream(content, name, limits)
    with (
        _refusing_damage(name, "tar archive"),
        tarfile.open(fileobj=cast(IO[bytes], stream), mode="r:", encoding="utf-8") as archive,
    ):
        members = list(_tar_members(archive, limits))
        stream.finish_listing()
        return _read_members(_without_clutter(members), limits)


def read_folder(root: Path, limits: UploadLimits) -> dict[str, bytes]:
    """Unlike the others, this lets an `OSError` through."""
    return _read_members(_folder_members(root, limits), limits)


def _zip_members(archive: ZipFile, name: str) -> Iterator[_Member]:
    # zipfile reads an unmarked name as cp437, but macOS means UTF-8, and Windows its own page.
    unmarked = {
        info: info.orig_filename.encode("cp437")
        for info in archive.infolist()
        if not (info.flag_bits & _UTF8_NAME_FLAG or info.orig_filename.isascii())
    }
    # Russian Windows zips in cp866. Offered for other text, it would garble short Western names.
    encoding = unmarked and encoding_of(b" ".join(unmarked.values()), also=["cp866"])
    for info in archive.infolist():
        if info.flag_bits & _ENCRYPTED_FLAG:
            raise InputError(f"{name} is encrypted. Zip the bot again without a password.")
        # zipfile puts no bound on the memory that bzip2 and LZMA take to unpack.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(
                f"{name} is compressed with a method that is not supported, such as bzip2, "
                "LZMA or Deflate64. Zip the bot again with the standard method, Deflate."
            )
        path = info.orig_filename
        if encoding and info in unmarked:
            path = unmarked[info].decode(encoding, "replace")
        # Zips from Windows and from programs often state no file type.
        mode = stat.S_IFMT(info.external_attr >> 16) or stat.S_IFREG
        mode = stat.S_IFDIR if path.endswith(("/", "\\")) else mode
        yield _Member(_relative_path(path), mode, info.file_size, partial(archive.open, info))


def _tar_members(archive: tarfile.TarFile, limits: UploadLimits) -> Iterator[_Member]:
    for seen, info in enumerate(archive, start=1):
        _check_entry_count(seen, limits)
        if info.size < 0:
            raise tarfile.ReadError("a negative size")
        # tarfile keeps every entry, so each is cut down. A name that long is refused later.
        info.name, info.pax_headers = info.name[: 4 * MOST_PATH_BYTES], {}
        mode = stat.S_IFDIR if info.isdir() else stat.S_IFREG if info.isreg() else stat.S_IFIFO
        mode = stat.S_IFLNK if info.issym() or info.islnk() else mode
        open_it = partial(archive.extractfile, info)
        yield _Member(_relative_path(info.name), mode, info.size, open_it)


def _folder_members(root: Path, limits: UploadLimits) -> Iterator[_Member]:
    seen, folders = count(1), [root]
    while folders:
        folder = folders.pop()
        if any(os.path.isfile(folder / file) for file in _ENVIRONMENT_FILES):
            continue
        if folder != root:
            yield _Member(_name_within(root, folder))
        with os.scandir(folder) as entries:
            for entry in entries:
                _check_entry_count(next(seen), limits)
                if is_clutter(entry.name):
                    continue
                path, status = folder / entry.name, entry.stat(follow_symlinks=False)
                if stat.S_ISDIR(status.st_mode):
                    folders.append(path)
                else:
                    open_it = partial(path.open, "rb")
                    yield _Member(_name_within(root, path), status.st_mode, status.st_size, open_it)


def _name_within(root: Path, path: Path) -> str:
    # Names are UTF-8 on disk even under LANG=C, where Python may read them as ASCII.
    return _relative_path(os.fsencode(path.relative_to(root)).decode("utf-8", "surrogateescape"))


class _BoundedTarStream:
    """A tar's unpacked bytes, with limits, since tarfile believes any size that a header states."""

    def __init__(self, content: bytes, name: str, limits: UploadLimits) -> None:
        packed = io.BytesIO(content)
        self._file = gzip.GzipFile(fileobj=packed) if content.startswith(_GZIP_START) else packed
        self.tell, self.seekable = self._file.tell, self._file.seekable
        self._name, self._limits, self._is_listing = name, limits, True
        self._deadline = time.thread_time() + MOST_TAR_SECONDS

    def read(self, size: int) -> bytes:
        if size < 0 or (self._is_listing and size > MOST_TAR_HEADER_BYTES):
            raise tarfile.ReadError("a header of an impossible size")
        self._check_reach(self.tell() + size)
        return self._file.read(size)

    def seek(self, position: int) -> int:
        self._check_reach(position)
        return self._file.seek(position)

    def finish_listing(self) -> None:
        """Reads on to the end, where gzip checks its sum. tarfile stops at a damaged header."""
        while rest := self.read(MOST_TAR_HEADER_BYTES):
            if rest.strip(b"\0"):
                raise tarfile.ReadError("data after the last entry")
        self._is_listing = False

    def _check_reach(self, position: int) -> None:
        size = self._limits.unpacked_bytes
        # Five times the limit, since a tar's clutter too must be unpacked to be looked through.
        if position > 5 * max(size, MB) or time.thread_time() > self._deadline:
            raise InputError(
                f"{self._name} is too much to look through: a bot may have {self._limits.files} "
                f"files, and {size_text(size)} unpacked. Pack just the bot's own, and send that."
            )


@contextmanager
def _refusing_damage(name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            f"{name} is a damaged or incomplete {kind}. Pack the bot's folder again, and send that."
        ) from None


def _without_clutter(members: list[_Member]) -> Iterator[_Member]:
    """An archive's members, less what tools left there. A folder of nothing else is kept, empty."""
    environments = {
        member.path.removesuffix(file)
        for member in members
        for file in _ENVIRONMENT_FILES
        if f"/{member.path}".endswith(f"/{file}")
    }
    for member in members:
        if member.path and environments.isdisjoint(_folders_above(f"{member.path}/")):
            folder = member.path.rpartition("/")[0]
            if not is_clutter(member.path):
                yield member
            elif folder and not is_clutter(folder):
                yield _Member(folder)


def _read_members(members: Iterable[_Member], limits: UploadLimits) -> dict[str, bytes]:
    """Checks every name and size, and only then reads the files."""
    accepted: list[tuple[str, _Member]] = []
    folders, total = set[str](), 0
    for member in members:
        if stat.S_ISDIR(member.mode):
            folders.add(member.path)
            continue
        check_ordinary_file(member.mode, member.path)
        accepted.append((_storable_path(member.path), member))
        if len(accepted) > limits.files:
            raise InputError(
                f"The bot is over the limit of {limits.files} files. "
                "Leave out what it does not need, or merge its data files."
            )
        check_unpacked_size(total := total + member.stated_size, member.path, limits)
    check_distinct(path for path, _ in accepted)
    files = {path: _read(member) for path, member in accepted}
    markers = _empty_folder_markers(sorted(folders)[: limits.files], list(files))
    return files | dict.fromkeys(markers, b"")


def _read(member: _Member) -> bytes:
    with cast(IO[bytes], member.open()) as file:
        content = file.read(member.stated_size + 1)
    if len(content) != member.stated_size:
        raise InputError(
            f"{shown(member.path)} is damaged, or still being written: it is not the size that "
            "it claims to be. Save or zip it again."
        )
    return content


def _empty_folder_markers(folders: list[str], files: list[str]) -> Iterator[str]:
    """A file's path for each empty folder, such as `logs`, in which the bot may expect to write."""
    filled = {above for path in (*files, *folders) for above in _folders_above(path.lower())}
    names = {f"{path.lower()}/" for path in files}
    for folder in folders:
        with suppress(InputError):  # it holds nothing, so it is no reason to refuse the bot
            marker = _storable_path(f"{folder}/{FOLDER_MARKER}")
            chain = _folders_above(marker.lower())
            if chain[-1] not in filled and names.isdisjoint(chain):
                filled.add(chain[-1])
                yield marker


def _folders_above(path: str) -> list[str]:
    """For `a/b/c`, these are `""`, `"a/"` and `"a/b/"`."""
    return ["", *(path[: slash.end()] for slash in re.finditer("/", path[:MOST_PATH_BYTES]))]


def _relative_path(name: str) -> str:
    """One spelling for a path, whichever system wrote it. It cannot leave the bot's folder."""
    path = name.replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if re.match("/|[A-Za-z]:", path) or ".." in parts:
        raise InputError(
            f"The path {shown(name)} points outside the bot's folder. "
            "Zip the folder again, without absolute paths or `..`."
        )
    return "/".join(parts)


def _storable_path(path: str) -> str:
    """The path as it is stored. One that some system could not hold is refused."""
    # macOS stores é as e and an accent, but code that opens the file has it as one character.
    # The cut spares the work on a path that is too long in any form.
    path = unicodedata.normalize("NFC", path[: 4 * MOST_PATH_BYTES])
    if UNFIT_FOR_A_NAME.search(path) or ":" in path:  # on Windows, a colon names a drive
        raise InputError(
            f"The name {shown(path)} has a colon, a control character or an unreadable "
            "character in it. Rename the file."
        )
    if len(path.encode()) > MOST_PATH_BYTES:
        raise InputError(
            f"The path {shown(path)} is over the limit of {MOST_PATH_BYTES} bytes. Shorten it."
        )
    return path


def check_distinct(paths: Iterable[str]) -> None:
    """Refuses names that clash. Case is ignored, as on macOS and Windows."""
    files, folders = set[str](), set[str]()
    for path in paths:
        key, parents = f"{path.lower()}/", set(_folders_above(path.lower()))
        if key in files or key in folders or parents & files:
            raise InputError(
                f"The name {shown(path)} clashes with another file or folder (upper and lower "
                "case count as the same). Remove or rename one of the two."
            )
        files.add(key)
        folders |= parents


def check_ordinary_file(mode: int, path: str) -> None:
    if stat.S_ISLNK(mode):
        raise InputError(f"{shown(path)} is a link. Put a copy of the real file in its place.")
    if not stat.S_ISREG(mode):
        raise InputError(
            f"{shown(path)} is a pipe, socket or device, not an ordinary file. "
            "Save what it holds as a file, or leave it out."
        )


def check_unpacked_size(total: int, last_path: str, limits: UploadLimits) -> None:
    if total > limits.unpacked_bytes:
        raise InputError(
            f"With {shown(last_path)}, the bot is over the limit of "
            f"{size_text(limits.unpacked_bytes)} unpacked. "
            "Leave out what it does not need, or make its data smaller."
        )


def _check_entry_count(seen: int, limits: UploadLimits) -> None:
    if seen > MOST_ENTRIES + limits.files:
        raise InputError(
            f"There are over {MOST_ENTRIES:,} files and folders to look through, and a bot may "
            f"have {limits.files} files. Put the bot in a folder of its own, and send that."
        )
