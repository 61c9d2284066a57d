"""Golf's events, whose cards are strings."""

from typing import TYPE_CHECKING

from engine.games._grid import events
from engine.games._grid.events import Closed as Closed
from engine.games._grid.events import Reshuffled as Reshuffled
from engine.games._grid.events import RoundEnded as RoundEnded
from engine.games._grid.events import TurnsStarted as TurnsStarted

# `isinstance` and `match` lose a generic class's card type, so type checkers are shown subclasses.
if TYPE_CHECKING:

    class ColumnRemoved(events.ColumnRemoved[str], frozen=True): ...

    class Drew(events.Drew[str], frozen=True): ...

    class Flipped(events.Flipped[str], frozen=True): ...

    class Kept(events.Kept[str], frozen=True): ...

    class Rejected(events.Rejected[str], frozen=True): ...

    class Revealed(events.Revealed[str], frozen=True): ...

    class RoundStarted(events.RoundStarted[str], frozen=True): ...

    class Took(events.Took[str], frozen=True): ...
else:
    ColumnRemoved = events.ColumnRemoved
    Drew = events.Drew
    Flipped = events.Flipped
    Kept = events.Kept
    Rejected = events.Rejected
    Revealed = events.Revealed
    RoundStarted = events.RoundStarted
    Took = events.Took
