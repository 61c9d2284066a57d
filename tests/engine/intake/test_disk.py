import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine.bundle import Bundle
from engine.errors import InputError
from engine.intake import read_path
from tests.engine.intake.samples import BOT, write_folder, zipped

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and named pipes")


@pytest.mark.parametrize(
    ("name", "content"), [("a.py", BOT), ("b.zip", zipped({"a.py": BOT}))], ids=["file", "zip"]
)
def test_reads_a_file(tmp_path, name, content):
    assert read_path(write_folder(tmp_path, {name: content}) / name) == Bundle(
        "a.py", {"a.py": BOT}
    )


def test_the_given_folder_may_have_any_name(tmp_path, monkeypatch):
    folder = write_folder(tmp_path / ".hidden", {"bot.py": BOT})
    monkeypatch.chdir(folder)
    assert read_path(folder) == read_path(Path()) == Bundle("bot.py", {"bot.py": BOT})


@pytest.mark.parametrize("name", ["missing.py", "bot.py/inner", "a\0b"], ids=ascii)
def test_a_missing_path(tmp_path, name):
    with pytest.raises(InputError, match="There is no file or folder"):
        read_path(write_folder(tmp_path, {"bot.py": BOT}) / name)


@pytest.mark.parametrize("name", ["bot.py", ""], ids=["file", "folder"])
def test_an_unreadable_file(tmp_path, monkeypatch, name):
    def deny(path, *_):
        raise PermissionError(13, "Permission denied", str(path))

    write_folder(tmp_path, {"bot.py": BOT})
    monkeypatch.setattr(Path, "open", deny)  # chmod would not stop root
    with pytest.raises(InputError, match=r"bot\.py cannot be read: Permission denied"):
        read_path(tmp_path / name)


def test_clutter_is_not_walked(tmp_path, monkeypatch):
    write_folder(tmp_path, {"bot.py": BOT, ".git/a/b": b"", "env/pyvenv.cfg": b""})
    walked, scandir = [], os.scandir
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", lambda path: walked.append(path) or scandir(path))
        read_path(tmp_path)
    assert walked == [tmp_path]


@posix_only
@pytest.mark.parametrize("name", ["pipe.py", ""], ids=["file", "folder"])
def test_a_pipe_is_not_opened(tmp_path, monkeypatch, name):
    os.mkfifo(tmp_path / "pipe.py")
    monkeypatch.setattr(Path, "open", lambda *_: pytest.fail("opening it would wait for ever"))
    with pytest.raises(InputError, match=r"pipe\.py is a pipe"):
        read_path(tmp_path / name)


@posix_only
@pytest.mark.parametrize("target", ["bot.py", ".", "missing"])
def test_a_link_in_a_folder_is_refused(tmp_path, target):
    (write_folder(tmp_path, {"bot.py": BOT}) / "shortcut").symlink_to(target)
    with pytest.raises(InputError, match="shortcut is a link"):
        read_path(tmp_path)


@posix_only
def test_the_given_path_may_be_a_link(tmp_path):
    (write_folder(tmp_path, {"v2/bot.py": BOT}) / "latest").symlink_to("v2")
    assert read_path(tmp_path / "latest").files == {"bot.py": BOT}


def test_names_under_an_ascii_locale(tmp_path):
    write_folder(tmp_path, {"bot.py": BOT, "é": b""})
    script = (
        "import pathlib, sys; from engine.intake import read_path; "
        "print(ascii(list(read_path(pathlib.Path(sys.argv[1])).files)))"
    )
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output = subprocess.check_output(
        [sys.executable, "-c", script, tmp_path], env=environment, text=True, timeout=60
    )
    assert output.strip() == ascii(["bot.py", "é"])
