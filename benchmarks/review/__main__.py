"""How well and how quickly `arena review` works.

python -m benchmarks.review [blunders] [costs] [speed] [sampling] [--games 200]
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["ARENA_GAMES"] = str(Path(__file__).parents[2] / "examples/games")

from arena import lab
from benchmarks.review import costs, sampling
from tests.review.planting import house_bot, is_found, planted_games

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
    """CPU time for a hundred games of Skyjo. The review's includes all of its processes."""
    bots = [house_bot("skyjo", name) for name in ("expert", "steady")]
    began = time.process_time()
    results = lab.play("skyjo", bots, deals=50, seed="measure", luck=False)
    playing = time.process_time() - began
    print(f"The expert, as a function that is loaded once, plays steady in {playing:.1f} s")
    with tempfile.TemporaryDirectory() as folder:
        results.write_log(log := f"{folder}/games.jsonl")
        for flags in ([], ["--no-luck"]):
            seconds = _cpu("review", log, "--name", bots[1].__name__, *flags)
            print(f"arena review {flags}: {seconds:.1f} s, {seconds / playing:.2f} times that")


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
