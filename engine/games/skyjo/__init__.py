"""The bot API for Skyjo, a game by Alexander Bernhardt."""

from typing import TYPE_CHECKING

from engine import game
from engine.game import Action, Event, GameEnded
from engine.games._grid.actions import Draw, Flip, Keep, Reject, Take
from engine.games.skyjo._cards import ACTIONS, COLUMNS, DECK
from engine.games.skyjo._events import (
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
from engine.games.skyjo._features import features
from engine.games.skyjo._game import SKYJO as GAME
from engine.games.skyjo._view import View

if TYPE_CHECKING:
    State = game.State[View]  # the type that `View.sample` returns
else:
    from engine.games.skyjo._rules import State

__all__ = [
    "ACTIONS",
    "COLUMNS",
    "DECK",
    "GAME",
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
    "features",
]
