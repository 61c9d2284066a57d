"""Each seat's chance to win at Golf, for taking luck out of results."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from engine.estimate import Moments
from engine.game import Action, State
from engine.games._grid.estimate.chances import GridEstimate
from engine.games._grid.estimate.columns import Columns
from engine.games.golf._cards import layout_for, points


def estimate(state: State[Any], moves: Sequence[Action], every_move: bool) -> Moments:
    return estimate_for(state.options["cards"])(state, moves, every_move)


@cache
def estimate_for(cards: int) -> GridEstimate:
    columns = Columns(layout_for({"cards": cards}), points)
    weights_file = Path(__file__).with_name(f"_estimate{cards}.npz")
    return GridEstimate(columns, weights_file, "holes", doubles=False)
