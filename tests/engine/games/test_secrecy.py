"""Exchanging what a seat cannot see never changes a view that it has had, or its samples.

A game that is not on the kit has a module `unseen` in its folder here, with three functions:

- `exchange(history, seat, rng)`: the shuffles and actions of a game that differs only in
  cards that the seat has not seen;
- `secret_moves(history, seat)`: the positions of moves that could as well have been any other
  legal action of their kind;
- `explain(sample, history)`: the shuffles and actions that would lead to a sample of that game.
"""

import random
from importlib import import_module

import pytest

from engine.conformance.suite import Request, Suite
from engine.game import Event
from tests.engine.games.playouts import HAND_MADE, every_hand_made_table, playouts, tables_of
from tests.engine.games.samples import everything
from tests.engine.games.stacking import Stacked, play

DECISIONS = 500
STOPS_PER_KIND = 4


def stops(table, rng):
    """Games cut short just after each kind of move, when its secrets are freshest."""
    places = {}
    for history in playouts(table, DECISIONS):
        for moves, action in enumerate(history.actions[:-1], start=1):
            places.setdefault(action.kind, []).append((history, moves))
    for found in places.values():
        for history, moves in rng.choices(found, k=STOPS_PER_KIND):
            yield history.until(moves)


def first_leak(table):
    """The first two views that tell a game from its disguised twin, if any do."""
    unseen = import_module(f"tests.engine.games.{table.name}.unseen")
    rng = random.Random(str(table))
    disguised = 0
    for history in stops(table, rng):
        for seat in rng.sample(range(table.players), min(table.players, 3)):
            shuffles, actions = unseen.exchange(history, seat, rng)
            secret = unseen.secret_moves(history, seat)
            disguised += shuffles != history.shuffles
            twin = table.start(Stacked(*shuffles))
            for move, state in enumerate(history.positions()):
                if state.view(seat) != twin.view(seat):
                    return state.view(seat), twin.view(seat)
                if move < len(actions):
                    twin.apply(other(twin, actions[move], rng) if move in secret else actions[move])
    assert disguised
    return None


def other(state, action, rng):
    return rng.choice(
        [a for a in state.legal() if a.kind == action.kind and a != action] or [action]
    )


@every_hand_made_table
def test_unseen_cards_leave_no_trace_in_any_view(table):
    assert first_leak(table) is None


@every_hand_made_table
def test_games_that_differ_only_in_unseen_cards_give_the_same_samples(table):
    unseen = import_module(f"tests.engine.games.{table.name}.unseen")
    rng = random.Random(str(table))
    disguised = 0
    for number, history in enumerate(stops(table, rng)):
        seat = rng.randrange(table.players)
        shuffles, actions = unseen.exchange(history, seat, rng)
        secret = unseen.secret_moves(history, seat)
        state, twin = history.start(), table.start(Stacked(*shuffles))
        play(state, *history.actions)
        for move, action in enumerate(actions):
            twin.apply(other(twin, action, rng) if move in secret else action)
        disguised += state.all_cards() != twin.all_cards()
        first, second = (game.view(seat).sample(random.Random(number)) for game in (state, twin))
        assert everything(first) == everything(second)
    assert disguised


@pytest.mark.parametrize(
    ("game", "event"),
    [
        pytest.param(game, event, id=f"{game.name}-{event.kind}")
        for game in HAND_MADE.values()
        for event in game.events
        if event.seen_by is not Event.seen_by
    ],
)
def test_the_check_notices_an_event_that_hides_nothing(game, event, monkeypatch):
    monkeypatch.setattr(event, "seen_by", Event.seen_by)
    assert any(first_leak(table) for table in reversed(tables_of(game)))
    # `arena check-game` must see it too, with no `unseen`.
    assert Suite(Request(game.name)).run().finding.rule == "secrets"
