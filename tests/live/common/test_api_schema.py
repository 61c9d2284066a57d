"""Requests made up from the OpenAPI schema: invalid ones are refused, and every answer fits it."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.samples.stored import contents

pytestmark = pytest.mark.slow

CHECKS = (
    "not_a_server_error,negative_data_rejection,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)
# A made-up id names nothing, and its 404 would hide what the route does with the rest.
CONFIG = """
[parameters]
"path.id" = 1
"path.number" = 1
"path.entrant" = 1
"path.member" = 1
"""


def test_schemathesis_finds_nothing(make_arena):
    arena = make_arena(ARENA_ORGANISER_GAMES="200")
    contents.place_database(contents.RELEASES[-1], arena)  # which has something of every kind
    api = arena.start("--only", "web").client("ada", admin=True)
    (arena.folder / "schemathesis.toml").write_text(CONFIG)
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{arena.url}/api/v1/schema/"]
    command += f"--checks {CHECKS} --phases fuzzing --max-examples 8 --seed 1 --no-shrink".split()
    command += ["--header", f"Authorization: {api.headers['Authorization']}", "--no-color"]
    command += ["--suppress-health-check", "all", "--report-har-path", "requests.har"]
    # Revoking its own token would leave it nothing more to try.
    command += ["--exclude-operation-id", "tokens_destroy"]
    done = subprocess.run(command, cwd=arena.folder, capture_output=True, text=True, timeout=1800)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in arena.output

    # It would also find nothing if it had been turned away every time.
    log = json.loads((arena.folder / "requests.har").read_text())["log"]["entries"]
    answers = {(urlsplit(each["request"]["url"]).path, each["response"]["status"]) for each in log}
    for kind in ("bots", "matches", "tournaments", "contests"):
        assert (f"/api/v1/{kind}/1/", 200) in answers
    assert {status for _, status in answers} <= {200, 201, 202, 204, 400, 403, 404, 409, 414, 429}
