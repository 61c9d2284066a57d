"""Does one account's slowest tournament hold up anyone else? Against a real `arena serve`.

python -m benchmarks.fair_shares [--accounts 1]

The exit status is 1 if a target is missed. docs/tournaments.md has the method and the figures.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import httpx

from benchmarks.speed.measure import Measure, show
from engine.limits import MOST_CPU_SECONDS
from engine.stats.ranks import LEAST_RANKED_DEALS
from tests.live.servers import Arena, wait_for

GAME = "skyjo"
QUICK = "import random\n\ndef act(view):\n    return random.choice(view.legal)\n"
# It uses most of its time twice over, thinking and asleep, under any limit.
SLOW = """
import random, time
is_first = True
def act(view):
    global is_first
    if is_first:
        is_first, until = False, time.process_time() + 0.8 * view.time_left
        time.sleep(0.8 * view.time_left)
        while time.process_time() < until:
            pass
    return random.choice(view.legal)
"""


def measure(arena: Arena, accounts: int) -> Iterator[Measure | str]:
    organiser, author = arena.client("organiser", admin=True), arena.client("author")
    house = [bot["id"] for bot in _get(author, f"bots/?owner=house&game={GAME}")["results"]]
    wait_for(lambda: _is_resting(author), "the house bots' ratings", seconds=3600)
    alone = _seconds(lambda: _small_tournament(organiser, house))

    hogs = [arena.client(f"hog{number}") for number in range(accounts)]
    fields = [[_upload(hog, name, SLOW) for name in "ab"] for hog in hogs]
    cups = []
    for hog, bots in zip(hogs, fields, strict=True):
        wait_for(lambda: all(_is_ready(hog, bot) for bot in bots), "the slow checks")  # noqa: B023
        terms = {"bots": bots, "deals": 1000, "time_limit": MOST_CPU_SECONDS}
        forecast = _post(hog, "tournaments/forecast/", _draft(**terms))["seconds"]
        cups.append(_post(hog, "tournaments/", _draft(**terms))["id"])
    yield f"A slow tournament should take {2000 * 1.6 * MOST_CPU_SECONDS / 3600:.0f} hours alone."
    yield f"Its forecast is {forecast / 3600:.0f}."
    wait_for(lambda: _running(author, cups), "them to start", seconds=600)
    time.sleep(20)  # their bots are on the ladder too, and between them they fill every worker

    beside = _seconds(lambda: _small_tournament(organiser, house))
    yield Measure(
        "An organiser's small tournament, in seconds",
        beside,
        target=3 * alone + 15,
        goal=2 * alone + 10,
        detail=f"{alone:.1f} s alone",
        form="{:.1f}",
    )
    time.sleep(20)
    yield Measure(
        f"A quick new bot's first {LEAST_RANKED_DEALS} deals, in seconds",
        _seconds(lambda: _first_rating(author)),
        target=120,
        goal=30,
        detail="from its upload",
        form="{:.1f}",
    )

    for hog in hogs[:1]:
        for name in "cdef":
            _upload(hog, name, SLOW)
    time.sleep(3)
    yield Measure(
        "A person's slowest move beside slow checks, in seconds",
        max(_moves(author, house[0])),
        target=5,
        goal=2,
        detail="until it is their turn again",
        form="{:.1f}",
    )

    def cancel() -> None:
        for hog, cup in zip(hogs, cups, strict=True):
            _post(hog, f"tournaments/{cup}/cancel/", None)
        wait_for(lambda: not any(bot.is_running() for bot in playing), "the games to stop")

    playing = [bot for bot in arena.parts("bot") if time.time() - bot.create_time() > 20]
    detail = f"until the {len(playing)} processes of its games have ended"
    yield Measure("A cancel, in seconds", _seconds(cancel), 10, 3, detail, form="{:.1f}")


def _small_tournament(organiser: httpx.Client, bots: list[int]) -> None:
    path = f"tournaments/{_post(organiser, 'tournaments/', _draft(bots=bots, deals=50))['id']}/"
    wait_for(lambda: _get(organiser, path)["status"] == "finished", "its end", seconds=600)


def _first_rating(author: httpx.Client) -> None:
    path = f"bots/{_upload(author, 'quick', QUICK)}/ratings/"

    def games() -> int:
        return sum(row["games"] for row in _get(author, path)["results"] if row["seats"] == 2)

    wait_for(lambda: games() >= 2 * LEAST_RANKED_DEALS, "its rating", seconds=600)


def _moves(person: httpx.Client, opponent: int) -> Iterator[float]:
    path = f"plays/{_post(person, 'plays/', {'game': GAME, 'opponents': [opponent]})['key']}/"

    def move() -> None:
        _post(person, path, {"moves": _get(person, path)["moves"], "choice": 0})
        wait_for(lambda: _get(person, path)["status"] != "bots_turn", "the bots")

    return (_seconds(move) for _ in range(10))


def _is_resting(api: httpx.Client) -> bool:
    time.sleep(2)
    rated = _get(api, f"leaderboards/{GAME}/")["count"]
    return bool(rated) and not any(_matches(api, status) for status in ("queued", "running"))


def _running(api: httpx.Client, cups: list[int]) -> int:
    return sum(match["tournament"] in cups for match in _matches(api, "running"))


def _matches(api: httpx.Client, status: str) -> list[dict]:
    return _get(api, f"matches/?status={status}")["results"]


def _is_ready(api: httpx.Client, bot: int) -> bool:
    [version] = _get(api, f"bots/{bot}/")["versions"]
    assert version["status"] != "rejected", version
    return version["status"] == "ready"


def _upload(api: httpx.Client, name: str, source: str) -> int:
    given = {"data": {"name": name, "game": GAME}, "files": {"file": ("bot.py", source.encode())}}
    return api.post("bots/", **given).raise_for_status().json()["id"]


def _draft(**terms: object) -> dict[str, object]:
    return {"name": "cup", "game": GAME, "seats": 2, **terms}


def _get(api: httpx.Client, path: str) -> dict:
    return api.get(path).raise_for_status().json()


def _post(api: httpx.Client, path: str, body: object) -> dict:
    return api.post(path, json=body).raise_for_status().json()


def _seconds(action: Callable[[], None]) -> float:
    started = time.monotonic()
    action()
    return time.monotonic() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accounts", type=int, default=1, help="with a slow tournament each")
    accounts = parser.parse_args().accounts
    with tempfile.TemporaryDirectory() as folder:
        arena = Arena(Path(folder), ARENA_LADDER="on").start("--workers", "2")
        try:
            met = show(measure(arena, accounts))
        finally:
            arena.kill()
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
