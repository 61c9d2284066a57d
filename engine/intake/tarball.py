"""Reads the files of a .tar.gz, or of the .tar that some browsers make of one, in memory."""

import gzip
import io
import stat
import tarfile
import time
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, cast

from engine.errors import InputError
from engine.intake.members import Member, read_members, without_clutter
from engine.intake.names import MOST_PATH_BYTES, relative_path
from engine.intake.sizes import check_entry_count
from engine.limits import KB, MB, UploadLimits, size_text

GZIP_SIGNATURE = b"\x1f\x8b"
TAR_SIGNATURES, TAR_SIGNATURE_PLACE = (b"ustar\0", b"ustar  \0"), 257

# Unlike a zip, a tar must be unpacked to be looked through, clutter and all.
MOST_SCANNED_PER_UNPACKED = 5
# tarfile's time grows with the square of a header's size, so both have a bound.
MOST_HEADER_BYTES = 16 * KB
MOST_CPU_SECONDS = 5

# What tarfile and gzip raise for damaged input.
DAMAGE = (
    tarfile.TarError,
    EOFError,
    IndexError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
    zlib.error,
)


def is_tar(content: bytes) -> bool:
    head = content
    if content.startswith(GZIP_SIGNATURE):
        try:
            head = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(content, tarfile.BLOCKSIZE)
        except zlib.error:
            return True  # to be refused as a damaged one
        if head == bytes(tarfile.BLOCKSIZE):
            return True  # an empty one
    return head.startswith(TAR_SIGNATURES, TAR_SIGNATURE_PLACE)


def read_tar(content: bytes, name: str, limits: UploadLimits) -> dict[str, bytes]:
    stream = _BoundedStream(content, limits)
    try:
        with tarfile.open(fileobj=cast(IO[bytes], stream), mode="r:", encoding="utf-8") as archive:
            members = list(_members(archive, limits))
            stream.finish_listing()
            return read_members(without_clutter(members), limits)
    except _TooMuchError:
        raise InputError(
            f"{name} is too much to look through: a bot may have {limits.files} files, and "
            f"{size_text(limits.unpacked_bytes)} unpacked. Pack just the bot's own, and send that."
        ) from None
    except InputError:
        raise
    except DAMAGE:
        raise InputError(
            f"{name} is a damaged or incomplete tar archive. Pack the bot's folder again, and "
            "send that."
        ) from None


def _members(archive: tarfile.TarFile, limits: UploadLimits) -> Iterator[Member]:
    for count, info in enumerate(archive, start=1):
        check_entry_count(count, limits)
        # tarfile keeps every entry, so each is cut down. A name that long is refused later.
        info.name, info.pax_headers = info.name[: 4 * MOST_PATH_BYTES], {}
        if info.size < 0:
            raise tarfile.ReadError("a negative size")
        yield Member(
            relative_path(info.name), _mode(info), info.size, partial(_read, archive, info)
        )


def _mode(info: tarfile.TarInfo) -> int:
    if info.issym() or info.islnk():
        return stat.S_IFLNK
    return stat.S_IFDIR if info.isdir() else stat.S_IFREG if info.isreg() else stat.S_IFIFO


def _read(archive: tarfile.TarFile, info: tarfile.TarInfo, most_bytes: int) -> bytes:
    with cast(IO[bytes], archive.extractfile(info)) as file:
        return file.read(most_bytes)


class _TooMuchError(Exception):
    pass


class _BoundedStream:
    """The unpacked bytes, for tarfile, which believes whatever size a header states."""

    def __init__(self, content: bytes, limits: UploadLimits) -> None:
        packed = io.BytesIO(content)
        self._file = gzip.GzipFile(fileobj=packed) if content.startswith(GZIP_SIGNATURE) else packed
        self._end = MOST_SCANNED_PER_UNPACKED * max(limits.unpacked_bytes, MB)
        self._deadline = time.thread_time() + MOST_CPU_SECONDS
        self._is_listing = True

    def read(self, size: int) -> bytes:
        if size < 0 or (self._is_listing and size > MOST_HEADER_BYTES):
            raise tarfile.ReadError("a header of an impossible size")
        self._check(self.tell() + size)
        return self._file.read(size)

    def seek(self, position: int) -> int:
        self._check(position)
        return self._file.seek(position)

    def tell(self) -> int:
        return self._file.tell()

    def seekable(self) -> bool:
        return True

    def finish_listing(self) -> None:
        """tarfile takes a damaged header for the end, and gzip checks its sum only at the end."""
        while rest := self.read(MOST_HEADER_BYTES):
            if rest.strip(b"\0"):
                raise tarfile.ReadError("data after the last entry")
        self._is_listing = False

    def _check(self, position: int) -> None:
        if position > self._end or time.thread_time() > self._deadline:
            raise _TooMuchError
