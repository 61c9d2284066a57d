"""Grades Expoker with the expert's network."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
import numpy as np

from bots.expoker.expert.bot import UNIT, Memory, Outcome, describe, judge, outcomes
from bots.review.expoker_habits import habit_of
from bots.review.judging import LEAST_COST, Decision, Loss, Method, Verdict
from engine.game import Action

# The network's value is mostly the log-odds of a win, which a point moves more as the deck runs
# down. These are the points of final margin in one unit of it, by the cards left in the deck.
# `python -m benchmarks.review costs` checks them.
DECK_SIZES = (0, 8, 16, 32, 48)
POINTS_PER_UNIT = (2.0, 3.0, 4.0, 5.0, 6.0)


class ExpokerJudge:
    method: Method = "expert"
    batch = 64

    def __init__(self) -> None:
        self._memory = Memory()

    def grade(self, decisions: Sequence[Decision]) -> list[Verdict]:
        scenes, choices, own = [], [], []
        for view, played in decisions:
            self._memory.update(view)
            scenes.append(self._memory.scene(view))
            choices.append(outcomes(view, self._memory))
            # Among all the outcomes, the move's own may be listed under an action as good.
            own.append(outcomes(msgspec.structs.replace(view, legal=(played,)), self._memory))
        values = iter((judge(describe(scenes, choices)) / UNIT).tolist())
        return [
            _verdict(decision, some, {outcome: next(values) for outcome in some}, reached)
            for decision, some, reached in zip(decisions, choices, own, strict=True)
        ]


def _verdict(
    decision: Decision,
    choices: Mapping[Outcome, Action],
    values: Mapping[Outcome, float],
    reached: Iterable[Outcome],
) -> Verdict:
    view, played = decision
    if len(view.legal) == 1:
        return "no choice"
    best = max(values, key=values.__getitem__)
    lost = values[best] - max(values[outcome] for outcome in reached)
    cost = lost * float(np.interp(view.deck_size, DECK_SIZES, POINTS_PER_UNIT))
    if cost < LEAST_COST:
        return "sound"
    return Loss(choices[best], cost, habit_of(view, played, choices[best]))
