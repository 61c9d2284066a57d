"""What a review says, as it is stored and as the API gives it.

Bots are renamed and deleted, so stored text has a blank for each seat, which a read fills in.
"""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from engine.log.second_person import addressed
from engine.text import one_line

_LONGEST_TEXT = 240
_BLANK = re.compile(r"\{seat (\d{1,2})\}")


class Mistake(msgspec.Struct, frozen=True):
    move: int
    played: str
    better: str
    cost: float  # in the game's points
    habit: str
    advice: str


class LuckyCard(msgspec.Struct, frozen=True):
    move: int  # 0 for the deal
    swing: float  # what it added to the chance to win. Below 0, it was bad luck
    what: str


class Plot(msgspec.Struct, frozen=True):
    chances: list[tuple[int, float]]  # moves, each with the seat's chance to win after it
    luck: float  # what all the cards added to that chance
    cards: list[LuckyCard]  # the luckiest and unluckiest, in the order of play


class GameFindings(msgspec.Struct, frozen=True):
    """About one seat in one game."""

    method: str  # "expert" or "sampling"
    moves: int  # of all the seats
    decisions: int  # the seat's moves that had a real choice
    unclear: int  # those of them about which it cannot tell
    mistake_count: int
    cost: float  # of them all
    mistakes: list[Mistake]  # the costliest, in the order of play
    fault_move: int | None  # from here on a stand-in played, which is not graded
    stopped_at: int | None  # the first move that there was no time to grade
    plot: Plot | None  # None if the game has no estimate of the chance to win


class Example(msgspec.Struct, frozen=True):
    match: int
    game: int
    seat: int
    move: int
    cost: float


class Habit(msgspec.Struct, frozen=True):
    name: str
    advice: str
    times: int
    each: float  # points lost
    per_game: float
    examples: list[Example]  # the costliest first


class HabitFindings(msgspec.Struct, frozen=True):
    """About one version, over a sample of its games."""

    method: str
    games: int
    decisions: int
    unclear: int
    faults: int
    habits: list[Habit]  # the costliest in all comes first


def blanks(seats: int) -> list[str]:
    """What stands for the seats' names in stored text."""
    return [f"{{seat {seat}}}" for seat in range(seats)]


def short(text: str) -> str:
    """A game's own words, as one line of a bounded length."""
    line = one_line(text[: _LONGEST_TEXT + 1])
    return line if len(line) <= _LONGEST_TEXT else f"{line[: _LONGEST_TEXT - 1]}…"


def with_names(stored: Any, names: Sequence[str]) -> Any:
    """Stored findings, with the blanks in all their text filled in."""
    by_blank = dict(zip(blanks(len(names)), names, strict=True))

    def fill(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: fill(each) for key, each in value.items()}
        if isinstance(value, list):
            return [fill(each) for each in value]
        if isinstance(value, str):
            return addressed(_BLANK.sub(lambda blank: by_blank.get(blank[0], blank[0]), value))
        return value

    return fill(stored)
