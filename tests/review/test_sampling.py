"""Grading by playouts, in games where no expert values the moves."""

import pytest

from bots.review import by_sampling, playouts
from engine.errors import GameError
from engine.games import find_game
from tests.engine.kit.tools import EXAMPLES
from tests.plug_ins import SCORING
from tests.review.planting import Played, is_found, play

# The card that is played is not the one that scores, so no move is better than another.
LOTTERY = (
    SCORING,
    "self.totals[seat] += self.deck[sum(card < points for card in self.hands[seat])]",
)


def game_of(name, choose, seed="sampling"):
    game = find_game(name)
    played = Played(game, game.seats[0], game.resolve_options({}), seed, [])
    state = played.start()
    while state.to_move is not None:
        played.actions.append(choose(state.view(state.to_move)))
        state.apply(played.actions[-1])
    return played


def lowest(view):
    return min(view.legal, key=lambda action: action.card)


def highest(view):
    return max(view.legal, key=lambda action: action.card)


def test_a_cost_that_is_certain_is_exact(games):
    games.add()
    played = game_of("high_card", lowest)
    hand = played.start().view(0).hand
    [mistake] = played.review().mistakes
    assert (mistake.move, mistake.better) == (1, {"kind": "play", "card": max(hand)})
    assert mistake.cost == max(hand) - min(hand)
    assert mistake.habit == "Play with its card too low"


def test_the_best_move_is_sound_whichever_way_scores_count(games):
    games.add()
    games.add("low_card", ("    seats =", "    lowest_wins = True\n    seats ="))
    for played in (game_of("high_card", highest), game_of("low_card", lowest)):
        review = played.review()
        assert (review.method, review.decisions, review.unclear) == ("sampling", 1, 0)
        assert review.mistakes == []


@pytest.mark.slow
def test_noise_is_not_taken_for_a_mistake(games):
    games.add("lottery", LOTTERY)
    reviews = [game_of("lottery", lowest, str(seed)).review() for seed in range(40)]
    assert sum(len(review.mistakes) for review in reviews) <= 1
    assert sum(review.unclear for review in reviews) >= 38


def test_kinds_of_action_name_the_habit(games):
    games.add("kuhn_poker", files={"game.py": (EXAMPLES / "kuhn_poker/game.py").read_text()})

    def bet_and_call(view):
        return next(action for action in view.legal if action.kind in ("bet", "call"))

    for seed in range(6):
        played = game_of("kuhn_poker", bet_and_call, str(seed))
        found = [(mistake.habit, mistake.cost) for mistake in played.review(seat=1).mistakes]
        holds_the_jack = played.start().view(1).hand == ("J",)
        # A second chip is lost, and the rival gains it.
        assert found == [("choosing Call over Fold", 2)] * holds_the_jack


def test_playouts_that_score_nothing_in_time_cannot_tell(games, monkeypatch):
    games.add("late", (SCORING, "self.totals[0] += self.table[0] * (seat == 1)"))
    played = game_of("late", lowest)
    assert len(played.review().mistakes) == 1
    monkeypatch.setattr(playouts, "LONGEST_PLAYOUT", 0)
    assert (played.review().mistakes, played.review().unclear) == ([], 1)


def test_the_work_on_a_game_is_bounded(games, monkeypatch):
    games.add("lottery", LOTTERY)
    played, calls, play_on = game_of("lottery", lowest), [], playouts.AtRandom.play_on
    monkeypatch.setattr(playouts.AtRandom, "play_on", lambda *a: calls.append(0) or play_on(*a))
    played.review(effort=0.1)
    few = len(calls)
    played.review()
    work = by_sampling.WORK_TO_SEARCH + by_sampling.WORK_TO_MEASURE
    assert few < len(calls) - few < work / by_sampling.WORK_OF_A_COPY

    calls.clear()
    monkeypatch.setattr(by_sampling, "MOST_DECISIONS", 0)
    assert (played.review().unclear, calls) == (1, [])


def test_rules_that_break_in_a_playout_are_blamed(games):
    games.add()
    played = game_of("high_card", lowest)
    breaking = max(played.start().view(0).hand)
    games.add("brittle", (SCORING, f"self.totals[seat] += 1 // (points - {breaking})"))
    with pytest.raises(GameError, match=r"The rules of brittle failed.*ZeroDivisionError"):
        game_of("brittle", lowest).review()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"), [("skyjo_action", {"max_rounds": 1}), ("allegra", {"rounds": 1})]
)
def test_a_blunder_is_found_by_looking_a_turn_ahead(name, options):
    played = play(name, "steady", "ahead", options=options, plant_from=1)
    assert played.blunder
    assert is_found(played._replace(actions=played.actions[: played.blunder + 6]))
