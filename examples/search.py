"""An Expoker bot that looks ahead: it tries each move in several games that could be this one.

docs/search.md walks through it.
"""

import random
import time

from engine.games.expoker import JOKER, Action, Give, State, View, rank, score

SAMPLES = 4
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
            totals[action] += value(settle(state, view.seat), view.deck_size)
        if time.process_time() > deadline:
            break
    return max(totals, key=lambda action: totals[action])


def settle(state: State, seat: int) -> View:
    """Plays on while a trade or our bid is open. A gift is the worst card; all else is random."""
    view = state.view(seat)
    while state.to_move is not None and (view.phase in ("trade", "give") or seat in view.bidders):
        target = view.targets[state.to_move] or "S"
        gifts = {move: score([move.card], target) for move in state.legal() if type(move) is Give}
        state.apply(min(gifts, key=gifts.__getitem__) if gifts else rng.choice(state.legal()))
        view = state.view(seat)
    return view


def value(view: View, deck_size: int) -> float:
    """The hand's score, plus what its cards may yet bring while the deck lasts."""
    hand, target = view.hand, view.targets[view.seat] or "S"
    strong = sum(rank(card) == "K" or card == "A" + target for card in hand)
    burden = -sum(min(0, score([card], target)) for card in hand)
    dormant = score([*hand, JOKER], target) - score(hand, target)  # until a Joker comes
    promise = 5 * len(hand) + 18 * (JOKER in hand) + 6 * strong + 0.7 * (burden + dormant)
    return score(hand, target) + promise * deck_size / 40
