import gzip
import random
import tarfile
from contextlib import suppress

import pytest

from engine.errors import InputError
from engine.intake import read_upload
from tests.engine.intake.samples import BOT, refusal, tarred

FILES = {"bot.py": BOT, f"data/{'long ' * 30}é.bin": random.Random(1).randbytes(3000)}
PLAIN = tarred(FILES, "w")


@pytest.mark.parametrize("mode", ["w", "w:gz"])
@pytest.mark.parametrize("dialect", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_it_is_read_as_the_tar_command_writes_it(mode, dialect):
    files = {"./": b"", "./._bot.py": b"\0", **{f"./{n}": c for n, c in FILES.items()}}
    assert read_upload("anything", tarred(files, mode, format=dialect)).files == FILES


@pytest.mark.parametrize(
    ("name", "kind", "expected"),
    [
        ("../up.py", tarfile.REGTYPE, "points outside"),
        ("/top.py", tarfile.REGTYPE, "points outside"),
        ("BOT.py", tarfile.REGTYPE, "clashes"),
        ("soft", tarfile.SYMTYPE, "is a link"),
        ("hard", tarfile.LNKTYPE, "is a link"),
        ("pipe", tarfile.FIFOTYPE, "not an ordinary file"),
    ],
)
def test_a_member_that_a_zip_may_not_have_is_refused(name, kind, expected):
    info = tarfile.TarInfo(name)
    info.type, info.linkname = kind, "bot.py"
    assert expected in refusal(tarred({"bot.py": BOT, info: b""}))


@pytest.mark.parametrize(
    "content",
    [
        tarred(FILES)[:-4],
        tarred(FILES)[:-8] + bytes(8),
        PLAIN[:3000],
        gzip.compress(PLAIN[:1024] + b"?" + PLAIN[1025:]),
    ],
    ids=["cut short", "a wrong checksum", "a plain one cut short", "a damaged header"],
)
def test_damage_never_passes_for_the_end(content):
    assert "damaged or incomplete tar" in refusal(content)


@pytest.mark.slow
def test_any_damage_gets_a_plain_refusal():
    rng = random.Random(1)
    for _ in range(500):
        damaged, header = bytearray(PLAIN), rng.choice([0, 1024, 2048])
        damaged[header + rng.choice([0, 124, 125, 134, 156, 482, 513])] = rng.choice(
            b"\xff\x80-79SLx"
        )
        checksum = tarfile.calc_chksums(damaged[header : header + 512])[0]
        damaged[header + 148 : header + 155] = b"%06o\0" % checksum
        with suppress(InputError):
            bundle = read_upload("bot.tgz", gzip.compress(damaged))
            assert bundle.entry in bundle.files
