"""Grades Skyjo and Golf with the expert's network, many turns at a time."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from bots.grid.expert import judge as expert
from bots.grid.expert.judge import Array, Outlook, Position
from bots.grid.expert.variants import VARIANTS
from bots.review.grid_habits import habit_of
from bots.review.judging import LEAST_COST, Decision, Loss, Method, Verdict
from engine.game import Action
from engine.games import golf
from engine.games.skyjo import Draw, Keep, Reject, Take  # Golf has the very same ones

# The least that a point is taken to be worth to the network. In a game that is all but decided
# it cares little, and dividing by that little would magnify its errors.
LEAST_VALUE_OF_A_POINT = {"skyjo": 0.012, "golf6": 0.025, "golf9": 0.02}


class _Turn(NamedTuple):
    """One position's part of an `Outlook`, in points."""

    place: Array
    reject: Array
    draw: float


class GridJudge:
    method: Method = "expert"
    batch = 48  # more would outgrow the processor's cache

    _turn: _Turn  # the latest, which also covers every card that could be drawn in it

    def grade(self, decisions: Sequence[Decision]) -> list[Verdict]:
        first = decisions[0].view
        valuer = _valuer(f"golf{first.options['cards']}" if type(first) is golf.View else "skyjo")
        starts = [view for view, _ in decisions if view.phase == "turn"]
        turns = iter(valuer.turns(starts) if starts else ())
        verdicts: list[Verdict] = []
        for view, played in decisions:
            if view.phase == "turn":
                self._turn = next(turns)
            is_flip = view.phase == "flip"
            verdicts.append("no choice" if is_flip else valuer.verdict(view, played, self._turn))
        return verdicts


class _Valuer:
    def __init__(self, name: str) -> None:
        self.variant = variant = VARIANTS[name]
        self.kinds = {card: kind for kind, card in enumerate([*variant.points, None])}
        size, width = variant.columns * variant.rows, variant.columns
        self.slots = [slot for top in range(width) for slot in range(top, size, width)]
        self.judge = expert.Judge([*variant.points.values()], variant.copies, variant.rows)
        self.weights = expert.load_weights(str(Path(expert.__file__).with_name(f"{name}.npz")))
        self.least_value = LEAST_VALUE_OF_A_POINT[name]

    def turns(self, views: Sequence[Any]) -> list[_Turn]:
        position = self._position(views)
        inputs = self.judge.inputs(position)
        outlook = self.judge.outlook(position, inputs, expert.network(inputs, self.weights))
        point = self._value_of_a_point(outlook)
        by_move = point[:, None, None]
        parts = outlook.place / by_move, outlook.reject / by_move, outlook.draw / point
        return list(map(_Turn, *parts))

    def verdict(self, view: Any, played: Any, turn: _Turn) -> Verdict:
        kind = self.kinds[view.discards[-1] if view.drawn is None else view.drawn]
        placing = turn.place[:, kind].tolist()
        most = max(placing)
        better: Action
        if view.drawn is None:
            rejecting, other = [], turn.draw
            better = Take(self.slots[placing.index(most)]) if most >= other else Draw()
        else:
            rejecting = turn.reject[:, kind].tolist()
            other = max(rejecting)
            if most >= other:
                better = Keep(self.slots[placing.index(most)])
            else:
                better = Reject(self.slots[rejecting.index(other)])
        if type(played) is Draw:
            value = turn.draw
        else:
            values = rejecting if type(played) is Reject else placing
            value = values[self._judged_place(view.grid, played.slot)]
        cost = float(max(most, other) - value)
        if cost < LEAST_COST:
            return "sound"
        return Loss(better, cost, habit_of(view, played, better, self.variant))

    def _judged_place(self, grid: dict[int, Any], slot: int) -> int:
        """Of a column's equal or face-down cards, the network values only the first."""
        width = self.variant.columns
        column = range(slot % width, slot + 1, width)
        return self.slots.index(next(other for other in column if grid[other] == grid[slot]))

    def _value_of_a_point(self, outlook: Outlook) -> Array:
        """[position]: how fast a placing's value falls as the card gets higher.

        The network values the chance to win, and a point means more for that in a close game.
        This is the slope of a line through the values of the low cards, in the average slot. A high
        card is likely to be replaced, and so costs less than its points.
        """
        judged = np.isfinite(outlook.place[:, :, :1])
        by_kind = np.where(judged, outlook.place, 0).sum(1) / judged.sum(1)
        low = self.judge.points <= expert.FACE_DOWN
        points = self.judge.points[low] - self.judge.points[low].mean()
        slope = -(by_kind[:, low] * points).sum(1) / (points @ points)
        return np.asarray(np.maximum(slope, self.least_value))

    def _position(self, views: Sequence[Any]) -> Position:
        """What the expert itself reads from each view."""
        first, kinds = views[0], self.kinds
        seats = [(first.seat + step) % first.players for step in range(first.players)]
        cards, seen = [], []
        for view in views:
            grids = [view.grids[seat] for seat in seats]
            cards += [kinds[grid[s]] if s in grid else 0 for grid in grids for s in self.slots]
            shown = [card for grid in grids for card in grid.values()]
            shown += view.discards if view.pile_size else view.discards[-1:]
            seen.append(np.bincount([kinds[card] for card in shown], minlength=len(kinds))[:-1])
        last_round = first.options["holes" if type(first) is golf.View else "max_rounds"]
        return Position(
            grids=np.array(cards).reshape(len(views), first.players, -1, self.judge.rows),
            unseen=self.judge.copies - np.array(seen),
            totals=np.array([view.totals for view in views])[:, seats],
            rounds_left=np.array([last_round + 1 - view.round for view in views]),
            end_score=first.options.get("end_score", np.inf),
        )


_valuer = cache(_Valuer)
