"""Tunes the constants of tunable.py with Optuna, and tests the gain on fresh deals.

pip install optuna
python examples/tune.py [--trials 30] [--deals 100]
"""

import argparse
from pathlib import Path

import optuna

from arena import lab

BOT = Path(__file__).with_name("tunable.py")
RANGES = {"take": (-2, 8), "keep": (-2, 10), "gain": (1, 10)}
OPTIONS = {"max_rounds": 1}  # short games are enough to search with


def tune(trials: int, deals: int) -> dict[str, int]:
    def lead(trial: optuna.Trial) -> float:
        values = {name: trial.suggest_int(name, *ends) for name, ends in RANGES.items()}
        table = [lab.with_parameters(BOT, **values), "house:steady"]
        # One seed for all, so that the trials differ by their values and not by their cards.
        ours, theirs = lab.play(
            "skyjo", table, deals=deals, seed="search", options=OPTIONS, jobs=None, luck=False
        ).bots
        return theirs.mean_score - ours.mean_score  # which says more than a win or a loss

    search = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    search.optimize(lead, n_trials=trials)
    return search.best_params


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=30)
    parser.add_argument("--deals", type=int, default=100, help="for each trial")
    asked = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.WARNING)

    best = tune(asked.trials, asked.deals)
    print("The best values:", best)
    # The best of many trials was also lucky. Only deals that the search never saw can judge it.
    proof = lab.compare("skyjo", lab.with_parameters(BOT, **best), BOT, seed="proof")
    print(
        f"In {proof.games} fresh games the verdict is {proof.verdict}: "
        f"{proof.elo:+.0f} Elo, between {proof.low:+.0f} and {proof.high:+.0f}."
    )


if __name__ == "__main__":
    main()
