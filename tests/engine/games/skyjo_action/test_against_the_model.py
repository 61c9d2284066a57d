"""Random games, followed line by line from their logs by the plain model."""

import json
import random
from collections import Counter

import msgspec
import pytest

from engine.chance import StackedChance
from engine.games.skyjo_action import GAME
from tests.engine.games.players import FakePlayer, FakeRunner, log_of, new_match
from tests.engine.games.skyjo_action.model import Model

# How a table likes each kind of move. Those left out weigh 1.
TEMPERS = [
    {},
    {"play": 8, "pick": 2, "pick_blind": 2, "drop": 0.2, "keep": 0.3},
    {"pick": 30, "pick_blind": 30, "play": 3, "drop": 0.1},  # it empties the action pile
    {"draw": 30, "keep": 6, "play": 10},  # it empties the draw pile
]
GAMES = {2: 8, 3: 4, 5: 2, 8: 3}  # by the number of seats
RARE = {"play-off", "closed without a turn", "out of turns", "reshuffle", "action reshuffle"}
RARE |= {"short market", "cleared at once", "blocked"}


def as_tuple(action):
    return (action.kind, *msgspec.structs.astuple(action))


def logged_game(players, number, monkeypatch):
    rng, temper = random.Random(f"{players} {number}"), TEMPERS[number % len(TEMPERS)]

    def choose(player, move, events, legal):
        kinds = sorted({action.kind for action in legal})
        (kind,) = rng.choices(kinds, [temper.get(kind, 1) for kind in kinds])
        return rng.choice([action for action in legal if action.kind == kind])

    monkeypatch.setattr(FakePlayer, "choose", choose)
    options = {
        "end_score": 150,
        "max_rounds": 2 if players < 4 else 1,
        "max_turns": (100, 100, 12)[number % 3],
    }
    match = new_match("skyjo_action", "abcdefgh"[:players], f"{players} {number}", **options)
    record = next(match.play(FakeRunner(), range(1)))
    return options, list(map(json.loads, log_of(match, [record]).splitlines()))


def assert_view_agrees(view, model):
    """The seat knows all that the rules show it, and no other card."""
    for known, grid in zip(view.grids, model.grids, strict=True):
        seen = {s: c.face for s, c in grid.items() if c.up or view.seat in c.peeked_by}
        assert known.cards == tuple(map(seen.get, range(12)))
        assert known.slots == tuple(grid)
        assert known.face_down == tuple(slot for slot in grid if not grid[slot].up)
    assert (view.pile, view.action_pile) == ((None,) * len(model.pile), (None,) * len(model.unused))
    assert (list(view.discards), list(view.action_discards)) == (model.discards, model.used)
    assert list(view.market) == model.market
    assert view.held == tuple(tuple(card.name for card in held) for held in model.held)
    assert (view.closer, list(view.totals)) == (model.closer, model.totals)
    drawn = model.drawn.copy()
    if view.seat != view.to_move:
        told = drawn.index(view.arguments[0]) if view.decision == "selected" else None
        drawn = [card if at == told else None for at, card in enumerate(drawn)]
    assert [card for cards in view.draws for card in cards] == drawn


def check(players, options, lines):
    shuffles = [line["cards"] for line in lines if line["type"] == "shuffle"]
    state = GAME.start(players, options, StackedChance(shuffles))
    model = Model(players, **options)
    steps = model.game()
    due = next(steps)
    for number, line in enumerate(line for line in lines if line["type"] in ("shuffle", "move")):
        if line["type"] == "shuffle":
            assert (due[0], Counter(due[1])) == ("shuffle", Counter(line["cards"]))
            answer = line["cards"].copy()
        else:
            legal = {as_tuple(action): action for action in state.legal()}
            assert (*due[:2], set(due[2])) == ("move", line["seat"], set(legal))
            assert_view_agrees(state.view(number % players), model)
            fields = [line[name] for name in ("owner", "slot", "card", "line") if name in line]
            state.apply(legal[answer := (line["kind"], *fields)])
            model.met[line["kind"]] += 1
        try:
            due = steps.send(answer)
        except StopIteration:
            due = None
    assert (due, state.to_move, lines[-1]["scores"]) == (None, None, model.totals)
    return model.met


@pytest.mark.slow
def test_every_shuffle_choice_view_and_score_is_the_model_s(monkeypatch):
    met = Counter()
    for players, games in GAMES.items():
        for number in range(games):
            met += check(players, *logged_game(players, number, monkeypatch))
    cards = {action.card for action in GAME.actions if action.kind == "play"}
    assert set(+met) == RARE | cards | {action.kind for action in GAME.actions}
