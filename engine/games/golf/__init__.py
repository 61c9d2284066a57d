"""The bot API for Golf, a traditional game."""

from typing import TYPE_CHECKING

from engine import game
from engine.game import Action, Event, GameEnded
from engine.games._grid.actions import Draw, Flip, Keep, Reject, Take
from engine.games.golf._cards import ACTIONS, DECK, columns, points, score
from engine.games.golf._events import (
    Closed,
    ColumnRemoved,
    Drew,
    Flipped,
    Kept,
    Rejected,
    Reshuffled,
    Revealed,
    RoundEnded,
    RoundStarted,
    Took,
    TurnsStarted,
)
from engine.games.golf._features import features
from engine.games.golf._view import View

if TYPE_CHECKING:
    State = game.State[View]  # the type that `View.sample` returns
else:
    from engine.games.golf._rules import State

__all__ = [
    "ACTIONS",
    "DECK",
    "Action",
    "Closed",
    "ColumnRemoved",
    "Draw",
    "Drew",
    "Event",
    "Flip",
    "Flipped",
    "GameEnded",
    "Keep",
    "Kept",
    "Reject",
    "Rejected",
    "Reshuffled",
    "Revealed",
    "RoundEnded",
    "RoundStarted",
    "State",
    "Take",
    "Took",
    "TurnsStarted",
    "View",
    "columns",
    "features",
    "points",
    "score",
]
