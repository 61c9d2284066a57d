"""Skyjo Action's `steady` and `expert`. The starter is tested with those of the other games."""

import importlib
import random
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import bots
from bots.skyjo_action import steady
from engine.games.skyjo_action import Choose, Draw, Flip, Keep, Pass, Pick, Play, Reject, Take, View
from tests.bots.test_house import play as play_game
from tests.engine.games.playouts import Table, playout
from tests.engine.games.skyjo_action.table import dealt, idle, turn_up
from tests.engine.games.stacking import play


@pytest.fixture
def expert(monkeypatch):
    """A fresh copy, imported as an upload is."""
    monkeypatch.syspath_prepend(Path(bots.__file__).parent / "skyjo_action/expert")
    monkeypatch.setattr(random, "random", random.Random(1).random)
    yield importlib.import_module("bot")
    del sys.modules["bot"], sys.modules["position"], sys.modules["grids"]


def opened(own, other="0 0", then="12", market=("peek", "peek", "peek", "thief", "thief")):
    state = dealt(own, other, then=then, actions=market)
    play(state, *[Flip(0), Flip(1)] * 2)
    return state


def answers(act, state, count):
    """The bot's next moves, which are played."""
    moves = []
    for _ in range(count):
        moves.append(act(state.view(state.to_move)))
        state.apply(moves[-1])
    return moves


@pytest.mark.parametrize(
    ("then", "moves"),
    [
        ("3", [Take(0)]),
        ("4 5", [Draw(), Keep(0)]),  # it saves 4
        ("4 6", [Draw(), Reject(2)]),
        ("*", [Take(0), Pass()]),
    ],
)
def test_steady_places_cards_by_its_rule(then, moves):
    assert answers(steady.act, opened("9 2", then=then), len(moves)) == moves


def test_steady_completes_a_row():
    state = opened("9 9 9", then="12 12 9")
    turn_up(state, 2)
    turn_up(state, 2)
    assert answers(steady.act, state, 1) == [Take(3)]


def test_steady_picks_more_turns_for_a_star_and_plays_them():
    state = opened("9 2", then="*", market=["exchange", "defence", "double", "peek"])
    assert answers(steady.act, state, 2) == [Take(0), Pick("double")]
    idle(state)
    assert answers(steady.act, state, 1) == [Play("double")]


def test_the_expert_gives_its_worst_card_for_a_rival_s_best(expert):
    state = opened("12 3", "1 -2", then="11 11", market=["exchange", "peek", "peek", "peek"])
    play(state, Pick("exchange"))
    turn_up(state, 2)
    assert answers(expert.act, state, 3) == [Play("exchange"), Choose(0, 0), Choose(1, 1)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "time_left", "changes", "searches"),
    [
        (2, 2.0, {}, True),
        (8, 2.0, {}, True),
        (3, 2.0, {"round": 13}, False),
        (3, 0.7, {}, False),
        (8, 2.0, {"options": {"end_score": 100_000, "max_rounds": 200}}, False),
    ],
)
def test_the_expert_answers_wherever_random_play_leads_and_saves_its_last_time(
    expert, players, time_left, changes, searches, monkeypatch
):
    sampled, sample = [], View.sample
    monkeypatch.setattr(View, "sample", lambda view, rng: sampled.append(1) or sample(view, rng))
    expert._time_at_start.update(dict.fromkeys(range(players), 2.0))
    for state in playout(Table("skyjo_action", players), 1).until(120).positions():
        if state.to_move is not None:
            view = replace(state.view(state.to_move), time_left=time_left, **changes)
            assert expert.act(view) in view.legal
    assert bool(sampled) == searches


@pytest.mark.slow
def test_the_expert_scores_less_than_steady(expert):
    table, lead = Table("skyjo_action", 2, ("max_rounds", 1)), 0
    for deal in range(6):
        for seat, acts in enumerate([[expert.act, steady.act], [steady.act, expert.act]]):
            scores = play_game(table, str(deal), acts)[0].scores()
            lead += scores[1 - seat] - scores[seat]
    assert lead > 12 * 4
