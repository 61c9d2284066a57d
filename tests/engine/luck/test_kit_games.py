"""A kit game's luck averages to nothing, whatever its rules read and its author guesses."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from engine import kit
from engine.chance import SeededChance
from engine.game import StoredGame
from engine.kit import _luck
from engine.luck import luck_of_game, share_of_wins
from tests.engine.kit.jumble import Jumble
from tests.engine.kit.tools import example
from tests.engine.luck.every_way import Scripted, every_way


class Draw(kit.Action): ...


class Peek(kit.Action): ...


class Nosy(kit.Rules):
    """Each seat has a card face down, and draws from a pile that runs out."""

    actions = [Draw(), Peek()]
    reads = kit.option(0, "How the rules read the pile's top card, which nobody is shown.", 0, 4)
    deck = kit.Pile([1, 1, 2, 3, 3])
    discards = kit.Pile(face_up=True)
    grids = kit.per_seat(kit.Grid(1))
    turns = kit.public(0)
    hint = kit.public(False)

    def start(self):
        self.shuffle(self.deck)
        self.deal(self.deck, self.grids)
        self.ask(0, self.turn)

    @kit.decision("Draw, or look at your card.", actions)
    def turn(self, seat, action):
        self.turns += 1
        if action == Peek():
            self.show(self.grids[seat], to=seat)
        else:
            self.refill(self.deck, self.discards)
            self.totals[seat] += self.move(self.deck, self.discards)
        if self.deck:
            self.hint = self.read(self.deck.top)
        if self.turns < 5:
            self.ask(self.after(seat), self.turn)
        else:
            self.totals = [
                total + grid[0] for total, grid in zip(self.totals, self.grids, strict=True)
            ]

    def read(self, card):
        match self.reads, card:
            case 1, _:
                return card == 3
            case 2, _:
                return [False, False, False, True][card]
            case 3, _:
                return card**2 > 4  # which a blank answers with a TypeError
            case 4, int():
                return card > 2
        return False


def guess(game):
    return [
        2.0 ** (total + (grid[0] or 2)) for total, grid in zip(game.totals, game.grids, strict=True)
    ]


NOSY = kit.game(Nosy, name="nosy", win_chances=guess)


def play(game, options, chance, choose):
    state, moves = game.start(2, options, chance), []
    while state.to_move is not None:
        moves.append(choose(state))
        state.apply(moves[-1])
    return moves


def luck_in(game, stored):
    moments = game.estimate(stored)
    return moments.luck(share_of_wins(moments.strengths)).sum(1)


def every_luck(game, options, choose, seed=""):
    def luck(orders):
        moves = play(game, options, Scripted(orders), choose)
        return luck_in(game, StoredGame(2, options, Scripted(orders), moves, seed=seed))[0]

    return np.array(list(every_way(luck))).T


def follows_the_hint(state):
    """Seat 1 stays away from a low card that it is told of, or else looks at its own once."""
    return Peek() if state.turns == 1 and not state.hint else Draw()


@pytest.mark.parametrize("reads", range(5))
def test_it_is_exact_through_peeks_reshuffles_and_rules_that_read_hidden_cards(reads):
    odds, lucks = every_luck(NOSY, {"reads": reads}, follows_the_hint)
    assert odds @ np.abs(lucks) > 0.1
    assert odds @ lucks == pytest.approx(0, abs=1e-12)


def test_in_kuhn_poker_the_luck_is_the_deal():
    game = example("kuhn_poker").GAME
    odds, lucks = every_luck(game, {}, lambda state: state.legal()[-1])
    assert odds == pytest.approx([1 / 6] * 6)
    assert sorted(lucks) == pytest.approx([-0.3] * 3 + [0.3] * 3)


@pytest.mark.slow
def test_a_move_with_too_many_outcomes_is_sampled_fairly(monkeypatch):
    moves = play(NOSY, {"reads": 0}, SeededChance("1"), follows_the_hint)
    stored = StoredGame(2, {"reads": 0}, SeededChance("1"), moves)
    exact = luck_in(NOSY, stored)[0]
    monkeypatch.setattr(_luck, "MOST_LISTED", 1)
    sampled = [luck_in(NOSY, replace(stored, seed=str(seed)))[0] for seed in range(60)]
    assert 0 < np.std(sampled) < 0.2
    assert np.mean(sampled) == pytest.approx(exact, abs=3 * np.std(sampled) / 60**0.5)


def test_the_guess_is_shown_what_any_seat_has_seen_and_no_more():
    shown = []

    def note(game):
        shown.append((game.turns, game.deck[:], [grid[0] for grid in game.grids]))
        return [1, 1]

    chance = Scripted([[1, 3, 2, 1, 3]])
    _luck.estimate(Nosy, note, StoredGame(2, {"reads": 0}, chance, [Draw(), Peek()]))
    assert (2, [None, None], [None, 3]) in shown
    assert {(tuple(deck), grids[0]) for turns, deck, grids in shown if turns} == {
        ((None, None), None)
    }


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_any_rules_are_followed_to_their_real_end(seed):
    game, rng = Jumble._plan.game, random.Random(seed)
    options = game.resolve_options({"moves": 15})
    moves = play(game, options, SeededChance(str(seed)), lambda state: rng.choice(state.legal()))
    real, replay = game.start(2, options, SeededChance(str(seed))), []

    def note(state):
        replay.append(state)
        return [1, 1]

    stored = StoredGame(2, options, SeededChance(str(seed)), moves[:-1], every_move=True)
    moments = _luck.estimate(Jumble, note, stored)
    for move, came in zip(moves, moments.came, strict=True):
        for name, place in replay[came]._places.items():
            true = real._places[name][:]
            assert all(card in (None, same) for card, same in zip(place[:], true, strict=True))
        assert Counter(replay[came].hands[0]) == Counter(real.hands[0])
        real.apply(move)


@pytest.mark.parametrize("chances", [[1], [1, -1], [1, float("nan")]])
def test_a_guess_that_is_no_chance_is_refused(chances):
    with pytest.raises(kit.RulesError, match="from 0 up for each of the 2 seats"):
        _luck.estimate(
            Nosy, lambda game: chances, StoredGame(2, {"reads": 0}, SeededChance(""), [])
        )


def test_a_game_with_no_guess_has_no_adjusted_results():
    game = example("goofspiel").GAME
    assert luck_of_game(game, 2, game.resolve_options({}), SeededChance(""), []) is None
