"""Reading a version's files, and the lines that differ between two versions."""

import io
import random
import re
import zipfile
from html import unescape
from urllib.parse import quote

import pytest

from arena.models import Version
from arena.services.bots import sharing
from arena.services.versions import changes, reading
from engine import limited_process
from tests.plug_ins import HIGHEST
from tests.service.shortcuts import words

MARKUP = "<img src=x onerror=alert(1)>"
NUMBERED = [f"line {n}\n" for n in range(1, 31)]


@pytest.fixture
def send(ann):
    """Uploads a zip for each dictionary of files, with a `bot.py` unless it has one."""

    def send(*versions):
        for files in versions:
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, content in ({"bot.py": HIGHEST} | files).items():
                    archive.writestr(name, content)
            ann.upload(packed.getvalue(), name="bot.zip")

    return send


def changed(ann, query=""):
    return ann.api.get(f"{ann.url}changes/{query}").json()


def signed(hunk):
    signs = {"same": " ", "removed": "-", "added": "+"}
    return [(signs[line["kind"]], line["old"], line["new"], line["text"]) for line in hunk]


def listing(ann, path):
    page = ann.browser.get(f"{ann.page}versions/1/?file={quote(path)}").text
    lines = re.findall(r'<div id="L\d+">.*?<code>(.*?)</code>', page, re.DOTALL)
    return [unescape(re.sub("<[^>]*>", "", line)) for line in lines]


def test_each_file_of_a_zip_is_shown_or_named(ann, send):
    send(
        {
            "lib/odd & #1 é.py": "# coding: latin-1\nNAME = 'é'\n".encode("latin-1"),
            "notes.txt": "\ufeffone\r\ntwo\rthree\x0cstill\u2028three",
            "latin.txt": b"caf\xe9",
            "weights.bin": b"\0\1\2",
            "wide.csv": "x" * (reading.MOST_BYTES + 1),
            "long.csv": "\n" * (reading.MOST_LINES + 1),
            "empty.txt": "",
        }
    )
    files = ann.api.get(f"{ann.url}versions/1/files/").json()["files"]
    assert [(file["path"], file["kind"], file["text"] is None) for file in files] == [
        ("bot.py", "text", False),
        ("empty.txt", "text", False),
        ("latin.txt", "binary", True),
        ("lib/odd & #1 é.py", "text", False),
        ("long.csv", "too_large", True),
        ("notes.txt", "text", False),
        ("weights.bin", "binary", True),
        ("wide.csv", "too_large", True),
    ]
    assert listing(ann, "lib/odd & #1 é.py")[1] == "NAME = 'é'"
    assert listing(ann, "notes.txt") == ["one", "two", "three\x0cstill\u2028three"]
    assert "This file is not UTF-8 text." in ann.reads("versions/1/?file=weights.bin")
    assert "This file is too large to show." in ann.reads("versions/1/?file=wide.csv")
    assert ann.browser.get(f"{ann.page}versions/1/?file=../bot.py").status_code == 404


def test_markup_in_a_file_or_its_name_stays_text(ann, send):
    name = "a' onfocus='x &lt;.txt"
    send({"x.py": f"A = '{MARKUP}'\n", name: MARKUP}, {"x.py": f"B = '{MARKUP}'\n"})
    assert (listing(ann, "x.py"), listing(ann, name)) == ([f"A = '{MARKUP}'"], [MARKUP])
    for path in ("versions/1/?file=x.py", f"versions/1/?file={quote(name)}", "changes/"):
        page = ann.browser.get(ann.page + path).text
        assert ("<img src=x" in page, name in page, name in unescape(page)) == (False, False, True)


def test_changes_come_with_their_numbers_and_three_lines_around(ann, send):
    edited = [*NUMBERED[:4], "five\n", *NUMBERED[5:19], *NUMBERED[20:], "the end\n"]
    send({"a.txt": "".join(NUMBERED)}, {"a.txt": "".join(edited)})
    found = changed(ann)
    (file,) = found["files"]
    assert (found["old"], found["new"], found["unchanged"], found["is_rough"]) == (1, 2, 1, False)
    assert (file["removed"], file["added"], len(file["hunks"])) == (2, 2, 3)
    assert signed(file["hunks"][0])[2:6] == [
        (" ", 4, 4, "line 4"),
        ("-", 5, None, "line 5"),
        ("+", None, 5, "five"),
        (" ", 6, 6, "line 6"),
    ]
    assert [line["old"] for line in file["hunks"][1]] == list(range(17, 24))
    assert signed(file["hunks"][2])[2:] == [(" ", 30, 29, "line 30"), ("+", None, 30, "the end")]


def test_the_hunks_turn_any_old_file_into_the_new(monkeypatch):
    monkeypatch.setattr(limited_process, "call", lambda function, given, **_: function(given))
    chance = random.Random(1)
    for _ in range(500):
        old = chance.choices("abcdefgh", k=chance.randrange(40))
        new = [line for own in old for line in chance.choice([*[own] * 9, "", "x", f"{own}a"])]
        (edits,), _ = changes._edits([(old, new)])
        lines = [line for hunk in changes._hunks(old, new, edits) for line in hunk]
        removed = {line.old for line in lines if line.kind == "removed"}
        rebuilt = [text for number, text in enumerate(old, 1) if number not in removed]
        for line in lines:
            if line.kind == "added":
                rebuilt.insert(line.new - 1, line.text)
        assert rebuilt == new
        same = [line for line in lines if line.kind == "same"]
        assert all(old[line.old - 1] == line.text == new[line.new - 1] for line in same)
        assert len({line.old for line in same}) == len(same)


def test_files_that_come_go_or_cannot_be_compared_are_named(ann, send):
    large = "x" * reading.MOST_BYTES
    send(
        {"gone.txt": "a\n", "w.bin": b"\0", "ends.txt": "a\n", "big.txt": large},
        {"new.txt": "b\n", "w.bin": b"\0\0", "ends.txt": "a\r\n", "big.txt": f"{large}x"},
    )
    assert {f["path"]: (f["status"], f["not_shown"]) for f in changed(ann)["files"]} == {
        "big.txt": ("changed", "too_large"),
        "ends.txt": ("changed", "line_ends"),
        "gone.txt": ("removed", ""),
        "new.txt": ("added", ""),
        "w.bin": ("changed", "binary"),
    }
    assert "5 files differ between version 1 and version 2, and 1 is the same." in ann.reads(
        "changes/"
    )


def test_a_renamed_main_file_is_compared_with_itself(ann):
    ann.upload(HIGHEST, name="first.py")
    ann.upload(HIGHEST.replace("max", "min"))
    assert [(f["path"], f["removed"], f["added"]) for f in changed(ann)["files"]] == [
        ("bot.py", 1, 1)
    ]
    assert "m<mark>in</mark>(view.legal" in ann.browser.get(f"{ann.page}changes/").text


@pytest.mark.parametrize(("limit", "most"), [("MOST_LINES", 40), ("MOST_BYTES", 300)])
def test_files_beyond_a_limit_are_only_named(ann, send, monkeypatch, limit, most):
    monkeypatch.setattr(changes, limit, most)
    send({}, dict.fromkeys(["a.txt", "b.txt"], "".join(NUMBERED)))
    assert [file["not_shown"] for file in changed(ann)["files"]] == ["", "too_many_changes"]


@pytest.mark.slow
def test_lines_that_take_too_long_to_match_are_shown_as_replaced(ann, send, monkeypatch):
    monkeypatch.setitem(reading.PROCESS_LIMITS, "seconds", 1)
    # With every other line changed, each match that difflib finds starts a search of the rest.
    # Without the limit, these three files take about 20 s.
    old = [f"{n}\n" for n in range(reading.MOST_LINES)]
    new = [line if n % 2 else "x\n" for n, line in enumerate(old)]
    send(*({f"{n}.txt": "".join(lines) for n in range(3)} for lines in (old, new)))
    found = changed(ann)
    assert (found["is_rough"], found["files"][0]["removed"]) == (True, reading.MOST_LINES - 1)
    monkeypatch.delattr(limited_process, "call")  # the next visit must not take that time again
    assert changed(ann) == found


def test_a_file_that_cannot_be_highlighted_is_shown_plain(ann, send, monkeypatch):
    monkeypatch.setitem(reading.PROCESS_LIMITS, "memory", 1)
    send({"x.py": f"UNSEEN = '{MARKUP}'\n"})
    assert listing(ann, "x.py") == [f"UNSEEN = '{MARKUP}'"]


def test_a_visitor_reads_and_compares_only_published_versions(ann):
    ann.upload(*(f"{HIGHEST}# {word}\n" for word in ("first", "hidden", "third", "hidden too")))
    for version in Version.objects.filter(bot=ann.bot, number__in=[1, 3]):
        sharing.publish(user=ann.user, bot=ann.bot, number=version.number)
    visitor = ann.world.browser()
    assert "between version 1 and version 3" in words(visitor.get(f"{ann.page}changes/"))
    paths = [f"changes/?{pair}" for pair in ("old=2", "new=2", "old=2&new=3", "old=3&new=4")]
    asked = [start + path for start in (ann.page, ann.url) for path in paths]
    asked += [f"{ann.page}versions/2/", f"{ann.url}versions/2/files/"]
    assert {visitor.get(path).status_code for path in asked} == {404}
    assert {ann.browser.get(path).status_code for path in asked} == {200}


@pytest.mark.parametrize("query", ["old=0", "new=x", f"old={10**30}"])
def test_a_bad_version_number_is_refused(ann, query):
    ann.upload(HIGHEST)
    assert ann.api.get(f"{ann.url}changes/?{query}").status_code == 400
    assert ann.browser.get(f"{ann.page}changes/?{query}").status_code == 404
