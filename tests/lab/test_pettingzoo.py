import importlib
import random
import sys
from importlib.util import find_spec

import numpy
import pytest

from arena import lab
from engine.games import GAMES
from tests.engine.games.playouts import Table, every_game, every_hand_made_game, playout
from tests.engine.games.stacking import Stacked
from tests.parts import require

smallest_and_largest = pytest.mark.parametrize(
    ("name", "seats"), [(g.name, g.seats[end]) for g in GAMES.values() for end in (0, -1)]
)


@pytest.fixture
def make():
    require(find_spec("pettingzoo") is not None, "the pettingzoo extra")
    from arena.lab.pettingzoo import env

    return env


def observed(env, agent):
    return {key: array.tolist() for key, array in env.observe(agent).items()}


def play_out(env):
    """Each agent's reward and info at the end."""
    rng, ends = random.Random(0), {}
    for agent in env.agent_iter():
        observation, reward, over, _, info = env.last()
        ends[agent] = reward, info
        env.step(None if over else rng.choice(observation["action_mask"].nonzero()[0]))
    return [ends[agent] for agent in env.possible_agents]


@smallest_and_largest
def test_pettingzoo_s_own_checks_pass(make, name, seats, recwarn):
    from pettingzoo.test import api_test, seed_test

    recwarn.clear()
    api_test(make(name, seats), num_cycles=1000)
    seed_test(lambda: make(name, seats), num_cycles=50)
    assert [str(warning.message) for warning in recwarn] == []


@every_game
def test_an_agent_observes_what_a_bot_would_compute_from_its_view(make, game):
    package = importlib.import_module(f"engine.games.{game.name}")
    env, state, rng = make(game.name, 3), lab.new_game(game.name, 3, seed=5), random.Random(0)
    env.reset(seed=5)
    while state.to_move is not None:
        assert env.agent_selection == f"player_{state.to_move}"
        for seat in range(3):
            seen, view = env.observe(f"player_{seat}"), state.view(seat)
            assert numpy.array_equal(seen["observation"], numpy.float32(package.features(view)))
            assert {package.ACTIONS[n] for n in seen["action_mask"].nonzero()[0]} == set(view.legal)
        action = rng.choice(state.legal())
        state.apply(action)
        env.step(package.ACTIONS.index(action))
    assert [(i["score"], i["rank"]) for i in env.infos.values()] == [
        *zip(state.scores(), state.ranks(), strict=True)
    ]


@every_hand_made_game
def test_cards_that_a_seat_has_not_seen_leave_no_trace_in_its_observations(make, game, monkeypatch):
    history = playout(Table(game.name, 3)).until(12)
    unseen = importlib.import_module(f"tests.engine.games.{game.name}.unseen")
    disguised = unseen.exchange(history, 0, random.Random(0))
    assert disguised[0] != history.shuffles

    def observations(shuffles, actions):
        env = make(game.name, 3)
        monkeypatch.setattr(env.unwrapped, "_deal", lambda: history.table.start(Stacked(*shuffles)))
        env.reset()
        for action in actions:
            env.step(game.action_codes[action])
            yield observed(env, "player_0"), env.infos["player_0"]

    assert [*observations(*disguised)] == [*observations(history.shuffles, history.actions)]


def test_the_reward_is_the_share_of_the_win(make):
    env, shares = make("expoker"), set()
    for seed in range(40):
        env.reset(seed=seed)
        ends = play_out(env)
        best = max(info["score"] for _, info in ends)
        assert [reward > 0 for reward, _ in ends] == [info["score"] == best for _, info in ends]
        shares.add(tuple(reward for reward, _ in ends))
    assert shares == {(1, 0), (0, 1), (0.5, 0.5)}


def test_resets_after_a_seeded_one_give_new_deals_that_repeat(make):
    def deals(env, seed):
        for given in (seed, None, None):
            env.reset(seed=given)
            yield str(observed(env, "player_0"))

    env = make("expoker")
    once = [*deals(env, 0)]
    assert once == [*deals(env, 0)]
    assert len({*once, *deals(env, 1)}) == 6


@pytest.mark.parametrize("action", [0, -48, 49, None, 1.0, "1", numpy.ones(2, int)], ids=repr)
def test_an_illegal_action_is_raised_and_changes_nothing(make, action):
    env = make("skyjo")
    env.reset()
    before = observed(env, "player_0")
    with pytest.raises(lab.IllegalActionError):
        env.step(action)
    assert observed(env, "player_0") == before


def test_the_game_is_rendered_as_text_or_printed_as_it_goes(make, capsys):
    ansi, human = (make("skyjo", 2, {"max_rounds": 1}, mode) for mode in ("ansi", "human"))
    for env in (ansi, human):
        env.reset(seed=0)
        play_out(env)
    text = ansi.render()
    assert text.startswith("Round 1 is dealt.")
    assert text.endswith("The game is over.\n")
    assert "Round 2" not in text
    assert capsys.readouterr().out == text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("poker",), "Did you mean expoker"),
        (("expoker", 5), "2 to 4 seats, not 5"),
        (("expoker", 2, {"jokers": 1}), "true or false"),
        (("expoker", 2, None, "rgb_array"), "Choose from: ansi, human"),
    ],
)
def test_bad_input_is_explained(make, arguments, message):
    with pytest.raises(lab.InputError, match=message):
        make(*arguments)


def test_without_the_extra_the_import_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "arena.lab.pettingzoo", raising=False)
    with pytest.raises(ModuleNotFoundError, match="pip install pettingzoo"):
        importlib.import_module("arena.lab.pettingzoo")
