"""A game that gains an action or an event must be told of each part that does not handle it."""

from random import Random

import pytest

from engine.game import Action, Event
from tests.engine.games.playouts import every_hand_made_game, playout, tables_of


class Peek(Action, frozen=True):
    slot: int


class Pass(Action, frozen=True):
    pass


class Peeked(Event, frozen=True):
    seat: int


def opening(game):
    return playout(tables_of(game)[0]).start()


@every_hand_made_game
@pytest.mark.parametrize("action", [Peek(0), Pass()], ids=repr)
def test_an_unknown_action_is_neither_played_nor_offered(game, action):
    state = opening(game)
    state.list_legal = lambda seat: (action,)
    with pytest.raises(NotImplementedError, match=type(action).__name__):
        state.apply(action)
    with pytest.raises(NotImplementedError, match=type(action).__name__):
        game.offer(action, ["ann", "bob"])


@every_hand_made_game
def test_an_unknown_event_is_neither_followed_nor_told(game):
    state = opening(game)
    observer = game.observer(0, state.players, state.options)
    with pytest.raises(NotImplementedError, match=r"Peeked\(seat=1\)"):
        observer.see_all([*state.view(0).events, Peeked(1)])
    with pytest.raises(NotImplementedError, match=r"Peeked\(seat=1\)"):
        game.describe(Peeked(1), ["ann", "bob"])


@every_hand_made_game
def test_a_past_with_an_unknown_event_is_not_sampled(game):
    state = opening(game)
    observer = game.observer(0, state.players, state.options)
    observer.see_all(state.view(0).events)
    observer.seen.append(Peeked(1))  # as an observer that had been taught the event would
    with pytest.raises(NotImplementedError, match="Peeked"):
        observer.view((), 1, True).sample(Random(0))
