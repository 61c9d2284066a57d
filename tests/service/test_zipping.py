"""The streamed zip, as Python's own reader sees it."""

import io
import tracemalloc
import zipfile

import pytest

from arena.services.zipping import zip_chunks


def opened(files):
    return zipfile.ZipFile(io.BytesIO(b"".join(zip_chunks(files))))


@pytest.mark.parametrize("files", [{}, {"empty": b"", "Zoë/象.py": b"act" * 50_000}])
def test_names_and_contents_come_back(files):
    archive = opened(files.items())
    assert {name: archive.read(name) for name in archive.namelist()} == files


def test_more_files_than_the_old_format_can_count():
    whole = b"".join(zip_chunks((str(number), b"%d" % number) for number in range(66_000)))
    archive = zipfile.ZipFile(io.BytesIO(whole))
    assert (len(archive.namelist()), archive.read("65999")) == (66_000, b"65999")
    # Python's reader ignores the count, which others go by.
    assert zipfile._EndRecData(io.BytesIO(whole))[zipfile._ECD_ENTRIES_TOTAL] == 66_000


def test_memory_does_not_grow_with_the_files():
    def peak(count):
        tracemalloc.start()
        try:
            for _ in zip_chunks((f"match-{number}.jsonl", b"{}") for number in range(count)):
                pass
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(8_000) < 1.2 * peak(2_000)
