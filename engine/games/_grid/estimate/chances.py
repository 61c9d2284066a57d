"""From a forecast of this round's scores to each seat's chance to win the game."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from engine.chance import Chance
from engine.estimate import Floats, Moments
from engine.estimate.network import Positions, forecast, load_weights
from engine.game import State, StoredGame
from engine.games._grid.estimate.columns import Columns
from engine.games._grid.estimate.positions import describe
from engine.games._grid.estimate.sightings import Sightings, follow
from engine.options import Options


@dataclass(frozen=True)
class GridEstimate:
    rules: Callable[[int, Options, Chance], State[Any]]
    columns: Columns
    weights_file: Path
    last_round: str  # the option that limits the rounds
    doubles: bool

    def __call__(self, stored: StoredGame) -> Moments:
        weights = load_weights(self.weights_file)
        seen, positions = self.positions(stored)
        points, variance = forecast(weights, positions)
        return self.judge(weights["shape"], stored.options, seen, positions, points, variance)

    def positions(self, stored: StoredGame) -> tuple[Sightings, Positions]:
        state = self.rules(stored.players, stored.options, stored.chance)
        seen = follow(self.columns, state, stored.moves, stored.every_move)
        return seen, describe(self.columns, seen, self.doubles)

    def judge(
        self,
        shape: Floats,
        options: Options,
        seen: Sightings,
        positions: Positions,
        points: Floats,
        variance: Floats,
    ) -> Moments:
        """Adds the totals so far, and the variance of the rounds that are likely still to come."""
        sharpness, per_seat, per_round, usual_round, blur, last_bit = shape
        outcomes = len(positions.odds) // len(positions.first)
        totals = seen.totals.astype(np.float32).repeat(outcomes, 1) + points
        rounds = (options[self.last_round] - seen.round).astype(np.float32).repeat(outcomes)
        if "end_score" in options:
            room = options["end_score"] - 0.5 - totals.max(0)
            goes_on = 0.5 + 0.5 * np.tanh(room / (blur * np.sqrt(variance) + 0.01))
            rounds = goes_on * np.minimum(rounds, last_bit + np.maximum(room, 0) / usual_round)
        scale = sharpness + per_seat * (1 - 2 / len(totals))
        return positions.moments(-scale * totals, variance + per_round * rounds)
