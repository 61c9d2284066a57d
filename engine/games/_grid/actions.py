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


# Made once, so that `apply` finds a legal action by identity, and lists share their members.
_action = cache(lambda kind, *slot: kind(*slot))


def every_action(slots: tuple[int, ...]) -> tuple[Action, ...]:
    kinds = (Flip, Take, Keep, Reject)
    return (_action(Draw), *(_action(kind, slot) for kind in kinds for slot in slots))


@cache
def legal_flips(face_down: tuple[int, ...]) -> tuple[Action, ...]:
    return tuple([_action(Flip, slot) for slot in face_down])


@cache
def legal_turns(slots: tuple[int, ...]) -> tuple[Action, ...]:
    return (_action(Draw), *[_action(Take, slot) for slot in slots])


@cache
def legal_placings(slots: tuple[int, ...], face_down: tuple[int, ...]) -> tuple[Action, ...]:
    """The ways to keep or reject the drawn card."""
    keeps = [_action(Keep, slot) for slot in slots]
    return (*keeps, *[_action(Reject, slot) for slot in face_down])
