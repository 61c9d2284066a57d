"""Checks of a sample that serve every game."""

import random
from importlib import import_module

import msgspec

from tests.engine.games.playouts import is_on_the_kit
from tests.engine.games.stacking import Stacked, play
from tests.engine.kit.tools import assert_samples_well


def samples(view, count, seed=0):
    rng = random.Random(seed)
    return [view.sample(rng) for _ in range(count)]


def everything(state):
    """All of a state, down to its next shuffle."""
    next_shuffle = state._chance.shuffle(range(30), "next")
    return state.to_move, state.legal(), state.all_cards(), state.events[:], next_shuffle


def assert_could_have_happened(history, seat, rng, moves_on=12):
    """The real rules reach the sample from a first shuffle, and tell the seat the same story."""
    state = history.start()
    play(state, *history.actions)
    if is_on_the_kit(history.table.game):
        assert_samples_well(state, seat, rng)
        return
    unseen = import_module(f"tests.engine.games.{history.table.name}.unseen")
    sample = state.view(seat).sample(rng)
    shuffles, actions = unseen.explain(sample, history)
    twin = history.table.start(Stacked(*shuffles))
    play(twin, *actions)
    assert _story(twin, seat) == _story(state, seat)
    if twin.to_move is None:
        assert sample.to_move is None
        assert (sample.scores(), sample.ranks()) == (twin.scores(), twin.ranks())
        return

    twin._chance = sample._chance
    for other in range(twin.players):
        assert sample.view(other) == twin.view(other)
    for _ in range(moves_on):
        assert everything(sample) == everything(twin)
        if twin.to_move is not None:
            action = rng.choice(twin.legal())
            twin.apply(action)
            sample.apply(action)
    assert sample.view(seat) == twin.view(seat)


def _story(state, seat):
    """A sample does not explain the order of the cards in a final hand."""
    return [
        msgspec.structs.replace(event, cards=sorted(event.cards))
        if event.kind == "hand_shown"
        else event.seen_by(seat)
        for event in state.events
    ]
