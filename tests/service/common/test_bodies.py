"""Taking in a request's body. The live tests do so through the web server."""

import asyncio

import pytest

from arena.services.common.refusals import RefusalError
from arena.web.common import request_bodies
from engine.limits import KB, MB

PIECE = {"body": b"x" * (256 * KB), "more_body": True}


def read(size, *messages, path="/bots/new/"):
    """What is kept of a body that comes in these messages, after which the client is silent."""
    waiting = iter(messages)

    async def receive():
        return next(waiting, None) or await asyncio.sleep(30, {"type": "http.disconnect"})

    with request_bodies.new_body(path) as body:
        return asyncio.run(body.read(size, receive)) and body.file.read()


@pytest.mark.parametrize("megabytes", range(5, 16))
def test_a_body_is_whole_or_has_lost_more_than_any_file_may_hold(megabytes):
    kept = read(megabytes * MB, *[PIECE] * (4 * megabytes), {"body": b""})
    assert len(kept) == megabytes * MB
    assert kept.count(0) == 0 or kept.count(0) > request_bodies.largest_file()
    assert kept.count(b"x") <= 12 * MB


@pytest.mark.parametrize("path", ["/contests/1/manage/", "/api/v1/contests/1/roster/"])
def test_a_roster_may_be_larger_than_a_bot(path):
    assert read(24 * MB, *[PIECE] * 96, {"body": b""}, path=path).count(0) == 0


def test_a_body_that_is_cut_short_is_not_passed_on(monkeypatch):
    assert read(MB, PIECE, {"type": "http.disconnect"}) is False
    monkeypatch.setattr(request_bodies, "_STALL_SECONDS", 0.01)
    with pytest.raises(RefusalError, match="stopped arriving"):
        read(MB, PIECE)


def test_a_full_disk_is_a_refusal(monkeypatch):
    monkeypatch.setattr("tempfile.TemporaryFile", lambda **_: open("/dev/full", "w+b"))  # noqa: SIM115
    with pytest.raises(RefusalError, match="no room"):
        read(MB, PIECE)
