"""SQLite has one writer at a time, which hides races that PostgreSQL shows."""

import subprocess
import sys

import pytest

from tests.live.servers import clean_environment
from tests.parts import require_sandbox

pytestmark = pytest.mark.slow


def test_the_concurrency_tests_pass_on_postgresql(postgres, pytestconfig):
    require_sandbox()
    url = postgres.new_database()
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--reuse-db"]
    done = subprocess.run(
        [*command, "tests/service/jobs/test_concurrency.py"],
        env=clean_environment(TEST_DATABASE_URL=url),
        cwd=pytestconfig.rootpath,
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "skipped" not in done.stdout
    # The database that it kept shows that it really ran there.
    assert postgres.has_database(f"test_{url.rpartition('/')[2]}")
