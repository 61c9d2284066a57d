"""Measures the CPU time of the Skyjo and Golf expert in the sandbox, loading included."""

import argparse
from contextlib import closing
from statistics import fmean

from bots import house_bots
from engine.games import find_game
from engine.limits import PlayLimits
from engine.options import Options
from engine.play.match import Match
from engine.sandbox.template_pool import Sandbox

ENDLESS = {"max_turns": 1000, "max_rounds": 200, "end_score": 100_000}
TABLES: list[tuple[str, Options, str, int]] = [  # game, options, opponent, seats
    ("skyjo", {}, "steady", 2),
    ("skyjo", {}, "steady", 4),
    ("golf", {}, "steady", 2),
    ("golf", {"cards": 9}, "steady", 2),
    *(
        (game, options, opponent, seats)
        for game, options in (("skyjo", {}), ("golf", {"cards": 9}))
        for opponent in ("random", "expert")
        for seats in (2, 8)
    ),
]
LONGEST: list[tuple[str, Options, str, int]] = [
    ("skyjo", ENDLESS, "steady", 8),
    ("golf", {"max_turns": 1000, "holes": 200, "cards": 9}, "steady", 8),
]


def measure(sandbox: Sandbox, table: tuple[str, Options, str, int], games: int) -> str:
    name, options, opponent, seats = table
    game, house = find_game(name), house_bots(name)
    bundles = [house["expert"], *[house[opponent]] * (seats - 1)]
    match = Match(game, game.resolve_options(options), "cpu", bundles, PlayLimits())
    expert, spent = match.entrants[0], []
    for _ in zip(range(games), match.play(sandbox, range(games)), strict=False):
        spent.append(1000 * expert.most_cpu_seconds)
        expert.most_cpu_seconds = 0
    return (
        f"{name} {options}, against {seats - 1} of {opponent}: "
        f"{fmean(spent):.0f} ms a game, at most {max(spent):.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="at each ordinary table")
    games = parser.parse_args().games
    with closing(Sandbox()) as sandbox:
        for table in TABLES:
            print(measure(sandbox, table, games), flush=True)
        for table in LONGEST:
            print(measure(sandbox, table, 1), flush=True)


if __name__ == "__main__":
    main()
