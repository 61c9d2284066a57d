"""From upload to leaderboard to log download, with real workers."""

import io
import re
import zipfile

import httpx
import pytest

from tests.live.servers import is_alive, wait_for

GREEDY = b"""
from engine.games.skyjo import Take

def act(view):
    print("thinking")
    if view.phase == "turn" and view.discards[-1] <= 0:
        return Take(max(view.grid, key=lambda slot: view.grid[slot] or 0))
    return view.legal[-1] if view.phase == "drawn" else view.legal[0]
"""


def checked(api, bot):
    def versions():
        found = api.get(f"bots/{bot}/").json()["versions"]
        return found[-1]["status"] != "pending" and found

    return wait_for(versions, "the upload's check")


def house_bots(api, game="expoker"):
    """The two that play quickest."""
    found = api.get("bots/", params={"game": game, "owner": "house"}).json()["results"]
    return [bot["id"] for bot in found if bot["name"] in ("random", "steady")]


def retire(arena, condition):
    """House bots have no owner who could do it."""
    arena.sql(f"UPDATE arena_bot SET retired = TRUE, active_version_id = NULL WHERE {condition}")


def upload_play_and_download(arena):
    api, visitor = arena.client("ada", admin=True), arena.client()
    made = api.post("bots/", data={"name": "greedy", "game": "skyjo"}, files={"file": GREEDY})
    assert made.status_code == 201, made.text
    bot = made.json()["id"]
    assert checked(api, bot)[0]["status"] == "ready"
    api.post(f"bots/{bot}/versions/", files={"file": ("mine.py", b"def act(view):\n    1 / 0\n")})
    assert checked(api, bot)[1]["error"] == "mine.py, line 2: ZeroDivisionError: division by zero"

    terms = {"game": "skyjo", "seats": 2, "deals": 12, "bots": [bot, *house_bots(api, "skyjo")]}
    cup = api.post("tournaments/", json={"name": "cup", **terms})
    assert (cup.status_code, cup.json()["rated"], cup.json()["games_total"]) == (201, True, 72)
    path = f"tournaments/{cup.json()['id']}/"
    wait_for(lambda: visitor.get(path).json()["status"] == "finished", "the tournament")
    assert visitor.get(path).json()["games_played"] == 72

    board = {row["name"]: row for row in visitor.get("leaderboards/skyjo/").json()["results"]}
    assert {name: row["games"] for name, row in board.items()} == dict.fromkeys(
        ["steady", "greedy", "random"], 48
    )
    assert board["random"]["elo"] < board["steady"]["elo"] == 1500
    assert board["greedy"]["version"] == 1
    assert board["greedy"]["low"] < board["greedy"]["elo"] < board["greedy"]["high"]
    standings = visitor.get(f"{path}standings/").json()["results"]
    assert round(sum(row["elo"] for row in standings)) == 3 * 1500

    match = visitor.get("matches/", params={"bot": bot}).json()["results"][0]["id"]
    logs = visitor.get(f"{path}logs/").content
    with zipfile.ZipFile(io.BytesIO(logs)) as archive:
        assert len(archive.namelist()) == 6
        assert archive.read(f"match-{match}.jsonl") == visitor.get(f"matches/{match}/log/").content
    (arena.folder / "logs.zip").write_bytes(logs)
    assert "72 games follow the rules" in arena.run("verify", "logs.zip").stdout
    assert "thinking" in api.get(f"matches/{match}/consoles/{bot}/").text
    assert visitor.get(f"matches/{match}/consoles/{bot}/").status_code == 404

    page = visitor.get(f"{arena.url}/leaderboards/skyjo/").text
    assert "greedy" in page
    styles = re.findall(r'href="(/static/[^"]+\.css)"', page)
    assert {visitor.get(arena.url + style).status_code for style in styles} == {200}


def stop_cleanly(arena):
    processes = arena.family()
    assert arena.stop() == 0
    wait_for(lambda: not any(map(is_alive, processes)), "every process to end")
    assert "Traceback" not in arena.output


def test_the_whole_job_with_no_other_server(make_arena):
    arena = make_arena().start("--workers", "1")
    upload_play_and_download(arena)
    stop_cleanly(arena)


@pytest.mark.slow
def test_the_first_visit_shows_a_leaderboard_and_a_link_makes_the_administrator(make_arena):
    arena = make_arena(ARENA_LADDER="on").start(from_nothing=True)
    retire(arena, "name = 'expert'")  # whose matches take many times as long
    api = arena.client()
    for game in ("skyjo", "expoker"):
        rows = wait_for(lambda g=game: api.get(f"leaderboards/{g}/").json()["results"], game)
        assert {row["owner"] for row in rows} == {"house"}
        assert len(rows) >= 2

    [link] = re.findall(r"http://\S+/link/\S+", arena.output)
    with httpx.Client(trust_env=False, follow_redirects=True, timeout=60) as browser:
        browser.get(link)
        form = {"username": "ada", "password1": "a long phrase", "password2": "a long phrase"}
        browser.post(link, data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
        assert browser.get(f"{arena.url}/admin/").url.path == "/admin/"
        assert browser.get(link).status_code == 404

    arena.stop()
    arena.start("--only", "web")
    assert arena.output.count("/link/") == 1
