"""A game stays on one core, and gives the others back."""

import os

import pytest

from engine.play.referee import Referee
from tests.engine.sandbox.tables import PLAIN, match_of

ALLOWED = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None  # before any game


@pytest.fixture
def cores(monkeypatch):
    """For each game, the cores allowed to the referee and to each bot."""
    seen, play = [], Referee.play

    def watched(referee, players):
        seen.append([os.sched_getaffinity(pid) for pid in (0, *(p._pid for p in players))])
        play(referee, players)

    monkeypatch.setattr(Referee, "play", watched)
    return seen


def test_the_referee_and_its_bots_share_one_core_until_the_game_is_over(sandbox, cores):

    for _ in match_of(PLAIN).play(sandbox, range(2)):
        assert os.sched_getaffinity(0) == ALLOWED
    assert [(len(game[0]), game.count(game[0])) for game in cores] == [(1, 3)] * 4


def test_bots_of_a_game_that_is_not_pinned_get_every_core_again(sandbox, cores):
    next(match_of(PLAIN).play(sandbox, [0]))
    next(match_of(PLAIN).play(sandbox, [0], pinned=False))
    assert cores[1] == [ALLOWED] * 3


def test_a_host_that_refuses_still_plays(sandbox, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "sched_setaffinity", refuse)
    assert next(match_of(PLAIN).play(sandbox, [0])).faults == ()
