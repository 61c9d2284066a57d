"""The actions, and which of them are legal."""

from functools import cache
from typing import Literal

from engine.game import Action

Phase = Literal["flip", "turn", "drawn", "over"]


class Flip(Action, frozen=True):
    """Turn up one of your face-down cards, before the round's turns begin."""

    slot: int


class Draw(Action, frozen=True):
    """Look at the top card of the draw pile, then keep or reject it."""


class Take(Action, frozen=True):
    """Put the top discard into a slot, and discard what was there."""

    slot: int


class Keep(Action, frozen=True):
    """Put the drawn card into a slot, and discard what was there."""

    slot: int


class Reject(Action, frozen=True):
    """Discard the drawn card, and turn up a face-down slot."""

    slot: int


def every_action(slots: tuple[int, ...]) -> tuple[Action, ...]:
    return (Draw(), *(kind(slot) for kind in (Flip, Take, Keep, Reject) for slot in slots))


@cache
def legal_actions(
    phase: Phase, slots: tuple[int, ...], face_down: tuple[int, ...]
) -> tuple[Action, ...]:
    if phase == "flip":
        return tuple(map(Flip, face_down))
    if phase == "turn":
        return (Draw(), *map(Take, slots))
    return (*map(Keep, slots), *map(Reject, face_down))
