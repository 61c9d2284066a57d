"""Fits the network behind a game's luck estimate, and writes its weights into the game's folder.

    python -m tuning.luck_fit VARIANT FOLDER

FOLDER keeps the games, which `tuning.luck_games` plays if they are not there. The network learns
the points that each position led to, less the luck that came after it as the last pass measured
that. This leaves the same mean with far less noise, so a few thousand games are enough.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import least_squares

from engine.chance import SeededChance
from engine.estimate import Floats, Moments
from engine.estimate.network import POINTS, Positions, Weights, forecast, layers
from engine.game import StoredGame
from engine.games import find_game
from engine.games.expoker import _estimate as expoker
from engine.games.golf._estimate import estimate_for
from engine.games.skyjo._estimate import estimate as skyjo
from engine.play.match import deal_seed
from engine.play.record import unpack_moves, win_share
from tuning.luck_games import VARIANTS, batch

GRIDS = {"skyjo": skyjo, "golf6": estimate_for(6), "golf9": estimate_for(9)}
FIRST_SHAPES = {
    "skyjo": (1.7, 0.3, 400, 25, 1, 0.7),
    "golf6": (1.7, 0.3, 130, 25, 1, 0.7),
    "golf9": (1.7, 0.3, 250, 25, 1, 0.7),
    "expoker": (1.7, 0.3),
}
UNITS = 32, 16
STEPS, BATCH, RATE = 6000, 256, 0.004  # of Adam, in each pass
TRUST = 0.93  # in each moment's actual sequel, against the network's own forecast: TD's lambda
SHAPE_GAMES = 600


class Played(NamedTuple):
    positions: Positions
    judge: Callable[..., Moments]  # of the shape, the positions and their forecast
    shares: Floats


class Examples(NamedTuple):
    """Positions that did happen, at tables of one size."""

    inputs: Floats  # [example, input, seat]
    corrections: Floats  # [example, seat]: what the first output should be
    errors: Floats  # [example, seat]: how far the rough points were off, luck included


def played(name: str, folder: Path, batches: range) -> Iterator[Played]:
    game = find_game(VARIANTS[name].game)
    options = game.resolve_options(VARIANTS[name].options)
    for number in batches:
        seed, records = batch(folder, name, number)
        for record in records:
            seats = len(record.ranks)
            chance = SeededChance(deal_seed(seed, record.deal))
            stored = StoredGame(seats, options, chance, unpack_moves(game, record.moves))
            shares = np.array([win_share(record.ranks, seat) for seat in range(seats)])
            if name == "expoker":
                yield Played(expoker.describe(stored), expoker.judge, shares)
            else:
                seen, positions = GRIDS[name].positions(stored)
                yield Played(positions, partial(_judge_grid, name, options, seen), shares)


def _judge_grid(name: str, options: Any, seen: Any, shape: Floats, *rest: Any) -> Moments:
    return GRIDS[name].judge(shape, options, seen, *rest)


def examples_of(positions: Positions, weights: Weights | None) -> Examples:
    points = forecast(weights, positions)[0] if weights else positions.points
    came = positions.came
    rough, is_open = positions.points[:, came].T, positions.is_open[came]
    expected = np.add.reduceat(points * positions.odds, positions.first, axis=1).T
    surprise, trust = expected[1:] - points[:, came[:-1]].T, TRUST if weights else 1
    owed, outcome = np.zeros_like(rough), rough.copy()
    for moment in reversed(is_open.nonzero()[0]):
        owed[moment] = surprise[moment] + trust * owed[moment + 1]
        outcome[moment] = outcome[moment + 1]
    target = points[:, came].T + owed
    return Examples(
        positions.inputs[:, :, came[is_open]].transpose(2, 0, 1),
        (target - rough)[is_open] / POINTS,
        (outcome - rough)[is_open] / POINTS,
    )


def gradient(weights: Weights, inputs: Floats, corrections: Floats, errors: Floats) -> Weights:
    """Of a squared loss on the points, and a normal likelihood for their variance."""
    first, second, (correction, log_variance) = layers(weights, inputs)
    seats = len(correction)
    miss = correction - corrections
    miss -= 0.7 * miss.mean(0)  # what moves every seat alike matters less
    gap_squared = 2 * (errors - correction).var(0, ddof=1) + 0.01
    too_wide = np.maximum(1 - gap_squared * np.exp(-log_variance.mean(0)), -8)
    d_out = np.array([miss, np.broadcast_to(0.02 * too_wide, miss.shape)]).reshape(2, -1)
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


def train(weights: Weights | None, tables: list[Examples], rng: np.random.Generator) -> Weights:
    """Adam, on inputs that are scaled to a mean of 0 and a spread of 1. The first input is 1."""
    sample = np.concatenate([table.inputs[::7, :, 0] for table in tables], dtype=np.float64)
    mean, spread = sample.mean(0), sample.std(0) + 0.01
    mean[0], spread[0] = 0, 1
    scaling = np.diag(1 / spread)
    scaling[:, 0] -= mean / spread
    if weights:
        now = {**weights, "first": weights["first"] @ np.linalg.inv(scaling)}
    else:
        one, two = UNITS
        shapes = {"first": (one, len(mean)), "second": (two, one), "table": (two, one)}
        now = {name: rng.normal(0, 0.7 / size[1] ** 0.5, size) for name, size in shapes.items()}
        now["last"] = rng.normal(0, 0.1, (2, two))
    now = {name: values.astype(np.float32) for name, values in now.items()}
    scaling = scaling.astype(np.float32)
    pace = {name: np.zeros_like(values) for name, values in now.items()}
    size = {name: np.zeros_like(values) for name, values in now.items()}
    counts = np.array([len(table.inputs) / table.inputs.shape[2] ** 0.5 for table in tables])
    for step, choice in enumerate(rng.choice(len(tables), STEPS, p=counts / counts.sum()), 1):
        table = tables[choice]
        at = rng.integers(len(table.inputs), size=BATCH * 2 // table.inputs.shape[2])
        inputs = np.ascontiguousarray(table.inputs[at].transpose(1, 2, 0))
        unscaled = {**now, "first": now["first"] @ scaling}
        slopes = dict(gradient(unscaled, inputs, table.corrections[at].T, table.errors[at].T))
        slopes["first"] = slopes["first"] @ scaling.T
        rate = RATE * min(step / 200, 1 - step / STEPS)
        for name, slope in slopes.items():
            pace[name] += 0.1 * (slope - pace[name])
            size[name] += max(0.005, 1 / step) * (slope * slope - size[name])
            now[name] -= rate * (pace[name] / (np.sqrt(size[name]) + 1e-6) + 0.01 * now[name])
    return {**now, "first": now["first"] @ scaling}


def fit_shape(name: str, weights: Weights, games: Iterator[Played]) -> Floats:
    """The few numbers that turn points into chances: those that leave the least variance."""
    judged = []
    for game, _ in zip(games, range(SHAPE_GAMES), strict=False):
        lean = game.positions._replace(inputs=np.empty(0))
        judged.append((game.judge, (lean, *forecast(weights, game.positions)), game.shares))

    def left_over(logs: Floats) -> Floats:
        left = []
        for judge, forecasts, shares in judged:
            moments = judge(np.exp(logs).astype(np.float32), *forecasts)
            chances = np.exp(moments.strengths - moments.strengths.max(0))
            left.append(shares - 1 / len(shares) - moments.luck(chances / chances.sum(0)).sum(1))
        return np.concatenate(left)

    logs = np.log(FIRST_SHAPES[name])
    plain = np.concatenate([shares - 1 / len(shares) for *_, shares in judged])
    best = least_squares(left_over, logs, diff_step=0.02, max_nfev=5, bounds=(logs - 2, logs + 2))
    print("shape", np.exp(best.x).round(2), f"leaves 1/{plain.var() / best.fun.var():.2f}")
    return np.asarray(np.exp(best.x))


def fit(name: str, folder: Path, passes: int, batches: range) -> Weights:
    rng, weights = np.random.default_rng(0), None
    for number in range(passes):
        by_seats: dict[int, list[Examples]] = {}
        for game in played(name, folder, batches):
            by_seats.setdefault(len(game.shares), []).append(examples_of(game.positions, weights))
        tables = [
            Examples(*map(np.concatenate, zip(*some, strict=True))) for some in by_seats.values()
        ]
        weights = train(weights, tables, rng)
        print(f"pass {number + 1} of {passes}", flush=True)
    assert weights
    return {**weights, "shape": fit_shape(name, weights, played(name, folder, batches))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--passes", type=int, default=4)
    parser.add_argument("--batches", type=int, help="use only so many batches of games")
    given = parser.parse_args()
    name = given.variant
    weights = fit(name, given.folder, given.passes, range(given.batches or VARIANTS[name].batches))
    arrays: dict[str, Any] = {key: values.astype(np.float32) for key, values in weights.items()}
    np.savez(GRIDS[name].weights_file if name in GRIDS else expoker.WEIGHTS_FILE, **arrays)


if __name__ == "__main__":
    main()
