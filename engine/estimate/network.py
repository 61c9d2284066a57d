"""The small network by which the built-in games forecast each seat's points.

Every seat goes through the same weights, and learns of the others from the mean of their first
layer. So one set of weights serves any size of table. `tuning/luck_fit.py` fits them.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.estimate.moments import Floats, Ints, Moments

Weights = Mapping[str, Floats]

POINTS = 10  # what an output of 1 stands for
LEAST_SPREAD = 0.05  # in points: small enough that at the end, one point decides
_STRIP = 64


class Positions(NamedTuple):
    """The position after each outcome of each moment, in numbers. See `Moments` for the rest."""

    moves: Ints
    first: Ints
    came: Ints
    odds: Floats
    inputs: Floats  # [input, seat, outcome]
    points: Floats  # [seat, outcome]: a rough guess at what is being played for, exact once over
    is_open: NDArray[np.bool_]  # [outcome]: whether those points can still change

    def moments(self, leads: Floats, variance: Floats) -> Moments:
        """Judges by each seat's expected final points, and how far they may yet be off."""
        spread = np.sqrt(variance + LEAST_SPREAD**2)
        skill_left = np.minimum(spread / spread[0], 1)
        return Moments(self.moves, self.first, self.came, self.odds, leads / spread, skill_left)


def stack(shape: tuple[int, ...], inputs: Sequence[Any]) -> Floats:
    """[input, seat, outcome], from arrays that each broadcast to `shape`, whose first is seats."""
    stacked = np.empty((len(inputs), *shape), np.float32)
    for row, values in zip(stacked, inputs, strict=True):
        row[...] = values
    return stacked.reshape(len(inputs), shape[0], -1)


def layers(weights: Weights, inputs: Floats) -> tuple[Floats, Floats, Floats]:
    """The two hidden layers and the two outputs, each as [unit, seat, outcome]."""
    count, seats, outcomes = inputs.shape
    first = _product(weights["first"], inputs.reshape(count, -1))
    np.maximum(first, 0, out=first)
    second = _product(weights["second"], first).reshape(-1, seats, outcomes)
    first = first.reshape(-1, seats, outcomes)
    second += _product(weights["table"] / seats, first.sum(1))[:, None]
    np.maximum(second, 0, out=second)
    outputs = _product(weights["last"], second.reshape(len(second), -1))
    return first, second, outputs.reshape(-1, seats, outcomes)


def _product(weights: Floats, signals: Floats) -> Floats:
    """`weights @ signals`, in strips too small for BLAS to start threads, which would then spin."""
    product = np.empty((len(weights), signals.shape[1]), np.float32)
    whole = signals.shape[1] // _STRIP * _STRIP
    strips, into = (
        array[:, :whole].reshape(len(array), whole // _STRIP, _STRIP).swapaxes(0, 1)
        for array in (signals, product)
    )
    np.matmul(weights, strips, out=into)
    product[:, whole:] = weights @ signals[:, whole:]
    return product


def forecast(weights: Weights, positions: Positions) -> tuple[Floats, Floats]:
    """Each seat's expected points, and by outcome the variance of the gap between two seats."""
    _, _, (correction, log_variance) = layers(weights, positions.inputs)
    points = positions.points + correction * POINTS * positions.is_open
    variance = np.exp(np.minimum(log_variance.mean(0), 5)) * POINTS**2 * positions.is_open
    return points, variance


def least_of_others(values: NDArray[Any]) -> NDArray[Any]:
    """[seat, ...]: for each seat, the least value of any other."""
    return np.array([np.delete(values, seat, 0).min(0) for seat in range(len(values))])


@cache
def load_weights(path: Path) -> Weights:
    with np.load(path) as file:
        return {name: values.astype(np.float32) for name, values in file.items()}
