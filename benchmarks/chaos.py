"""Plays one seeded tournament in peace, and again while parts are killed and frozen.

    python -m benchmarks.chaos --games 20000 --faults 54

The seed fixes the games and the order of the faults. Where each fault lands is left to chance,
but the run fails unless every one is seen to strike a live process while games remain.
Only servers that this starts for itself are touched.
"""

import argparse
import hashlib
import io
import math
import random
import signal
import socket
import sqlite3
import sys
import tempfile
import threading
import time
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import httpx
import psutil
import psycopg

from tests.live.servers import Arena, Postgres, Redis, is_alive, wait_for

STACKS = ("embedded", "postgres-redis")

_PLAYERS = {
    "first": "def act(view):\n    return view.legal[0]\n",
    "last": "def act(view):\n    return view.legal[-1]\n",
    "any": "import random\ndef act(view):\n    return random.choice(view.legal)\n",
}
_LATECOMERS = (_PLAYERS["any"], "def act(view):\n    return 1 / 0\n")
_GAME_LINE = b'{"type":"game"'
_GAMES_PER_DEAL = 6  # three tables of two
_PARTS = ("matches", "checks", "scheduler", "web", "template", "bot", "service")
_LAST_FAULT_AT = 0.6  # of the tournament
_PATIENCE_SECONDS = 300  # with no match counted


class MissedFaultError(AssertionError):
    """A run without all its faults proves less than it claims."""


@dataclass
class Outcome:
    """Two are equal if the arena's users could not tell the runs apart."""

    games: int
    standings: list[dict]
    logs: list[str]  # a digest of each game's
    verdicts: list[list[tuple[str, str]]]  # of each version of each accepted upload
    blamed: int
    faults: list[str] = field(compare=False)
    replayed: int = field(compare=False)
    longest_pause: float = field(compare=False)


def plan(stack: str, seed: str, faults: int | None = None) -> list[tuple[str, str]]:
    """Every fault once, in a seeded order, and round again until there are enough."""
    parts = _PARTS if stack == "embedded" else (*_PARTS, "redis", "postgres")
    kinds = [(harm, part) for harm in ("kill", "freeze") for part in parts]
    wanted, rng = len(kinds) if faults is None else faults, random.Random(seed)
    rounds = [rng.sample(kinds, len(kinds)) for _ in range(math.ceil(wanted / len(kinds)))]
    return [fault for faults_of_round in rounds for fault in faults_of_round][:wanted]


def run(
    folder, stack, *, seed, games, uploads, faults=(), freezes=(1,), workers=2, nap=0
) -> Outcome:
    """Each freeze lasts one of `freezes`, in seconds, and other faults go on meanwhile.

    Bots sleep for `nap` seconds in each game, which lets a short tournament outlast its faults.
    """
    with ExitStack() as cleanup:
        servers = {}
        settings = {"ARENA_USER_BOTS": "10000", "ARENA_UPLOADS_PER_HOUR": "10000"}
        if stack != "embedded":
            postgres = servers["postgres"] = Postgres()
            cleanup.callback(postgres.close)
            redis = servers["redis"] = Redis()
            cleanup.callback(redis.kill)
            settings["DATABASE_URL"] = postgres.start().new_database()
            settings["REDIS_URL"] = redis.start().url
        arena = servers["service"] = Arena(folder, ARENA_WORKERS=str(workers), **settings)
        uploader = cleanup.enter_context(ThreadPoolExecutor(1))
        cleanup.callback(arena.kill)
        api = cleanup.enter_context(arena.start().client("ada", admin=True))
        vandal = Vandal(servers, random.Random(seed), freezes)
        cleanup.callback(vandal.thaw_all)

        total = _start_tournament(arena, api, seed, games, nap)
        progress, accepted = _Progress(arena), []
        # An upload comes just ahead of each fault, so that some are caught on their way in.
        steps = max(uploads, len(faults))
        for step in range(steps):
            progress.wait_until(total * _LAST_FAULT_AT * step / steps + 1)
            if step < uploads:
                accepted.append(
                    uploader.submit(_upload, api, f"late {step}", _LATECOMERS[step % 2])
                )
            if step < len(faults):
                vandal.strike(*faults[step], in_time=lambda: progress.played() < total)
        progress.wait_until(total)
        vandal.thaw_all()
        bots = [upload.result() for upload in accepted]
        return _outcome(arena, api, bots, vandal.landed, progress.longest_pause)


class _Progress:
    def __init__(self, arena):
        self._arena = arena
        self._played, self._moved_at, self.longest_pause = 0, time.monotonic(), 0.0

    def played(self):
        with suppress(psycopg.OperationalError, sqlite3.OperationalError):
            [(played,)] = self._arena.sql("SELECT games_played FROM arena_tournament")
            if played != self._played:
                self.longest_pause = max(self.longest_pause, time.monotonic() - self._moved_at)
                self._played, self._moved_at = played, time.monotonic()
        is_stuck = time.monotonic() - self._moved_at > _PATIENCE_SECONDS
        if is_stuck or self._arena.process.poll() is not None:
            raise AssertionError(f"stuck at {self._played} games:\n{self._arena.output[-5000:]}")
        return self._played

    def wait_until(self, games):
        while self.played() < games:
            time.sleep(0.2)


class Vandal:
    def __init__(self, servers, rng, freezes):
        self._servers, self._rng, self._freezes = servers, rng, freezes
        self._frozen, self.landed = [], []

    def strike(self, harm, part, in_time):
        seconds, pick = self._rng.choice(self._freezes), self._rng.random()
        victims = []
        # The part may be restarting, and a bot lives for only milliseconds.
        while in_time() and not (victims := _freeze(self._choose(part, pick))):
            time.sleep(0.05)
        if not victims:
            raise MissedFaultError(f"play ended before `{harm} {part}`. Ask for more games.")
        if harm == "kill":  # frozen first, so it cannot have ended by itself
            _send(victims, signal.SIGKILL)
            wait_for(lambda: not any(map(is_alive, victims)), f"the death of {part}")
        self.landed.append(f"{harm} {part}")
        if harm == "freeze":
            timer = threading.Timer(seconds, _send, [victims, signal.SIGCONT])
            self._frozen.append((timer, victims))
            timer.start()
        elif server := self._servers.get(part):
            server.process.wait()
            wait_for(lambda: _is_free(server.port), "the port")
            server.start()

    def thaw_all(self):
        for timer, victims in self._frozen:
            timer.cancel()
            _send(victims, signal.SIGCONT)

    def _choose(self, part, pick):
        if part in self._servers:
            return self._servers[part].family()
        found = self._servers["service"].parts(part)
        return found[int(pick * len(found)) :][:1]


def _freeze(processes):
    """Returns them all if the first is seen to stop. Otherwise they go on, and it returns none."""

    def has_stopped():
        with suppress(psutil.NoSuchProcess):
            return processes[0].status() == psutil.STATUS_STOPPED

    def has_settled():
        _send(processes, signal.SIGSTOP)  # each time, as an earlier freeze may end just now
        return has_stopped() or not is_alive(processes[0])

    if processes and wait_for(has_settled, "a process to stop") and has_stopped():
        return processes
    _send(processes, signal.SIGCONT)
    return []


def _send(processes, number):
    for process in filter(is_alive, processes):
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def _is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True


def _upload(api, name, source):
    """Tries until it is accepted, under a new name each time: an answer may have been lost."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    for attempt in count():
        if time.monotonic() > deadline:
            break
        form = {"name": f"{name}, try {attempt}" if attempt else name, "game": "expoker"}
        with suppress(httpx.TransportError):
            answer = api.post("bots/", data=form, files={"file": ("bot.py", source)})
            if answer.status_code == 201:
                return answer.json()["id"]
            assert answer.status_code == 503, answer.text
        time.sleep(0.5)
    raise AssertionError(f"{name} was never accepted")


def _await_checks(arena):
    pending = "SELECT id FROM arena_version WHERE status = 'pending'"
    wait_for(lambda: not arena.sql(pending), "the uploads' checks", _PATIENCE_SECONDS)


def _start_tournament(arena, api, seed, games, nap):
    sleep = f"import time\ntime.sleep({nap})\n"
    bots = [_upload(api, name, sleep + source) for name, source in _PLAYERS.items()]
    _await_checks(arena)
    terms = {"game": "expoker", "seats": 2, "deals": math.ceil(games / _GAMES_PER_DEAL)}
    answer = api.post("tournaments/", json={"name": "cup", "bots": bots, "seed": seed, **terms})
    return answer.raise_for_status().json()["games_total"]


def _outcome(arena, api, bots, faults, longest_pause):
    def get(path):
        def answer():  # the site may still be coming back from the last fault
            with suppress(httpx.HTTPError):
                return api.get(path, timeout=_PATIENCE_SECONDS).raise_for_status()

        return wait_for(answer, path, _PATIENCE_SECONDS)

    _await_checks(arena)
    wait_for(lambda: get("tournaments/1/").json()["status"] == "finished", "the tournament's end")
    with zipfile.ZipFile(io.BytesIO(get("tournaments/1/logs/").content)) as logs:
        text = b"".join(map(logs.read, logs.namelist()))
    # By game, since where a match of slow bots ends depends on their clocks.
    digests = sorted(hashlib.sha256(game).hexdigest() for game in text.split(_GAME_LINE)[1:])
    return Outcome(
        games=get("tournaments/1/").json()["games_played"],
        standings=[
            # The order in which tables are summed can change a float's last digits.
            {key: round(value, 6) if isinstance(value, float) else value for key, value in row}
            for row in map(dict.items, get("tournaments/1/standings/").json()["results"])
        ],
        logs=digests,
        verdicts=[
            [(v["status"], v["error"]) for v in get(f"bots/{bot}/").json()["versions"]]
            for bot in bots
        ],
        blamed=arena.sql("SELECT SUM(faults) FROM arena_seat")[0][0],
        faults=faults,
        replayed=arena.sql("SELECT COUNT(*) FROM arena_match WHERE attempt > 1")[0][0],
        longest_pause=longest_pause,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--faults", type=int, default=54, help="on each stack")
    parser.add_argument("--seed", default="chaos")
    parser.add_argument("--keep", type=Path, help="an empty folder for the arenas and their logs")
    given = parser.parse_args()
    terms = {"seed": given.seed, "games": given.games, "uploads": given.faults}
    freezes = (1, 3, 8, 25, 35)  # the longest outlast a lease, and PostgreSQL's patience
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(3) as pool:
        folder = (given.keep or Path(scratch)).absolute()
        runs = {"undisturbed": pool.submit(run, folder / "calm", "embedded", **terms)}
        for stack in STACKS:
            harms = {"faults": plan(stack, given.seed, given.faults), "freezes": freezes}
            runs[stack] = pool.submit(run, folder / stack, stack, **harms, **terms)
        calm = runs["undisturbed"].result()
        for name, outcome in ((name, future.result()) for name, future in runs.items()):
            print(
                f"{name}: {outcome.games:,} games, {len(outcome.verdicts)} uploads, "
                f"{len(outcome.faults)} faults, {outcome.replayed} matches played again, "
                f"{outcome.blamed} bots blamed, longest pause {outcome.longest_pause:.0f} s, "
                f"{'identical' if outcome == calm else 'DIFFERENT'}",
                dict(sorted(Counter(outcome.faults).items())) or "",
                flush=True,
            )
    sys.exit(any(future.result() != calm for future in runs.values()))


if __name__ == "__main__":
    main()
