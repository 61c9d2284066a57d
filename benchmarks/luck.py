"""What taking the luck out saves, and whether it stays honest. See docs/luck.md for the method.

python -m benchmarks.luck [GAME...] [--deals N] [--keep FOLDER]
"""

import argparse
import math
import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean, stdev, variance
from tempfile import TemporaryDirectory

import msgspec
import psutil

from bots import house_bots
from bots.expoker import steady as expoker_steady
from bots.golf import steady as golf_steady
from bots.skyjo import steady as skyjo_steady
from engine.game import Game
from engine.games import find_game
from engine.limits import PlayLimits
from engine.luck import Adjuster, moments_of_records, share_beaten
from engine.play.match import Match, deal_seed, seat_order
from engine.play.record import GameRecord, pack_records, unpack_records
from engine.play.tally import Tally
from engine.sandbox.template_pool import Sandbox
from engine.stats.sprt import Comparison
from engine.stats.win_share_interval import adjusted_interval
from engine.versus import shares_beaten
from tuning.luck_bots import Expert
from tuning.luck_games import play

SEED = "benchmark"  # no fit has seen these cards
STEADY = {"skyjo": skyjo_steady.act, "golf": golf_steady.act, "expoker": expoker_steady.act}
LEAST_SAVING = {"skyjo": 3, "golf": 3, "expoker": 2}
SHORT_RUN = 50  # deals, for the coverage
RESAMPLES = 1000


def restless(view, action):
    """A change of rule that no fitted bot has. It parts from the original in nearly every game."""
    if hasattr(view, "grid"):
        if view.phase == "flip":  # it opens a column, and not a row
            return min(view.legal, key=lambda flip: flip.slot % (4 if len(view.grid) > 9 else 3))
        return action
    captures = [other for other in view.legal if other.kind == "capture"]
    return captures[0] if captures and view.round <= 2 else action


def pair(game: str, like: str) -> tuple:
    """A house bot and a changed one, as an author would compare them."""
    if like == "expert":
        return Expert(restless), Expert()
    return lambda view: restless(view, STEADY[game](view)), STEADY[game]


def deals_of(game: str, like: str, seats: int, count: int, folder: Path) -> list[list[GameRecord]]:
    """The changed bot against copies of the original, in every rotation."""
    path = folder / f"{game}-{like}-{seats}-{count}.games"
    if not path.exists():
        new, old = pair(game, like)
        records = []
        for rotation in range(seats):
            orders = [seat_order(deal_seed(SEED, deal), seats, rotation) for deal in range(count)]
            tables = [[old if position else new for position in order] for order in orders]
            played = play("golf6" if game == "golf" else game, SEED, tables)
            records += [
                msgspec.structs.replace(record, rotation=rotation, positions=order)
                for record, order in zip(played, orders, strict=True)
            ]
        path.write_bytes(pack_records(records))
    records = unpack_records(path.read_bytes())
    return [records[deal::count] for deal in range(count)]


@dataclass
class Results:
    """Each is by deal, and then by bot."""

    plain: list
    adjusted: list
    in_short_runs: list  # adjusted, with all that was learned forgotten now and then
    beaten: list  # the adjusted shares that `compare` goes by
    seconds_a_game: float


def adjust(game: Game, deals: Sequence[list[GameRecord]]) -> Results:
    seats, options = len(deals[0]), game.resolve_options({})
    results, long_run = Results([], [], [], [], 0.0), Adjuster(seats)
    for_compare = Adjuster(seats, share_beaten)
    for number, records in enumerate(deals):
        if number % SHORT_RUN == 0:
            short_run = Adjuster(seats)
        results.plain.append(plain := [Tally.of(records, bot).wins / seats for bot in range(seats)])
        started = time.process_time()
        moments = list(moments_of_records(game, options, SEED, records))
        results.adjusted.append(long_run.adjust(plain, records, moments))
        results.seconds_a_game += (time.process_time() - started) / seats / len(deals)
        results.in_short_runs.append(short_run.adjust(plain, records, moments))
        results.beaten.append(for_compare.adjust(shares_beaten(records), records, moments))
    return results


def cpu_seconds() -> float:
    """Of this process and the sandbox's templates, where a bot counts once it has ended."""
    templates = (child.cpu_times() for child in psutil.Process().children())
    below = sum(t.user + t.system + t.children_user + t.children_system for t in templates)
    return time.process_time() + below


def seconds_to_play(sandbox: Sandbox, game: Game, like: str, seats: int) -> float:
    """The CPU time of a game between house bots in the sandbox, once that has started."""
    table = [house_bots(game.name)[like]] * seats
    match = Match(game, game.resolve_options({}), SEED, table, PlayLimits(cpu_seconds=60))
    games = match.play(sandbox, range(100))
    next(games)
    started, count = cpu_seconds(), (6 if like == "expert" else 40) * 2 // seats
    for _ in range(count):
        next(games)
    return (cpu_seconds() - started) / count


def coverage(shares: Sequence[float], rng: Random) -> float:
    truth = fmean(shares)
    intervals = (adjusted_interval(rng.choices(shares, k=SHORT_RUN)) for _ in range(RESAMPLES))
    return fmean(low <= truth <= high for low, high in intervals)


def compare_errors(shares: Sequence[float], rng: Random) -> Counter:
    """Runs `compare`'s test on these deals, moved so that the true gap is 0 or the margin."""
    counts, mean = Counter(), fmean(shares)
    for elo, right in (0, "same"), (20, "better"):
        shift = 1 / (1 + 10 ** (-elo / 400)) - mean
        for _ in range(RESAMPLES // 10):
            comparison = Comparison(adjusted=True)
            while comparison.verdict == "undecided":
                comparison.add(rng.choice(shares) + shift)
            _, low, high = comparison.elo()
            counts.update({"runs": 1, right: comparison.verdict != right})
            counts.update(held=low <= elo <= high)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(STEADY))
    parser.add_argument(
        "--deals", type=int, default=400, help="for two quick bots; others get fewer"
    )
    parser.add_argument("--keep", type=Path, help="a folder that keeps the games for the next run")
    given, rng, errors, missed = parser.parse_args(), Random(1), Counter(), 0
    print(
        "Game     Seats  Like    Deals  Games   Time   Bias, in points  Coverage  Luck; play (ms)"
    )
    with TemporaryDirectory() as scratch, closing(Sandbox()) as sandbox:
        (folder := given.keep or Path(scratch)).mkdir(exist_ok=True)
        for name in given.games:
            for seats, like in (2, "steady"), (2, "expert"), (4, "steady"), (4, "expert"):
                game, count = find_game(name), given.deals * 4 // seats**2
                count = count * (2 if name == "expoker" else 1) // (2 if like == "expert" else 1)
                results = adjust(game, deals_of(name, like, seats, count, folder))
                playing = seconds_to_play(sandbox, game, like, seats)
                plain, adjusted = (
                    sum(map(variance, zip(*by_deal, strict=True)))
                    for by_deal in (results.plain, results.adjusted)
                )
                in_games = plain / adjusted
                in_time = in_games * playing / (playing + results.seconds_a_game)
                moved = [a[0] - p[0] for a, p in zip(results.adjusted, results.plain, strict=True)]
                bias, error = fmean(moved), stdev(moved) / math.sqrt(count)
                covered = coverage([deal[0] for deal in results.in_short_runs], rng)
                errors += compare_errors([deal[0] for deal in results.beaten], rng)
                least_in_time = 2 if like == "expert" and name != "expoker" else 1
                is_met = in_games >= LEAST_SAVING[name] and in_time >= least_in_time
                is_met &= abs(bias) <= 3 * error and 0.92 <= covered <= 0.98
                missed += not is_met
                print(
                    f"{name:<9}{seats:>5}  {like:<7}{count:>6}{in_games:>6.1f}x{in_time:>6.1f}x"
                    f"{100 * bias:>+11.1f} ± {100 * error:.1f}{covered:>11.1%}"
                    f"{1e3 * results.seconds_a_game:>8.1f}; {1e3 * playing:.0f}"
                    + "  MISSED"
                    * (not is_met),
                    flush=True,
                )
    each = errors["runs"] / 2
    print(
        f"compare, in {errors['runs']:,} runs: equal bots called different "
        f"{errors['same'] / each:.1%}, a gap of the margin missed {errors['better'] / each:.1%}, "
        f"the interval held the truth {errors['held'] / errors['runs']:.1%}"
    )
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
