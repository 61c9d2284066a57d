"""Trains the network of Expoker's `expert` from random weights, by playing it against itself.

The network foretells how a game will end from the position that an action leaves. It learns by
TD(lambda): each forecast moves towards the same seat's next one, and the last towards the result.
"""

import argparse
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from arena import lab
from bots.expoker.expert.bot import UNIT, Floats, Memory, describe, outcomes
from engine.games.expoker import State
from engine.play.record import win_share

TABLES = (2, 4, 2, 3, 2, 4)  # the seats of each batch of games, in rotation
BATCH_GAMES = 100  # played side by side, since numpy is quicker on many positions at once
ODD_OPTIONS = 0.08  # how often each option is changed from its default
EXPLORATION = 0.04  # the share of decisions that are made at random
TRACE = 0.5  # the lambda of TD(lambda)
MARGIN_POINTS = 15  # a margin of so many points counts as much as 1 in the log-odds of a win
MOST_KEPT = 300_000  # positions
REUSE = 6  # how often a position is learned from, on average
STEP_ROWS = 1024
RATE = 0.002
DECAY = 0.05


class Layer:
    """Weights under a row of biases, and what Adam remembers of their slopes.

    Adam works along the principal axes of the inputs, as many of them rise and fall together.
    """

    def __init__(self, inputs: int, outputs: int, rng: Generator) -> None:
        self.weights = rng.standard_normal((1 + inputs, outputs), np.float32) * 0.7 / inputs**0.5
        self._mean, self._square = np.zeros_like(self.weights), np.zeros_like(self.weights)
        self._spread = np.zeros((1 + inputs, 1 + inputs))
        self._steps = 0

    def apply(self, signal: Floats) -> Floats:
        total: Floats = signal @ self.weights[1 : 1 + signal.shape[1]]
        total += self.weights[0]
        return total

    def learn(self, signal: Floats, error: Floats, rate: float) -> None:
        if self._steps % 50 == 0:
            inputs = np.hstack([np.ones((len(signal), 1)), signal])
            self._spread += 0.05 * (inputs.T @ inputs - self._spread)
            self._axes = np.linalg.eigh(self._spread)[1].astype(np.float32)
        self._steps += 1
        slope = np.vstack([error.sum(0), signal.T @ error])
        self._mean += 0.1 * (slope + 1e-20 - self._mean)  # denormal numbers would be slow
        turned = self._axes.T @ slope
        self._square += max(0.01, 1 / self._steps) * (turned**2 + 1e-12 - self._square)
        change = np.clip(self._axes.T @ self._mean / np.sqrt(self._square), -1, 1)
        self.weights -= rate * (self._axes @ change + DECAY * self.weights)


class Network:
    """Has two outputs, the final margin and the log-odds of a win. The bot plays on their sum."""

    def __init__(self, sample: Floats, hidden: Sequence[int], rng: Generator) -> None:
        self._scale = 1 / np.maximum(np.sqrt((sample**2).mean(0)), 0.5)
        self._layers = [Layer(*sides, rng) for sides in pairwise([sample.shape[1], *hidden, 2])]

    def signals(self, rows: Floats) -> list[Floats]:
        """What goes into each layer, and then the outputs."""
        signals = [rows * self._scale[: rows.shape[1]]]
        for layer in self._layers[:-1]:
            signals.append(np.maximum(layer.apply(signals[-1]), 0))
        return [*signals, self._layers[-1].apply(signals[-1])]

    def learn(self, rows: Floats, wanted: Floats, rate: float) -> None:
        """One step down the margin's squared error and twice the win's cross-entropy."""
        *signals, outputs = self.signals(rows)
        error = (forecasts(outputs) - wanted) * np.array([1, 2], np.float32) / len(rows)
        for layer, signal in zip(self._layers[:0:-1], signals[:0:-1], strict=True):
            earlier = error @ layer.weights[1:].T * (signal > 0)
            layer.learn(signal, error, rate)
            error = earlier
        self._layers[0].learn(signals[0], error, rate)

    def save(self, path: Path) -> None:
        """Saves the weights as the bot reads them: integers, for unscaled inputs and one output."""
        matrices = [layer.weights.copy() for layer in self._layers]
        matrices[0][1:] *= self._scale[:, None]
        matrices[-1] = matrices[-1].sum(1, keepdims=True)
        np.savez_compressed(path, *(np.rint(m * UNIT).astype(np.int32) for m in matrices))


def forecasts(outputs: Floats) -> Floats:
    """The margin, and the chance of a win."""
    return np.stack([outputs[:, 0], (1 + np.tanh(outputs[:, 1] / 2)) / 2], axis=1)


def result(game: State, seat: int) -> tuple[float, float]:
    """What `forecasts` aims at. The margin is over the best rival and the mean one, equally."""
    scores = game.scores()
    rivals = [*scores[:seat], *scores[seat + 1 :]]
    margin = scores[seat] - (max(rivals) + sum(rivals) / len(rivals)) / 2
    return margin / MARGIN_POINTS, win_share(game.ranks(), seat)


def deal(players: int, rng: Generator) -> State:
    defaults = {"jokers": True, "rotate_lead": True, "unique_targets": False}
    options = {name: usual != (rng.random() < ODD_OPTIONS) for name, usual in defaults.items()}
    seed = f"training {rng.integers(2**62)}"
    return cast(State, lab.new_game("expoker", players, seed=seed, options=options))


class Step(NamedTuple):
    """One decision in each game that is still going."""

    movers: list[int]  # game * players + seat
    rows: Floats  # the position that each one left
    hopes: Floats  # the forecast for its best action
    in_earnest: NDArray[np.bool_]  # whether it took that action


def step(
    games: Sequence[State], memories: Sequence[Memory], network: Network | None, rng: Generator
) -> Step:
    live, movers, scenes, choices = [], [], [], []
    for number, game in enumerate(games):
        if game.to_move is not None:
            live.append(game)
            movers.append(number * game.players + game.to_move)
            view, memory = game.view(game.to_move), memories[movers[-1]]
            memory.update(view)
            scenes.append(memory.scene(view))
            choices.append(outcomes(view, memory))
    rows = describe(scenes, choices)
    outputs = network.signals(rows)[-1] if network else rng.random((len(rows), 2))
    values = outputs[:, 0] + outputs[:, 1]
    best, taken, start = [], [], 0
    for game, some in zip(live, choices, strict=True):
        favourite = int(values[start : start + len(some)].argmax())
        pick = int(rng.integers(len(some))) if rng.random() < EXPLORATION else favourite
        game.apply(list(some.values())[pick])
        best.append(start + favourite)
        taken.append(start + pick)
        start += len(some)
    return Step(movers, rows[taken], forecasts(outputs[best]), np.equal(best, taken))


def self_play(network: Network | None, players: int, rng: Generator) -> tuple[Floats, Floats]:
    """Each position of a batch of games, and its better forecast. With no network, at random."""
    games = [deal(players, rng) for _ in range(BATCH_GAMES)]
    memories = [Memory() for _ in range(BATCH_GAMES * players)]
    steps = []
    while any(game.to_move is not None for game in games):
        steps.append(step(games, memories, network, rng))
    future = np.array([result(game, seat) for game in games for seat in range(players)])
    wanted = []
    for movers, _, hopes, in_earnest in reversed(steps):
        wanted.append(future[movers])
        # What followed a random action says nothing of how the seat would really have done.
        future[movers] = hopes + TRACE * in_earnest[:, None] * (wanted[-1] - hopes)
    return np.concatenate([each.rows for each in steps]), np.concatenate(wanted[::-1])


def train(batches: int, hidden: Sequence[int], rng: Generator) -> Network:
    sample, _ = self_play(None, max(TABLES), rng)
    network = Network(sample, hidden, rng)
    kept = np.zeros((MOST_KEPT, sample.shape[1]), np.float32)
    wanted = np.zeros((MOST_KEPT, 2), np.float32)
    count = 0
    for batch in range(batches):
        rows, better = self_play(network, TABLES[batch % len(TABLES)], rng)
        places = np.arange(count, count + len(rows)) % MOST_KEPT
        kept[places] = np.pad(rows, ((0, 0), (0, kept.shape[1] - rows.shape[1])))
        wanted[places] = better
        count += len(rows)
        recent = min(count, count // 6 + len(rows), MOST_KEPT)  # early play is soon out of date
        for _ in range(REUSE * len(rows) // STEP_ROWS):
            picks = (count - 1 - rng.integers(recent, size=STEP_ROWS)) % MOST_KEPT
            network.learn(kept[picks], wanted[picks], RATE * (1 - batch / batches))
        if (batch + 1) % 50 == 0:
            print(f"{batch + 1} of {batches} batches, {count:,} positions", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the .npz file to write")
    parser.add_argument("--batches", type=int, default=750, help=f"of {BATCH_GAMES} games")
    parser.add_argument(
        "--hidden", type=int, nargs="*", default=(128, 32), help="layer sizes; none for a plain sum"
    )
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    train(arguments.batches, arguments.hidden, rng).save(arguments.out)


if __name__ == "__main__":
    main()
