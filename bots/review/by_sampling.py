"""Grades any game, by playing moves out at random from samples of the seat's view.

Every move is tried on the same samples with the same dice, so that most luck cancels. One set
of samples finds the strongest rival to the move that was played. A fresh set then measures the
gap, since the winner of a search always looks better than it is.
"""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev
from typing import Any

import msgspec

from bots.review.judging import Decision, Habit, Loss, Method, Verdict
from engine.game import Action, State

# Work is counted in moves played, as a clock would not give the same verdict twice.
WORK = 3000  # for each of a decision's two stages, at an effort of 1
WORK_OF_A_SAMPLE = 8  # making or copying one takes about as long as so many moves
LONGEST_PLAYOUT = 400
MOST_RIVALS = 32  # of more legal moves, so many are picked at random
MOST_DECISIONS = 500  # in one game. The rest are unclear
FEWEST_SAMPLES = 8
LOOKS = (16, 32, 64, 128, 256, 512, 1024)  # it may stop early after so many samples
CLEAR = 3.0  # standard errors, with many samples

_AMOUNTS = {"card", "amount", "count", "value"}  # fields in which a number means a size


class SamplingJudge:
    method: Method = "sampling"
    batch = 1

    def __init__(self, effort: float) -> None:
        self._work = WORK * effort
        self._left = MOST_DECISIONS

    def grade(self, decisions: Sequence[Decision]) -> list[Verdict]:
        return [self._verdict(*decision) for decision in decisions]

    def _verdict(self, view: Any, played: Action) -> Verdict:
        rivals = [action for action in view.legal if action != played]
        if not rivals:
            return "no choice"
        self._left -= 1
        if self._left < 0:
            return "unclear"
        trials = _Trials(view)
        rival = self._strongest(trials, rivals)
        gaps = self._gaps(trials, rival, played)
        if trials.scored and not any(gaps):
            return "sound"
        if not _is_clear(gaps):
            return "unclear"
        cost = fmean(gaps)
        return Loss(rival, cost, habit_of(played, rival)) if cost > 0 else "sound"

    def _strongest(self, trials: "_Trials", rivals: list[Action]) -> Action:
        """Drops the worse half again and again, with an equal share of the work for each step."""
        if len(rivals) > MOST_RIVALS:
            rivals = trials.rng.sample(rivals, MOST_RIVALS)
        sums = dict.fromkeys(rivals, 0.0)
        steps, start = math.ceil(math.log2(len(rivals))), trials.work
        for step in range(1, steps + 1):
            while trials.work - start < self._work * step / steps:
                for action, lead in zip(rivals, trials.leads(rivals), strict=True):
                    sums[action] += lead
            rivals = sorted(rivals, key=lambda action: -sums[action])[: (len(rivals) + 1) // 2]
        return rivals[0]

    def _gaps(self, trials: "_Trials", rival: Action, played: Action) -> list[float]:
        """By sample, how many points better the rival did."""
        gaps: list[float] = []
        end = trials.work + self._work
        while trials.work < end or len(gaps) < FEWEST_SAMPLES:
            theirs, ours = trials.leads([rival, played])
            gaps.append(theirs - ours)
            if len(gaps) in LOOKS and _is_clear(gaps, 2 * CLEAR):
                break
        return gaps


class _Trials:
    """Plays out the moves of one view."""

    def __init__(self, view: Any) -> None:
        self._view = view
        self.rng = Random(repr((view.seat, view.round, view.legal, view.events)))
        self.work = 0
        self.scored = True  # no playout so far was cut short

    def leads(self, actions: Sequence[Action]) -> list[float]:
        """Where each action leaves the seat, in one new sample."""
        sample, dice = self._view.sample(self.rng), self.rng.getrandbits(64)
        self.work += WORK_OF_A_SAMPLE
        return [self._play_out(sample.clone(), action, Random(dice)) for action in actions]

    def _play_out(self, state: State[Any], action: Action, dice: Random) -> float:
        """Plays until a round has been scored, and gives the seat's lead over the mean rival."""
        first_round, before = state.round, state.scores()
        state.apply(action)
        self.work += WORK_OF_A_SAMPLE
        for _ in range(LONGEST_PLAYOUT):
            if state.to_move is None or (state.round != first_round and state.scores() != before):
                break
            legal = state.legal()
            state.apply(legal[int(dice.random() * len(legal))])
            self.work += 1
        else:
            self.scored = False
        scores = list(state.scores())
        lead = scores.pop(self._view.seat) - fmean(scores)
        return -lead if state.lowest_wins else lead


def _is_clear(gaps: Sequence[float], errors: float = CLEAR) -> bool:
    """Whether the mean is clear of its noise. Few samples need more errors, as with Student's t."""
    count = len(gaps)
    needed = errors * (1 + (errors**2 + 1) / (4 * (count - 1)))
    return abs(fmean(gaps)) > needed * stdev(gaps) / math.sqrt(count)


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
