"""Expoker's entry in the table of games."""

from typing import Any

from engine.game import Game, StoredGame
from engine.games.expoker._actions import ACTIONS
from engine.games.expoker._board import draw, offer, prompt
from engine.games.expoker._events import EVENTS
from engine.games.expoker._rules import State
from engine.games.expoker._sampling import Sampler
from engine.games.expoker._scores import explain, sum_up
from engine.games.expoker._text import describe
from engine.options import Option


def _estimate(stored: StoredGame) -> Any:
    from engine.games.expoker._estimate.chances import estimate  # here, as it loads numpy

    return estimate(stored)


EXPOKER = Game(
    name="expoker",
    title="Expoker",
    summary="Swap, capture and bid to collect one suit. The highest score wins.",
    rules=1,
    seats=range(2, 5),
    options=(
        Option("jokers", True, "Play with the two Jokers."),
        Option("rotate_lead", True, "The lead moves up one seat each round."),
        Option("unique_targets", False, "No two seats may name the same suit."),
    ),
    state=State,
    sampler=Sampler,
    actions=ACTIONS,
    events=EVENTS,
    describe=describe,
    draw=draw,
    prompt=prompt,
    offer=offer,
    estimate=_estimate,
    explain=explain,
    sum_up=sum_up,
    ending=lambda options: "The hands are scored once, when the deck has run out.",
)
