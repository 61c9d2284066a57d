"""An Expoker bot that looks ahead: it tries each move in several games that could be this one.

docs/search.md walks through it.
"""

import random
import time

from engine.games.expoker import JOKER, Action, State, View, rank, score

SAMPLES = 6
TIME_SHARE = 0.1  # of what is left, for one decision

rng = random.Random(random.getrandbits(64))  # `random` is seeded for us, so games repeat


def act(view: View) -> Action:
    deadline = time.process_time() + TIME_SHARE * view.time_left
    totals = dict.fromkeys(view.legal, 0.0)
    for _ in range(SAMPLES):
        sample = view.sample(rng)
        for action in view.legal:  # all on the same cards, so that luck cancels out
            state = sample.clone()
            state.apply(action)
            finish_round(state, view.round)
            totals[action] += value(state, view.seat)
        if time.process_time() > deadline:
            break
    return max(totals, key=lambda action: totals[action])


def finish_round(state: State, number: int) -> None:
    """Plays on at random, until any bid or trade is settled."""
    while state.to_move is not None and state.round == number:
        state.apply(rng.choice(state.legal()))


def value(state: State, seat: int) -> float:
    """The seat's score, plus what its cards may yet bring while the deck lasts."""
    view = state.view(seat)
    target = view.targets[seat] or "S"
    strong = sum(rank(card) == "K" or card == "A" + target for card in view.hand)
    burden = -sum(min(0, score([card], target)) for card in view.hand)
    promise = 4 * len(view.hand) + 12 * (JOKER in view.hand) + 6 * strong + 0.7 * burden
    return state.scores()[seat] + promise * view.deck_size / 40
