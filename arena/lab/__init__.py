"""Plays games and reads logs, for tuning scripts and notebooks. See docs/python-api.md."""

from arena.lab._logs import LoggedGame, Move, read_log
from arena.lab._play import new_game, play
from arena.lab._results import BotResult, GameResult, Results
from arena.lab._review import Review, review
from engine.errors import InputError
from engine.game import IllegalActionError
from engine.log.read import LogError

__all__ = [
    "BotResult",
    "GameResult",
    "IllegalActionError",
    "InputError",
    "LogError",
    "LoggedGame",
    "Move",
    "Results",
    "Review",
    "new_game",
    "play",
    "read_log",
    "review",
]
