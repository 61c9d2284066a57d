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

_AT_ONCE = 1024  # moments times seats, so that a long game's inputs do not fill the memory
MOST_MOVES = 60_000  # times seats. The luck of any later move is left in, for the same reason


@dataclass(frozen=True)
class GridEstimate:
    rules: Callable[[int, Options, Chance], State[Any]]
    columns: Columns
    weights_file: Path
    last_round: str  # the option that limits the rounds
    doubles: bool

    def __call__(self, stored: StoredGame) -> Moments:
        weights = load_weights(self.weights_file)
        seen, size = self.follow(stored), _AT_ONCE // stored.players
        parts = []
        for first in range(0, len(seen.move), size):
            some = Sightings._make(field[..., first : first + size] for field in seen)
            positions = describe(self.columns, some, self.doubles)
            parts.append((positions.odds, *forecast(weights, positions)))
        odds, points, variance = (np.concatenate(part, -1) for part in zip(*parts, strict=True))
        starts = np.arange(len(seen.move)) * self.columns.down
        whole = positions._replace(
            moves=seen.move, first=starts, came=starts + seen.came, odds=odds
        )
        return self.judge(weights["shape"], stored.options, seen, whole, points, variance)

    def follow(self, stored: StoredGame) -> Sightings:
        state = self.rules(stored.players, stored.options, stored.chance)
        moves = stored.moves if stored.every_move else stored.moves[: MOST_MOVES // stored.players]
        return follow(self.columns, state, moves, stored.every_move)

    def positions(self, stored: StoredGame) -> tuple[Sightings, Positions]:
        """All of a game's positions at once, for fitting."""
        seen = self.follow(stored)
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
