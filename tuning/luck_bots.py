"""The bots whose games the luck estimates are fitted on, made to play many games side by side.

They are `expert` and changed copies of `steady`, so that the estimates suit no one style.
"""

import copy
import sys
from collections.abc import Callable, Sequence
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from bots import house_bots
from bots.expoker.expert import bot as expoker
from bots.grid.expert import judge
from engine.game import Action
from engine.games import golf
from engine.games.skyjo import Draw, Keep

Bot = Callable[[Any], Action]


class Expert(NamedTuple):
    """A seat for `expert`. `twist` may change its move."""

    twist: Callable[[Any, Action], Action] = lambda view, action: action


def replaced(source: str, changes: dict[str, str]) -> str:
    for old, new in changes.items():
        assert old in source, old
        source = source.replace(old, new)
    return source


def changed_steady(game: str, rng: Random) -> Bot:
    """`steady`, with other numbers in its rule, and perhaps with habits that it lacks."""
    if game == "expoker":
        changes = {
            "4 * len(hand)": f"{rng.uniform(1, 7):.1f} * len(hand)",
            "12 * (JOKER": f"{rng.uniform(5, 25):.1f} * (JOKER",
            "6 * strong": f"{rng.uniform(2, 14):.1f} * strong",
            "0.7 * points": f"{rng.uniform(0.2, 1):.2f} * points",
        }
    else:
        changes = {
            "FACE_DOWN = 5": f"FACE_DOWN = {rng.uniform(3.5, 6.5):.1f}",
            "LOW = 3": f"LOW = {rng.choice((1, 2, 3, 3, 3, 4, 4, 5))}",
            "WORTH_A_SWAP = 4": f"WORTH_A_SWAP = {rng.randint(1, 6)}",
        }
    [source] = house_bots(game)["steady"].sources
    module: dict[str, Any] = {}
    exec(replaced(source.decode(), changes), module)
    return module["act"] if game == "expoker" else _with_habits(game, module["act"], rng)


def _with_habits(game: str, steady: Bot, rng: Random) -> Bot:
    """It may slip, hurry to turn its cards up, or refuse to close while it is behind."""
    slips = rng.choice((0,) * 26 + (0.02, 0.05, 0.2, 1))
    hurries = rng.choice((0,) * 18 + (0.3, 1))
    stalls, caution = rng.choice((0, 0, 0, 0.9)), rng.randint(-4, 6)

    def points(card: Any) -> int:
        return 5 if card is None else golf.points(card) if game == "golf" else int(card)

    def act(view: Any) -> Any:
        if rng.random() < slips:
            return rng.choice(view.legal)
        action: Any = steady(view)
        if view.phase == "flip" or action.kind == "draw":
            return action
        hidden = [slot for slot, card in view.grid.items() if card is None]
        if rng.random() < hurries:
            return type(action)(hidden[0])
        if hidden == [action.slot] and view.closer is None and rng.random() < stalls:
            shown = [slot for slot in view.grid if slot != action.slot]
            sums = [sum(map(points, grid.values())) for grid in view.grids]
            if shown and sums.pop(view.seat) + caution > min(sums):
                highest = max(shown, key=lambda slot: points(view.grid[slot]))
                return Draw() if view.drawn is None else Keep(highest)
        return action

    return act


class ExpokerExperts:
    """Plays as `expert` does, for many seats at once."""

    def new_seat(self) -> Any:
        return expoker.Memory()

    def act(self, memories: Sequence[Any], views: Sequence[Any]) -> list[Action]:
        scenes, choices = [], []
        for memory, view in zip(memories, views, strict=True):
            memory.update(view)
            scenes.append(memory.scene(view))
            choices.append(expoker.outcomes(view, memory))
        ends = np.cumsum([len(some) for some in choices])
        values = np.split(expoker.judge(expoker.describe(scenes, choices)), ends[:-1])
        return [[*some.values()][own.argmax()] for some, own in zip(choices, values, strict=True)]


class GridExperts:
    """The same for Skyjo and Golf, but for rounding."""

    def __init__(self, variant: str) -> None:
        folder = Path(judge.__file__).parent
        sys.path.append(str(folder))  # as an upload, it finds its own files by their bare names
        with chdir(folder):
            self._expert = expert = import_module("bots.grid.expert.bot").Expert(variant)
        rules = expert.judge
        self._judge = judge.Judge(rules.points, rules.copies, rules.rows, np.float32)
        self._weights = {name: values.astype(np.float32) for name, values in expert.weights.items()}

    def new_seat(self) -> Any:
        return copy.copy(self._expert)

    def act(self, experts: Sequence[Any], views: Sequence[Any]) -> list[Action]:
        seats = list(zip(experts, views, strict=True))
        if thinking := [(expert, view) for expert, view in seats if view.phase == "turn"]:
            *arrays, end_scores = zip(*(e.position(view) for e, view in thinking), strict=True)
            position = judge.Position._make([*map(np.concatenate, arrays), end_scores[0]])
            inputs = self._judge.inputs(position)
            outlooks = self._judge.outlook(position, inputs, judge.network(inputs, self._weights))
            for at, (expert, _) in enumerate(thinking):
                own = judge.Outlook._make(values[at : at + 1] for values in outlooks)
                expert.think = lambda view, own=own: own
        return [view.legal[0] if view.phase == "flip" else e.act(view) for e, view in seats]
