"""Whatever is sent, the answer is never a 5xx."""

import re

import pytest

from tests.service.every_route.route_table import ROWS
from tests.service.every_route.scene import undone

HUGE = 10**30
TEXTS = ["", "a\0b", "x" * 300, "NaN", "-1", "²", str(HUGE)]
TIMES = ["9999-12-31T23:59:59-23:00", "9999-12-31T23:59", "0001-01-01T00:00+23:00", "0001-01-01"]
JSON_VALUES = [None, True, -HUGE, 10**400, 1e308, "\ud800", [[]], [HUGE], {"\ud800": "\0"}]
QUERIES = ["0", "-1", "1.5", "1e40", "nan", "²", "%00", "%ff", "'", str(HUGE), "9" * 5000]

# One route for each set of fields.
WITH_FIELDS = {id(row.fields): row for row in reversed(ROWS) if row.fields}.values()


def fails(scene, who, *request):
    with undone():
        response = scene.ask(who, *request)
        response.getvalue()
    return response.status_code >= 500


@pytest.mark.parametrize("row", WITH_FIELDS, ids=str)
def test_odd_values_in_each_field(scene, row):
    is_json = row.path.startswith("/api/") and "file" not in row.fields
    failures = [
        (name, value)
        for name in row.fields
        for value in (TIMES if name in ("starts_at", "deadline", "until") else TEXTS)
        + JSON_VALUES * is_json
        if fails(scene, row.insider, row.method, row.path, row.fields | {name: value})
    ]
    assert failures == []


@pytest.mark.parametrize(
    ("path", "names"),
    [
        ("/api/v1/bots/", "page page_size game owner contest format"),
        ("/api/v1/tournaments/", "game status kind contest"),
        ("/api/v1/matches/", "tournament bot status"),
        ("/api/v1/leaderboards/expoker/", "seats"),
        ("/api/v1/docs/", "lang version script"),
        ("/leaderboards/expoker/", "seats page q"),
        ("/tournaments/", "q game status"),
        ("/api/v1/matches/{match}/games/1/", "seat"),
        ("/bots/{bot}/", "versions"),
        ("/bots/new/", "game"),
        ("/accounts/signup/", "next"),
        ("/admin/arena/bot/", "q p o deleted__exact"),
    ],
)
def test_odd_queries(scene, path, names):
    queries = [f"{name}={value}" for name in names.split() for value in QUERIES]
    assert [q[:40] for q in queries if fails(scene, "admin", "GET", f"{path}?{q}")] == []


@pytest.mark.parametrize("number", [2**63 - 1, 10**18 - 1, HUGE])
def test_huge_ids(scene, number):
    for row in ROWS:
        path = re.sub(r"^(.*/)(\{\w+}|1)/", rf"\g<1>{number}/", row.path)
        if path != row.path:
            assert not fails(scene, row.insider, row.method, path, row.fields), row


def part(disposition, content=b"x", header=b""):
    head = b"--b\r\nContent-Disposition: form-data; " + disposition + b"\r\n" + header
    return head + b"\r\n" + content + b"\r\n"


JSON, MULTIPART, END = "application/json", "multipart/form-data; boundary=b", b"--b--\r\n"
FILE = b'name="file"; filename="bot.py"'
BODIES = {
    "not an object": (JSON, b"[1]"),
    "null": (JSON, b"null"),
    "NaN": (JSON, b'{"deals": NaN}'),
    "deep": (JSON, b"[" * 100_000),
    "deep in a field": (JSON, b'{"options": {"a": ' + b"[" * 900 + b"]" * 900 + b"}}"),
    "long number": (JSON, b'{"deals": ' + b"9" * 5000 + b"}"),
    "not UTF-8": (JSON, b'{"name": "\xff"}'),
    "a codec for a charset": (f"{JSON}; charset=hex", b"7b7d"),
    "escapes for a charset": (f"{MULTIPART}; charset=unicode_escape", part(b'name="name"', b"\\")),
    "unknown charset": (f"{JSON}; a*=nonsense''%41", b"{}"),
    "unknown type": ("text/plain", b"hello"),
    "no boundary": ("multipart/form-data", part(FILE) + END),
    "cut short": (MULTIPART, part(FILE)[:-2]),
    "no parts": (MULTIPART, b"\xff" * 5000),
    "many files": (MULTIPART, part(FILE) * 50 + END),
    "no file name": (MULTIPART, part(b'name="file"; filename=".."') + END),
    "odd file name": (MULTIPART, part(b"name=\"file\"; filename*=hex''%00") + END),
    "bad base64": (MULTIPART, part(FILE, b"a", b"Content-Transfer-Encoding: base64\r\n") + END),
    "long header": (MULTIPART, part(b'name="' + b"x" * 5000 + b'"') + END),
    "many fields": ("application/x-www-form-urlencoded", b"a=1&" * 20_000),
}


@pytest.mark.parametrize("kind", BODIES)
def test_malformed_bodies_are_refused(scene, kind):
    content_type, body = BODIES[kind]
    for path in ("/api/v1/bots/?a=%41", "/api/v1/tournaments/"):
        response = scene.client("admin", by_token=True).generic("POST", path, body, content_type)
        assert 400 <= response.status_code < 500
        assert response.json()
    page = scene.client("admin").generic("POST", "/bots/new/?a=%41", body, content_type)
    assert page.status_code in (200, 400)


def test_an_id_filter_takes_only_whole_numbers(scene):
    refusal = scene.ask("anonymous", "GET", "/api/v1/matches/?bot={bot}.5")
    assert refusal.json() == {"bot": ["Enter a whole number."]}


@pytest.mark.parametrize("method", ["HEAD", "OPTIONS", "PUT"])
def test_other_methods(scene, method):
    paths = {row.path for row in ROWS if row.path.startswith("/api/") and "schema" not in row.path}
    assert [path for path in paths if fails(scene, "admin", method, path)] == []
