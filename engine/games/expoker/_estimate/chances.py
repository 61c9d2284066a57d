"""From a forecast of the final scores to each seat's chance to win."""

from pathlib import Path

import numpy as np

from engine.estimate import Moments
from engine.estimate.network import Positions, forecast, load_weights
from engine.game import StoredGame
from engine.games.expoker._estimate.card_sets import copies_of
from engine.games.expoker._estimate.positions import inputs_after
from engine.games.expoker._estimate.sightings import follow

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")


def estimate(stored: StoredGame) -> Moments:
    weights, positions = load_weights(WEIGHTS_FILE), describe(stored)
    scores, variance = forecast(weights, positions)
    return positions.moments(sharpness(stored.players) * scores, variance)


def describe(stored: StoredGame) -> Positions:
    """The position after every card that each moment could have shown."""
    seen = follow(stored)
    copies = copies_of(seen.possible)
    moment, kind = copies.nonzero()
    inputs, scores = inputs_after(seen, moment, kind)
    return Positions(
        moves=seen.move,
        first=np.searchsorted(moment, np.arange(len(copies))),
        came=(kind == seen.came[moment]).nonzero()[0],
        odds=copies[moment, kind] / copies.sum(1)[moment],
        inputs=inputs,
        points=scores,
        is_open=seen.is_open[moment] > 0,
    )


def sharpness(seats: int) -> float:
    """The strength that a lead of one standard deviation gives."""
    return 2 - 0.6 / seats
