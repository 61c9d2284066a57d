"""Requests made up from the OpenAPI schema get no server error, and answers that match it."""

import subprocess
import sys
from pathlib import Path

from tests.live.test_whole_job import upload_play_and_download

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance"
)


def test_schemathesis_finds_nothing(make_arena):
    arena = make_arena(ARENA_ORGANISER_GAMES="200").start("--workers", "1")
    upload_play_and_download(arena)  # so that there are real things to ask for
    header = f"Authorization: {arena.client('ada').headers['Authorization']}"
    flags = f"--checks {CHECKS} --phases fuzzing --max-examples 8 --seed 1 --no-shrink --no-color"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{arena.url}/api/v1/schema/"]
    command += [*flags.split(), "--header", header, "--suppress-health-check", "all"]
    # Revoking its own token would leave it nothing more to try.
    command += ["--exclude-operation-id", "tokens_destroy"]
    done = subprocess.run(command, cwd=arena.folder, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in arena.output
