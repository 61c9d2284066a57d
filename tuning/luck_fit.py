"""Fits the network behind Skyjo's or Golf's luck estimate, and writes its weights.

    python -m tuning.luck_fit VARIANT FOLDER

FOLDER keeps the games, which are played if they are not there. The network learns the points that
each position led to, by TD(lambda), less the luck that came after it as the last pass measured
that. This leaves the same mean with far less noise, so a few thousand games are enough.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares
from scipy.signal import lfilter

from engine.estimate import Floats, Ints, Moments
from engine.estimate.network import POINTS, Positions, Weights, forecast, layers
from engine.games.golf._estimate import estimate_for
from engine.games.skyjo._estimate import estimate as skyjo
from engine.luck import share_of_wins
from engine.play.record import win_share
from tuning.luck_games import games

GRIDS = {"skyjo": skyjo, "golf6": estimate_for(6), "golf9": estimate_for(9)}
FIRST_SHAPES = {
    "skyjo": (1.7, 0.3, 400, 25, 1, 0.7),
    "golf6": (1.7, 0.3, 130, 25, 1, 0.7),
    "golf9": (1.7, 0.3, 250, 25, 1, 0.7),
}
RATE = 0.003  # of Adam
# Each pass measures the luck afresh, and then learns with each of its lambdas.
PASSES = (0.97, 0.9, 0.8, 0.8), (0.8, 0.7, 0.7, 0.6, 0.6)
SHAPE_GAMES = 800


class Played(NamedTuple):
    positions: Positions
    judge: Callable[..., Moments]  # of the shape, the positions and their forecast
    shares: Floats


class Course(NamedTuple):
    """The positions that did happen, game after game, at tables of one size."""

    inputs: Floats  # [position, input, seat]
    rough: Floats  # [position, seat]
    luck: Floats  # [position, seat]: of the card that led to it, in points
    is_open: NDArray[np.bool_]


class Examples(NamedTuple):
    inputs: Floats
    usable: Ints  # the positions whose points can still change
    aims: tuple[Floats, ...]  # for the loss, each with positions on its first axis


class Plan(NamedTuple):
    """How a network learns with each lambda."""

    units: tuple[int, int]
    steps: int
    batch: int  # in positions of two seats
    gradient: Callable[..., Weights]  # of the loss, from the weights, the inputs and the aims


def played(name: str, folder: Path) -> Iterator[Played]:
    for stored, record in games(folder, name):
        shares = np.array([win_share(record.ranks, seat) for seat in range(stored.players)])
        seen, positions = GRIDS[name].positions(stored)
        yield Played(positions, partial(_judge_grid, name, stored.options, seen), shares)


def _judge_grid(name: str, options: Any, seen: Any, shape: Floats, *rest: Any) -> Moments:
    return GRIDS[name].judge(shape, options, seen, *rest)


def course_of(positions: Positions, weights: Weights | None) -> Course:
    points, came = forecast(weights, positions)[0] if weights else positions.points, positions.came
    luck = points[:, came] - np.add.reduceat(points * positions.odds, positions.first, axis=1)
    inputs = positions.inputs[:, :, came].transpose(2, 0, 1).copy()
    return Course(inputs, positions.points[:, came].T, luck.T, positions.is_open[came])


def examples_of(course: Course, weights: Weights | None, trust: float) -> Examples:
    """`trust` is lambda: how much what really followed counts, against the next forecast."""
    points, is_open = course.rough.astype(float), course.is_open[:, None]
    for first in range(0, len(points) if weights else 0, 1000):
        some = slice(first, first + 1000)
        correction = layers(weights or {}, course.inputs[some].transpose(1, 2, 0))[2][0]
        points[some] += correction.T * POINTS * is_open[some]
    owed, end = still_owed(points, course.luck, course.is_open, trust)
    corrections, errors = (points + owed - course.rough), course.rough[end] - course.rough
    scaled = ((values / POINTS).astype(np.float32) for values in (corrections, errors))
    return Examples(course.inputs, course.is_open.nonzero()[0], tuple(scaled))


def still_owed(
    values: Floats, luck: Floats | float, is_open: NDArray[np.bool_], trust: float
) -> tuple[Floats, Ints]:
    """What TD(lambda) adds to each position's values, and the position that ends its round."""
    surprises = (np.roll(values - luck, -1, 0) - values) * is_open[:, None]
    at = np.arange(len(values))
    end = np.minimum.accumulate(np.where(is_open, at[-1], at)[::-1])[::-1]
    owed = lfilter([1], [1, -trust], surprises[::-1], axis=0)[::-1]
    return owed - owed[end] * trust ** (end - at)[:, None], end


def gradient(weights: Weights, inputs: Floats, corrections: Floats, errors: Floats) -> Weights:
    """Of a squared loss on the points, and a normal likelihood for their variance.

    `errors` is how far the rough points were off, luck included.
    """
    first, second, (correction, log_variance) = layers(weights, inputs)
    miss = correction - corrections
    miss -= 0.7 * miss.mean(0)  # what moves every seat alike matters less
    gap_squared = 2 * (errors - correction).var(0, ddof=1) + 0.01
    too_wide = np.maximum(1 - gap_squared * np.exp(-log_variance.mean(0)), -8)
    d_out = np.array([miss, np.broadcast_to(0.02 * too_wide, miss.shape)])
    return backward(weights, inputs, first, second, d_out)


GRID_PLAN = Plan(units=(48, 24), steps=3500, batch=256, gradient=gradient)


def backward(
    weights: Weights, inputs: Floats, first: Floats, second: Floats, d_out: Floats
) -> Weights:
    """The slope at each weight, from the slope at each output."""
    seats, d_out = inputs.shape[1], d_out.reshape(2, -1)
    flat_first, flat_second = first.reshape(len(first), -1), second.reshape(len(second), -1)
    d_second = weights["last"].T @ d_out * (flat_second > 0)
    d_table = d_second.reshape(second.shape).sum(1) / seats
    d_first = (weights["second"].T @ d_second).reshape(first.shape)
    d_first += (weights["table"].T @ d_table)[:, None]
    d_first *= first > 0
    return {
        "first": d_first.reshape(len(first), -1) @ inputs.reshape(len(inputs), -1).T,
        "second": d_second @ flat_first.T,
        "table": d_table @ first.sum(1).T,
        "last": d_out @ flat_second.T,
    }


def train(
    weights: Weights | None, tables: list[Examples], plan: Plan, rng: np.random.Generator
) -> Weights:
    """Adam, on inputs that are centred and made nearly uncorrelated. The first input is 1."""
    sample = np.concatenate([table.inputs[::23, 1:, 0] for table in tables], dtype=np.float64)
    mean, spread = sample.mean(0), sample.std(0) + 0.01
    variances, axes = np.linalg.eigh(np.cov((sample / spread).T))
    scaling = np.eye(1 + len(mean))
    scaling[1:, 1:] = axes / np.sqrt(variances + 0.2) @ axes.T / spread
    scaling[1:, 0] = -scaling[1:, 1:] @ mean
    if weights:
        now = {**weights, "first": weights["first"] @ np.linalg.inv(scaling)}
    else:
        one, two = plan.units
        shapes = {"first": (one, len(scaling)), "second": (two, one), "table": (two, one)}
        now = {name: rng.normal(0, 0.7 / size[1] ** 0.5, size) for name, size in shapes.items()}
        now["last"] = rng.normal(0, 0.1, (2, two))
    now = {name: values.astype(np.float32) for name, values in now.items()}
    scaling = scaling.astype(np.float32)
    pace = {name: np.zeros_like(values) for name, values in now.items()}
    size = {name: np.zeros_like(values) for name, values in now.items()}
    counts = np.array([len(table.inputs) / table.inputs.shape[2] ** 0.5 for table in tables])
    choices = rng.choice(len(tables), plan.steps, p=counts / counts.sum())
    for step, choice in enumerate(choices, start=1):
        table = tables[choice]
        at = rng.choice(table.usable, size=plan.batch * 2 // table.inputs.shape[2])
        inputs = np.ascontiguousarray(table.inputs[at].transpose(1, 2, 0))
        unscaled = {**now, "first": now["first"] @ scaling}
        slopes = dict(plan.gradient(unscaled, inputs, *(aim[at].T for aim in table.aims)))
        slopes["first"] = slopes["first"] @ scaling.T
        rate = RATE * min(step / 200, 1 - step / plan.steps)
        for name, slope in slopes.items():
            pace[name] += 0.1 * (slope - pace[name])
            size[name] += max(0.005, 1 / step) * (slope * slope - size[name])
            now[name] -= rate * (pace[name] / (np.sqrt(size[name]) + 1e-6) + 0.01 * now[name])
    return {**now, "first": now["first"] @ scaling}


def fit_shape(name: str, weights: Weights, some: Iterator[Played]) -> Floats:
    """The few numbers that turn points into chances: those that leave the least variance."""
    judged = []
    for game in islice(some, SHAPE_GAMES):
        lean = game.positions._replace(inputs=np.empty(0))
        judged.append((game.judge, (lean, *forecast(weights, game.positions)), game.shares))

    first = np.array(FIRST_SHAPES[name])

    def left_over(factors: Floats) -> Floats:
        left = []
        for judge, forecasts, shares in judged:
            moments = judge((first * factors).astype(np.float32), *forecasts)
            luck = moments.luck(share_of_wins(moments.strengths)).sum(1)
            left.append(shares - 1 / len(shares) - luck)
        return np.concatenate([*left, 0.5 * np.log(factors)])  # the last holds idle numbers still

    ones = np.ones(len(first))
    best = least_squares(left_over, ones, diff_step=0.03 * ones, max_nfev=3, bounds=(0, 9))
    return np.asarray(first * best.x)


def fit(name: str, folder: Path) -> Weights:
    rng, weights = np.random.default_rng(0), None
    for number, trusts in enumerate(PASSES, start=1):
        by_seats: dict[int, list[Course]] = {}
        for game in played(name, folder):
            course = course_of(game.positions, weights)
            by_seats.setdefault(course.rough.shape[1], []).append(course)
        courses = [
            Course._make(np.ascontiguousarray(np.concatenate(p)) for p in zip(*some, strict=True))
            for some in by_seats.values()
        ]
        for trust in trusts:
            tables = [examples_of(course, weights, trust) for course in courses]
            weights = train(weights, tables, GRID_PLAN, rng)
        print(f"pass {number} of {len(PASSES)}", flush=True)
    assert weights
    return {**weights, "shape": fit_shape(name, weights, played(name, folder))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=GRIDS)
    parser.add_argument("folder", type=Path)
    given = parser.parse_args()
    weights = fit(name := given.variant, given.folder)
    arrays: dict[str, Any] = {key: values.astype(np.float32) for key, values in weights.items()}
    np.savez(GRIDS[name].weights_file, **arrays)


if __name__ == "__main__":
    main()
