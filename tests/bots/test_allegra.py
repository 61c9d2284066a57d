"""Allegra's `steady` and `expert`. The starter is tested with those of the other games."""

import importlib
import random
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

import bots
from bots.allegra import steady
from engine.games.allegra import Accept, Choose, Draw, Keep, Knock, Pass, Reject, Take, View
from tests.bots.test_house import play as play_game
from tests.engine.games.allegra.table import area_but, opened
from tests.engine.games.playouts import Table, playout
from tests.engine.games.stacking import play


@pytest.fixture
def expert(monkeypatch):
    """A fresh copy, imported as an upload is."""
    monkeypatch.syspath_prepend(Path(bots.__file__).parent / "allegra/expert")
    monkeypatch.setattr(random, "random", random.Random(1).random)
    yield importlib.import_module("bot")
    del sys.modules["bot"], sys.modules["outlook"]


def asked(bot, state):
    return bot.act(state.view(state.to_move))


@pytest.mark.parametrize(
    ("showing", "pile", "moves"),
    [
        ({(1, 7): 9}, [3], [Take(13)]),
        ({(0, 0): 8, (0, 1): 8}, [8], [Take(2)]),
        ({(0, 6): 9}, [4, 5], [Draw(), Keep(6)]),
        ({(0, 6): 9}, [4, 6], [Draw(), Reject(0)]),
    ],
)
def test_steady_lays_a_card_that_is_low_makes_a_run_or_saves_four(showing, pile, moves):
    state = opened(2, showing, pile, up=showing)
    for move in moves:
        assert asked(steady, state) == move
        state.apply(move)


@pytest.mark.parametrize(("card", "answer"), [(1, Knock()), (2, Pass()), (8, Knock())])
def test_steady_knocks_for_a_run_or_a_card_as_low_as_any_that_it_could_lose(card, answer):
    showing = {(1, 0): 8, (1, 1): 8, (1, 3): -1}  # the drawer cannot take the shared -1
    state = opened(3, showing, [7, card], up=showing)
    state.apply(Draw())
    assert asked(steady, state) == answer


@pytest.mark.parametrize("name", ["steady", "expert"])
@pytest.mark.parametrize(("card", "answer"), [(-1, Pass()), (9, Accept(1))])
def test_a_knock_is_accepted_for_a_better_card_which_is_then_chosen(name, card, answer, expert):
    bot = {"steady": steady, "expert": expert}[name]
    flips = {(0, 9): 11, (0, 10): 10, (1, 9): 8, (1, 10): 7}
    state = opened(3, {(1, 4): 0, **flips}, [7, card], up=[(1, 4)])
    play(state, Draw(), Knock(), Pass())
    assert asked(bot, state) == answer
    play(state, Accept(1), Keep(0))
    assert asked(bot, state) == Choose(1, 4)


def test_at_a_table_of_two_the_expert_spends_no_low_card_on_a_shared_column(expert):
    showing = {(1, 7): 11, (0, 6): 8}
    state = opened(2, showing, [0], up=showing)
    assert (asked(steady, state), asked(expert, state)) == (Take(13), Take(6))


@pytest.mark.parametrize(("own", "closes"), [(0, True), (11, False)])
def test_the_expert_closes_a_round_only_if_it_leads(expert, own, closes):
    cards = {(0, 1): own, (0, 4): own, (0, 6): own, (1, 1): 4, (1, 4): 4}
    kept = {*cards, (0, 0), (1, 0), (1, 6), (1, 10)}
    gone = {*area_but(0, 2), *area_but(1, 2)} - kept
    state = opened(2, cards, [9, 3], up=cards, gone=sorted(gone))
    state.apply(Draw())
    state.apply(asked(expert, state))
    assert (state.closer == 0) == closes


@pytest.mark.parametrize(
    ("players", "time_left", "rounds", "searches"),
    [(3, 2.0, 3, True), (3, 1.0, 3, False), (2, 0.5, 3, False), (6, 2.0, 200, False)],
)
def test_the_expert_answers_wherever_random_play_leads_and_saves_its_last_time(
    expert, players, time_left, rounds, searches, monkeypatch
):
    sampled, sample = [], View.sample
    monkeypatch.setattr(View, "sample", lambda view, rng: sampled.append(1) or sample(view, rng))
    expert.budget.time_at_start = 2.0
    for state in playout(Table("allegra", players), 1).until(120).positions():
        if state.to_move is not None:
            view = state.view(state.to_move)
            view = replace(view, time_left=time_left, options={**view.options, "rounds": rounds})
            assert expert.act(view) in view.legal
    assert bool(sampled) == searches


@pytest.mark.slow
def test_the_expert_scores_less_than_steady(expert):
    table, lead = Table("allegra", 2, ("rounds", 1)), 0
    for deal in range(5):
        for seat, acts in enumerate([[expert.act, steady.act], [steady.act, expert.act]]):
            expert.budget = expert.Budget()
            scores = play_game(table, str(deal), acts)[0].scores()
            lead += scores[1 - seat] - scores[seat]
    assert lead > 10 * 5
