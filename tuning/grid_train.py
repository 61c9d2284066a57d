"""Trains the network of the Skyjo or Golf expert by self-play. It starts from random weights."""

import argparse
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from bots.grid.expert.judge import LEAK, WEIGHT_STEPS, Array, Position
from tuning.grid_rounds import RULES, Lessons, Rounds, Rules, Weights

SEATS = (2, 4, 2, 3, 2, 4, 2, 6, 2, 4, 2, 3, 2, 5, 4, 8)  # the tables, in rotation
GRIDS = 384  # dealt at each step
MEMORY = 16  # steps whose lessons are kept
BATCH = 512
REPEATS = 4  # how often a lesson is learnt from, on average
RATE = 0.0025
WARM_UP = 8  # steps, while the memory holds too few kinds of table to trust
WHIM = 0.012


class Soap:
    """Adam along the principal axes of a matrix's gradients (SOAP, by Vyas and others).
    The inputs are strongly correlated, which plain Adam is slow to untangle."""

    def __init__(self, matrix: Array) -> None:
        self.matrix, self.steps = matrix, 0
        self.mean, self.square = np.zeros_like(matrix), np.zeros_like(matrix)
        self.spreads = [np.zeros((side, side), matrix.dtype) for side in matrix.shape]

    def step(self, gradient: Array, rate: float) -> None:
        for spread, side in zip(self.spreads, (gradient, gradient.T), strict=True):
            spread += 0.01 * (side @ side.T - spread)
        if self.steps < 20 or self.steps % 40 == 0:
            self.axes = [np.linalg.eigh(spread)[1] for spread in self.spreads]
        self.steps += 1
        left, right = self.axes
        self.mean += 0.1 * (gradient - self.mean)
        self.square += max(0.01, 1 / self.steps) * ((left.T @ gradient @ right) ** 2 - self.square)
        change = np.clip(left.T @ self.mean @ right / (np.sqrt(self.square) + 1e-7), -1, 1)
        self.matrix -= rate * (left @ change @ right.T + 0.01 * self.matrix)


def random_weights(rules: Rules, hidden: Sequence[int], rng: Generator) -> dict[str, Array]:
    rounds = Rounds(rules, 2, 1, rng)
    inputs = rules.judge.inputs(
        Position(rounds.grids, rounds.unseen, rounds.totals, rounds.rounds_left, rules.end_score)
    )
    shapes = {
        "first": (inputs.grids.shape[-1] + inputs.table.shape[-1], hidden[0]),
        "second": (hidden[0], hidden[1]),
        "bias": (1, hidden[1]),
        "last": (hidden[1], inputs.offers.shape[-1]),
    }
    weights = {k: rng.standard_normal(s, np.float32) / s[0] ** 0.5 for k, s in shapes.items()}
    weights["bias"] *= 0
    weights["last"] *= 0.1
    return weights


def gradients(weights: Weights, batch: Lessons) -> tuple[dict[str, Array], float]:
    """The gradients of half the mean squared error, and that error's root."""
    first = np.maximum(batch.inputs @ weights["first"], 0)
    second = first @ weights["second"] + weights["bias"]
    slope = np.where(second > 0, np.float32(1), np.float32(LEAK))
    second *= slope
    error = (second @ weights["last"] * batch.offers).sum(1) - batch.values
    at_last = error[:, None] * batch.offers / len(error)
    at_second = at_last @ weights["last"].T * slope
    at_first = at_second @ weights["second"].T * (first > 0)
    return {
        "first": batch.inputs.T @ at_first,
        "second": first.T @ at_second,
        "bias": at_second.sum(0, keepdims=True),
        "last": second.T @ at_last,
    }, float(np.sqrt((error**2).mean()))


def batches(memory: Sequence[Lessons], rng: Generator) -> Iterator[Lessons]:
    count = 1 + REPEATS * len(memory[-1].values) // BATCH
    picks = [rng.integers(len(old.values), size=(count, BATCH // len(memory))) for old in memory]
    parts = [
        np.concatenate([array[rows] for array, rows in zip(arrays, picks, strict=True)], 1)
        for arrays in zip(*memory, strict=True)
    ]
    return map(Lessons, *parts)


def train(rules: Rules, weights: Weights, steps: int, seats: Sequence[int], rng: Generator) -> None:
    optimisers = {name: Soap(matrix) for name, matrix in weights.items()}
    memory: deque[Lessons] = deque(maxlen=MEMORY)
    for step in range(steps):
        players, left = seats[step % len(seats)], 1 - step / steps
        rounds = Rounds(rules, players, GRIDS // players, rng)
        rounds.play([weights] * players, WHIM * (0.3 + left))
        memory.append(rounds.lessons())
        for batch in batches(memory, rng):
            slopes, error = gradients(weights, batch)
            for name, optimiser in optimisers.items():
                optimiser.step(slopes[name], RATE * left * min(1, (step + 1) / WARM_UP))
        if step % (2 * len(SEATS)) == 0:
            turns, score = len(memory[-1].values) / GRIDS, rounds.scores().mean()
            print(
                f"Step {step}: error {error:.3f}, {turns:.1f} turns, score {score:.1f}", flush=True
            )


def save(weights: Weights, path: Path) -> None:
    counts: dict[str, Any] = {
        name: np.rint(matrix * WEIGHT_STEPS).astype(np.int16) for name, matrix in weights.items()
    }
    np.savez(path, **counts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=RULES)
    parser.add_argument("out", type=Path, help="the .npz file to write")
    parser.add_argument("--steps", type=int, default=800)
    parser.add_argument("--hidden", type=int, nargs=2, default=(96, 32))
    parser.add_argument("--seats", type=int, nargs="+", default=SEATS)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rules, rng = RULES[arguments.variant], np.random.default_rng(arguments.seed)
    weights = random_weights(rules, arguments.hidden, rng)
    train(rules, weights, arguments.steps, arguments.seats, rng)
    save(weights, arguments.out)


if __name__ == "__main__":
    main()
