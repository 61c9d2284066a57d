"""Many users upload within one minute while a tournament runs, against a real `arena serve`.

python -m benchmarks.crowd [--users 300] [--seconds 60] [--stack embedded|postgres-redis]
"""

import argparse
import json
import random
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.live.servers import Arena, Postgres, Redis, wait_for

# Everyone is signed in beforehand, as before a deadline.
_MAKE_USERS = """
import json
from django.test import Client
from arena.models import User
from arena.services.accounts import tokens
for number in range({users}):
    user, browser = User.objects.create_user(f"user{{number}}"), Client()
    browser.force_login(user, "django.contrib.auth.backends.ModelBackend")
    key = tokens.issue_token(user=user, label="crowd")[1]
    print(json.dumps([key, browser.cookies["sessionid"].value]))
"""
_CSRF = "x" * 32


@dataclass(frozen=True)
class Report:
    statuses: Counter[int]
    latencies: list[float]  # of the uploads, sorted
    seconds_until_checked: float  # from the first moment of the run
    ready: int
    intact: int  # whose source came back as it was sent
    games_meanwhile: int


def source_of(number: int) -> str:
    return f"def act(view):\n    return view.legal[{number} % len(view.legal)]\n"


def run(arena: Arena, users: int, seconds: float) -> Report:
    """Half of the users send the form and open the page that follows. Half use the API."""
    made = arena.run("manage", "shell", "-v0", "-c", _MAKE_USERS.format(users=users))
    credentials = [json.loads(line) for line in made.stdout.splitlines()]
    api = arena.client("organiser", admin=True)
    terms = {"name": "long", "game": "skyjo", "seats": 2, "deals": 20_000}
    cup = f"tournaments/{api.post('tournaments/', json=terms).json()['id']}/"
    played = wait_for(lambda: api.get(cup).json()["games_played"], "the tournament to start")
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    site = httpx.Client(base_url=arena.url, timeout=120, trust_env=False, limits=limits)
    moments = [random.Random(number).uniform(0, seconds) for number in range(users)]

    def upload(number: int) -> tuple[list[int], float]:
        key, session = credentials[number]
        path, headers = "/api/v1/bots/", {"Authorization": f"Token {key}"}
        if number % 2:
            cookie = f"sessionid={session}; csrftoken={_CSRF}"
            path, headers = "/bots/new/", {"Cookie": cookie, "X-CSRFToken": _CSRF}
        fields = {"name": f"bot{number}", "game": "skyjo"}
        files = {"file": ("bot.py", source_of(number).encode())}
        time.sleep(max(0, start + moments[number] - time.monotonic()))
        sent = time.monotonic()
        answers = [site.post(path, data=fields, files=files, headers=headers)]
        latency = time.monotonic() - sent
        if answers[0].is_redirect:
            answers.append(site.get(answers[0].headers["Location"], headers=headers))
        return [answer.status_code for answer in answers], latency

    def uploaded() -> list[dict]:
        page = {"next": "bots/?game=skyjo&page_size=200"}
        bots = []
        while page["next"]:
            page = api.get(page["next"]).json()
            bots += [bot for bot in page["results"] if bot["owner"] != "house"]
        return bots

    def all_checked() -> bool:
        time.sleep(0.5)
        return all(bot["versions"][0]["status"] != "pending" for bot in uploaded())

    def is_intact(bot: dict) -> bool:
        number = int(bot["owner"].removeprefix("user"))
        owner = {"Authorization": f"Token {credentials[number][0]}"}
        source = api.get(f"bots/{bot['id']}/versions/1/source/", headers=owner)
        return source.text == source_of(number)

    with closing(api), site, ThreadPoolExecutor(users) as pool:
        start = time.monotonic()
        outcomes = list(pool.map(upload, range(users)))
        wait_for(all_checked, "every upload to be checked", seconds=600)
        elapsed, games = time.monotonic() - start, api.get(cup).json()["games_played"] - played
        bots = uploaded()
        return Report(
            statuses=Counter(status for statuses, _ in outcomes for status in statuses),
            latencies=sorted(latency for _, latency in outcomes),
            seconds_until_checked=elapsed,
            ready=sum(bot["active_version"] == 1 for bot in bots),
            intact=sum(map(is_intact, bots)),
            games_meanwhile=games,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--users", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--stack", choices=["embedded", "postgres-redis"], default="embedded")
    given = parser.parse_args()
    with ExitStack() as stack:
        folder, settings = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        if given.stack == "postgres-redis":
            postgres, redis = Postgres(), Redis()
            stack.callback(postgres.close)
            stack.callback(redis.kill)
            database = postgres.start().new_database()
            settings = {"DATABASE_URL": database, "REDIS_URL": redis.start().url}
        arena = Arena(folder, **settings)
        stack.callback(arena.kill)
        report = run(arena.start(), given.users, given.seconds)
        tracebacks = arena.output.count("Traceback")
    times = report.latencies
    median, slow = times[len(times) // 2], times[len(times) * 95 // 100]
    print(f"Statuses: {dict(sorted(report.statuses.items()))}; {tracebacks} tracebacks in the log")
    print(f"Upload: median {median:.2f} s, 95th percentile {slow:.2f} s, most {times[-1]:.2f} s")
    print(f"Of {given.users}: {report.ready} ready, {report.intact} intact")
    print(f"All checked {report.seconds_until_checked:.0f} s after the start")
    print(f"Tournament games meanwhile: {report.games_meanwhile:,}")


if __name__ == "__main__":
    main()
