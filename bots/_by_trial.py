"""Plays any game: it tries each move in games that could be this one, and plays on at random.

It gives the hints in a game that has no house bot better than `random`.
"""

import random
import time
from typing import Any

SECONDS = 0.5  # for one decision
MOST_SAMPLES = 300
MOST_MOVES_TRIED = 64  # of more legal moves, so many are picked at random
LONGEST_PLAYOUT = 400  # moves


def act(view: Any) -> Any:
    deadline = time.process_time() + min(SECONDS, view.time_left / 4)
    rng = random.Random(random.getrandbits(64))
    leads = dict.fromkeys(rng.sample(view.legal, min(len(view.legal), MOST_MOVES_TRIED)), 0.0)
    for _ in range(MOST_SAMPLES):
        sample, dice = view.sample(rng), rng.getrandbits(64)
        for action in leads:  # all with the same cards and dice, so that luck cancels out
            state = sample.clone()
            state.apply(action)
            leads[action] += lead_after_playout(state, view, random.Random(dice))
        if time.process_time() > deadline:
            break
    return max(leads, key=leads.__getitem__)


def lead_after_playout(state: Any, view: Any, dice: random.Random) -> float:
    """How far the seat is ahead of the table's mean, after random play."""
    for _ in range(LONGEST_PLAYOUT):
        if state.to_move is None:
            break
        state.apply(dice.choice(state.legal()))
    scores = state.scores()
    lead: float = scores[view.seat] - sum(scores) / len(scores)
    return -lead if state.lowest_wins else lead
