"""Skyjo's entry in the table of games."""

from typing import Any

from engine.game import Game, StoredGame
from engine.games._grid.board import Board, offer, prompt
from engine.games._grid.events import EVENTS
from engine.games._grid.rules import MAX_TURNS
from engine.games._grid.sampling import Sampler
from engine.games._grid.text import describe
from engine.games.skyjo._cards import ACTIONS, LAYOUT
from engine.games.skyjo._rules import State
from engine.games.skyjo._scores import ending, explain, face_up_score, sum_up
from engine.options import Option


def _estimate(stored: StoredGame) -> Any:
    from engine.games.skyjo._estimate import estimate  # here, so that no bot need load numpy

    return estimate(stored)


SKYJO = Game(
    name="skyjo",
    title="Skyjo",
    summary="Swap your twelve hidden cards for lower ones. The lowest total wins.",
    rules=1,
    seats=range(2, 9),
    options=(
        Option("end_score", 100, "The game ends when any total reaches this.", 1, 100_000),
        Option("max_rounds", 50, "The game ends after this many rounds.", 1, 200),
        MAX_TURNS,
    ),
    state=State,
    sampler=Sampler,
    actions=ACTIONS,
    events=EVENTS,
    describe=describe,
    draw=Board(lambda options: LAYOUT, points=int, face_up_score=face_up_score).draw,
    prompt=prompt,
    offer=offer,
    estimate=_estimate,
    explain=explain,
    sum_up=sum_up,
    ending=ending,
)
