"""A game's moments of chance, each with how the game would have stood after every possible card."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]


class Moments(NamedTuple):
    """Each time in one game that a card was first seen by any seat, in order.

    A moment has an *outcome* for each card that it could have been, and the outcomes of all the
    moments lie end to end. Only `came` may depend on the card that did come, or on any later one.
    A moment with one certain outcome holds no luck, and only says how the game stands.
    """

    moves: Ints  # [moment]: the move that showed the card, from 1. The deal is move 0
    first: Ints  # [moment]: its first outcome
    came: Ints  # [moment]: the outcome that happened
    odds: Floats  # [outcome]: its true chance, given all that any seat has seen
    strengths: Floats  # [seat, outcome]: the log of a chance to win, plus any constant by outcome
    skill_left: Floats  # [outcome]: how much being the better bot still counts, from 1 down to 0

    def luck(self, values: Floats) -> Floats:
        """[..., moment]: the value of what came, less the mean of what could have come."""
        mean = np.add.reduceat(values * self.odds, self.first, axis=-1)
        return np.asarray(values[..., self.came] - mean)
