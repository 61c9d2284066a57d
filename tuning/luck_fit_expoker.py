"""Fits the network behind Expoker's luck estimate, and writes its weights.

    python -m tuning.luck_fit_expoker FOLDER

FOLDER keeps the games, which are played if they are not there. The network learns, by TD(lambda),
both the points that each position led to and who won. The second matters most in the last rounds.

A good hand is also a sign of a good bot, so a plain fit overrates the luck of being dealt one. The
later passes therefore learn mostly from the difference between the card that came and another that
could have. Only chance chose between those two.
"""

import argparse
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.estimate import Floats
from engine.estimate.network import LEAST_SPREAD, POINTS, Weights, layers
from engine.games.expoker._estimate.card_sets import copies_of
from engine.games.expoker._estimate.chances import WEIGHTS_FILE, sharpness
from engine.games.expoker._estimate.positions import inputs_after
from engine.games.expoker._estimate.sightings import Sightings, follow
from engine.luck import share_of_wins
from tuning.luck_fit import Examples, Plan, backward, still_owed, train
from tuning.luck_games import games

# Each pass has its lambda, and how far it learns from the difference between two cards.
PASSES = (1, 0), (0.9, 0), (0.85, 0), (0.95, 0.85), (0.9, 0.85), (0.9, 0.85)
UNITS, STEPS, BATCH = (80, 32), 4000, 384


class Course(NamedTuple):
    """The positions that did happen, game after game, at tables of one size."""

    inputs: Floats  # [position, input, seat]
    others: Floats  # the same, had another card come
    rough: Floats  # [position, seat], in units of `POINTS`
    is_open: NDArray[np.bool_]


def course_of(followed: Sequence[Sightings], rng: np.random.Generator) -> Course:
    parts = []
    for first in range(0, len(followed), 50):
        some = followed[first : first + 50]
        seen = Sightings._make(np.concatenate(field, -1) for field in zip(*some, strict=True))
        copies, count = copies_of(seen.possible).cumsum(1), len(seen.came)
        other = (copies > rng.random((count, 1)) * copies[:, -1:]).argmax(1)
        both, rough = inputs_after(seen, np.tile(np.arange(count), 2), np.append(seen.came, other))
        inputs, others = np.split(both.transpose(2, 0, 1).copy(), 2)
        parts.append((inputs, others, rough.T[:count] / POINTS, seen.is_open > 0))
    return Course._make(map(np.concatenate, zip(*parts, strict=True)))


def judged(outputs: Floats, rough: Floats, is_open: Any = True) -> tuple[Floats, Floats, Floats]:
    """The points, what multiplies them to give strengths, and the chances to win."""
    points = rough + outputs[0] * is_open
    variance = np.exp(np.minimum(outputs[1].mean(0), 5)) * is_open
    scale = sharpness(len(points)) / np.sqrt(variance + (LEAST_SPREAD / POINTS) ** 2)
    return points, scale, share_of_wins(points * scale)


def loss(outputs: Floats, rough: Floats, aimed_points: Floats, aimed_chances: Floats) -> Floats:
    """The slope of a squared loss on the points and cross-entropy on the chances."""
    points, scale, chances = judged(outputs, rough)
    miss = points - aimed_points
    miss -= 0.7 * miss.mean(0)  # what moves every seat alike matters less
    too_sure = chances - aimed_chances
    d_log_variance = np.clip(-0.5 * scale * (too_sure * points).sum(0) / len(points), -3, 3)
    d_points = miss + too_sure * np.minimum(scale, 5)
    return np.array([d_points, np.broadcast_to(d_log_variance, miss.shape)])


def gradient(
    contrast: float, weights: Weights, inputs: Floats, others: Floats, *aims: Floats
) -> Weights:
    first, second, outputs = layers(weights, inputs)
    d_out = loss(outputs, *aims)
    slopes = backward(weights, inputs, first, second, d_out)
    if not contrast:
        return slopes
    others, d_out[1] = np.ascontiguousarray(others.swapaxes(0, 1)), 0
    against = backward(weights, others, *layers(weights, others)[:2], d_out)
    return {name: slopes[name] - contrast * against[name] for name in slopes}


def examples_of(course: Course, weights: Weights | None, trust: float) -> Examples:
    outputs = np.zeros((2, *course.rough.T.shape), np.float32)
    for first in range(0, len(course.rough) if weights else 0, 512):
        some = slice(first, first + 512)
        outputs[..., some] = layers(weights or {}, course.inputs[some].transpose(1, 2, 0))[2]
    points, _, chances = judged(outputs, course.rough.T, course.is_open)
    aims = (now + still_owed(now, 0, course.is_open, trust)[0] for now in (points.T, chances.T))
    for_loss = course.others, course.rough, *(aim.astype(np.float32) for aim in aims)
    return Examples(course.inputs, course.is_open.nonzero()[0], for_loss)


def fit(followed: Iterable[Sightings]) -> Weights:
    rng, weights = np.random.default_rng(0), None
    by_seats: dict[int, list[Sightings]] = {}
    for seen in followed:
        by_seats.setdefault(len(seen.hands), []).append(seen)
    courses = [course_of(some, rng) for some in by_seats.values()]
    for number, (trust, contrast) in enumerate(PASSES, start=1):
        tables = [examples_of(course, weights, trust) for course in courses]
        weights = train(
            weights, tables, Plan(UNITS, STEPS, BATCH, partial(gradient, contrast)), rng
        )
        print(f"pass {number} of {len(PASSES)}", flush=True)
    assert weights
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    weights = fit(follow(stored) for stored, _ in games(parser.parse_args().folder, "expoker"))
    arrays: dict[str, Any] = {key: values.astype(np.float32) for key, values in weights.items()}
    np.savez(WEIGHTS_FILE, **arrays)


if __name__ == "__main__":
    main()
