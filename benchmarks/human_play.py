"""Does a person wait longer for the bots as a game goes on? Against a real `arena serve`.

python -m benchmarks.human_play [--seats 4] [--games skyjo golf]

It makes the requests that the page makes, against `expert`, and follows every hint. The exit
status is 1 if a target is missed. docs/speed.md has the figures.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import httpx

from benchmarks.speed.measure import Measure, show
from engine.games import BUILT_IN
from tests.live.servers import Arena, wait_for

POLL_SECONDS = 0.05


def measure(arena: Arena, games: Sequence[str], seats: int) -> Iterator[Measure]:
    api = arena.client("player")
    wait_for(lambda: arena.parts("template"), "the workers")
    for game in games:
        waits, hints = _play(api, game, seats)
        third = len(waits) // 3
        early, late = median(waits[:third]), median(waits[-third:])
        detail = (
            f"{len(waits)} waits, of {early:.2f} s early and {late:.2f} s late; "
            f"a hint takes {median(hints):.2f} s"
        )
        yield Measure(
            f"{game}: the last third's wait over the first's", late / early, 2, 1.5, detail
        )


def _play(api: httpx.Client, game: str, seats: int) -> tuple[list[float], list[float]]:
    """The seconds that each answer of the bots took, and each hint."""
    bots = api.get("bots/", params={"game": game}).raise_for_status().json()["results"]
    opponents = [bot["id"] for bot in bots if bot["name"] == "expert"] * (seats - 1)
    scene = api.post("plays/", json={"game": game, "opponents": opponents}).json()
    waits, hints = [], []
    while scene["status"] == "your_turn":
        scene, seconds = _ask(api, scene, "hint/")
        hints.append(seconds)
        before = scene["moves"]
        scene, seconds = _ask(api, scene, "", choice=scene["hint"]["choice"])
        if scene["moves"] > before + 1:
            waits.append(seconds)
    assert scene["status"] == "over", scene["status"]
    assert not scene["faults"], scene["faults"]
    return waits, hints


def _ask(api: httpx.Client, scene: Any, route: str, **fields: int) -> tuple[Any, float]:
    started, path = time.monotonic(), f"plays/{scene['key']}/"
    since = {"since": scene["moves"] + 1}
    sent = {"moves": scene["moves"], **since, **fields}
    scene = api.post(path + route, json=sent).raise_for_status().json()
    while scene["status"] == "bots_turn" or (scene["hint"] or {}).get("status") == "thinking":
        time.sleep(POLL_SECONDS)
        scene = api.get(path, params=since).raise_for_status().json()
    return scene, time.monotonic() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, default=4, choices=range(2, 5))
    parser.add_argument("--games", nargs="+", default=list(BUILT_IN), choices=list(BUILT_IN))
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        arena = Arena(Path(folder)).start("--workers", "1")
        try:
            met = show(measure(arena, given.games, given.seats))
        finally:
            arena.kill()
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
