"""Tunes the weights of `grid_rival.py` one at a time, and then measures both of its approaches."""

import argparse
import random
from functools import partial
from importlib import import_module

from arena import lab
from engine.play.record import win_share
from engine.stats.win_share_interval import share_interval
from tuning.grid_rival import Weights, choose

CANDIDATES = {"tempo": (-1, 0, 1, 2), "hope": (0, 0.15, 0.3), "caution": (0, 4, 8)}
ONE_ROUND = {"skyjo": {"max_rounds": 1}, "golf": {"holes": 1}}


def tune(game: str, deals: int) -> Weights:
    """Finds the best weights by their margin in single rounds, which is less noisy than wins."""
    steady, margins = import_module(f"bots.{game}.steady").act, dict[Weights, float]()
    best = Weights(tempo=0, hope=0.15, caution=4)
    for name, values in CANDIDATES.items():
        for weights in {best._replace(**{name: value}) for value in values} - margins.keys():
            table = [partial(choose, weights=weights), steady]
            own, other = lab.play(game, table, deals=deals, seed=0, options=ONE_ROUND[game]).bots
            margins[weights] = other.mean_score - own.mean_score
        best = max(sorted(margins), key=margins.__getitem__)
    return best


def measure(game: str, weights: Weights, rollouts: bool, deals: int) -> str:
    random.seed(0)
    steady = import_module(f"bots.{game}.steady").act
    table = [partial(choose, weights=weights, playout=steady if rollouts else None), steady]
    results, by_deal = lab.play(game, table, deals=deals, seed=1, time=60), [0.0] * deals
    for played in results.games:
        by_deal[played.deal] += win_share(played.ranks, 0) / 2
    low, high = share_interval(by_deal)
    return f"{results.bots[0].win_share:.1%} ({low:.1%} to {high:.1%}) of {2 * deals} games"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=ONE_ROUND)
    parser.add_argument("--deals", type=int, default=100)
    arguments = parser.parse_args()
    game, deals = arguments.game, arguments.deals
    print(weights := tune(game, deals), flush=True)
    print("Expected value:", measure(game, weights, False, deals), flush=True)
    print("With rollouts:", measure(game, weights, True, deals // 2))


if __name__ == "__main__":
    main()
