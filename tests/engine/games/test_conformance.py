"""Every built-in game passes `arena check-game`, and meets what is asked only of built-in games."""

from contextlib import suppress
from importlib import import_module

import msgspec
import pytest

from engine.game import IllegalActionError
from tests.cli.command import arena
from tests.engine.games.playouts import (
    every_game,
    every_hand_made_game,
    playout,
    playouts,
    tables_of,
)

DECISIONS = 500


@pytest.mark.slow
@every_game
def test_it_passes_check_game(game):
    # tests/bots plays the house bots for longer.
    assert f"{game.name} passes." in arena("check-game", game.name, "--skip", "bots").stdout


@every_game
def test_a_finished_game_ranks_its_seats_and_takes_no_move(game):
    history = playout(tables_of(game)[-1])
    *_, state = history.positions()
    ranks = state.ranks()
    assert ranks == tuple(1 + sum(other < own for other in ranks) for own in ranks)
    assert len(set(ranks)) == len(set(state.scores()))
    with pytest.raises(IllegalActionError, match="the game is over"):
        state.apply(history.actions[-1])


@every_game
def test_each_action_that_is_not_legal_is_refused_in_each_kind_of_decision(game):
    history, kinds_tried = playout(tables_of(game)[-1], 1), set()
    for state in history.positions():
        legal = set(state.legal())
        if (kinds := frozenset(action.kind for action in legal)) not in kinds_tried:
            kinds_tried.add(kinds)
            for action in set(game.actions) - legal:
                with suppress(IllegalActionError):
                    state.apply(action)
                    pytest.fail(f"{action} was accepted")
    assert state.events == history.events


@every_game
def test_a_seat_that_is_not_at_the_table_has_no_view(game):
    state = playout(tables_of(game)[0]).start()
    for seat in (-1, state.players):
        with pytest.raises(ValueError, match="there is no seat"):
            state.view(seat)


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
