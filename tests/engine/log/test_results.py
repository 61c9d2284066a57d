"""Each round's scores in words, and the words addressed to a player."""

import random
import re
from functools import cache
from itertools import accumulate

import msgspec
import pytest

from engine import kit
from engine.chance import SeededChance, StackedChance
from engine.games import GAMES
from engine.log.frames import animate, tell_player
from engine.log.second_person import YOU, addressed
from tests.engine.kit.tools import example

NAMES = ["Ann", "Bo", "Cy", "Di"]
EXAMPLES = {name: example(name).GAME for name in ("kuhn_poker", "goofspiel", "hearts")}
EVERY_GAME = {**GAMES, **EXAMPLES}
SHORT = {"holes": 2, "rounds": 2, "max_rounds": 2, "end_score": 1000, "max_turns": 40}


def choose(rng, legal):
    kind = rng.choice(sorted({action.kind for action in legal}))
    return rng.choice([action for action in legal if action.kind == kind])


def played(game, seed, **options):
    """A random game as seat 0 is told it, and the true totals at the end of each round."""
    rng, players = random.Random(seed), min(game.seats[0] + seed % 3, game.seats[-1])
    options = game.resolve_options(options)
    state, moves, totals = game.start(players, options, SeededChance(str(seed))), [], {}
    while state.to_move is not None:
        number = state.round
        moves.append((choose(rng, state.legal()), None))
        state.apply(moves[-1][0])
        totals[number] = state.scores()
    fresh = game.start(players, options, SeededChance(str(seed)))
    return tell_player(game, fresh, NAMES[:players], moves, seat=0), totals


@cache
def games_of(name):
    game = EVERY_GAME[name]
    options = {each.name: SHORT[each.name] for each in game.options if each.name in SHORT}
    options |= {"end_score": 30} if name == "hearts" else {}
    variants = [options, options | {"cards": 9}] if name == "golf" else [options]
    return [played(game, seed, **each) for seed in range(30) for each in variants]


def results_of(name):
    return [e.result for (_, history), _ in games_of(name) for e in history if e.result]


def points_in(why):
    return [int(points) for points in re.findall(r": (-?\d+)(?: ·|$)", why)]


@pytest.mark.parametrize("name", EVERY_GAME)
def test_the_parts_add_up_to_the_points_and_the_points_to_the_true_totals(name):
    for (_, history), totals in games_of(name):
        results = [entry.result for entry in history if entry.result]
        assert [result.final for result in results] == [False] * (len(results) - 1) + [True]
        assert {result.only for result in results} == {len(results) == 1}
        for seat in range(len(results[0].rows)):
            rows = [result.rows[seat] for result in results]
            due = [totals[result.round][seat] for result in results]
            assert list(accumulate(row.points for row in rows)) == due == [r.total for r in rows]
            for row in rows:
                assert sum(points_in(row.why)) == row.points
                assert "Other points" not in row.why


@pytest.mark.parametrize(
    ("name", "reasons"),
    [
        ("skyjo", ["Sum of 12 cards", "Cleared a column of", "Penalty for closing"]),
        ("golf", ["A pair of", "Cleared a column of", "★"]),
        ("expoker", ["Collected", "by the Joker", "without a Joker", "Wrong colour"]),
        ("skyjo_action", ["cards cleared", "still held", "Penalty for closing"]),
        ("allegra", ["shared with you", "cleared in runs", "Penalty for closing"]),
        ("kuhn_poker", ["Higher card", "Lower card", "Folded", "The other folded"]),
        ("goofspiel", ["Wins the 13: ", "smaller scores"]),
        ("hearts", ["1 heart:", "The Q♠"]),
    ],
)
def test_each_way_to_score_is_named(name, reasons):
    told = " ".join(row.why for result in results_of(name) for row in result.rows)
    assert [reason for reason in reasons if reason not in told] == []


def test_a_doubling_in_skyjo_is_explained_just_when_it_happens():
    for result in results_of("skyjo"):
        is_doubled = any("Penalty" in row.why for row in result.rows)
        assert ("does not beat everyone" in result.note) == is_doubled


@pytest.mark.parametrize("name", EVERY_GAME)
def test_the_player_is_addressed_in_good_english(name):
    for told, _ in games_of(name):
        text = msgspec.json.encode(told).decode()
        assert "Ann" not in text
        assert YOU not in text
        assert not re.findall(
            r"\b[Yy]ou (?:is|has|(?!pass\b)[a-z]+s)\b|[Yy]ou's|You[^.]*its ", text
        )


@pytest.mark.parametrize(
    ("third", "second"),
    [
        ("@ passes.", "You pass."),
        ("@ is dealt a 3. Bo takes @'s card.", "You are dealt a 3. Bo takes your card."),
        ("@ tries again, and takes kings and queens.", "You try again, and take kings and queens."),
        ("@ has none, and so closes. Bo wins.", "You have none, and so close. Bo wins."),
        ("Bo gives @ cards, and wins.", "Bo gives you cards, and wins."),
        ("With the King, @ also takes its own.", "With the King, you also take your own."),
        ("Bo and @ trade.", "Bo and you trade."),
        ("@'s hand", "Your hand"),
    ],
)
def test_a_sentence_about_the_player_becomes_one_to_them(third, second):
    assert addressed(third.replace("@", YOU)) == second


def test_expokers_hands_are_hidden_until_the_end_and_cards_are_named_as_they_look():
    for (animation, history), _ in games_of("expoker"):
        *earlier, last = ([animation.areas[n] for n in f.areas[4:]] for f in animation.frames)
        assert {card.look for areas in earlier for area in areas for card in area.cards} <= {"down"}
        for area in last:
            cards = " ".join(card.text.replace("★", "Joker") for card in area.cards)
            assert f"{area.title} holds {cards or 'nothing'}." in history[-1].said
        assert all(frame.totals is None for frame in animation.frames[:-1])
        assert not re.search(r"\b(\d+|[JQKA])[SCHD]\b|JOKER", str([e.said for e in history]))


@pytest.mark.parametrize(("name", "suits"), [("expoker", "♠♣♥♦"), ("hearts", "♣♦♠♥")])
def test_a_hand_is_drawn_by_suit_and_rank(name, suits):
    game, order = EVERY_GAME[name], [rank + suit for suit in suits for rank in kit.RANKS]
    for seed in "abcde":
        state = game.start(4, game.resolve_options({}), SeededChance(seed))
        for secrets, hands in ((None, 1), (state, 4)):
            areas = game.draw(state.view(0), secrets, NAMES)[-4:]
            held = [[order.index(card.text) for card in area.cards if card.text] for area in areas]
            assert sum(map(bool, held)) == hands
            assert held == list(map(sorted, held))


class Take(kit.Action):
    amount: int


class Plain(kit.Rules):
    """A game with no display of its own, whose totals do not start at nothing."""

    actions = kit.every(Take, range(4))
    totals = kit.per_seat(10)

    def start(self):
        for seat in (0, 1, 0, 1):
            self.ask(seat, self.take)
        self.then(self.count)

    @kit.decision("Take.", actions)
    def take(self, seat, action):
        if action.amount == 3:
            self.say("That is greedy!")
        self.totals[seat] += action.amount

    def count(self):
        self.say(f"{self.name(1)} pays a fine of 5.")
        self.totals = [self.totals[0] + 1, self.totals[1] - 5]


def test_any_game_of_the_kit_explains_its_points_by_its_own_sentences():
    moves = [(Take(amount), None) for amount in (2, 3, 2, 0)]
    shown = animate(kit.game(Plain), {}, StackedChance([]), NAMES[:2], moves, seat=None)
    assert [frame.totals for frame in shown.frames][:3] == [(10, 10), (12, 10), (12, 13)]
    assert [(row.points, row.total, row.why) for row in shown.frames[-1].result.rows] == [
        (5, 15, "Takes 2 (2 times): 4 · Counted at the end: 1"),
        (-2, 8, "That is greedy: 3 · Pays a fine of 5: -5"),
    ]


def test_parts_that_do_not_add_up_are_made_to():
    class Careless(kit.Display):
        def explain(self, view, seat, names):
            return [("Luck", 1)]

    class Rules(Plain): ...

    moves = [(Take(2), None)] * 4
    game = kit.game(Rules, display=Careless)
    shown = animate(game, {}, StackedChance([]), NAMES[:2], moves, seat=None)
    assert shown.frames[-1].result.rows[0].why == "Luck: 1 · Other points: 4"
