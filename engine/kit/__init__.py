"""The game kit: declare where cards lie and who sees them, and write the rules as plain Python.

Views, events, samples, sentences, pictures and features follow from that. See docs/game-kit.md.
"""

from engine.game import Action, Event, GameEnded
from engine.kit._cards import RANKS, STANDARD_DECK, SUITS, rank, suit
from engine.kit._declarations import decision, every, option, per_seat, public, together
from engine.kit._display import Display, key
from engine.kit._errors import RulesError
from engine.kit._events import (
    Asked,
    Changed,
    Chose,
    Moved,
    RoundStarted,
    RuledOut,
    Said,
    Shown,
    Shuffled,
    Swapped,
    Turned,
)
from engine.kit._game import game
from engine.kit._places import Card, Grid, Hand, Pile, Place, Row, Spot
from engine.kit._rules import Rules
from engine.kit._sampling.sampler import Sampler
from engine.kit._view import GridView, View
from engine.picture import Area, Band, Part, count_of, listed, with_article
from engine.picture import Look as Colour

__all__ = [
    "RANKS",
    "STANDARD_DECK",
    "SUITS",
    "Action",
    "Area",
    "Asked",
    "Band",
    "Card",
    "Changed",
    "Chose",
    "Colour",
    "Display",
    "Event",
    "GameEnded",
    "Grid",
    "GridView",
    "Hand",
    "Moved",
    "Part",
    "Pile",
    "Place",
    "RoundStarted",
    "Row",
    "RuledOut",
    "Rules",
    "RulesError",
    "Said",
    "Sampler",
    "Shown",
    "Shuffled",
    "Spot",
    "Swapped",
    "Turned",
    "View",
    "count_of",
    "decision",
    "every",
    "game",
    "key",
    "listed",
    "option",
    "per_seat",
    "public",
    "rank",
    "suit",
    "together",
    "with_article",
]
