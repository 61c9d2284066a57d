"""Plays stored moves again. Logs, pictures, past views and resumed games all start from this."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from engine.game import Action, Event, State
from engine.play.fault import Reason

# An action, and if it is a stand-in's first, the reason for the bot's fault.
StoredMove = tuple[Action, Reason | None]


class Step(msgspec.Struct, frozen=True, gc=False):
    """One decision, and all that followed from it."""

    move: int  # from 1
    seat: int
    action: Action
    fault: Reason | None  # set on the stand-in's first move
    events: Sequence[Event]  # with nothing hidden


def replay_moves(state: State[Any], moves: Iterable[StoredMove]) -> Iterator[Step]:
    """Plays the moves on `state`, in place, and yields each step before it takes the next move."""
    events = state.events
    for move, (action, fault) in enumerate(moves, start=1):
        seat, before = state.to_move, len(events)
        state.apply(action)
        assert seat is not None  # or `apply` would have refused
        yield Step(move, seat, action, fault, events[before:])
