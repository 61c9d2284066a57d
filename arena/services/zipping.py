"""Writes a zip as a stream, in the same memory however many files it has.

`zipfile` keeps an object for each file until the end, when the directory of them is written.
Here the directory waits on disk. The records are those of PKWARE's APPNOTE.TXT, section 4.3.
"""

import struct
import time
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from tempfile import SpooledTemporaryFile

_CHUNK_BYTES = 64 * 1024
_SEE_ZIP64, _SEE_ZIP64_COUNT = 0xFFFFFFFF, 0xFFFF  # a field holds this when its value is too large

_VERSION, _ZIP64_VERSION, _MADE_ON_UNIX = 20, 45, 3 << 8
_UTF8_NAME, _DEFLATED, _OWNERS_FILE = 1 << 11, 8, 0o600 << 16


def zip_chunks(files: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    """Each file must be under 4 GB. The whole may be of any size."""
    count = offset = 0
    with SpooledTemporaryFile(_CHUNK_BYTES) as directory:
        for name, content in files:
            member, listing = _records(name.encode(), content, offset)
            directory.write(listing)
            count, offset = count + 1, offset + len(member)
            yield member
        size = directory.tell()
        directory.seek(0)
        yield from iter(partial(directory.read, _CHUNK_BYTES), b"")
    yield _end(count, size, offset)


def _records(name: bytes, content: bytes, offset: int) -> tuple[bytes, bytes]:
    """The file with its header, and its entry in the directory."""
    packed, now = zlib.compress(content, wbits=-zlib.MAX_WBITS), time.localtime()
    clock = now.tm_hour << 11 | now.tm_min << 5 | now.tm_sec // 2
    date = (now.tm_year - 1980) << 9 | now.tm_mon << 5 | now.tm_mday
    extra = struct.pack("<2HQ", 1, 8, offset) if offset >= _SEE_ZIP64 else b""
    version = _ZIP64_VERSION if extra else _VERSION
    sizes = len(packed), len(content), len(name)
    about = struct.pack(
        "<5H3IH", version, _UTF8_NAME, _DEFLATED, clock, date, zlib.crc32(content), *sizes
    )
    place = struct.pack("<4H2I", len(extra), 0, 0, 0, _OWNERS_FILE, min(offset, _SEE_ZIP64))
    return (
        b"PK\3\4" + about + struct.pack("<H", 0) + name + packed,
        b"PK\1\2" + struct.pack("<H", _MADE_ON_UNIX | version) + about + place + name + extra,
    )


def _end(count: int, size: int, offset: int) -> bytes:
    """How many files the directory lists, its size, and where it begins."""
    counts, place = [min(count, _SEE_ZIP64_COUNT)] * 2, [min(n, _SEE_ZIP64) for n in (size, offset)]
    end = b"PK\5\6" + struct.pack("<4H2IH", 0, 0, *counts, *place, 0)
    if count < _SEE_ZIP64_COUNT and max(size, offset) < _SEE_ZIP64:
        return end
    versions = _MADE_ON_UNIX | _ZIP64_VERSION, _ZIP64_VERSION
    end64 = b"PK\6\6" + struct.pack("<Q2H2I4Q", 44, *versions, 0, 0, count, count, size, offset)
    return end64 + b"PK\6\7" + struct.pack("<IQI", 0, offset + size, 1) + end
