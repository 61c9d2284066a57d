"""A bot's data files may hold pickles. These were made by release 0.2.0, and must keep loading."""

import pickle
from pathlib import Path
from random import Random

import pytest

from engine.chance import SeededChance
from engine.games import find_game

SAMPLES = Path(__file__).parents[2] / "samples" / "pickles"
OPTIONS = {"skyjo": {"max_rounds": 2}, "golf": {"holes": 2}, "expoker": {}}


@pytest.fixture(params=OPTIONS)
def game(request):
    return find_game(request.param, 1)


@pytest.fixture
def old(game):
    return pickle.loads((SAMPLES / f"{game.name}-0.2.0.pickle").read_bytes())


@pytest.fixture
def state(game):
    """The position that was pickled."""
    state = game.start(2, game.resolve_options(OPTIONS[game.name]), SeededChance("pickled"))
    for _ in range(9):
        state.apply(state.legal()[0])
    return state


def views_to_the_end(state):
    views = []
    while state.to_move is not None:
        views.append(state.view(state.to_move))
        state.apply(state.legal()[0])
    return [*views, state.view(0)]


def test_actions_and_events(game, old):
    last_of_each_kind = {action.kind: action for action in game.actions}
    assert old["actions"] == list(last_of_each_kind.values())
    assert old["event_classes"] == game.events


def test_a_view_still_gives_the_sample_that_it_gave(old, state):
    assert old["view"] == state.view(state.to_move)
    assert views_to_the_end(old["view"].sample(Random(1))) == views_to_the_end(old["sample"])


def test_a_state_plays_on(old, state):
    assert views_to_the_end(old["state"]) == views_to_the_end(state)


def test_a_skyjo_action_pickled_by_0_1_0_is_refused_with_the_name_of_its_module():
    with pytest.raises(ModuleNotFoundError, match=r"engine\.games\.skyjo\._actions"):
        pickle.loads(b"cengine.games.skyjo._actions\nDraw\n)R.")
