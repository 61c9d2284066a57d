"""How long is it from a press of Try to its result and replay? Against a real `arena serve`.

python -m benchmarks.tryout [--rounds 5]

It makes the requests that the page makes. The exit status is 1 if a target is missed.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import httpx

from benchmarks.speed.measure import Measure, show
from bots import house_bots, starter, yardstick
from engine.games import BUILT_IN
from tests.live.servers import Arena, wait_for

GAME = "skyjo"  # wherever one is enough
POLL_SECONDS = 0.2  # as in try.js
FAULTY = {
    "crashes": "def act(view):\n    return 1 / 0\n",
    "never returns": "def act(view):\n    while True: pass\n",
    "sleeps": "import time\ndef act(view):\n    time.sleep(600)\n",
    "prints without end": "def act(view):\n    while True: print()\n",
}


@dataclass(frozen=True)
class Press:
    seconds: float
    games: int


def measure(arena: Arena, rounds: int) -> Iterator[Measure | str]:
    api = arena.client("author", admin=True)
    wait_for(lambda: arena.parts("template"), "the workers")
    first = _press(api, GAME, starter(GAME))
    yield f"The first try after the arena has started takes {first.seconds:.1f} s."

    def presses(game: str, source: str, opponent: str) -> list[Press]:
        # Each is an edit, since a worker keeps the bots that it has compiled.
        return [_press(api, game, f"{source}# {time.time()}\n", opponent) for _ in range(rounds)]

    for game in BUILT_IN:
        for opponent in (yardstick(game), *house_bots(game).keys() & {"expert"}):
            name = f"The {game} starter against {opponent}"
            yield _seconds(name, presses(game, starter(game), opponent))
    for fault, source in FAULTY.items():
        yield _seconds(f"A bot that {fault}", [_press(api, GAME, source, has_fault=True)])

    idle = presses(GAME, starter(GAME), yardstick(GAME))
    cup = {"name": "cup", "game": GAME, "seats": 2, "deals": 1000}
    path = f"tournaments/{api.post('tournaments/', json=cup).raise_for_status().json()['id']}/"
    wait_for(lambda: api.get(path).json()["games_played"], "the tournament")
    busy = presses(GAME, starter(GAME), yardstick(GAME))
    assert api.get(path).json()["status"] == "running", "the tournament ended too soon"
    ratio = median(press.seconds for press in busy) / median(press.seconds for press in idle)
    detail = f"busy: {_detail(busy)}; idle: {_detail(idle)}"
    yield Measure("Beside a tournament, over the time when idle", ratio, 2, 1.5, detail)


def _press(
    api: httpx.Client, game: str, source: str, opponent: str = "random", has_fault: bool = False
) -> Press:
    started, asked = time.monotonic(), {"game": game, "source": source, "opponent": opponent}
    report = api.post("tryouts/", json=asked).raise_for_status().json()
    path = f"tryouts/{report['id']}/"
    while report["status"] == "waiting":
        time.sleep(POLL_SECONDS)
        report = api.get(path).raise_for_status().json()
    assert (report["status"], bool(report["fault"])) == ("finished", has_fault), report["summary"]
    api.get(f"{path}games/1/").raise_for_status()
    return Press(time.monotonic() - started, len(report["games"]))


def _seconds(name: str, presses: list[Press]) -> Measure:
    figure = median(press.seconds for press in presses)
    return Measure(name, figure, target=5, goal=3.5, detail=_detail(presses), form="{:.1f} s")


def _detail(presses: list[Press]) -> str:
    seconds, games = [press.seconds for press in presses], median(press.games for press in presses)
    return f"{min(seconds):.1f} to {max(seconds):.1f} s, games: {games:g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 10), help="of each case")
    rounds = parser.parse_args().rounds  # more would pass the hourly limit
    with tempfile.TemporaryDirectory() as folder:
        arena = Arena(Path(folder)).start("--workers", "2")
        try:
            met = show(measure(arena, rounds))
        finally:
            arena.kill()
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
