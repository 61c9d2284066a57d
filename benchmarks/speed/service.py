"""Tournaments through `arena serve`, against `arena tournament` and against half the workers.

These are on the wall clock, so the machine must have two cores and nothing else to do.
"""

import math
import signal
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import psutil

from benchmarks.speed.measure import Measure, SideBySide
from bots import YARDSTICK, house_bots
from tests.live.servers import Arena, Postgres, Redis, wait_for

_BOTS = 3
_GAMES_PER_DEAL = 2 * math.comb(_BOTS, 2)
_DEALS_PER_WORKER = {"skyjo": 40, "expoker": 60}  # a few seconds' worth, in whole matches
_ROUNDS = 5
_EMBEDDED, _SERVERS = "SQLite", "PostgreSQL and Redis"


def measure() -> Iterator[Measure | str]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="arena-speed-")))
        command = _Command(folder)
        services = {name: _Service(stack, folder / name, name, 2) for name in (_EMBEDDED, _SERVERS)}
        alone = _Service(stack, folder / "alone", _EMBEDDED, 1)
        for game in _DEALS_PER_WORKER:
            runs: dict[str, Callable[[str], float]] = {
                _EMBEDDED: services[_EMBEDDED].play,
                "command": partial(command.play, workers=2),
                _SERVERS: services[_SERVERS].play,
            }
            if game == "skyjo":
                runs = {
                    "one worker": alone.play,
                    **runs,
                    "one job": partial(command.play, workers=1),
                }
            costs = SideBySide({name: partial(run, game) for name, run in runs.items()}, _ROUNDS)
            for name, service in services.items():
                busy = statistics.median(service.busy_shares[-_ROUNDS:])
                yield _against_the_command(game, name, costs, busy)
            if "one worker" in runs:
                yield _two_against_one(costs)
    yield (
        "From the request to the standings, a tournament also takes "
        f"{statistics.median(services[_EMBEDDED].waits):.1f} s to start and end. "
        f"`arena tournament` takes {statistics.median(command.waits):.1f} s."
    )


def _against_the_command(game: str, name: str, costs: SideBySide, busy: float) -> Measure:
    served, local = (1 / costs.median(each) for each in (name, "command"))
    return Measure(
        f"{game.title()} on {name}, against the command",
        costs.ratio("command", name),
        target=0.85,
        goal=0.95,
        detail=f"{served:,.0f} games a second against {local:,.0f}, with two workers, "
        f"who were inside a match {busy:.0%} of the time",
        form="{:.0%}",
    )


def _two_against_one(costs: SideBySide) -> Measure:
    two, one = (1 / costs.median(name) for name in (_EMBEDDED, "one worker"))
    return Measure(
        "Two workers against one",
        costs.ratio("one worker", _EMBEDDED),
        target=1.7,
        goal=1.9,
        detail=f"{two:,.0f} Skyjo games a second against {one:,.0f}, on SQLite. "
        f"`arena tournament` gains {costs.ratio('one job', 'command'):.2f}x",
    )


def _source(game: str) -> bytes:
    bundle = house_bots(game)[YARDSTICK]
    return bundle.files[bundle.entry]


class _Command:
    def __init__(self, folder: Path) -> None:
        self._arena, self.waits = Arena(folder), list[float]()

    def play(self, game: str, workers: int) -> float:
        """Seconds a game, less the start and end that a run of one deal also has."""
        files = [self._arena.folder / f"bot{number}.py" for number in range(_BOTS)]
        for file in files:
            file.write_bytes(_source(game))

        def seconds(deals: int) -> float:
            started = time.perf_counter()
            self._arena.run("tournament", game, *files, "--deals", deals, "--jobs", workers)
            return time.perf_counter() - started

        deals = workers * _DEALS_PER_WORKER[game]
        self.waits.append(seconds(1))
        return (seconds(1 + deals) - self.waits[-1]) / (deals * _GAMES_PER_DEAL)


class _Service:
    """Frozen between its turns, so that its idling costs the others nothing."""

    def __init__(self, stack: ExitStack, folder: Path, name: str, workers: int) -> None:
        self._workers, settings = workers, {}
        self.waits, self.busy_shares = list[float](), list[float]()
        if name == _SERVERS:
            postgres, redis = stack.enter_context(closing(Postgres())), Redis()
            stack.callback(redis.kill)
            database = postgres.start().new_database()
            settings = {"DATABASE_URL": database, "REDIS_URL": redis.start().url}
        self._arena = Arena(folder, ARENA_WORKERS=str(workers), **settings)
        stack.callback(self._arena.kill)
        self._api = stack.enter_context(self._arena.start().client("organiser", admin=True))
        self._fields = {game: self._upload(game) for game in _DEALS_PER_WORKER}
        pending = "SELECT id FROM arena_version WHERE status = 'pending'"
        wait_for(lambda: not self._arena.sql(pending), "the uploads' checks")
        self._hold("skyjo", deals=10)  # which starts the workers' sandboxes
        self._freeze()

    def play(self, game: str) -> float:
        """Seconds a game, from the start of the first match until the last has been counted."""
        self._arena.signal_all(signal.SIGCONT)
        cup = self._hold(game, self._workers * _DEALS_PER_WORKER[game])
        rows = self._arena.sql(
            f"SELECT finished_at, seconds FROM arena_match WHERE tournament_id = {cup['id']}"
        )
        self._freeze()
        ends = [(_timestamp(end), seconds) for end, seconds in rows]
        playing = max(end for end, _ in ends) - min(end - seconds for end, seconds in ends)
        self.waits.append(_timestamp(cup["ended_at"]) - _timestamp(cup["starts_at"]) - playing)
        self.busy_shares.append(sum(seconds for _, seconds in ends) / playing / self._workers)
        return playing / cup["games_played"]

    def _freeze(self) -> None:
        """Not the web server, which costs nothing idle, and would replace its processes."""
        for process in set(self._arena.family()) - set(self._arena.parts("web")):
            with suppress(psutil.NoSuchProcess):
                process.suspend()

    def _upload(self, game: str) -> list[int]:
        files = {"file": ("bot.py", _source(game))}
        forms = ({"name": f"bot{number}", "game": game} for number in range(_BOTS))
        return [self._api.post("bots/", data=form, files=files).json()["id"] for form in forms]

    def _hold(self, game: str, deals: int) -> dict:
        """A rated tournament, so that it counts on two boards and both are refitted."""

        def ended() -> dict | None:
            time.sleep(0.9)  # each look takes a little from the workers
            cup = self._api.get(address).json()
            return cup if cup["ended_at"] else None

        terms = {"name": "cup", "game": game, "deals": deals, "bots": self._fields[game]}
        address = f"tournaments/{self._api.post('tournaments/', json=terms).json()['id']}/"
        cup = wait_for(ended, "the tournament's end")
        assert (cup["status"], cup["rated"]) == ("finished", True), cup
        return cup


def _timestamp(moment: datetime | str) -> float:
    return datetime.fromisoformat(str(moment)).timestamp()
