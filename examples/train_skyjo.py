"""Trains the bot in trained/ to imitate house:steady at Skyjo."""

import argparse
import tempfile
from pathlib import Path
from typing import Any

import numpy
from numpy.typing import NDArray

from arena import lab
from engine.games.skyjo import ACTIONS, features

HIDDEN = 64
BATCH = 128
LEARNING_RATE = 0.5
WEIGHT_DECAY = 0.0003

Floats = NDArray[numpy.float32]
Weights = dict[str, Floats]


def collect(log: Path) -> tuple[Floats, Floats, Floats]:
    """A row for each of the teacher's decisions: what it saw, could do, and did."""
    seen, legal, chosen = [], [], []
    for game in lab.read_log(log):
        for move, view in zip(game.moves, game.views(), strict=True):
            if game.names[move.seat] == "steady" and not move.stand_in:
                seen.append(numpy.array(features(view), numpy.float32))
                legal.append([action in view.legal for action in ACTIONS])
                chosen.append([action == move.action for action in ACTIONS])
    return numpy.array(seen), numpy.array(legal, numpy.float32), numpy.array(chosen, numpy.float32)


def gradients(weights: Weights, seen: Floats, legal: Floats, chosen: Floats) -> Weights:
    """Of the cross-entropy between the teacher's choice and a softmax over the legal actions."""
    hidden = numpy.maximum(seen @ weights["w1"] + weights["b1"], 0)
    scores = numpy.where(legal, hidden @ weights["w2"] + weights["b2"], -numpy.inf)
    odds = numpy.exp(scores - scores.max(axis=1, keepdims=True))
    error = (odds / odds.sum(axis=1, keepdims=True) - chosen) / len(seen)
    back = (error @ weights["w2"].T) * (hidden > 0)
    return {"w1": seen.T @ back, "b1": back.sum(0), "w2": hidden.T @ error, "b2": error.sum(0)}


def fit(seen: Floats, legal: Floats, chosen: Floats, epochs: int) -> Weights:
    rng = numpy.random.default_rng(0)
    shapes = {
        "w1": (seen.shape[1], HIDDEN),
        "b1": (HIDDEN,),
        "w2": (HIDDEN, len(ACTIONS)),
        "b2": (len(ACTIONS),),
    }
    weights = {name: rng.normal(0, 0.05, shape).astype("f4") for name, shape in shapes.items()}
    for epoch in range(epochs):
        rate = LEARNING_RATE * (1 - epoch / epochs)
        for rows in numpy.array_split(rng.permutation(len(seen)), 1 + len(seen) // BATCH):
            for name, gradient in gradients(weights, seen[rows], legal[rows], chosen[rows]).items():
                weights[name] -= rate * (gradient + WEIGHT_DECAY * weights[name])
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--epochs", type=int, default=30)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "trained/weights.npz")
    arguments = parser.parse_args()

    results = lab.play("skyjo", ["house:steady", "house:random"], deals=arguments.deals, seed=0)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "games.jsonl")
        results.write_log(log)
        seen, legal, chosen = collect(log)
    weights = fit(seen, legal, chosen, arguments.epochs)
    halved: dict[str, Any] = {name: array.astype(numpy.float16) for name, array in weights.items()}
    numpy.savez(arguments.out, **halved)
    print(f"Learned from {len(seen):,} decisions, and wrote {arguments.out}")


if __name__ == "__main__":
    main()
