"""Finds an event that was meant to keep a secret, and has no `seen_by`.

Its field may be None, and the game's own sampler reads None there as a card to deal at random.
"""

import math
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any

import msgspec

from engine.conformance.findings import BrokenRuleError, short
from engine.conformance.lines import line_of_definition
from engine.conformance.playing import Playout
from engine.game import Event, State, seen_by

_SAMPLES = 8


@cache
def fields_that_may_be_none(kind: type[Event]) -> list[str]:
    fields = msgspec.structs.fields(kind)
    return [field.name for field in fields if type(None) in getattr(field.type, "__args__", ())]


def check_events(played: Playout, state: State[Any], rng: Random) -> None:
    news = played.events_of(played.move)
    for index, event in enumerate(news, len(state.events) - len(news)):
        names = fields_that_may_be_none(type(event))
        if names and type(event).seen_by is Event.seen_by:
            for seat in range(state.players):
                if _is_dealt_at_random(played, state, seat, index, rng):
                    raise BrokenRuleError(
                        "secrets",
                        f"Every seat is told {short(event)}, though the sampler is written to "
                        f"guess its {' and '.join(names)}. Give the event a seen_by.",
                        line_of_definition(played.game, type(event)),
                    )


def _is_dealt_at_random(
    played: Playout, state: State[Any], seat: int, index: int, rng: Random
) -> bool:
    """Whether samples fill in that event in several ways, if the seat is told None in it."""
    events, kind = list(seen_by(seat, state.events)), type(state.events[index])
    blanks = dict.fromkeys(fields_that_may_be_none(kind))
    own = getattr(events[index], "seat", None) == seat
    if own or all(getattr(events[index], name) is None for name in blanks):
        return False
    events[index] = msgspec.structs.replace(events[index], **blanks)
    with suppress(Exception):  # None means something else there
        observer = played.game.observer(seat, state.players, played.options)
        observer.see_all(events)
        view = observer.view((), math.inf, seat == state.to_move)
        guesses = {view.sample(rng).events[index] for _ in range(_SAMPLES)}
        return len(guesses) > 1 and all(type(guess) is kind for guess in guesses)
    return False
