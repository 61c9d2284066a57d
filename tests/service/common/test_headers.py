"""What protects a browser, and Django's own checks of a deployment."""

import re
import subprocess

import pytest

from tests.live.servers import ARENA, clean_environment
from tests.service.every_route.route_table import ROWS

INLINE = re.compile(
    r"<script(?![^>]*(src=|application/json|importmap))|<style|<[^>]+\s(style|on\w+)="
)
LATE_IMPORT_MAP = re.compile(r'type="module".*type="importmap"', re.DOTALL)  # Firefox ignores it
ELSEWHERE = re.compile(r'<(script|link|img)[^>]+(src|href)="(https?:)?//')


@pytest.mark.slow
def test_every_page_has_a_strict_policy_and_keeps_to_it(scene):
    pages = [row for row in ROWS if row.method == "GET" and "schema" not in row.path]
    for who, path in [*((row.insider, row.path) for row in pages), ("admin", "/no/such/page/")]:
        response = scene.ask(who, "GET", path)
        policy = response["Content-Security-Policy"]
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; ")), path
        assert "unsafe" not in policy
        assert response["X-Content-Type-Options"] == "nosniff"
        assert response["Referrer-Policy"] == "same-origin"  # one-time links are in the address
        if response["Content-Type"].startswith("text/html"):
            assert not INLINE.search(response.text), path
            assert not ELSEWHERE.search(response.text), path
            assert not LATE_IMPORT_MAP.search(response.text), path
            nonces = re.findall(r'<script type="importmap" nonce="([^"]+)"', response.text)
            scripts = " ".join(["script-src 'self'", *(f"'nonce-{each}'" for each in nonces)])
            assert scripts in policy.split("; "), path


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [
        "/accounts/",
        "/link/{link}/",
        "/bots/{bot}/versions/1/",
        "/api/v1/matches/{match}/consoles/{bot}/",
    ],
)
def test_a_shared_computer_keeps_no_copy(scene, path):
    assert "no-store" in scene.ask("owner", "GET", path)["Cache-Control"]


@pytest.mark.slow
def test_behind_https_the_checks_and_the_schema_give_no_warning(tmp_path):
    """With --deploy, the checks include building the OpenAPI schema."""
    settings = {"ARENA_DATA_DIR": str(tmp_path), "ARENA_PUBLIC_URL": "https://arena.example.org"}
    command = [*ARENA, "manage", "check", "--deploy", "--fail-level", "WARNING"]
    done = subprocess.run(
        command, env=clean_environment(**settings), capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")
