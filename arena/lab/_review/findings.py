"""The parts of a review. Games and moves are numbered from 1, as `arena show` numbers them."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Mistake:
    game: int
    move: int
    seat: int
    played: dict[str, Any]  # the action's kind and fields, as in a log's move line
    better: dict[str, Any]
    cost: float  # in the game's points
    habit: str
    played_label: str
    better_label: str
    position: list[str] = field(repr=False)  # lines of text: the table as the seat saw it
    debug: str  # the command that stops the bot at this move


@dataclass(frozen=True)
class Habit:
    """All the mistakes of one kind, whether or not they were among their game's costliest."""

    name: str
    of: str  # the name of the game, such as "skyjo"
    times: int
    cost: float  # of them all
    each: float
    per_game: float
    advice: str
    # Its costliest example.
    game: int
    move: int
    debug: str


@dataclass(frozen=True)
class Luck:
    games: int  # those that it could be measured in
    wins: float
    luck: float  # how many of those wins came from the cards. Below 0, the cards cost so many
    adjusted_wins: float  # the rest
