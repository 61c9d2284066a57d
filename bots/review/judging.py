"""What every judge is given, and what it answers."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol

from engine.game import Action

Method = Literal["expert", "sampling"]

LEAST_COST = 0.5  # in points. An expert's smaller preferences are within its own error


class Decision(NamedTuple):
    """A judge gets nothing else, so no verdict can depend on a card that the seat did not see."""

    view: Any
    played: Action


class Habit(NamedTuple):
    """A kind of mistake."""

    name: str  # such as "closing while behind"
    advice: str


class Loss(NamedTuple):
    """What a move gave away."""

    better: Action
    cost: float
    habit: Habit


# "no choice" is for a move that decides nothing, such as the only legal one.
Verdict = Loss | Literal["sound", "unclear", "no choice"]


class Judge(Protocol):
    """Follows one seat through one game."""

    method: Method
    batch: int  # how many decisions it likes to be given at once

    def grade(self, decisions: Sequence[Decision]) -> list[Verdict]:
        """A verdict on each of the seat's next decisions."""
