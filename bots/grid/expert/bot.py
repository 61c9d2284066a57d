"""The bot to beat at Skyjo and at Golf. This file reads the view; `judge.py` values the moves."""

from functools import cache

import numpy as np
from judge import Judge, Outlook, Position, load_weights, network
from variants import VARIANTS

from engine.games import golf, skyjo
from engine.games.skyjo import Action, Draw, Keep, Reject, Take  # Golf has the very same ones

View = skyjo.View | golf.View

MOST_TURNS = 350  # that it thinks about in one game: a count, as a clock would not repeat
LOW = 4  # after those, it keeps any card of so few points


def act(view: View) -> Action:
    if view.phase == "flip":
        return view.legal[0]  # along the top row, so that each card can find a match of its own
    name = f"golf{view.options['cards']}" if isinstance(view, golf.View) else "skyjo"
    return expert(name).act(view)


@cache
def expert(name: str) -> "Expert":
    return Expert(name)


class Expert:
    def __init__(self, name: str) -> None:
        variant = VARIANTS[name]
        self.points = variant.points
        self.kinds = {card: kind for kind, card in enumerate([*variant.points, None])}
        size, width = variant.columns * variant.rows, variant.columns
        self.slots = [slot for top in range(width) for slot in range(top, size, width)]
        self.judge = Judge([*variant.points.values()], variant.copies, variant.rows)
        self.weights = load_weights(f"{name}.npz")
        self.turns = 0

    def act(self, view: View) -> Action:
        self.turns += view.drawn is None
        if self.turns > MOST_TURNS:
            return self.hurry(view)
        if view.drawn is None:
            self.outlook = self.think(view)  # it also covers every card that could be drawn
            taking = self.outlook.place[0, :, self.kinds[view.discards[-1]]]
            if taking.max() >= self.outlook.draw[0]:
                return Take(self.slots[taking.argmax()])
            return Draw()
        keeping = self.outlook.place[0, :, self.kinds[view.drawn]]
        rejecting = self.outlook.reject[0, :, self.kinds[view.drawn]]
        if keeping.max() >= rejecting.max():
            return Keep(self.slots[keeping.argmax()])
        return Reject(self.slots[rejecting.argmax()])

    def think(self, view: View) -> Outlook:
        position = self.position(view)
        inputs = self.judge.inputs(position)
        return self.judge.outlook(position, inputs, network(inputs, self.weights))

    def position(self, view: View) -> Position:
        seats = [(view.seat + step) % view.players for step in range(view.players)]
        grids, kinds = [view.grids[seat] for seat in seats], self.kinds
        # A removed column is given as three cards of kind 0, which also score nothing.
        cards = [kinds[grid[slot]] if slot in grid else 0 for grid in grids for slot in self.slots]
        seen = [kinds[card] for grid in grids for card in grid.values() if card is not None]
        # With no pile left, all but the top discard are about to become one.
        seen += [kinds[card] for card in (view.discards if view.pile_size else view.discards[-1:])]
        last_round = view.options["holes" if isinstance(view, golf.View) else "max_rounds"]
        return Position(
            grids=np.array(cards).reshape(1, view.players, -1, self.judge.rows),
            unseen=self.judge.copies[None] - np.bincount(seen, minlength=len(self.points)),
            totals=np.array([[view.totals[seat] for seat in seats]]),
            rounds_left=np.array([last_round + 1 - view.round]),
            end_score=view.options.get("end_score", np.inf),
        )

    def hurry(self, view: View) -> Action:
        """Costs next to no time, and turns a card up in every turn."""
        slot = next(slot for slot, card in view.grid.items() if card is None)
        if view.drawn is None:
            return Take(slot) if self.points[view.discards[-1]] <= LOW else Draw()
        return Keep(slot) if self.points[view.drawn] <= LOW else Reject(slot)
