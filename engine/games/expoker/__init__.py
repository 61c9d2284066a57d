"""The bot API for Expoker, a game by Eltrac."""

from typing import TYPE_CHECKING

from engine import game
from engine.game import Action, Event, GameEnded
from engine.games.expoker._actions import (
    ACTIONS,
    Bid,
    Capture,
    Discard,
    Give,
    Swap,
    Sweep,
    Target,
    Trade,
)
from engine.games.expoker._cards import (
    DECK,
    JOKER,
    can_capture,
    points,
    rank,
    score,
    strength,
    suit,
)
from engine.games.expoker._events import (
    BidPlaced,
    BidsShown,
    Captured,
    Discarded,
    GiftChosen,
    HandDealt,
    HandShown,
    JackCleared,
    KingTook,
    PartnerNamed,
    Refilled,
    Reshuffled,
    RoundEnded,
    RoundStarted,
    Swapped,
    Swept,
    TargetNamed,
    Traded,
    TradeOpened,
)
from engine.games.expoker._features import features
from engine.games.expoker._game import EXPOKER as GAME
from engine.games.expoker._view import View

if TYPE_CHECKING:
    State = game.State[View]  # the type that `View.sample` returns
else:
    from engine.games.expoker._rules import State

__all__ = [
    "ACTIONS",
    "DECK",
    "GAME",
    "JOKER",
    "Action",
    "Bid",
    "BidPlaced",
    "BidsShown",
    "Capture",
    "Captured",
    "Discard",
    "Discarded",
    "Event",
    "GameEnded",
    "GiftChosen",
    "Give",
    "HandDealt",
    "HandShown",
    "JackCleared",
    "KingTook",
    "PartnerNamed",
    "Refilled",
    "Reshuffled",
    "RoundEnded",
    "RoundStarted",
    "State",
    "Swap",
    "Swapped",
    "Sweep",
    "Swept",
    "Target",
    "TargetNamed",
    "Trade",
    "TradeOpened",
    "Traded",
    "View",
    "can_capture",
    "features",
    "points",
    "rank",
    "score",
    "strength",
    "suit",
]
