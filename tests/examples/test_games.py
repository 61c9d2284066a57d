"""The example games follow their rules, and stay short."""

import itertools
import json
import random
import runpy
import statistics
import sys
from fractions import Fraction

import pyspiel
import pytest

from engine import kit
from tests.cli.command import arena_process
from tests.engine.kit.tools import EXAMPLES, example, positions, start
from tests.parts import require_sandbox

kuhn, goofspiel, hearts = map(example, ("kuhn_poker", "goofspiel", "hearts"))


@pytest.mark.parametrize(
    ("name", "limit"), [("kuhn_poker", 80), ("goofspiel", 80), ("hearts", 150)]
)
def test_a_game_is_one_short_file(name, limit):
    assert {file.name for file in (EXAMPLES / name).glob("*.py")} == {"game.py", "starter.py"}
    assert len((EXAMPLES / name / "game.py").read_text().splitlines()) < limit


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kuhn_poker", "goofspiel", "hearts"])
def test_a_game_passes_check_game(name):
    done = arena_process("check-game", name, env={"ARENA_GAMES": str(EXAMPLES)})
    assert f"{name} passes." in done.stdout


@pytest.fixture
def equilibrium(monkeypatch):
    monkeypatch.setitem(sys.modules, "engine.games.kuhn_poker", kuhn)
    return runpy.run_path(str(EXAMPLES / "kuhn_poker" / "bots" / "steady.py"))["three_choices"]


def kuhn_value(choices_by_seat):
    """Seat 0's exact mean score, when each seat picks evenly from the list that it gives."""

    def value(state):
        if state.to_move is None:
            return Fraction(state.scores()[0])
        choices = choices_by_seat[state.to_move](state.view(state.to_move))
        twins = [state.clone() for _ in choices]
        for twin, action in zip(twins, choices, strict=True):
            twin.apply(action)
        return sum(map(value, twins)) / len(twins)

    return sum(value(start(kuhn.GAME, shuffles=[d])) for d in itertools.permutations("JQK")) / 6


def test_kuhn_poker_is_worth_exactly_minus_one_eighteenth(equilibrium):
    assert kuhn_value([equilibrium, equilibrium]) == Fraction(-1, 18)


def test_no_plan_beats_that_play_from_either_seat(equilibrium):
    cases = list(itertools.product(("check_or_bet", "call_or_fold"), "JQK"))
    plans = [
        lambda view, picks=picks: [view.legal[picks[cases.index((view.decision, *view.hand))]]]
        for picks in itertools.product((0, 1), repeat=len(cases))
    ]
    assert max(kuhn_value([plan, equilibrium]) for plan in plans) == Fraction(-1, 18)
    assert min(kuhn_value([equilibrium, plan]) for plan in plans) == Fraction(-1, 18)


@pytest.mark.slow
def test_seeded_games_of_kuhn_poker_have_that_value_within_their_interval(equilibrium):
    rng, scores = random.Random(0), []
    for seed in range(10_000):
        state = start(kuhn.GAME, seed=seed)
        while state.to_move is not None:
            state.apply(rng.choice(equilibrium(state.view(state.to_move))))
        scores.append(state.scores()[0])
    mean, margin = statistics.mean(scores), 1.96 * statistics.stdev(scores) / len(scores) ** 0.5
    assert mean - margin < -1 / 18 < mean + margin < 0


@pytest.mark.parametrize(("players", "cards"), [(2, 13), (2, 3), (3, 13), (4, 6), (5, 13)])
def test_goofspiel_agrees_with_open_spiel_on_the_same_moves(players, cards):
    settings = {"players": players, "num_cards": cards, "returns_type": "total_points"}
    peer, rng = pyspiel.load_game("goofspiel", settings), random.Random(0)
    for seed in range(40):
        ours, theirs = start(goofspiel.GAME, players, seed, cards=cards), peer.new_initial_state()
        while ours.to_move is not None:
            if theirs.is_chance_node():  # it plays the last prize by itself
                theirs.apply_action(ours.prize[0] - 1)
            bids = []
            for seat in range(players):
                if not theirs.is_terminal():
                    assert [bid.card - 1 for bid in ours.legal()] == theirs.legal_actions(seat)
                bids.append(rng.choice(ours.legal()))
                ours.apply(bids[-1])
            if not theirs.is_terminal():
                theirs.apply_actions([bid.card - 1 for bid in bids])
        assert theirs.is_terminal()
        assert list(ours.scores()) == theirs.returns()


def spiel_card(card):
    return 4 * (kit.rank(card) - 2) + "CDHS".index(kit.suit(card))


@pytest.mark.parametrize("shuffles", [None, [kit.STANDARD_DECK] * 5], ids=["random", "a suit each"])
def test_hearts_agrees_with_open_spiel_on_the_same_moves(shuffles):
    peer, rng, moons = pyspiel.load_game("hearts", {"qs_breaks_hearts": False}), random.Random(0), 0
    for seed in range(8):
        ours = start(hearts.GAME, seed=seed, shuffles=shuffles, end_score=1000)
        for direction in (1, 3, 2, 0):
            theirs, before, number = peer.new_initial_state(), ours.scores(), ours.round
            theirs.apply_action(direction)
            for cards in zip(*ours.hands, strict=True):
                for card in cards:
                    theirs.apply_action(spiel_card(card))
            while ours.round == number:
                assert ours.to_move == theirs.current_player()
                assert sorted(spiel_card(a.card) for a in ours.legal()) == theirs.legal_actions()
                action = rng.choice(ours.legal())
                ours.apply(action)
                theirs.apply_action(spiel_card(action.card))
            points = [now - then for now, then in zip(ours.scores(), before, strict=True)]
            assert [26 - score for score in points] == theirs.returns()
            moons += sum(points) == 78
    assert moons >= 8 or not shuffles  # with no passing, the seat with the clubs takes every trick


def test_hearts_ends_with_the_round_that_reaches_the_end_score():
    *_, state = positions(hearts.GAME, end_score=40)
    totals = [e.value for e in state.events if isinstance(e, kit.Changed) and e.name == "totals"]
    assert max(totals[-2]) < 40 <= max(totals[-1])
    assert state.ranks()[state.scores().index(min(state.scores()))] == 1


def test_a_sample_of_hearts_gives_no_seat_a_suit_that_it_failed_to_follow():
    rng, lacking, checked = random.Random(0), set(), 0
    for state in positions(hearts.GAME, end_score=1):
        if len(state.trick) > 1 and kit.suit(state.trick[-1]) != kit.suit(state.trick[0]):
            lacking.add((state.after(state.to_move, -1), kit.suit(state.trick[0])))
        for seat in range(4):
            sample = state.view(seat).sample(rng)
            held = {(s, kit.suit(card)) for s in range(4) for card in sample.hands[s]}
            assert not held & lacking
            checked += len(lacking)
    assert checked > 100


@pytest.mark.slow
@pytest.mark.parametrize(("name", "others"), [("goofspiel", 1), ("hearts", 3), ("kuhn_poker", 1)])
def test_a_starter_outscores_random_in_the_sandbox(name, others):
    require_sandbox()
    table = [name, EXAMPLES / name / "starter.py", *["house:random"] * others]
    deals = {"goofspiel": 10, "hearts": 2, "kuhn_poker": 60}[name]
    flags = [f"--deals={deals}", "--seed=1", "--jobs=1", "--json"]
    done = arena_process("play", *table, *flags, env={"ARENA_GAMES": str(EXAMPLES)})
    starter, *rest = json.loads(done.stdout)["bots"]
    assert [bot["faults"] for bot in (starter, *rest)] == [0] * (others + 1)
    sign = -1 if name == "hearts" else 1
    assert all(sign * starter["mean_score"] > sign * bot["mean_score"] for bot in rest)
