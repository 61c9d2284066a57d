"""Memory that must stay flat: a worker's over many games, and the web server's in a download."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.speed.arenas import small_and_large
from benchmarks.speed.databases import SQLITE
from benchmarks.speed.measure import Measure
from engine.limits import MB
from tests.live.servers import Arena, wait_for

_GAMES = 100_000
_FLAT = {"target": 1.1, "goal": 1.02}


def measure() -> Iterator[Measure]:
    with tempfile.TemporaryDirectory(prefix="arena-speed-") as folder:
        yield _download(Path(folder, "download"))
        yield from _worker(Path(folder, "worker"))


def _worker(folder: Path) -> Iterator[Measure]:
    with ExitStack() as stack:
        arena = Arena(folder, ARENA_WORKERS="1")
        stack.callback(arena.kill)
        api = stack.enter_context(arena.start().client("organiser", admin=True))
        house = api.get("bots/?game=expoker&owner=house").json()["results"]
        bots = [bot["id"] for bot in house if bot["name"] in ("random", "steady")]
        terms = {"name": "long", "game": "expoker", "deals": _GAMES // 2, "bots": bots}
        cup = f"tournaments/{api.post('tournaments/', json=terms).json()['id']}/"

        def after(games: int) -> list[tuple[int, int]]:
            def is_there() -> bool:
                time.sleep(2)
                return api.get(cup).json()["games_played"] >= games

            wait_for(is_there, f"{games:,} games", seconds=3600)
            [worker], [scheduler] = arena.parts("matches"), arena.parts("scheduler")
            [template] = worker.children()
            return [(part.pid, part.memory_info().rss) for part in (worker, template, scheduler)]

        early, late = after(_GAMES // 10), after(_GAMES)
    names = ("A worker", "Its template", "The scheduler")
    for name, (first, before), (last, now) in zip(names, early, late, strict=True):
        assert first == last, f"{name} was replaced on the way"
        yield Measure(
            f"{name}: memory after {_GAMES:,} games and a tenth",
            now / before,
            detail=f"{now / MB:.1f} MB against {before / MB:.1f}",
            **_FLAT,
        )


def _download(folder: Path) -> Measure:
    peaks, sizes = [], []
    with small_and_large(SQLITE) as arenas:
        for each in arenas:
            with ExitStack() as stack:
                arena = Arena(folder, DATABASE_URL=each.database.url)
                stack.callback(arena.kill)
                api = stack.enter_context(arena.start("--only", "web").client())
                path = f"tournaments/{each.scene.ids['finished']}/"
                sizes.append(api.get(path).json()["games_played"])
                web, peak = arena.parts("web"), 0
                with api.stream("GET", f"{path}logs/") as response:
                    for _ in response.raise_for_status().iter_bytes(64 * 1024):
                        peak = max(peak, *(process.memory_info().rss for process in web))
                peaks.append(peak)
    return Measure(
        "A web process: memory in sending ten times the logs",
        peaks[1] / peaks[0],
        detail=f"{peaks[1] / MB:.1f} MB for {sizes[1]:,} games, "
        f"against {peaks[0] / MB:.1f} for {sizes[0]:,}",
        **_FLAT,
    )
