"""Odd input is either taken as it stands, or refused with its cause and with nothing changed."""

import re
from html import escape

import pytest

from arena.models import Tournament
from tests.service.every_route.route_table import ROWS
from tests.service.every_route.scene import undone
from tests.service.world import PASSWORD, refusal_in

HUGE = 10**30
MARKUP = "<zz a='\">"
WORDS = ["NaN", "-1", "²", str(HUGE)]
TEXTS = ["", "a\0b", "x" * 300, MARKUP, *WORDS]
TIMES = ["9999-12-31T23:59:59-23:00", "9999-12-31T23:59", "0001-01-01T00:00+23:00", "0001-01-01"]
JSON_VALUES = [None, True, -HUGE, 10**400, 1e308, "\ud800", [[]], [HUGE], {"\ud800": "\0"}]

FREE_TEXT = [MARKUP, *WORDS, -HUGE, 1e308]  # a number is taken as the text that spells it

# The odd values that are right for a field. Every other one must be refused.
TAKEN_EVERYWHERE = {
    "name": FREE_TEXT,
    "repeat": [""],
    "note": ["", *FREE_TEXT],
    "section": ["", *FREE_TEXT],
    "description": ["", "x" * 300, 10**400, *FREE_TEXT],
}
TAKEN_BY_FORMS = TAKEN_EVERYWHERE | {
    **dict.fromkeys(["label", "reason"], FREE_TEXT),
    **dict.fromkeys(["time_limit", "max_games", "seats"], ("",)),
    "seed": ["", *FREE_TEXT],
    **dict.fromkeys(["private", "allows_reviews"], TEXTS),  # a box is ticked or not
    "file": ["x" * 300, MARKUP, *WORDS],  # a bot is checked later, and a roster's row is a name
}
TAKEN_BY_THE_API = TAKEN_EVERYWHERE | {
    **dict.fromkeys(["time_limit", "max_games", "starts_at", "bots"], (None,)),
    "seed": ["", None, *FREE_TEXT],
    **dict.fromkeys(["private", "allows_reviews"], (True,)),
    "team_code": [""],
    "seat": [""],
}
CONFIRMED_BY_NAME = ["/courses/{course}/delete/", "/contests/{homework}/delete/"]
TAKEN_ON_ONE_PATH = {
    "/accounts/signup/": {"username": WORDS},
    "/accounts/pseudonym/": {"pseudonym": ["NaN", "-1"]},
    "/moderation/bot/{bot}/": dict.fromkeys(["text", "reason"], ("", *FREE_TEXT)),
    "/api/v1/moderation/accounts/{account}/": {"active": [True]},
    "/accounts/login/": {"next": TEXTS},
    # As a bot, markup is refused for being a saved web page.
    **{path: {"file": ["x" * 300, *WORDS]} for path in ("/bots/new/", "/bots/{bot}/")},
    "/contests/{graded}/grading/bots/new/": {"file": ["x" * 300, *WORDS]},
    "/contests/{graded}/grading/{marked}/": {"reason": ["x" * 300, *FREE_TEXT]},
    "/contests/{graded}/grading/edit/": dict.fromkeys(
        ["works", "rank", "late_percent_per_day", "most_late_percent"], ("",)
    ),
    "/api/v1/contests/{graded}/grading/": {"regrade": [True]},
    # Code is read only in the sandbox, but markup is refused for being a saved web page.
    **{
        f"/api/v1/{place}tryouts/": {
            "source": ["x" * 300, *WORDS, -HUGE, 10**400, 1e308],
            "same_deals_as": [None],
        }
        for place in ("", "contests/{contest}/")
    },
    "/api/v1/replays/": {"game": [""], "log": [""]},
    "/api/v1/courses/accept/": {"name": ["", *FREE_TEXT]},
    **{path: {"name": []} for path in CONFIRMED_BY_NAME},
}
# The refusals of the API that are not a 400 under the field's name.
OTHER_REFUSALS = {
    ("/api/v1/plays/{play}/", "moves"): (409, ["-1", -HUGE]),  # the game is at another move
    ("/api/v1/replays/", "game"): (404, ["-1", str(HUGE)]),
    ("/api/v1/contests/accept/", "invitation"): (404, [*FREE_TEXT, "x" * 300, 10**400]),
    ("/api/v1/courses/accept/", "invitation"): (404, [*FREE_TEXT, "x" * 300, 10**400]),
    ("/api/v1/courses/staff/accept/", "invitation"): (404, [*FREE_TEXT, "x" * 300, 10**400]),
}
# These count towards a limit on attempts, even if they are refused.
COUNTED = re.compile(r'INSERT INTO "(arena_uploadattempt|axes_accessattempt)"')

# One route for each set of fields.
WITH_FIELDS = {id(row.fields): row for row in reversed(ROWS) if row.fields}.values()


def sound_request(scene, row):
    """Who asks, and with what fields, so that only an odd value can be the cause of a refusal."""
    ids = scene.ids
    match row.path.removeprefix("/api/v1/"):
        case "/accounts/login/":
            return "anonymous", row.fields | {"password": PASSWORD}
        case "/tournaments/new/":
            return "admin", row.fields
        case "challenges/":
            Tournament.objects.filter(pk=ids["scheduled"]).update(status="cancelled")  # for room
            return "owner", row.fields | {"bot": ids["bot"], "opponent": ids["house"]}
        case "contests/accept/":
            return "stranger", row.fields | {"invitation": ids["invitation"]}
        case "courses/accept/":
            return "stranger", row.fields | {"invitation": ids["course_invitation"]}
        case "courses/staff/accept/":
            return "stranger", {"invitation": ids["staff_link"]}
        case "plays/":
            return "owner", row.fields | {"opponents": [ids["house"]]}
        case "replays/":
            log = scene.ask("owner", "GET", "/api/v1/matches/{match}/log/").getvalue()
            return "owner", row.fields | {"file": log}
    return row.insider, row.fields


def answer(scene, who, *request):
    """The response, and the statements by which it changed anything but a count of attempts."""
    with undone() as writes:
        response = scene.ask(who, *request)
        if response.streaming:
            response.getvalue()
    return response, [statement for statement in writes if not COUNTED.match(statement)]


def status_of_a_harmless(scene, who, *request):
    response, changes = answer(scene, who, *request)
    assert changes == [], request
    return response.status_code


@pytest.mark.slow
@pytest.mark.parametrize("row", WITH_FIELDS, ids=str)
def test_odd_values_in_each_field(scene, row):
    who, fields = sound_request(scene, row)
    is_api = row.path.startswith("/api/")
    taken = (TAKEN_BY_THE_API if is_api else TAKEN_BY_FORMS) | TAKEN_ON_ONE_PATH.get(row.path, {})
    success = answer(scene, who, row.method, row.path, fields)[0].status_code
    assert success in ((200, 201) if is_api else (302,))

    def is_right(name, value):
        response, changes = answer(scene, who, row.method, row.path, fields | {name: value})
        if value in taken.get(name, ()):
            return response.status_code == success
        if not is_api:
            is_explained = response.status_code == 200 and refusal_in(response)
            return is_explained and MARKUP not in response.text and not changes
        status, values = OTHER_REFUSALS.get((row.path, name), (400, ()))
        if value in values:
            return response.status_code == status and refusal_in(response) and not changes
        return response.status_code == 400 and name in response.json() and not changes

    wrong = [
        (name, value)
        for name in fields
        for value in (TIMES if name in ("starts_at", "deadline", "until") else TEXTS)
        + JSON_VALUES * (is_api and "file" not in fields)
        if not is_right(name, value)
    ]
    assert wrong == []


NAMING_NOTHING = [*CONFIRMED_BY_NAME, "/api/v1/courses/accept/"]  # that they answer with
NAMING = [row for row in WITH_FIELDS if "name" in row.fields and row.path not in NAMING_NOTHING]


@pytest.mark.parametrize("row", NAMING, ids=str)
def test_an_odd_name_comes_back_as_text(scene, row):
    who, fields = sound_request(scene, row)
    made = scene.ask(who, row.method, row.path, fields | {"name": MARKUP})
    if row.path.startswith("/api/"):
        assert made.json()["name"] == MARKUP
    else:
        page = scene.client(who).get(made["Location"]).text
        assert (escape(MARKUP) in page, MARKUP in page) == (True, False)


QUERIES = ["-1", "1.5", "1e40", "nan", "²", "%ff", MARKUP, str(HUGE), "9" * 5000]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "names", "status", "status_of_zero"),
    [
        ("/api/v1/bots/", "page format", 404, 404),
        ("/api/v1/bots/", "page_size", 400, 400),
        ("/api/v1/bots/", "game owner", 200, 200),
        ("/api/v1/bots/", "contest", 400, 200),
        ("/api/v1/tournaments/", "game", 200, 200),
        ("/api/v1/tournaments/", "status kind", 400, 400),
        ("/api/v1/tournaments/", "contest", 400, 200),
        ("/api/v1/matches/", "tournament bot", 400, 200),
        ("/api/v1/matches/", "status", 400, 400),
        ("/api/v1/matches/{match}/games/1/", "seat", 400, 200),
        ("/api/v1/leaderboards/expoker/", "seats", 400, 400),
        ("/api/v1/docs/", "lang version script", 200, 200),
        ("/leaderboards/expoker/", "seats", 404, 404),
        ("/leaderboards/expoker/", "page q", 200, 200),
        ("/tournaments/", "q game status", 200, 200),
        ("/bots/{bot}/", "versions", 200, 200),
        ("/bots/new/", "game", 200, 200),
        ("/accounts/signup/", "next", 200, 200),
        ("/admin/arena/bot/", "q p o", 200, 200),
        ("/admin/arena/bot/", "deleted__exact", 302, 200),
    ],
)
def test_odd_queries(scene, path, names, status, status_of_zero):
    expected = dict.fromkeys(QUERIES, status) | {"0": status_of_zero, "%00": 400}
    for name in names.split():
        for value, wanted in expected.items():
            response, changes = answer(scene, "admin", "GET", f"{path}?{name}={value}")
            assert (response.status_code, changes) == (wanted, []), (name, value[:40])
            assert response["Content-Type"] == "application/json" or MARKUP not in response.text


# These are answered before the last number in the path is looked up, or with a message.
NOT_404 = {
    "/bots/{bot}/versions/1/activate/": 302,
    "/bots/{entry}/versions/1/activate/": 302,
    "/api/v1/matches/{open_match}/games/1/": 409,
    "/api/v1/matches/{open_match}/games/1/reviews/0/": 409,
    "/api/v1/plays/{play}/games/1/": 409,
}


@pytest.mark.slow
@pytest.mark.parametrize("number", [2**63 - 1, 10**18 - 1, HUGE])
def test_a_huge_id_is_not_found(scene, number):
    wrong = {}
    for row in ROWS:
        path = re.sub(r"^(.*/)(\{\w+}|1)/", rf"\g<1>{number}/", row.path)
        if path != row.path:
            who = "admin" if row.statuses[row.insider] in ("401", "403") else row.insider
            status = status_of_a_harmless(scene, who, row.method, path, row.fields)
            if status != NOT_404.get(row.path, 404):
                wrong[str(row)] = status
    assert wrong == {}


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
# Django cannot take these apart. In any other, a page finds a form whose fields are missing.
UNREADABLE = "no boundary, no parts, many files, bad base64, long header, many fields".split(", ")


@pytest.mark.parametrize("kind", BODIES)
def test_malformed_bodies_are_refused(scene, kind):
    content_type, body = BODIES[kind]
    api, browser = scene.client("admin", by_token=True), scene.client("admin")
    with undone() as writes:
        for path in ("/api/v1/bots/?a=%41", "/api/v1/tournaments/"):
            response = api.generic("POST", path, body, content_type)
            assert response.status_code == (415 if kind == "unknown type" else 400)
            assert refusal_in(response)
        page = browser.generic("POST", "/bots/new/?a=%41", body, content_type)
    assert writes == []
    if kind in UNREADABLE:
        assert page.status_code == 400
    else:
        assert (page.status_code, "is required" in refusal_in(page)) == (200, True)


def test_an_id_filter_takes_only_whole_numbers(scene):
    refusal = scene.ask("anonymous", "GET", "/api/v1/matches/?bot={bot}.5")
    assert refusal.json() == {"bot": ["Enter a whole number."]}


@pytest.mark.slow
@pytest.mark.parametrize("method", ["HEAD", "OPTIONS", "PUT"])
def test_other_methods(scene, method):
    rows = [row for row in ROWS if row.path.startswith("/api/") and "schema" not in row.path]
    expected = {row.path: 200 if method == "OPTIONS" else 405 for row in rows}
    if method == "HEAD":
        expected["/api/v1/tournaments/{scheduled}/"] = 200  # it has no row of its own for a GET
        expected |= {row.path: int(row.statuses["admin"]) for row in rows if row.method == "GET"}
    found = {path: status_of_a_harmless(scene, "admin", method, path) for path in expected}
    assert found == expected
