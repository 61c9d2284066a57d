"""How well and how quickly `arena review` works.

python -m benchmarks.review [blunders] [costs] [speed] [sampling] [--games 200]
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["ARENA_GAMES"] = str(Path(__file__).parents[2] / "examples/games")

from benchmarks.review import costs, sampling
from tests.review.planting import is_found, planted_games

GAMES = {
    "Skyjo": ("skyjo", {}),
    "Golf": ("golf", {}),
    "Golf, nine cards": ("golf", {"cards": 9}),
    "Expoker": ("expoker", {}),
}


def blunders(games):
    """The share of planted blunders that are among their game's three costliest moves."""
    for title, (name, options) in GAMES.items():
        for bot, players, count in (
            ("steady", 2, games),
            ("steady", 4, games),
            ("expert", 2, games // 4),  # which is slow to play
        ):
            found = sum(map(is_found, planted_games(name, bot, count, players, options, "measure")))
            print(
                f"{title}, {players} of {bot}: {found} of {count}, {found / count:.1%}", flush=True
            )


def stated_costs(games):
    for title, (name, options) in GAMES.items():
        costs.report(title, name, options, 2 * games)


def speed(_):
    """CPU time of the two commands, with all their processes, for a hundred games of Skyjo."""
    with tempfile.TemporaryDirectory() as folder:
        log = f"{folder}/games.jsonl"
        table = ["skyjo", "house:expert", "house:steady", "--deals", "50", "--seed", "measure"]
        playing = _cpu("play", *table, "--no-luck", "--no-sandbox", "--log", log)
        for name in ("steady", "expert"):
            reviewing = _cpu("review", log, "--name", name)
            print(f"Reviewing {name}: {reviewing:.1f} s, {reviewing / playing:.2f} times the play")


def _cpu(*arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "arena.cli", *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


PARTS = {"blunders": blunders, "costs": stated_costs, "speed": speed, "sampling": sampling.report}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; the default is all")
parser.add_argument("--games", type=int, default=200)
arguments = parser.parse_args()
for part in arguments.parts or PARTS:
    PARTS[part](arguments.games)
