"""Each limit: exactly at it, one over, and far over. No input here unpacks to more than 32 MB."""

import tracemalloc
from contextlib import contextmanager
from zipfile import ZIP_BZIP2

import pytest

from engine.errors import InputError
from engine.intake import check_upload_size, read_path, read_upload
from engine.limits import KB, MB, UploadLimits
from tests.engine.intake.samples import BOT, refusal, tarred, with_field, write_folder, zipped

SMALL = UploadLimits(upload_bytes=64 * KB, unpacked_bytes=128 * KB, files=5)
FAR_OVER = 32 * MB


@contextmanager
def little_memory():
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < 2 * MB
    finally:
        tracemalloc.stop()


def bot_with_data(size):
    return {"bot.py": BOT, "data": bytes(size - len(BOT))}


def bot_with_files(count, prefix=""):
    return {"bot.py": BOT} | {f"{prefix}{n}": b"" for n in range(count - 1)}


@pytest.mark.parametrize("size", [5 * MB - 1, 5 * MB])
def test_an_upload_within_the_limit(size):
    check_upload_size(size, UploadLimits())
    assert read_upload("bot.py", BOT.ljust(size, b"#")).size == size


def test_an_upload_one_byte_over():
    assert "upload limit of 5 MB" in refusal(BOT.ljust(5 * MB + 1, b"#"), "bot.py")
    with pytest.raises(InputError, match="upload limit of 5 MB"):
        check_upload_size(5 * MB + 1, UploadLimits())


def test_a_file_on_disk_at_the_limit(tmp_path):
    write_folder(tmp_path, {"bot.py": BOT.ljust(64 * KB, b"#")})
    assert read_path(tmp_path / "bot.py", SMALL).size == 64 * KB


@pytest.mark.parametrize(("name", "limit"), [("bot.py", "64 KB"), ("", "128 KB unpacked")])
def test_a_huge_file_on_disk_is_not_read(tmp_path, name, limit):
    with (tmp_path / "bot.py").open("wb") as file:
        file.truncate(FAR_OVER)
    with little_memory(), pytest.raises(InputError, match=f"limit of {limit}"):
        read_path(tmp_path / name, SMALL)


@pytest.mark.parametrize("files", [bot_with_data(128 * KB), bot_with_files(5)])
def test_contents_at_the_limit(tmp_path, files):
    assert read_upload("bot.zip", zipped(files), SMALL).files == files
    assert read_upload("bot.tgz", tarred(files), SMALL).files == files
    assert read_path(write_folder(tmp_path, files), SMALL).files == files


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (bot_with_data(128 * KB + 1), "limit of 128 KB unpacked"),
        (bot_with_files(6), "limit of 5 files"),
        (bot_with_files(300), "limit of 5 files"),
    ],
)
def test_contents_over_the_limit(tmp_path, files, expected):
    assert expected in refusal(zipped(files), limits=SMALL)
    assert expected in refusal(tarred(files), limits=SMALL)
    with pytest.raises(InputError, match=expected):
        read_path(write_folder(tmp_path, files), SMALL)


def test_the_unpacked_limit_holds_for_a_single_file():
    limits = UploadLimits(unpacked_bytes=KB)
    assert "limit of 1 KB unpacked" in refusal(BOT.ljust(KB + 1), "bot.py", limits)


def test_a_bomb_is_not_unpacked():
    honest = zipped({"bot.py": bytes(FAR_OVER)})
    lying = with_field(honest, "size", 10)
    with little_memory():
        assert "limit of 20 MB unpacked" in refusal(honest)
        assert "damaged" in refusal(lying)


@pytest.mark.parametrize(
    ("name", "headers", "expected"),
    [
        ("bot.py", {}, "limit of 20 MB unpacked"),
        (".git/pack", {}, "too much to look through"),
        ("bot.py", {"comment": "x" * 4 * MB}, "damaged"),
    ],
    ids=["in a file", "in clutter", "in a header"],
)
def test_a_tar_bomb_is_not_unpacked(name, headers, expected):
    bomb = tarred({name: bytes(FAR_OVER)}, pax_headers=headers)
    limits = SMALL if name != "bot.py" else UploadLimits()
    with little_memory():
        assert expected in refusal(bomb, limits=limits)


def test_a_tar_that_is_slow_to_read_is_given_up(monkeypatch):
    monkeypatch.setattr("engine.unpacking.MOST_TAR_SECONDS", 0.02)
    assert "too much to look through" in refusal(tarred(bot_with_files(5000, prefix=".")))


def test_a_bzip2_bomb_is_not_unpacked():
    lying = with_field(zipped({"bot.py": bytes(8 * MB)}, ZIP_BZIP2), "size", 10)
    with little_memory():
        assert "bzip2" in refusal(lying)


def test_clutter_has_a_limit_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.unpacking.MOST_ENTRIES", 20)
    at_limit, over = bot_with_files(25, prefix="."), bot_with_files(26, prefix=".")
    assert read_upload("bot.zip", zipped(at_limit), SMALL).files == {"bot.py": BOT}
    assert read_path(write_folder(tmp_path, at_limit), SMALL).files == {"bot.py": BOT}
    assert "over 20 files and folders" in refusal(zipped(over), limits=SMALL)
    assert "over 20 files and folders" in refusal(tarred(over), limits=SMALL)
    with pytest.raises(InputError, match="over 20 files and folders"):
        read_path(write_folder(tmp_path, over), SMALL)


def test_a_flood_of_entries_is_not_loaded():
    body, signature, rest = zipped({"x": b""}).partition(b"PK\x01\x02")
    directory, end = (signature + rest[:-22]) * 100_000, rest[-22:]
    flood = body + directory + end[:12] + len(directory).to_bytes(4, "little") + end[16:]
    with little_memory():
        assert "over 50,000 files and folders" in refusal(flood)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_large_source_is_decoded_to_its_end(encoding):
    text = f"{BOT.decode().ljust(2 * MB, '#')}\nNAME = 'Größe für Züge'\n"
    assert read_upload("bot.py", text.encode(encoding)).files == {"bot.py": text.encode()}
