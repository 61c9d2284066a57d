"""Golf's entry in the table of games."""

from engine.game import Game
from engine.games._grid.board import offer
from engine.games._grid.events import EVENTS
from engine.games._grid.rules import MAX_TURNS
from engine.games._grid.sampling import Sampler
from engine.games._grid.text import describe
from engine.games.golf._board import BOARD, prompt
from engine.games.golf._cards import ACTIONS
from engine.games.golf._rules import State
from engine.options import Option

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
    draw=BOARD.draw,
    prompt=prompt,
    offer=offer,
)
