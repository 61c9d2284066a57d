"""Requests far over the limits, against a real web server, whose memory must stay small."""

import http.client
import re
from pathlib import Path

import pytest

from engine.limits import MB
from tests.engine.intake.samples import zipped

pytestmark = pytest.mark.slow


def peak_memory(arena):
    reports = [Path(f"/proc/{process.pid}/status").read_text() for process in arena.family()]
    return max(int(re.search(r"VmHWM:\s+(\d+)", report)[1]) * 1024 for report in reports)


def announce(arena, content_type, headers):
    """Sends no body, so an answer shows that the server did not wait for one."""
    connection = http.client.HTTPConnection("127.0.0.1", arena.port, timeout=60)
    try:
        connection.request("POST", "/api/v1/bots/", None, {"Content-Type": content_type, **headers})
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def test_refusals_name_the_limit_and_cost_little_memory(make_arena, tmp_path):
    arena = make_arena().start("--only", "web")
    api, fields = arena.client("ada"), {"name": "big", "game": "skyjo"}
    before = peak_memory(arena)

    with (tmp_path / "bot.py").open("w+b") as huge:
        huge.truncate(150 * MB)
        refusal = api.post("bots/", data=fields, files={"file": huge})
    assert (refusal.status_code, "limit of 5 MB" in refusal.text) == (400, True)

    bomb = zipped({"bot.py": bytes(100 * MB)})
    assert "20 MB unpacked" in api.post("bots/", data=fields, files={"file": bomb}).text

    form, endless = "multipart/form-data; boundary=b", {"Content-Length": str(10**12)}
    for content_type, limit in [(form, "is 5 MB"), ("application/json", "is 2.5 MB")]:
        status, text = announce(arena, content_type, endless)
        assert (status, limit in text) == (413, True)
    assert announce(arena, form, {"Transfer-Encoding": "chunked"})[0] == 411

    assert peak_memory(arena) - before < 50 * MB
    assert api.get("bots/?owner=ada").json()["count"] == 0
