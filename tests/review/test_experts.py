"""Grading by the experts' valuations, and the sums over games."""

import msgspec
import pytest

from bots.review import GameReview, Habits, Mistake, grid_habits, review_game
from bots.review import expoker_habits as expoker_habit
from bots.review.grid import GridJudge
from bots.review.judging import Decision
from engine.chance import SeededChance
from engine.games import expoker, find_game
from engine.games.skyjo import Draw, Keep, Reject, Take
from tests.review.planting import is_found, planted_games, play

_ = None
SHORT = {"skyjo": {"max_rounds": 2}, "golf": {"holes": 2}, "expoker": {}}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["skyjo", "golf", "expoker"])
def test_planted_blunders_are_among_their_games_three_costliest_moves(name):
    assert sum(map(is_found, planted_games(name, "steady", 30))) >= 0.85 * 30


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("skyjo", 2, {"max_rounds": 2}),
        ("skyjo", 8, {"max_rounds": 1}),  # which runs out of cards
        ("golf", 3, {"holes": 2}),
        ("golf", 2, {"holes": 2, "cards": 9}),
        ("expoker", 4, {}),
    ],
)
def test_the_expert_finds_nothing_wrong_with_its_own_play(name, players, options):
    review = play(name, "expert", "own", players, options).review(seat=1)
    assert (review.method, review.mistakes, review.unclear) == ("expert", [], 0)
    assert review.decisions > 5


@pytest.mark.parametrize("name", SHORT)
def test_any_legal_move_gets_a_finite_cost_and_a_legal_better_move(name):
    played = play(name, "random", "any", 3, SHORT[name])
    mistakes, state = {m.move: m for m in played.review().mistakes}, played.start()
    assert len(mistakes) >= 2
    for move, action in enumerate(played.actions, start=1):
        if mistake := mistakes.get(move):
            legal = [{"kind": each.kind, **msgspec.structs.asdict(each)} for each in state.legal()]
            assert state.to_move == 0
            assert mistake.played == legal[state.legal().index(action)] != mistake.better
            assert mistake.better in legal
            assert 0.5 <= mistake.cost < 300
        state.apply(action)


def verdict(own, other, card, played):
    """On taking the card from the discards, or on placing it once it is drawn."""
    game = find_game("skyjo")
    view = game.start(2, game.resolve_options({}), SeededChance("")).view(0)
    view.grids = (dict(enumerate(own)), dict(enumerate(other)))
    view.grid, view.phase, view.discards = view.grids[0], "turn", (card,)
    if type(played) in (Draw, Take):
        return GridJudge().grade([Decision(view, played)])[0]
    view.discards = (11,)
    drawn = msgspec.structs.replace(view, phase="drawn", drawn=card)
    return GridJudge().grade([Decision(view, Draw()), Decision(drawn, played)])[1]


RIVAL = [1, 2, 0, 3, 4, 5, _, _, _, _, _, _]


@pytest.mark.parametrize(
    ("own", "card", "played", "habit", "least"),
    [
        ([9, 8, 7, 6, 5, 4, 3, 9, 8, 7, 6, _], 2, Keep(11), grid_habits.CLOSING_BEHIND, 30),
        ([9, 1, 2, 3, 9, _, _, _, 4, _, _, _], 9, Draw(), grid_habits.MISSING_A_COLUMN, 8),
        ([-2, 1, 2, 3, _, _, _, _, _, _, _, _], 12, Take(0), grid_habits.RAISING, 8),
        ([12, 1, 2, 3, 4, 5, 6, 4, _, _, _, _], 0, Keep(9), grid_habits.LEAVING_HIGH, 1),
        ([0, 1, 2, 3, _, _, _, _, _, _, _, _], -2, Reject(4), grid_habits.MISSED_KEEP, 5),
        ([0, 1, 2, 3, _, _, _, _, _, _, _, _], -2, Draw(), grid_habits.MISSED_TAKE, 3),
        ([0, 1, 2, 3, _, _, _, _, _, _, _, _], 10, Take(4), grid_habits.POOR_TAKE, 2),
    ],
)
def test_a_mistake_in_a_grid_is_named_for_its_cause(own, card, played, habit, least):
    loss = verdict(own, RIVAL, card, played)
    assert loss.habit == habit
    assert loss.cost > least


def test_equal_slots_of_a_column_are_equally_good():
    own = [0, 1, 2, 3, _, _, _, _, _, _, _, _]
    assert verdict(own, RIVAL, 10, Take(4)) == verdict(own, RIVAL, 10, Take(8))


@pytest.mark.parametrize(
    ("played", "better", "habit"),
    [
        (expoker.Discard("3H"), expoker.Capture("9H", "5H"), expoker_habit.DISCARDING),
        (expoker.Swap("3H", "5H"), expoker.Capture("9H", "5H"), expoker_habit.MISSED_CAPTURE),
        (expoker.Capture("9H", "5H"), expoker.Swap("KH", "5H"), expoker_habit.MISSED_KING),
        (expoker.Swap("KH", "5H"), expoker.Capture("9H", "5H"), expoker_habit.SPENDING["K"]),
        (expoker.Swap("9H", "5H"), expoker.Swap("3H", "5H"), expoker_habit.MISSED_POINTS),
        (expoker.Swap("9H", "9S"), expoker.Swap("3H", "5H"), expoker_habit.BAD_CARDS),
        (expoker.Swap("3H", "5H"), expoker.Bid("9H"), expoker_habit.MISSED_BID),
    ],
)
def test_a_mistake_in_expoker_is_named_for_its_cause(played, better, habit):
    view = play("expoker", "steady", "names").start().view(0)
    view.hand, view.table, view.targets = ("3H", "9H", "KH"), ("5H", "9S", "JOKER"), ("H", "S")
    view.phase = "turn"
    assert expoker_habit.habit_of(view, played, better) == habit


def test_a_stand_ins_moves_are_not_graded():
    played = play("skyjo", "random", "fault", 2, SHORT["skyjo"])
    whole = played.review().mistakes
    fault = whole[3].move
    moves = [
        (action, "crash" if n == fault else None) for n, action in enumerate(played.actions, 1)
    ]
    review = review_game(played.game, 2, played.options, SeededChance(played.seed), moves, 0)
    assert (review.fault_move, review.mistakes) == (fault, whole[:3])


def test_a_review_can_be_stopped_part_of_the_way():
    calls = []

    def check():
        calls.append(None)
        if len(calls) == 2:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        play("golf", "steady", "stop").review(check=check)


def test_habits_are_summed_ranked_and_stored():
    def review(*mistakes):
        made = [Mistake(move, {}, {}, "", "", cost, habit, "") for move, cost, habit in mistakes]
        return GameReview(0, "expert", made, decisions=10, unclear=1)

    habits = Habits()
    habits.add(review((4, 6.0, "often"), (9, 15.0, "rare")), 1)
    habits = msgspec.json.decode(msgspec.json.encode(habits), type=Habits)
    habits.add(review((2, 12.0, "often")), 2)
    assert list(map(str, habits.ranked())) == [
        "often: 2 times, 9 points each",
        "rare: once, 15 points",
    ]
    assert (habits.ranked()[0].worst_game, habits.ranked()[0].worst_move) == (2, 2)
    assert (habits.games, habits.decisions, habits.unclear) == (2, 20, 2)
