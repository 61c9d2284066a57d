"""What a bundle holds. Each case is tried as a zip, as a .tar.gz and as a folder."""

import pytest

from engine.bundle import Bundle
from engine.errors import InputError
from engine.intake import read_path, read_upload
from engine.limits import UploadLimits
from tests.engine.intake.samples import BOT, CODE, HELPER, refusal, tarred, write_folder, zipped

DATA = b"\xef\xbb\xbf\r\n\x00\xff\xc2\xa0```"
PACKAGE = {"bot.py": BOT, "data/é 你好.bin": DATA, "lib/__init__.py": b"", "util.py": HELPER}
CLUTTER = [
    ".DS_Store",
    "._bot.py",
    ".env",
    ".git/objects/ab/cd",
    ".ipynb_checkpoints/bot-checkpoint.py",
    ".venv/lib/site.py",
    "__MACOSX/._bot.py",
    "bot.py~",
    "bot.pyc",
    "conda/conda-meta/history",
    "conda/lib/os.py",
    "lib/Thumbs.db",
    "lib/__pycache__/util.cpython-311.pyc",
    "my-env/lib/site.py",
    "my-env/pyvenv.cfg",
    "venv/bin/activate_this.py",
]


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


@pytest.fixture(params=["zip", "tar", "folder"])
def read(request, tmp_path):
    def read_files(files, /, **limits):
        if request.param == "zip":
            return read_upload("mine.zip", zipped(files), UploadLimits(**limits))
        if request.param == "tar":
            return read_upload("mine.tar.gz", tarred(files), UploadLimits(**limits))
        (tmp_path / "mine").mkdir(exist_ok=True)
        return read_path(write_folder(tmp_path / "mine", files), UploadLimits(**limits))

    return read_files


@pytest.mark.parametrize(
    ("filename", "entry"),
    [
        ("bot.py", "bot.py"),
        ("My_bot-2.py", "My_bot-2.py"),
        ("C:\\fakepath\\greedy.py", "greedy.py"),
        ("../../greedy.py", "greedy.py"),
        ("x" * 60 + ".py", "x" * 60 + ".py"),
        *[
            (name, "bot.py")
            for name in ["x" * 61 + ".py", "Bot.PY", "bot (1).py", "bot.py.txt", "bot.zip"]
        ],
        *[(name, "bot.py") for name in ["", "é.py", "a.py\n", "\udcff.py"]],
    ],
    ids=ascii,
)
def test_name_of_a_single_file(filename, entry):
    assert read_upload(filename, BOT) == Bundle(entry, {entry: BOT})


@pytest.mark.parametrize(
    "files",
    [
        dict(reversed(PACKAGE.items())),
        inside("mybot", PACKAGE),
        inside("Downloads/mybot (1)/mybot", PACKAGE),
        inside("mybot", PACKAGE) | {"__MACOSX/mybot/._bot.py": b"\0", ".DS_Store": b"\0"},
        inside("repo/src", PACKAGE) | {"repo/README.md": b"", "repo/LICENSE": b""},
        PACKAGE | {"bot.py": CODE.replace("\n", "\r\n").encode("utf-16")},
        PACKAGE | {"util.py": b"\xef\xbb\xbfWEIGHT = 3\r\n"},
    ],
)
def test_the_same_bundle_however_it_is_packed(read, files):
    bundle = read(files)
    assert bundle == Bundle("bot.py", PACKAGE)
    assert list(bundle.files) == sorted(PACKAGE)


def test_clutter_is_neither_kept_nor_counted(read):
    files = inside("mybot", PACKAGE | dict.fromkeys(CLUTTER, b"\0" * 100))
    size = sum(map(len, PACKAGE.values()))
    assert read(files, files=len(PACKAGE), unpacked_bytes=size).files == PACKAGE


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"greedy.py": b"from lib import act\n"}, "greedy.py"),
        ({"a.py": HELPER, "z.py": BOT}, "z.py"),
        ({"a.py": b'"""\ndef act(view):\n"""\n', "z.py": BOT}, "z.py"),
        ({"a.py": b"class A:\n    def act(self): ...\n", "z.py": BOT}, "z.py"),
        ({"a.py": BOT, "bot.py": HELPER}, "bot.py"),
        ({"Bot.py": HELPER, "a.py": BOT}, "Bot.py"),
        ({"bot.py": BOT, "env/cards.py": HELPER, "old/bot.py": BOT}, "bot.py"),
        ({"README.md": DATA, "bot.py": BOT, "bot.py.txt": DATA}, "bot.py"),
    ],
)
def test_finds_the_entry(read, files, entry):
    assert read(files) == Bundle(entry, files)


RELATIVE, EXPORT = b"from . import util\n" + BOT, b"from .core import (\n    act,\n)\n"


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"bot.py": RELATIVE, "util.py": HELPER}, "mine/bot.py"),
        (inside("repo/ai", {"bot.py": RELATIVE, "util.py": HELPER}), "ai/bot.py"),
        (inside("ai (1)", {"bot.py": RELATIVE}), "package/bot.py"),
        (inside("random", {"bot.py": RELATIVE}), "package/bot.py"),
        (inside("a/b", {"bot.py": b"import a.b.util\n" + BOT, "util.py": HELPER}), "a/b/bot.py"),
        (
            inside("ai", {"__init__.py": EXPORT, "__main__.py": HELPER, "core.py": BOT}),
            "ai/__init__.py",
        ),
        (
            inside("ai", {"__init__.py": b"", "__main__.py": EXPORT, "core.py": BOT}),
            "ai/__main__.py",
        ),
        (inside("ai", {"__main__.py": HELPER, "core.py": BOT}), "ai/core.py"),
        (
            {"setup.py": HELPER, "src/ai/__main__.py": BOT, "tests/bot.py": RELATIVE},
            "src/ai/__main__.py",
        ),
        ({"train.py": b"from ai import act\n", "ai/__init__.py": BOT}, "ai/__init__.py"),
        # These are no packages.
        ({"main.py": b"from ai import act\n", "ai/__init__.py": BOT}, "main.py"),
        (inside("ai", {"__init__.py": b"", "bot.py": BOT, "test_it.py": b"import ai\n"}), "bot.py"),
        (inside("util", {"bot.py": b"import util\n" + BOT, "util.py": HELPER}), "bot.py"),
    ],
)
def test_a_package_keeps_its_folder_and_is_the_same_when_sent_again(read, files, entry):
    bundle = read(files)
    assert (bundle.entry, len(bundle.files)) == (entry, len(files))
    assert read_upload("ai-v2.zip", zipped(bundle.files)) == bundle


def test_empty_folders_are_kept_and_not_counted(read):
    files = {"bot.py": BOT, "logs/": b"", "out/models/.gitkeep": b"", "a:b/": b"", ".git/x/": b""}
    bundle = read(inside("mybot", files))
    assert bundle.files == {"bot.py": BOT, "logs/.keep": b"", "out/models/.keep": b""}
    assert read_upload("again.zip", zipped(bundle.files), UploadLimits(files=2)) == bundle


@pytest.mark.parametrize(
    ("files", "entry", "stored"),
    [
        ({"Bot.PY": BOT, "Util.PY": HELPER}, "bot.py", {"bot.py": BOT, "Util.py": HELPER}),
        ({"a/bot (1).py": BOT}, "bot.py", {"bot.py": BOT}),
        ({"bot.py.txt": BOT, "util.py": HELPER}, "bot.py", {"bot.py": BOT, "util.py": HELPER}),
        ({"a.py.txt": BOT, "util.py.txt": HELPER}, "a.py", {"a.py": BOT, "util.py": HELPER}),
    ],
)
def test_mends_names(read, files, entry, stored):
    assert read(files) == Bundle(entry, stored)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, "is empty"),
        ({".DS_Store": b""}, "is empty, apart from any hidden files"),
        ({"notes.txt": b"hello"}, "has no .py file, only notes.txt"),
        ({"a.py": BOT, "b.py": BOT}, "several files that define act: a.py, b.py"),
        ({f"{n}.py": HELPER for n in range(7)}, "4.py and 2 more defines act"),
        ({"a/bot.py": BOT, "b/bot.py": BOT}, "no bot.py at its top, only a/bot.py, b/bot.py"),
        ({"setup.py": HELPER, "src/bot.py": BOT}, "no bot.py at its top, only src/bot.py"),
        ({"my bot.py": BOT, "bot.py/data": b""}, "clashes"),
    ],
)
def test_says_why_there_is_no_entry(read, files, expected):
    with pytest.raises(InputError, match=expected):
        read(files)


@pytest.mark.parametrize("name", ["a\nb\x1b[31m.py", "\udcff\u202e.py", "x" * 10_000], ids=len)
def test_names_in_messages_are_tame(name):
    message = refusal(b"", name)
    assert message.isprintable()
    assert len(message) < 300
