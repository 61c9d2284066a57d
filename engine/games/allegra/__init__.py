"""The bot API for Allegra, a game published by Drei Hasen in der Abendsonne."""

from typing import TYPE_CHECKING

from engine import kit
from engine.games.allegra._actions import (
    ACTIONS,
    Accept,
    Choose,
    Draw,
    Flip,
    Keep,
    Knock,
    Pass,
    Reject,
    Take,
)
from engine.games.allegra._cards import DECK, ROWS, RUNS, Area, completes_run, home
from engine.games.allegra._display import Display
from engine.games.allegra._rules import State
from engine.games.allegra._view import View
from engine.kit import (
    Action,
    Asked,
    Changed,
    Event,
    GameEnded,
    GridView,
    Moved,
    RoundStarted,
    RuledOut,
    Said,
    Shown,
    Shuffled,
    Swapped,
    Turned,
)

GAME = kit.game(State, view=View, display=Display)
features = GAME.features

if TYPE_CHECKING:
    from engine.kit import Chose
else:
    from engine.games.allegra._rules import Chose  # which `kit.game` has just made

__all__ = [
    "ACTIONS",
    "DECK",
    "GAME",
    "ROWS",
    "RUNS",
    "Accept",
    "Action",
    "Area",
    "Asked",
    "Changed",
    "Choose",
    "Chose",
    "Draw",
    "Event",
    "Flip",
    "GameEnded",
    "GridView",
    "Keep",
    "Knock",
    "Moved",
    "Pass",
    "Reject",
    "RoundStarted",
    "RuledOut",
    "Said",
    "Shown",
    "Shuffled",
    "State",
    "Swapped",
    "Take",
    "Turned",
    "View",
    "completes_run",
    "features",
    "home",
]
