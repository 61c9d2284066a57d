"""Golf's entry in the table of games."""

from typing import Any

from engine.game import Game, StoredGame
from engine.games._grid.board import Board, offer, prompt
from engine.games._grid.events import EVENTS
from engine.games._grid.rules import MAX_TURNS
from engine.games._grid.sampling import Sampler
from engine.games._grid.text import describe
from engine.games.golf._cards import ACTIONS, layout_for, points, score
from engine.games.golf._rules import State
from engine.games.golf._scores import VALUES, explain, sum_up
from engine.games.golf._view import View
from engine.options import Option


def _prompt(view: View) -> str:
    """What to do now. Cards do not show their points, so each round opens with a list of them."""
    stage = f"Round {view.round} of {view.options['holes']}. "
    return stage + prompt(view) + f" {VALUES}" * (view.phase == "flip")


def _estimate(stored: StoredGame) -> Any:
    from engine.games.golf._estimate import estimate  # here, so that no bot need load numpy

    return estimate(stored)


GOLF = Game(
    name="golf",
    title="Golf",
    summary="Swap hidden cards for lower ones, and match them in columns. The lowest total wins.",
    rules=1,
    seats=range(2, 9),
    options=(
        Option("cards", 6, "The size of each grid.", 6, 9, choices=(6, 9)),
        Option("holes", 9, "The game lasts this many rounds.", 1, 200),
        MAX_TURNS,
    ),
    state=State,
    sampler=Sampler,
    actions=ACTIONS,
    events=EVENTS,
    describe=describe,
    draw=Board(layout_for, points, score).draw,
    prompt=_prompt,
    offer=offer,
    estimate=_estimate,
    explain=explain,
    sum_up=sum_up,
    ending=lambda options: f"The game ends after round {options['holes']}.",
)
