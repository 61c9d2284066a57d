"""How often the site's verdict on a new version is wrong. See docs/versions.md for the method.

python -m benchmarks.verdicts [GAME...] [--deals N] [--runs N]
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory

from arena import config
from benchmarks.luck import STEADY, adjust, deals_of
from engine.games import find_game
from engine.stats.sprt import Comparison, share_gap

GAPS = 0, 20, 50  # Elo
VERDICTS = "better", "worse", "same", "undecided"


def compare(shares: Sequence[float], most_deals: int, rng: Random) -> Comparison:
    comparison = Comparison(adjusted=True)
    while comparison.verdict == "undecided" and comparison.deals < most_deals:
        comparison.add(rng.choice(shares))
    return comparison


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(STEADY))
    parser.add_argument("--deals", type=int, default=300, help="real deals to draw from")
    parser.add_argument("--runs", type=int, default=2000, help="comparisons for each row")
    given, rng, most_deals = parser.parse_args(), Random(1), config.limits().compare_deals
    print(f"{'Game':<9}Gap", *(f"{verdict:>9}" for verdict in VERDICTS), " Median deals")
    for name in given.games:
        with TemporaryDirectory() as folder:
            deals = deals_of(name, "steady", 2, given.deals, Path(folder))
        played = [deal[0] for deal in adjust(find_game(name), deals).beaten]
        for gap in GAPS:
            shift = 0.5 + share_gap(gap) - fmean(played)
            shares = [share + shift for share in played]
            runs = [compare(shares, most_deals, rng) for _ in range(given.runs)]
            counts = Counter(run.verdict for run in runs)
            rates = (f"{counts[verdict] / given.runs:>9.1%}" for verdict in VERDICTS)
            print(f"{name:<9}{gap:>3}", *rates, f"{median(run.deals for run in runs):>13.0f}")


if __name__ == "__main__":
    main()
