"""What every game must do. Nothing here knows any one game."""

import copy
import math
import operator
from collections import Counter
from functools import reduce
from importlib import import_module

import msgspec
import pytest

from engine.game import GameEnded, IllegalActionError
from tests.engine.games.playouts import (
    every_game,
    every_hand_made_game,
    every_table,
    playout,
    playouts,
    tables_of,
)

DECISIONS = 500


def views(state):
    return [state.view(seat) for seat in range(state.players)]


def portrait(state):
    return state.to_move, state.round, state.legal(), state.scores(), state.all_cards()


def assert_harmless(history, disturb):
    """The game runs exactly as it does when `disturb` is not called before each move."""
    for move, (state, control) in enumerate(
        zip(history.positions(), history.positions(), strict=True)
    ):
        disturb(state, move)
        assert portrait(state) == portrait(control)
        assert state.view(move % state.players) == control.view(move % state.players)
    assert views(state) == views(control)
    assert state.events == history.events


@every_table
def test_no_card_is_made_or_lost(table):
    for history in playouts(table, DECISIONS):
        deck = Counter(history.start().all_cards())
        assert deck >= Counter(history.shuffles[0])
        for state in history.positions():
            assert Counter(state.all_cards()) == deck


@every_table
def test_a_game_ends_once_with_a_score_and_a_rank_for_each_seat(table):
    for history in playouts(table, DECISIONS):
        *_, state = history.positions()
        assert (state.to_move, state.legal()) == (None, ())
        assert [e for e in history.events if isinstance(e, GameEnded)] == history.events[-1:]
        assert history.events[-1].scores == state.scores()
        assert [type(score) for score in state.scores()] == [int] * table.players
        ranks = state.ranks()
        assert ranks == tuple(1 + sum(other < own for other in ranks) for own in ranks)
        assert len(set(ranks)) == len(set(state.scores()))
        with pytest.raises(IllegalActionError, match="the game is over"):
            state.apply(history.actions[-1])


@every_table
@pytest.mark.parametrize("habit", [0, -1])
def test_a_game_ends_between_bots_of_one_habit(table, habit):
    state = playout(table).start()
    for _ in range(100_000):
        if state.to_move is None:
            break
        state.apply(state.legal()[habit])
    assert state.to_move is None


@every_table
def test_legal_lists_each_action_once_and_only_the_seat_to_move_has_any(table):
    known = set(table.game.actions)
    for history in playouts(table, DECISIONS):
        for state in history.positions():
            legal = state.legal()
            assert len(set(legal)) == len(legal)
            assert set(legal) <= known
            assert bool(legal) == (state.to_move is not None)
            for seat, view in enumerate(views(state)):
                assert view.legal == (legal if seat == state.to_move else ())
                assert (view.seat, view.players, view.round) == (seat, table.players, state.round)
                assert view.options == table.options


@every_table
def test_every_legal_action_applies_to_a_clone_and_leaves_the_original_alone(table):
    def try_each_action(state, move):
        for action in state.legal():
            twin = state.clone()
            twin.apply(action)
            assert len(twin.events) > len(state.events)
            assert len(twin.all_cards()) == len(state.all_cards())
        if move % 50 == 1 and state.legal():
            views(twin)

    for history in playouts(table, DECISIONS):
        assert_harmless(history, try_each_action)


@every_table
def test_a_clone_plays_on_as_the_original_did(table):
    history = playout(table, 1)
    step = len(history.actions) // 5
    twins = {}
    for move, state in enumerate(history.positions()):
        if move % step == 0:
            twins[move] = state.clone()
            assert views(twins[move]) == views(state)
    for move, twin in twins.items():
        for action in history.actions[move:]:
            twin.apply(action)
        assert (portrait(twin), views(twin)) == (portrait(state), views(state))


@every_table
def test_any_other_action_is_refused_and_changes_nothing(table):
    kinds_tried = set()

    def try_the_rest(state, move):
        legal = set(state.legal())
        kinds = frozenset(action.kind for action in legal)
        if kinds in kinds_tried and move % 10:
            return
        kinds_tried.add(kinds)
        accepted = set()
        for action in (*table.game.actions, None, 0, "pass"):
            if action not in legal:
                try:
                    state.apply(action)
                except IllegalActionError:
                    continue
                accepted.add(action)
        assert not accepted

    assert_harmless(playout(table), try_the_rest)


@every_table
def test_a_seat_s_events_alone_rebuild_its_view(table):
    decoder = msgspec.msgpack.Decoder(tuple[reduce(operator.or_, table.game.events), ...])
    for history in playouts(table, DECISIONS):
        seats = range(table.players)
        observers = [table.game.observer(seat, table.players, table.options) for seat in seats]
        for state in history.positions():
            for seat in seats if state.to_move is None else [state.to_move]:
                view = state.view(seat)
                events = decoder.decode(msgspec.msgpack.encode(view.events))
                for event in events:
                    observers[seat].see_all([event])
                assert observers[seat].view(events, math.inf, seat == state.to_move) == view


def wreck(value):
    if isinstance(value, dict | list | tuple | set):
        for part in list(value.values() if isinstance(value, dict) else value):
            wreck(part)
        if not isinstance(value, tuple):
            value.clear()


@every_table
def test_changing_a_view_changes_nothing_else(table):
    def wreck_a_view(state, move):
        view, earlier = (state.view(move % state.players) for _ in range(2))
        expected = copy.deepcopy(earlier) if move % 20 == 0 else None
        for name in view.__struct_fields__:
            wreck(getattr(view, name))
            setattr(view, name, None)
        assert expected in (None, earlier)

    assert_harmless(playout(table, 1), wreck_a_view)


@every_table
def test_a_view_that_is_kept_does_not_follow_the_game(table):
    history = playout(table, 1)
    kept = [
        (state.view(0), repr(state.view(0)))
        for move, state in enumerate(history.positions())
        if move % 5 == 0
    ]
    assert all(repr(view) == text for view, text in kept)


def readings(game):
    """Every event of the sample games, in full and as each seat sees it."""
    for table in tables_of(game):
        for history in playouts(table, DECISIONS):
            for event in set(history.events):
                seen = {event, *(event.seen_by(seat) for seat in range(table.players))}
                yield from ((table, reading) for reading in seen)


@every_hand_made_game
def test_every_event_has_a_sentence_of_its_own(game):
    kinds_by_sentence = {}
    for table, event in readings(game):
        sentence = game.describe(event, [f"Bot{seat}" for seat in range(table.players)])
        assert sentence.endswith(".")
        assert "None" not in sentence
        assert kinds_by_sentence.setdefault(sentence, event.kind) == event.kind
        if hasattr(event, "seat") and "Bot" in sentence:
            assert f"Bot{event.seat}" in sentence
    assert set(kinds_by_sentence.values()) == {event.kind for event in game.events}


@every_game
def test_no_sentence_is_unfinished(game):
    for table, event in readings(game):
        for sentence in game.tell([event], [f"Bot{seat}" for seat in range(table.players)]):
            assert sentence.endswith(".")
            assert "None" not in sentence


@every_game
def test_actions_and_events_are_immutable_values(game):
    assert len(set(game.actions)) == len(game.actions)
    assert len({event.kind for event in game.events}) == len(game.events)
    samples = {type(value): value for value in (*game.actions, *playout(tables_of(game)[0]).events)}
    for value in samples.values():
        rebuilt = type(value)(*msgspec.structs.astuple(value))
        assert (rebuilt, hash(rebuilt)) == (value, hash(value))
        assert [other for other in samples.values() if other == value] == [value]
        for name in value.__struct_fields__:
            with pytest.raises(AttributeError):
                setattr(value, name, None)


@every_game
def test_the_game_s_package_exports_its_view_actions_and_events(game):
    package = import_module(f"engine.games.{game.name}")
    view = playout(tables_of(game)[0]).start().view(0)
    exported = [getattr(package, name) for name in package.__all__]
    for due in {type(view), *map(type, game.actions), *game.events}:
        assert due in exported


@every_game
def test_no_field_clashes_with_those_of_a_log_line(game):
    for value in {*map(type, game.actions), *game.events}:
        assert not {"type", "kind"} & set(value.__struct_fields__)
    assert not any(hasattr(action, "seat") for action in game.actions)


@every_table
def test_a_seat_that_is_not_at_the_table_has_no_view(table):
    state = playout(table).start()
    for seat in (-1, table.players):
        with pytest.raises(ValueError, match="there is no seat"):
            state.view(seat)
