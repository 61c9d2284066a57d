"""Two approaches to Skyjo and Golf that lost to the expert, kept as opponents that are unlike it.

As a bot, this file plays by expected value. `grid_rival_tune.py` chose its weights.
"""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

from engine.games import golf, skyjo
from engine.games.skyjo import Action, Draw, Keep, Reject, Take

View = skyjo.View | golf.View

FACE_DOWN = 5
SAMPLES = 8


class Weights(NamedTuple):
    tempo: float  # points, for turning a card up
    hope: float  # the share of a column's points that is forgiven when it is one card short
    caution: float  # the lead that it needs to close at Skyjo


TUNED = {"skyjo": Weights(0, 0.15, 8), "golf": Weights(2, 0, 0)}


class Turn:
    def __init__(self, view: View, weights: Weights) -> None:
        self.view, self.weights = view, weights
        self.is_golf = isinstance(view, golf.View)
        self.columns = golf.columns(view.options) if self.is_golf else skyjo.COLUMNS
        self.hidden = [slot for slot, card in view.grid.items() if card is None]
        totals = [self.total(view.grids[seat]) for seat in range(view.players)]
        self.own = totals.pop(view.seat)
        self.lowest_other = min(totals)

    def choices(self) -> dict[Action, float]:
        """What each move is expected to save."""
        view = self.view
        if view.drawn is not None:
            keeps: dict[Action, float] = {Keep(s): self.saving(s, view.drawn) for s in view.grid}
            return keeps | {Reject(slot): self.saving(slot, None) for slot in self.hidden}
        deck = golf.DECK if self.is_golf else skyjo.DECK
        seen = [*view.discards, *(card for grid in view.grids for card in grid.values())]
        unseen = {card: deck.count(card) - seen.count(card) for card in dict.fromkeys(deck)}
        rejecting = self.saving(self.hidden[0], None)
        drawing = sum(
            count * max(rejecting, *(self.saving(slot, card) for slot in view.grid))
            for card, count in unseen.items()
        )
        takes: dict[Action, float] = {Take(s): self.saving(s, view.discards[-1]) for s in view.grid}
        return takes | {Draw(): drawing / sum(unseen.values())}

    def saving(self, slot: int, card: Any) -> float:
        """The points saved by putting the card there, or with None, by turning the slot up."""
        grid, column = self.view.grid, self.columns[slot % len(self.columns)]
        before = [grid[each] for each in column]
        after = [card if each == slot else grid[each] for each in column]
        saving = self.cost(before, self.weights.hope) - self.cost(after, self.weights.hope)
        if self.hidden == [slot] and self.view.closer is None and not self.is_golf:
            final = self.own - self.cost(before) + self.cost(after)
            if final + self.weights.caution >= self.lowest_other:
                saving -= max(final, 0)
        return saving + self.weights.tempo * (grid[slot] is None)

    def cost(self, column: list[Any], hope: float = 0) -> float:
        shown = [card for card in column if card is not None]
        missing = len(column) - max(map(shown.count, shown), default=0)
        points = sum(map(golf.points, shown)) if self.is_golf else sum(shown)
        points += FACE_DOWN * (len(column) - len(shown))
        return float(points * (0 if missing == 0 else 1 - hope if missing == 1 else 1))

    def total(self, grid: dict[int, Any]) -> float:
        return sum(
            self.cost([grid[s] for s in column]) for column in self.columns if column[0] in grid
        )


def choose(view: View, weights: Weights, playout: Callable[[Any], Action] | None = None) -> Action:
    """Picks the move that saves most.

    With a `playout` bot, it tries its two best moves on samples whenever it could close.
    """
    if view.phase == "flip":
        return view.legal[0]
    turn = Turn(view, weights)
    choices = turn.choices()
    best = sorted(choices, key=choices.__getitem__, reverse=True)[:2]
    if not playout or len(turn.hidden) > 1 or view.closer is not None:
        return best[0]
    margins, rng = dict.fromkeys(best, 0.0), random.Random(random.getrandbits(64))
    for _ in range(SAMPLES):
        sample = view.sample(rng)
        for action in best:
            state = sample.clone()
            state.apply(action)
            while state.to_move is not None and state.round == view.round:
                state.apply(playout(state.view(state.to_move)))
            margins[action] += sum(state.scores()) / view.players - state.scores()[view.seat]
    return max(best, key=margins.__getitem__)


def act(view: View) -> Action:
    return choose(view, TUNED["golf" if isinstance(view, golf.View) else "skyjo"])
