"""An action may hold tuples, which JSON turns into lists. No real game has one yet."""

import dataclasses

import pytest

from engine.game import Action, State
from engine.games import find_game
from engine.log import replay
from engine.log.read import LogError
from engine.log.write import write_log
from engine.play.record import GameRecord, pack_moves
from tests.engine.log.examples import SEATS, lines_of, replayed


class Meld(Action, frozen=True):
    runs: tuple[tuple[int, ...], ...]


MELDS = (Meld(((0, 1),)), Meld(((0, 1), (4, 5))))


class OneMeld(State):
    lowest_wins = True

    def list_legal(self, seat):
        return MELDS

    def apply(self, action):
        self._accept(action)
        self._end_game()

    def scores(self):
        return (0, 0)

    copy_containers = all_cards = None  # a log needs neither


@pytest.fixture
def log(monkeypatch):
    game = dataclasses.replace(find_game("skyjo"), state=OneMeld, actions=MELDS, options=())
    monkeypatch.setattr(replay, "find_game", lambda name, rules: game)
    record = GameRecord(0, 0, (0, 1), pack_moves(game, MELDS[1:]), (), (0, 0), (1, 1))
    return lines_of(b"".join(write_log(game, {}, "seed", SEATS, [record])))


def test_the_move_is_written_with_lists_and_read_back(log):
    assert log[1] == {"type": "move", "seat": 0, "kind": "meld", "runs": [[0, 1], [4, 5]]}
    (game,) = replayed(log)
    assert [step.action for step in game.steps] == [MELDS[1]]


@pytest.mark.parametrize("runs", [[[0, True]], [[0, 1.0]], [[0]], [[0, 1, 2]], [0, 1], "01", None])
def test_a_list_that_is_only_nearly_the_same_is_not_legal(log, runs):
    log[1]["runs"] = runs
    with pytest.raises(LogError, match="line 2: this meld is not legal"):
        replayed(log)
