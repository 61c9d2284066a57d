"""Makes a plug-in called `planted`, from a sound game and an edit."""

from pathlib import Path

import pytest

from engine.games._loading import forget_games
from tests.cli.command import arena

BY_HAND = Path(__file__).with_name("by_hand.py")


@pytest.fixture
def plant(tmp_path, monkeypatch):
    """Gives a function that writes the game, with each key of `edits` replaced by its value."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARENA_GAMES", str(tmp_path))

    def write(edits, by_hand=False, file="game.py"):
        arena("new-game", "planted")
        folder = tmp_path / "planted"
        if by_hand:
            (folder / "game.py").write_text(BY_HAND.read_text())
            (folder / "starter.py").unlink()
        text = (folder / file).read_text()
        for old, new in edits.items():
            assert text.count(old) == 1, old
            text = text.replace(old, new)
        (folder / file).write_text(text)
        forget_games()
        return folder

    yield write
    forget_games()
