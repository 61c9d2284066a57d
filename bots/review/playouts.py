"""Plays a sample on after a move, to see where the move leaves its seat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, Protocol

from engine.game import Action, State

LONGEST_PLAYOUT = 400  # moves


class Ending(NamedTuple):
    lead: float  # over the mean rival, in points
    work: int  # counted in random moves, as a clock would not give the same verdict twice
    is_whole: bool = True  # it was not cut short


class Playout(Protocol):
    @property
    def least_cost(self) -> float:
        """A smaller difference may come from the way that it plays."""

    def can_judge(self, action: Action) -> bool: ...

    def play_on(self, state: State[Any], seat: int, action: Action, dice: Random) -> Ending: ...


class AtRandom:
    """Suits any game: all seats play at random, until a round has been scored."""

    least_cost = 0.0

    def can_judge(self, action: Action) -> bool:
        return True

    def play_on(self, state: State[Any], seat: int, action: Action, dice: Random) -> Ending:
        first_round, before = state.round, state.scores()
        state.apply(action)
        for moves in range(LONGEST_PLAYOUT):
            if state.to_move is None or (state.round != first_round and state.scores() != before):
                return Ending(_lead(state, state.scores(), seat), moves)
            legal = state.legal()
            state.apply(legal[int(dice.random() * len(legal))])
        return Ending(_lead(state, state.scores(), seat), LONGEST_PLAYOUT, is_whole=False)


@dataclass(frozen=True)
class OneTurnAhead:
    """For built-in games of grids, where random moves would undo whatever a move did.

    The house's `steady` plays to the end of the next seat's turn, and the grids are then counted.
    Once somebody has closed, it plays to the end of the round.
    """

    steady: Callable[[Any], Action]
    expected_scores: Callable[[Any], Sequence[float]]  # of the round, by seat
    kinds: frozenset[str]  # of the actions whose worth shows so soon
    least_cost: float = 2.0

    WORK_OF_A_MOVE = 4  # a view and a decision take about as long as so many random moves

    def can_judge(self, action: Action) -> bool:
        return action.kind in self.kinds

    def play_on(self, state: Any, seat: int, action: Action, dice: Random) -> Ending:
        first_round, rival_has_begun = state.round, False
        state.apply(action)
        for moves in range(LONGEST_PLAYOUT):
            work = moves * self.WORK_OF_A_MOVE
            if state.to_move is None or state.round != first_round:
                return Ending(_lead(state, state.scores(), seat), work)
            if state.closer is None and any(each.kind == "draw" for each in state.legal()):
                if rival_has_begun:
                    pairs = zip(state.scores(), self.expected_scores(state), strict=True)
                    return Ending(_lead(state, list(map(sum, pairs)), seat), work)
                rival_has_begun = state.to_move != seat
            state.apply(self.steady(state.view(state.to_move)))
        return Ending(_lead(state, state.scores(), seat), work, is_whole=False)


def _lead(state: State[Any], scores: Sequence[float], seat: int) -> float:
    lead = scores[seat] - fmean([*scores[:seat], *scores[seat + 1 :]])
    return -lead if state.lowest_wins else lead
