"""Plays games and reads logs, for tuning scripts and notebooks. See docs/python-api.md."""

from arena.lab._compare import CompareResult, compare
from arena.lab._logs import LoggedGame, Move, read_log
from arena.lab._parameters import with_parameters
from arena.lab._play import new_game, play
from arena.lab._playtests.results import Stats, Study
from arena.lab._playtests.running import stats, study
from arena.lab._results import BotResult, GameResult, Results
from arena.lab._review import Review, review
from arena.lab._tournament import RatedBot, TournamentResult, tournament
from engine.errors import InputError
from engine.game import IllegalActionError
from engine.log.read import LogError

__all__ = [
    "BotResult",
    "CompareResult",
    "GameResult",
    "IllegalActionError",
    "InputError",
    "LogError",
    "LoggedGame",
    "Move",
    "RatedBot",
    "Results",
    "Review",
    "Stats",
    "Study",
    "TournamentResult",
    "compare",
    "new_game",
    "play",
    "read_log",
    "review",
    "stats",
    "study",
    "tournament",
    "with_parameters",
]
