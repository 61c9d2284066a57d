"""Expoker's `expert`: what it remembers and foresees, how it plays, and its training."""

import runpy
import sys

import numpy as np
import pytest

from arena import lab
from bots.expoker import steady
from bots.expoker.expert import bot
from bots.expoker.expert.bot import BIT, ORDINARY, Memory, as_set, describe, judge, outcomes
from engine.games import GAMES
from engine.games.expoker import JOKER, Bid, Capture, Discard, Give, Swap, Sweep, Target, Trade
from tests.engine.games.expoker.table import begun, dealt
from tests.engine.games.playouts import Table, playout, tables_of
from tests.engine.games.stacking import play
from tuning import expoker_train

OTHER = "10D 9D 8D"
every_table = pytest.mark.parametrize("table", tables_of(GAMES["expoker"]), ids=str)


def fresh():
    return runpy.run_path(bot.__file__)["act"]


def decisions(history):
    """Each position, with the view and the memory of the seat to move."""
    memories = [Memory() for _ in range(history.table.players)]
    for state in history.positions():
        if state.to_move is not None:
            view, memory = state.view(state.to_move), memories[state.to_move]
            memory.update(view)
            yield state, view, memory


@pytest.mark.parametrize("number", range(6))
def test_at_two_seats_it_knows_the_rival_s_hand_but_for_cards_never_shown(number):
    for state, view, memory in decisions(playout(Table("expoker", 2), number)):
        scene, rival = memory.scene(view), 1 - view.seat
        held = as_set(state._hands[rival]) + BIT.get(state._bids.get(rival), 0)
        assert scene.hands[1] + scene.unseen == held + as_set(state._deck)
        assert scene.hands[1] & ORDINARY & ~held == 0
        assert scene.hands[1] // BIT[JOKER] == held // BIT[JOKER]
        assert (held & ORDINARY & ~scene.hands[1]).bit_count() <= 3


def test_it_guesses_that_rivals_trade_the_worst_cards_that_they_are_known_to_hold():
    state = begun("KS QS 3C", "9C 8C 7C", "10D 9D 8D", top="9H 5S 4H", targets="SCD")
    memory = Memory()
    play(state, Swap("KS", "5S"), Discard("7C"))
    for turn in (Discard("8D"), Discard("9D")):  # the lead moves on, so seat 0 is last next time
        memory.update(state.view(2))
        play(state, turn)
        if state.to_move == 1:
            play(state, Discard("8C"))
    queen = next(a for a in state.legal() if isinstance(a, Swap) and a.card == "QS")
    play(state, queen, Trade(1), Give("3C"), Give("9C"))
    memory.update(view := state.view(2))
    _, first, second = memory.scene(view).hands
    assert (first, second) == (as_set(["5S", "4H", queen.table_card]), BIT["9H"])


@every_table
def test_the_hand_and_table_that_it_foresees_are_the_referee_s(table):
    for state, view, memory in decisions(playout(table, 1)):
        if view.phase != "turn" or not view.waiting:
            continue
        for (hand, on_table, _, _, gift, _), action in outcomes(view, memory).items():
            after = state.clone()
            after.apply(action)
            drawn = set(state._deck) - set(after._deck)
            assert as_set(after._hands[view.seat]) == hand + gift
            assert as_set(card for card in after._table if card not in drawn) == on_table


@every_table
def test_it_has_a_legal_answer_wherever_random_play_leads(table):
    acts = [fresh() for _ in range(table.players)]
    for state in playout(table, 1).positions():
        if state.to_move is not None:
            assert acts[state.to_move](state.view(state.to_move)) in state.legal()


def test_its_sums_are_exact_so_every_processor_chooses_alike():
    for _, view, memory in decisions(playout(Table("expoker", 4))):
        rows = describe([memory.scene(view)], [outcomes(view, memory)])
        signal = rows.astype(np.int64) * bot.UNIT
        for layer in bot.layers():
            bias, weights = layer[0].astype(np.int64), layer[1:].astype(np.int64)
            assert (abs(signal) @ abs(weights)).max() < 2**53
            total = signal @ weights // bot.UNIT + bias
            signal = np.maximum(total, 0)
        assert judge(rows).tolist() == total[:, 0].tolist()


def test_it_names_the_suit_that_it_is_strong_in():
    assert fresh()(dealt("AH 9H 2S", OTHER)[0].view(0)) == Target("H")


@pytest.mark.parametrize(
    ("hand", "on_table", "action"),
    [
        ("10S 2H 3C", "9S 2D 3D", Capture("10S", "9S")),
        ("9S 2H 3C", "8S 7S 6S", Sweep("9S")),
        ("KH 2S 3C", "10S 9S 2D", Swap("KH", "2D")),
    ],
)
def test_it_finds_the_plainly_best_turn(hand, on_table, action):
    assert fresh()(begun(hand, OTHER, top=on_table, targets="SD").view(0)) == action


def test_it_bids_for_a_joker_that_would_make_its_cards_count():
    state = begun("10H 8C 9C", OTHER, top="JOKER 2D 3D", targets="SD")
    assert isinstance(fresh()(state.view(0)), Bid)


def test_it_plays_a_queen_to_hand_a_rival_a_card_that_is_bad_for_both():
    state, act = begun("QS 10H KD", "2C 3C 4C", top="8S 9D 8D", targets="SC"), fresh()
    for expected in (Swap("QS", "8S"), Trade(1), Give("10H")):
        assert act(state.view(0)) == expected
        state.apply(expected)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_it_outscores_steady(players):
    """By the margin, since in so few games the wins are mostly luck."""
    margins = []
    for number in range(40):
        state, seat = lab.new_game("expoker", players, seed=f"test {number}"), number % players
        acts = [fresh() if each == seat else steady.act for each in range(players)]
        while state.to_move is not None:
            state.apply(acts[state.to_move](state.view(state.to_move)))
        rivals = list(state.scores())
        margins.append(rivals.pop(seat) - np.mean(rivals))
    assert np.mean(margins) > 3


def test_it_plays_the_same_game_twice():
    def moves():
        state, acts = lab.new_game("expoker", 3, seed=1), [fresh() for _ in range(3)]
        while state.to_move is not None:
            yield (move := acts[state.to_move](state.view(state.to_move)))
            state.apply(move)

    assert list(moves()) == list(moves())


@pytest.mark.slow
def test_training_repeats_from_its_seed_and_moves_the_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(expoker_train, "BATCH_GAMES", 4)
    monkeypatch.setattr(expoker_train, "STEP_ROWS", 64)

    def trained(batches):
        out = tmp_path / "weights.npz"
        monkeypatch.setattr(sys, "argv", ["", str(out), f"--batches={batches}", "--hidden=8"])
        expoker_train.main()
        with np.load(out) as stored:
            return [stored[name].tolist() for name in stored.files]

    weights = trained(2)
    assert weights == trained(2) != trained(0)
    assert len(weights[0]) == len(bot.layers()[0])
