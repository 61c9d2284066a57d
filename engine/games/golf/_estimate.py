"""Each seat's chance to win at Golf, for taking luck out of results."""

from functools import cache
from pathlib import Path

from engine.estimate import Moments
from engine.game import StoredGame
from engine.games._grid.estimate.chances import GridEstimate
from engine.games._grid.estimate.columns import Columns
from engine.games.golf._cards import layout_for, points
from engine.games.golf._rules import State


def estimate(stored: StoredGame) -> Moments:
    return estimate_for(stored.options["cards"])(stored)


@cache
def estimate_for(cards: int) -> GridEstimate:
    columns = Columns(layout_for({"cards": cards}), points)
    weights_file = Path(__file__).with_name(f"_estimate{cards}.npz")
    return GridEstimate(State, columns, weights_file, "holes", doubles=False)
