import bz2
import gzip
import json
import lzma
from importlib.util import MAGIC_NUMBER

import pytest

from tests.engine.intake.samples import BOT, CODE, refusal, source_of, zipped

NOTEBOOK = json.dumps({"cells": [{"source": [CODE]}], "nbformat": 4}, indent=1)
PAGE = f"\n<!DOCTYPE html>\n<html><body><pre>{CODE}</pre>你好</body></html>"


WRONG_FILES = [
    (NOTEBOOK.encode(), "a Jupyter notebook", "Export it as a Python script"),
    (NOTEBOOK.encode("utf-16"), "a Jupyter notebook", "Export it as a Python script"),
    (zipped({"[Content_Types].xml": b"", "word/document.xml": BOT}), "a Word document", "bot.py"),
    (zipped({"mimetype": b"", "META-INF/manifest.xml": b""}), "an OpenDocument file", "bot.py"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "a Word or other Office document", "bot.py"),
    (b"Rar!\x1a\x07\x01\x00", "a RAR archive", ".zip"),
    (b"7z\xbc\xaf\x27\x1c\x00\x04", "a 7z archive", ".zip"),
    (gzip.compress(BOT), "a gzip archive", ".zip"),
    (bz2.compress(BOT), "a bzip2 archive", ".zip"),
    (lzma.compress(BOT), "an xz archive", ".zip"),
    (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "a PDF document", "bot.py"),
    (b"{\\rtf1\\ansi def act(view):}", "a rich text (RTF) document", "bot.py"),
    (MAGIC_NUMBER + bytes(12), "compiled Python (.pyc)", ".py file"),
    (b"\x89PNG\r\n\x1a\n", "a picture", ".py file"),
    (PAGE.encode("utf-8-sig"), "a saved web page", "raw .py file"),
    (PAGE.encode("gbk"), "a saved web page", "raw .py file"),
    (b"<!-- saved from url=(0014) -->\n<HTML>", "a saved web page", "raw .py file"),
    (b"From: <Saved by Blink>\r\n", "a saved web page", "raw .py file"),
    (b"version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer", "raw .py file"),
    (b"", "empty", "act(view)"),
    (b" \r\n\t\xc2\xa0", "empty", "act(view)"),
    (b"\xef\xbb\xbf", "empty", "act(view)"),
    (b"\xff\xfe", "empty", "act(view)"),
]


@pytest.mark.parametrize(
    ("content", "what", "advice"), WRONG_FILES, ids=[what for _, what, _ in WRONG_FILES]
)
def test_says_what_it_is_and_what_to_send(content, what, advice):
    message = refusal(content, "mine.py")
    assert message.startswith(f"mine.py is {what}")
    assert advice in message


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"bot.ipynb": NOTEBOOK.encode()}, "bot.ipynb is a Jupyter notebook"),
        ({"inner.zip": zipped({"bot.py": BOT})}, "inner.zip is a zip archive"),
        ({"bot.py": BOT, "helper.py": PAGE.encode()}, "helper.py is a saved web page"),
        ({"bot.py": b""}, "bot.py is empty"),
    ],
)
def test_recognises_them_inside_a_zip(files, expected):
    assert expected in refusal(zipped(files))


@pytest.mark.parametrize(
    "line", ['PAGE = "<html>"', '"""{"cells": []}"""', "PK = MZ = BZh9 = 1", "def broken(:"]
)
def test_code_is_never_mistaken_for_them(line):
    assert source_of(f"{line}\n{CODE}".encode()) == f"{line}\n{CODE}"


@pytest.mark.parametrize("content", [BOT + b"x\0", b"\xc9\x01\x02\xff", b"\x7fELF\x02\x01\x01\0"])
def test_other_binary_data_is_refused(content):
    assert refusal(content, "mine.py").startswith("mine.py is binary data or damaged text")
