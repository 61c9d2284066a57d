"""A bot's data files may hold pickles, which name the modules that release 0.1.0 had."""

import pickle
from pathlib import Path
from random import Random

import pytest

from engine.chance import SeededChance
from engine.games import find_game, skyjo

SAMPLE = Path(__file__).parents[3] / "samples" / "pickles" / "skyjo-0.1.0.pickle"


@pytest.fixture
def old():
    return pickle.loads(SAMPLE.read_bytes())


@pytest.fixture
def state():
    """The position that was pickled."""
    game = find_game("skyjo")
    state = game.start(2, game.resolve_options({"max_rounds": 2}), SeededChance("pickled"))
    for _ in range(9):
        state.apply(state.legal()[0])
    return state


def views_to_the_end(state):
    views = []
    while state.to_move is not None:
        views.append(state.view(state.to_move))
        state.apply(state.legal()[0])
    return [*views, state.view(0)]


def test_actions_and_events(old):
    assert old["actions"] == skyjo.ACTIONS
    assert old["event_classes"] == find_game("skyjo").events


def test_a_view_still_gives_the_sample_that_it_gave(old, state):
    assert old["view"] == state.view(state.to_move)
    assert views_to_the_end(old["view"].sample(Random(1))) == views_to_the_end(old["sample"])


def test_a_state_plays_on(old, state):
    assert views_to_the_end(old["state"]) == views_to_the_end(state)
