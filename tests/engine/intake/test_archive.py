import stat
import struct
import zlib
from zipfile import ZIP_BZIP2, ZIP_LZMA, ZIP_STORED, ZipInfo

import pytest

from engine.intake import read_upload
from tests.engine.intake.samples import BOT, refusal, with_field, zipped

GOOD = zipped({"bot.py": BOT})


def entry_of_type(name, file_type):
    info = ZipInfo(name)
    info.external_attr = (file_type | 0o755) << 16
    return info


@pytest.mark.parametrize(
    "names",
    [
        ["my\\bot.py", "my\\data\\w", "my\\", "my\\data\\"],
        ["./bot.py", "./data//w", "./", "data/"],
        ["bot.py", "data/w", "Icon\r", "bot.py:Zone.Identifier"],
        ["bot.py", "data/w", entry_of_type("data", stat.S_IFDIR)],
        ["bot.py", "data/w", entry_of_type(".venv/bin/python", stat.S_IFLNK)],
    ],
)
def test_paths_from_any_system(names):
    content = zipped([(name, BOT) for name in names], ZIP_STORED)
    assert read_upload("no-suffix", content).files == {"bot.py": BOT, "data/w": BOT}


@pytest.mark.parametrize(
    ("raw_name", "name"),
    [
        ("你好".encode(), "你好"),
        ("cafe\u0301".encode(), "café"),
        ("权重".encode("gbk"), "权重"),
        ("größe".encode("cp437"), "größe"),
    ],
)
def test_names_that_are_not_marked_as_utf8(raw_name, name):
    blank = "#" * len(raw_name)
    content = zipped({"bot.py": BOT, blank: b""}).replace(blank.encode(), raw_name)
    assert set(read_upload("bot.zip", content).files) == {"bot.py", name}


def test_a_name_repeated_in_utf8():
    raw_name = "веса".encode("cp866")
    field = struct.pack("<BI", 1, zlib.crc32(raw_name)) + raw_name.decode("cp866").encode()
    info = ZipInfo("####")
    info.extra = struct.pack("<HH", 0x7075, len(field)) + field
    content = zipped([("bot.py", BOT), (info, b"")]).replace(b"####", raw_name)
    assert set(read_upload("bot.zip", content).files) == {"bot.py", raw_name.decode("cp866")}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *[
            (name, "points outside the bot's folder")
            for name in ["../x", "a/../x", "..\\x", ".git/../x", "/x", "\\\\host\\x", "C:x", "../"]
        ],
        (entry_of_type("x", stat.S_IFLNK), "x is a link"),
        (entry_of_type("x", stat.S_IFIFO), "x is a pipe, socket or device"),
        *[(name, "clashes") for name in ["bot.py", "BOT.py", "./bot.py", "bot.py/x", "data"]],
        ("data/e\u0301", "clashes"),
        ("a\nb", "The name a?b has"),
        ("a\0b", "The name a?b has"),
        ("a/C:b", "a colon"),
        ("x" * 241, "limit of 240 bytes"),
        ("x/" * 30_000 + "x", "limit of 240 bytes"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refuses_unsafe_entries(name, expected):
    message = refusal(zipped([("bot.py", BOT), ("data/é", b""), (name, b"")]))
    assert expected in message
    assert len(message) < 300


def test_the_longest_path():
    assert "x" * 240 in read_upload("bot.zip", zipped({"bot.py": BOT, "x" * 240: b""})).files


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (GOOD[:-30], "bot.zip is a damaged or incomplete zip"),
        (GOOD[:4], "bot.zip is a damaged or incomplete zip"),
        (zipped({"bot.py": BOT}, ZIP_STORED).replace(b"legal", b"regal"), "damaged"),
        (with_field(GOOD, "size", len(BOT) - 1), "damaged"),
        (with_field(GOOD, "size", len(BOT) + 1), "bot.py is damaged"),
        (with_field(zipped({"bot.py": BOT, "x": b""}), "packed_size", 100), "damaged"),
        (with_field(GOOD, "flags", 1), "without a password"),
        (with_field(GOOD, "method", 9), "the standard method"),
        (zipped({"bot.py": BOT}, ZIP_BZIP2), "the standard method"),
        (zipped({"bot.py": BOT}, ZIP_LZMA), "the standard method"),
    ],
    ids=["cut", "stub", "crc", "long", "short", "overlap", "locked", "deflate64", "bz2", "lzma"],
)
def test_refuses_a_zip_that_cannot_be_read_safely(content, expected):
    assert expected in refusal(content)
