"""Each seat's chance to win at Skyjo, for taking luck out of results."""

from pathlib import Path

from engine.games._grid.estimate.chances import GridEstimate
from engine.games._grid.estimate.columns import Columns
from engine.games.skyjo._cards import LAYOUT
from engine.games.skyjo._rules import State

estimate = GridEstimate(
    State,
    Columns(LAYOUT, int),
    Path(__file__).with_name("_estimate.npz"),
    "max_rounds",
    doubles=True,
)
