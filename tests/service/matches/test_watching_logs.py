"""Logs and tournaments' zips that people bring to watch."""

import io
import struct
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from arena.models import Match
from engine.limits import MB
from engine.log.archive import MOST_ENTRIES
from tests.service.shortcuts import body
from tests.service.world import upload


def watch(world, content, **fields):
    return world.browser().post("/api/v1/replays/", {"file": upload(content, "logs"), **fields})


def zip_of(files, method=ZIP_DEFLATED):
    packed = io.BytesIO()
    with ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def with_field(content, offset, value):
    """The zip, with four bytes of its first entry in the directory set to `value`."""
    start = content.index(b"PK\1\2") + offset
    return content[:start] + struct.pack("<I", value) + content[start + 4 :]


def test_each_log_of_a_tournaments_zip_gives_the_replay_of_its_match(world):
    ada = world.user("ada", is_organiser=True)
    bots = [world.bot(ada).pk, world.house("steady").pk, world.house("random").pk]
    cup = world.tournament(ada, deals=1, bots=bots)
    world.settle()
    matches = Match.objects.filter(tournament=cup).order_by("number")
    logs = body(world.browser().get(f"/api/v1/tournaments/{cup.pk}/logs/"))
    names = [f"match-{match.pk}.jsonl" for match in matches]
    assert len(names) == 3
    for number, match in enumerate(matches, start=1):
        stored = world.browser().get(f"/api/v1/matches/{match.pk}/games/2/?seat=1").json()
        assert watch(world, logs, log=number, game=2, seat=1).json() == stored | {"logs": names}
    assert watch(world, logs, log=4).json()["file"] == ["There is no log 4. This zip has 3."]
    assert "this file is not a zip" in watch(world, b"{}", log=2).json()["file"][0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "This log holds no games."),
        (b"act = 1", "This is not a game log"),
        (b'{"type":"result"}', "This log breaks the rules at line 1"),
        (b"PK\3\4", "This zip cannot be read"),
        (zip_of({"bot.py": "", "__MACOSX/._a.jsonl": ""}), "This zip holds no .jsonl logs."),
        (zip_of({"a.jsonl": '{"type":"result"}'}), "This log breaks the rules at a.jsonl: line 1"),
        (zip_of({"a.jsonl": "{}"}, ZIP_BZIP2), "another method than Deflate"),
        (with_field(zip_of({"a.jsonl": "{}"}), 8, ZIP_DEFLATED << 16 | 1), "has a password"),
        (zip_of({f"{n}.jsonl": "" for n in range(MOST_ENTRIES + 1)}), "over 10,000 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_watched_is_refused_with_its_cause(world, content, cause):
    answer = watch(world, content)
    assert (answer.status_code, cause in answer.json()["file"][0]) == (400, True)


@pytest.mark.parametrize("first", [b"{}", b'{"type":"result"}', bytes(5 * MB + 1)], ids=len)
def test_a_zips_logs_are_named_even_if_the_first_is_refused(world, first):
    answer = watch(world, zip_of({"a.jsonl": first, "b.jsonl": ""}))
    assert (answer.status_code, answer.json()["logs"]) == (400, ["a.jsonl", "b.jsonl"])
    assert "a.jsonl" in answer.json()["file"][0]


def test_the_page_and_the_api_give_the_size_limit_in_a_logs_words(world):
    [refusal] = watch(world, bytes(5 * MB + 1)).json()["file"]
    assert refusal.startswith("This file is over the limit of 5 MB. Choose one log")
    assert "bot" not in refusal
    assert f'data-too-large="{refusal}"' in world.browser().get("/watch/").text


def test_a_zip_bomb_is_refused_without_being_unpacked(world):
    bomb = zip_of({"a.jsonl": b"\n" * 60 * MB})
    watch(world, b"")  # so that what a first request imports is not counted
    tracemalloc.start()
    try:
        honest = watch(world, bomb).json()["file"][0]
        lying = watch(world, with_field(bomb, 24, 1000)).json()["file"][0]  # about its size
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert honest.startswith("a.jsonl is over the limit of 5 MB unpacked.")
    assert lying.startswith("This zip cannot be read (Bad CRC")
    assert peak < 30 * MB
