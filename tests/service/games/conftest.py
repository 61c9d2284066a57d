"""An arena with a folder of games, which a test can change and restart."""

import threading

import pytest

from arena import config
from arena.services.operations import setup_and_upgrade
from engine.play import rule_changes
from engine.runtime.in_process import InProcess
from engine.stats import settling
from tests.service.world import World


class _OwnBots(InProcess):
    """Plays the tests' own bots here, as a new sandbox for each restart would take seconds."""

    interruption = threading.Event()


@pytest.fixture
def site(add_first_rows, db, games, settings, monkeypatch):
    """A `World` whose ladder plays the plug-ins alone."""
    add_first_rows()
    monkeypatch.setattr(settling, "MOST_DEALS", 10)
    monkeypatch.setattr(rule_changes, "_MOVES_A_TABLE", 40)

    def restart(ladder=False):
        boards = [board for board in config.ladder_boards() if (games.path / board[0]).exists()]
        settings.ARENA_LADDER, settings.ARENA_LADDER_BOARDS = ladder, boards
        setup_and_upgrade.prepare()

    world = World(_OwnBots())
    world.restart = restart
    return world
