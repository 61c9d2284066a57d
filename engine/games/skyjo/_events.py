"""Skyjo's events, whose cards are integers. Pickles from release 0.1.0 name this module."""

from typing import TYPE_CHECKING

from engine.games._grid import events
from engine.games._grid.events import Closed as Closed
from engine.games._grid.events import Reshuffled as Reshuffled
from engine.games._grid.events import RoundEnded as RoundEnded
from engine.games._grid.events import TurnsStarted as TurnsStarted

# `isinstance` and `match` lose a generic class's card type, so type checkers are shown subclasses.
if TYPE_CHECKING:

    class ColumnRemoved(events.ColumnRemoved[int], frozen=True): ...

    class Drew(events.Drew[int], frozen=True): ...

    class Flipped(events.Flipped[int], frozen=True): ...

    class Kept(events.Kept[int], frozen=True): ...

    class Rejected(events.Rejected[int], frozen=True): ...

    class Revealed(events.Revealed[int], frozen=True): ...

    class RoundStarted(events.RoundStarted[int], frozen=True): ...

    class Took(events.Took[int], frozen=True): ...
else:
    ColumnRemoved = events.ColumnRemoved
    Drew = events.Drew
    Flipped = events.Flipped
    Kept = events.Kept
    Rejected = events.Rejected
    Revealed = events.Revealed
    RoundStarted = events.RoundStarted
    Took = events.Took
