"""The bot API for Golf, a traditional game."""

from typing import TYPE_CHECKING

from engine import game
from engine.game import Action, Event, GameEnded
from engine.games._grid.actions import Draw, Flip, Keep, Reject, Take
from engine.games._grid.events import Closed, Reshuffled, RoundEnded, TurnsStarted
from engine.games.golf._cards import ACTIONS, DECK, columns, points, score
from engine.games.golf._features import features
from engine.games.golf._game import GOLF as GAME
from engine.games.golf._view import View

if TYPE_CHECKING:
    from engine.games._grid import events

    State = game.State[View]  # the type that `View.sample` returns

    # `isinstance` and `match` lose a generic class's card type, so checkers are shown subclasses.
    class ColumnRemoved(events.ColumnRemoved[str], frozen=True): ...

    class Drew(events.Drew[str], frozen=True): ...

    class Flipped(events.Flipped[str], frozen=True): ...

    class Kept(events.Kept[str], frozen=True): ...

    class Rejected(events.Rejected[str], frozen=True): ...

    class Revealed(events.Revealed[str], frozen=True): ...

    class RoundStarted(events.RoundStarted[str], frozen=True): ...

    class Took(events.Took[str], frozen=True): ...
else:
    from engine.games._grid.events import (
        ColumnRemoved,
        Drew,
        Flipped,
        Kept,
        Rejected,
        Revealed,
        RoundStarted,
        Took,
    )
    from engine.games.golf._rules import State

__all__ = [
    "ACTIONS",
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
    "columns",
    "features",
    "points",
    "score",
]
