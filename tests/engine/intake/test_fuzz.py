"""Whatever comes in, the result is a sound bundle or an `InputError` with a tame message."""

from zipfile import ZIP_DEFLATED, ZIP_STORED

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.intake import read_upload
from engine.text import UNFIT_FOR_A_NAME
from tests.engine.intake.samples import BOT, CODE, HELPER, zipped

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)


def joined(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=10).map("".join)


NAMES = joined("bot", ".py", ".PY", ".txt", "a", "/", "\\", ".", ":", "é", "İ", "\n", "\0", "venv")
TEXTS = joined(
    *(CODE, "```", "python", "\n", "\r", " ", "'", '"""', "\\", "#", "\0", "\xa0", "\ufeff"),
    *("é", "你好" * 8, "# coding: ", "gbk", "utf-16", "idna", "hex", "iso2022_jp", "\x1b$B"),
)
ENCODINGS = st.sampled_from(["utf-8", "utf-16", "utf-16-be", "utf-32", "cp1252", "gbk"])
CONTENTS = st.builds(
    lambda text, encoding, tail: text.encode(encoding, "replace") + tail,
    TEXTS,
    ENCODINGS,
    st.just(b"") | st.binary(max_size=40),
)
REAL_ZIPS = [
    zipped({"my/bot.py": BOT, "my/é.py": HELPER, "my/data/w": bytes(50)}, method)
    for method in (ZIP_STORED, ZIP_DEFLATED)
]


def check(filename, content):
    try:
        bundle = read_upload(filename, content)
    except InputError as error:
        message = str(error)
    else:
        message = ""
        assert bundle.entry in bundle.files
        assert "/" not in bundle.entry
        for path, stored in bundle.files.items():
            assert not UNFIT_FOR_A_NAME.search(path)
            assert not {"", ".", ".."} & set(path.split("/"))
            if path.endswith(".py"):
                assert not {"\r", "\0"} & set(stored.decode())
                assert not stored.decode().startswith("\ufeff")
    assert not UNFIT_FOR_A_NAME.search(message)
    assert len(message) < 1500


@pytest.mark.slow
@seeded
@given(NAMES | st.just("\udc80"), CONTENTS)
def test_single_files(filename, content):
    check(filename, content)


@pytest.mark.slow
@seeded
@given(st.lists(st.tuples(NAMES | st.just("bot.py"), st.just(BOT) | CONTENTS), max_size=4))
def test_zips_of_odd_files(files):
    check("bot.zip", zipped([(name or "x", content) for name, content in files]))


@pytest.mark.slow
@seeded
@given(
    st.sampled_from(REAL_ZIPS),
    st.lists(st.tuples(st.integers(0, 550), st.integers(0, 4), st.binary(max_size=4)), max_size=4),
)
def test_mutated_zips(content, edits):
    for position, length, replacement in edits:
        content = content[:position] + replacement + content[position + length :]
    check("bot.zip", content)


@pytest.mark.slow
def test_every_byte_of_a_zip_spoilt_in_turn():
    content = REAL_ZIPS[-1]
    for position in range(len(content)):
        check("bot.zip", content[:position])
        for value in (b"\x00", b"\x7f", b"\xff"):
            check("bot.zip", content[:position] + value + content[position + 1 :])
