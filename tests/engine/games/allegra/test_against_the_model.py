"""Random games, followed line by line from their logs by the plain model."""

import json
import random
from collections import Counter

import msgspec
import pytest

from engine.chance import SeededChance, StackedChance
from engine.games.allegra import GAME, Draw, Keep, Reject, Take, completes_run
from engine.play.match import deal_seed
from tests.engine.games.allegra.model import Model
from tests.engine.games.players import FakePlayer, FakeRunner, log_of, new_match

RARE = {"closed by another", "out of turns", "run", "run at the reveal", "doubled", "reshuffle"}
RARE |= {"passed a drawn card"}
UNSHARED = {0, 1, 2, 4, 5, 6, 8, 9, 10}


def as_tuple(action):
    return (action.kind, *msgspec.structs.astuple(action))


def logged_game(players, number, monkeypatch):
    """Some tables hunt for runs, and some turn up the shared columns last. Chance seldom does."""
    rng = random.Random(f"{players} {number}")
    options = {"rounds": 2, "max_turns": (100, 100, 12)[number % 3]}
    match = new_match("allegra", "abcdef"[:players], f"{players} {number}", **options)
    state = GAME.start(players, options, SeededChance(deal_seed(match.seed, 0)))

    def choose(player, move, events, legal):
        kind = rng.choice(sorted({action.kind for action in legal}))
        choices = [action for action in legal if action.kind == kind]
        if number % 2 and (layings := [a for a in legal if isinstance(a, Take | Keep)]):
            view = state.view(state.to_move)
            area, card = view.area, (view.offer or view.discards)[-1]
            choices = [a for a in layings if completes_run(area, a.slot, card)] or choices
        elif number % 4 == 0 and (rejects := [a for a in legal if isinstance(a, Reject)]):
            choices = [a for a in rejects if a.slot in UNSHARED] or rejects
        elif number % 4 == 0 and Draw() in legal:
            choices = [Draw()]
        state.apply(action := rng.choice(choices))
        return action

    monkeypatch.setattr(FakePlayer, "choose", choose)
    record = next(match.play(FakeRunner(), range(1)))
    return options, list(map(json.loads, log_of(match, [record]).splitlines()))


def assert_view_agrees(view, model):
    areas = map(model.area, range(view.players))
    assert view.areas == tuple({s: c.card if c.up else None for s, c in a.items()} for a in areas)
    assert (view.pile, list(view.discards)) == ((None,) * len(model.pile), model.discards)
    assert (view.drawn, view.closer) == (model.in_hand, model.closer)
    assert list(view.totals) == model.totals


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
            fields = [line[name] for name in ("partner", "owner", "slot") if name in line]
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
    for players, games in {2: 12, 3: 10, 4: 4, 5: 2, 6: 2}.items():
        for number in range(games):
            met += check(players, *logged_game(players, number, monkeypatch))
    assert set(met) == RARE | {action.kind for action in GAME.actions}
