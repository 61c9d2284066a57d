import pytest

from engine.game import IllegalActionError
from engine.play.record import pack_moves, stored_moves
from engine.play.replay import replay_moves
from tests.engine.games.playouts import Move, every_game, playout, tables_of


@every_game
def test_the_steps_tell_the_game_that_was_stored(game):
    history = playout(tables_of(game)[0])
    state = history.start()
    opening = list(state.events)
    moves = stored_moves(game, pack_moves(game, history.actions), [(3, 0, "time")])
    steps = list(replay_moves(state, moves))
    played = [entry for entry in history.script if isinstance(entry, Move)]
    assert [Move(step.seat, step.action) for step in steps] == played
    assert [step.move for step in steps] == list(range(1, len(played) + 1))
    assert [(step.move, step.fault) for step in steps if step.fault] == [(3, "time")]
    assert opening + [event for step in steps for event in step.events] == history.events


@every_game
def test_a_move_after_the_end_is_refused(game):
    history = playout(tables_of(game)[0])
    moves = [(action, None) for action in (*history.actions, history.actions[-1])]
    with pytest.raises(IllegalActionError, match="the game is over"):
        list(replay_moves(history.start(), moves))
