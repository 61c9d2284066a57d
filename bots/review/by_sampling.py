"""Grades any game, by playing moves out from samples of the seat's view.

Every move is tried on the same samples with the same dice, so that most luck cancels. One set
of samples finds the strongest rival to the move that was played. A fresh set then measures the
gap, since the winner of a search always looks better than it is.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Any

import msgspec

from bots.review.judging import Decision, Habit, Loss, Method, Verdict
from bots.review.playouts import Playout
from engine.game import Action, Game
from engine.play.rules_guard import call_rules

# Work is counted in random moves. These are for one decision, at an effort of 1.
WORK_TO_SEARCH, WORK_TO_MEASURE = 1000, 2500
WORK_OF_A_COPY = 6  # of a sample, or of making one
WORK_OF_A_STRETCH = 2500
MOST_RIVALS = 32  # of more legal moves, so many are picked at random
MOST_DECISIONS = 500  # in one game. The rest are unclear
FEWEST_SAMPLES = 8
CLEAR = 3.0  # standard errors, with many samples

_AMOUNTS = {"card", "amount", "count", "value"}  # fields in which a number means a size


class SamplingJudge:
    method: Method = "sampling"
    batch = 1

    def __init__(self, game: Game, playout: Playout, effort: float) -> None:
        self._game, self._playout, self._effort = game, playout, effort
        self._left = MOST_DECISIONS

    def grade(self, decisions: Sequence[Decision]) -> list[Verdict]:
        return [self._verdict(*decision) for decision in decisions]

    def _verdict(self, view: Any, played: Action) -> Verdict:
        if len(view.legal) == 1:
            return "no choice"
        can_judge, least = self._playout.can_judge, self._playout.least_cost
        rivals = [action for action in view.legal if action != played and can_judge(action)]
        self._left -= 1
        if self._left < 0 or not (rivals and can_judge(played)):
            return "unclear"
        trials = _Trials(self._game, view, self._playout)
        rival = trials.strongest(rivals, WORK_TO_SEARCH * self._effort)
        cost, noise = trials.gap(rival, played, WORK_TO_MEASURE * self._effort)
        if cost > max(noise, least):
            return Loss(rival, cost, habit_of(played, rival))
        # Playouts that were cut short may agree only because nothing has been scored yet.
        return "sound" if cost + noise <= least and (trials.are_whole or cost < 0) else "unclear"


class _Trials:
    """Plays out the moves of one view. Its chance comes from that view alone."""

    def __init__(self, game: Game, view: Any, playout: Playout) -> None:
        self._game, self._view, self._playout = game, view, playout
        self._rng = Random(repr((view.seat, view.round, view.legal, view.events)))
        self._work = 0
        self.are_whole = True

    def strongest(self, rivals: list[Action], work: float) -> Action:
        """Drops the worse half again and again, with an equal share of the work for each step."""
        if len(rivals) > MOST_RIVALS:
            rivals = self._rng.sample(rivals, MOST_RIVALS)
        sums = dict.fromkeys(rivals, 0.0)
        steps = math.ceil(math.log2(len(rivals)))

        def try_all(until: float) -> bool:
            if self._work >= until:
                return False
            for action, lead in zip(rivals, self._leads(rivals), strict=True):
                sums[action] += lead
            return True

        for step in range(1, steps + 1):
            self._repeat(partial(try_all, work * step / steps))
            rivals = sorted(rivals, key=lambda action: -sums[action])[: (len(rivals) + 1) // 2]
        return rivals[0]

    def gap(self, rival: Action, played: Action, work: float) -> tuple[float, float]:
        """How many points better the rival does, and how much of that could be noise.

        Each time that the samples have doubled, it stops if more would hardly change the verdict.
        """
        gaps: list[float] = []
        start = self._work

        def try_both() -> bool:
            theirs, ours = self._leads([rival, played])
            gaps.append(theirs - ours)
            if len(gaps) < FEWEST_SAMPLES:
                return True
            done, has_doubled = (self._work - start) / work, len(gaps).bit_count() == 1
            return done < 1 and not (has_doubled and self._is_settled(gaps, done))

        self._repeat(try_both)
        return _mean_and_noise(gaps)

    def _repeat(self, step: Callable[[], bool]) -> None:
        """Repeats the step while it is true, in stretches that no sound plug-in's limit can cut."""

        def stretch() -> bool:
            end = self._work + WORK_OF_A_STRETCH
            while (goes_on := step()) and self._work < end:
                pass
            return goes_on

        while call_rules(self._game, stretch):
            pass

    def _is_settled(self, gaps: Sequence[float], work_done: float) -> bool:
        cost, noise = _mean_and_noise(gaps)
        if not noise:  # a few samples may agree by chance
            return len(gaps) > 2 * FEWEST_SAMPLES
        if abs(cost) > 2 * noise or cost + noise < self._playout.least_cost:
            return True
        # With all the work done, the noise would still hide a gap one error larger than this.
        return abs(cost) + noise / CLEAR < noise * math.sqrt(work_done)

    def _leads(self, actions: Sequence[Action]) -> list[float]:
        """Where each action leaves the seat, in one new sample."""
        sample, dice = self._view.sample(self._rng), self._rng.getrandbits(64)
        endings = [
            self._playout.play_on(sample.clone(), self._view.seat, action, Random(dice))
            for action in actions
        ]
        self._work += WORK_OF_A_COPY + sum(WORK_OF_A_COPY + ending.work for ending in endings)
        self.are_whole &= all(ending.is_whole for ending in endings)
        return [ending.lead for ending in endings]


def _mean_and_noise(gaps: Sequence[float]) -> tuple[float, float]:
    """Few samples need more standard errors, as with Student's t."""
    mean, freedom = fmean(gaps), len(gaps) - 1
    errors = CLEAR * (1 + (CLEAR**2 + 1) / (4 * freedom) + 6 / freedom**2)
    return mean, errors * math.sqrt(fmean((gap - mean) ** 2 for gap in gaps) / freedom)


def habit_of(played: Action, better: Action) -> Habit:
    """Names a mistake by the kinds of the two actions, or else by the field that differs."""
    did, should = type(played).__name__, type(better).__name__
    if did != should:
        return Habit(f"choosing {did} over {should}", f"Look again at when {should} beats {did}.")
    ours, theirs = msgspec.structs.asdict(played), msgspec.structs.asdict(better)
    field = next(name for name in ours if ours[name] != theirs[name])
    words, values = field.replace("_", " "), (ours[field], theirs[field])
    if field in _AMOUNTS and all(type(value) is int for value in values):
        fault, cure = ("high", "lower") if values[0] > values[1] else ("low", "higher")
        return Habit(f"{did} with its {words} too {fault}", f"Try a {cure} {words} there.")
    return Habit(f"{did} with the wrong {words}", f"Look again at how the {words} is chosen.")
