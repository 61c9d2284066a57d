"""A verdict stays the same when cards that the seat could not see are changed."""

from random import Random

import msgspec
import pytest

from bots.review import review_game
from engine.chance import RecordedChance, SeededChance, StackedChance
from engine.game import IllegalActionError, seen_by
from engine.games import find_game
from tests.engine.kit.tools import EXAMPLES

GAMES = {"skyjo": 30, "golf": 16, "expoker": 14, "skyjo_action": 12, "goofspiel": 6}  # moves


def seen(game, players, options, shuffles, actions):
    """What seat 0 has seen before its last move, or None if the moves no longer fit the cards."""
    try:
        state = game.start(players, options, StackedChance(shuffles))
        for action in actions[:-1]:
            state.apply(action)
    except (IllegalActionError, StopIteration):
        return None
    return seen_by(0, state.events), state.legal()


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_other_hidden_cards_give_the_same_review(name, games):
    games.add("goofspiel", files={"game.py": (EXAMPLES / "goofspiel/game.py").read_text()})
    game, rng = find_game(name), Random(1)
    players, options = game.seats[0], game.resolve_options({})
    chance = RecordedChance(SeededChance("hidden"))
    state, actions = game.start(players, options, chance), []
    while len(actions) < GAMES[name] or state.to_move != 0:
        actions.append(rng.choice(state.legal()))
        state.apply(actions[-1])
    actions.append(rng.choice(state.legal()))
    real = [list(order) for _, order in chance.shuffles]

    # Swap any two cards, and keep the swap if the seat could not have told.
    other, truth = [order.copy() for order in real], seen(game, players, options, real, actions)
    deck = max(other, key=len)
    for _ in range(120):
        one, two = rng.sample(range(len(deck)), 2)
        deck[one], deck[two] = deck[two], deck[one]
        if seen(game, players, options, other, actions) != truth:
            deck[one], deck[two] = deck[two], deck[one]
    assert sum(a != b for a, b in zip(deck, max(real, key=len), strict=True)) >= 6

    moves = [(action, None) for action in actions]
    first, second = (
        review_game(game, players, options, StackedChance([*shuffles, *real]), moves, 0)
        for shuffles in (real, other)
    )
    assert msgspec.to_builtins(first) == msgspec.to_builtins(second)
    assert first.mistakes
