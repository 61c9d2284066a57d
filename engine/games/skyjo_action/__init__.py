"""The bot API for Skyjo Action, a game published by Magilano."""

from typing import TYPE_CHECKING

from engine import kit
from engine.games.skyjo_action._actions import (
    ACTIONS,
    Choose,
    Clear,
    Draw,
    Drop,
    Flip,
    Keep,
    Look,
    Pass,
    Pick,
    PickBlind,
    Play,
    Reject,
    Select,
    Steal,
    Strike,
    Take,
)
from engine.games.skyjo_action._cards import (
    ACTION_CARDS,
    ACTION_DECK,
    DECK,
    LINES,
    STAR,
    ActionCard,
    Card,
    grid_score,
    lines,
    matching_lines,
    points,
)
from engine.games.skyjo_action._display import Display
from engine.games.skyjo_action._rules import State
from engine.games.skyjo_action._view import View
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
    from engine.games.skyjo_action._rules import Chose  # which `kit.game` has just made

__all__ = [
    "ACTIONS",
    "ACTION_CARDS",
    "ACTION_DECK",
    "DECK",
    "GAME",
    "LINES",
    "STAR",
    "Action",
    "ActionCard",
    "Asked",
    "Card",
    "Changed",
    "Choose",
    "Chose",
    "Clear",
    "Draw",
    "Drop",
    "Event",
    "Flip",
    "GameEnded",
    "GridView",
    "Keep",
    "Look",
    "Moved",
    "Pass",
    "Pick",
    "PickBlind",
    "Play",
    "Reject",
    "RoundStarted",
    "RuledOut",
    "Said",
    "Select",
    "Shown",
    "Shuffled",
    "State",
    "Steal",
    "Strike",
    "Swapped",
    "Take",
    "Turned",
    "View",
    "features",
    "grid_score",
    "lines",
    "matching_lines",
    "points",
]
