"""Reads the files of a zip, in memory."""

import io
import stat
import struct
import zlib
from contextlib import suppress
from functools import partial
from itertools import pairwise
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from engine.errors import InputError
from engine.intake.formats import check_not_zipped_document
from engine.intake.members import Member, read_members, without_clutter
from engine.intake.names import relative_path, shown
from engine.intake.sizes import check_entry_count
from engine.limits import UploadLimits

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")
ENTRY_SIGNATURE = b"PK\x01\x02"
ENCRYPTED_FLAG = 0x1
UTF8_NAME_FLAG = 0x800
UTF8_NAME_FIELD = b"up"

# What zipfile raises for damaged input. It does not keep to BadZipFile.
DAMAGE = (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, struct.error, zlib.error)


def is_zip(content: bytes) -> bool:
    return content.startswith(ZIP_SIGNATURES)


def read_zip(content: bytes, name: str, limits: UploadLimits) -> dict[str, bytes]:
    # Counted here because zipfile loads every entry, whatever number the zip states.
    check_entry_count(content.count(ENTRY_SIGNATURE), limits)
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            check_not_zipped_document(archive.namelist(), name)
            _check_no_overlap(archive)
            members = [_member(archive, info) for info in archive.infolist()]
            return read_members(without_clutter(members), limits)
    except InputError:
        raise
    except DAMAGE:
        raise InputError(
            f"{name} is a damaged or incomplete zip. Zip the bot's folder again, and send that."
        ) from None


def _check_no_overlap(archive: ZipFile) -> None:
    """Entries that share their bytes would have those bytes inflated once for each."""
    spans = sorted((info.header_offset, info.compress_size) for info in archive.infolist())
    if any(start + size > next_start for (start, size), (next_start, _) in pairwise(spans)):
        raise BadZipFile("overlapping entries")


def _member(archive: ZipFile, info: ZipInfo) -> Member:
    path = relative_path(_name_of(info))
    # Zips from Windows and from programs often state no file type.
    file_type = stat.S_IFMT(info.external_attr >> 16) or stat.S_IFREG
    if info.orig_filename.endswith(("/", "\\")):
        file_type = stat.S_IFDIR
    return Member(path, file_type, info.file_size, partial(_read, archive, info, path))


def _name_of(info: ZipInfo) -> str:
    """zipfile reads an unmarked name as cp437, but macOS means UTF-8, and Windows its own page."""
    name = info.orig_filename
    if info.flag_bits & UTF8_NAME_FLAG or name.isascii():
        return name
    raw = name.encode("cp437")
    for encoding in ("utf-8", "gb2312"):
        with suppress(UnicodeError):
            return (_utf8_name_field(info.extra, raw) or raw).decode(encoding)
    return name


def _utf8_name_field(extra: bytes, raw_name: bytes) -> bytes | None:
    """7-Zip and WinRAR repeat the name in UTF-8: a tag, a size, version 1, a checksum, the name."""
    before, found, after = extra.partition(struct.pack("<BI", 1, zlib.crc32(raw_name)))
    if found and before[-4:-2] == UTF8_NAME_FIELD:
        return after[: int.from_bytes(before[-2:], "little") - len(found)]
    return None


def _read(archive: ZipFile, info: ZipInfo, path: str, most_bytes: int) -> bytes:
    if info.flag_bits & ENCRYPTED_FLAG:
        raise InputError(f"{shown(path)} is encrypted. Zip the bot again without a password.")
    # zipfile puts no bound on the memory that bzip2 and LZMA take to unpack.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError(
            f"{shown(path)} is compressed with a method that is not supported, such as bzip2, "
            "LZMA or Deflate64. Zip the bot again with the standard method, Deflate."
        )
    with archive.open(info) as file:
        return file.read(most_bytes)
