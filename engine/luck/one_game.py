"""The luck in one stored game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from engine.chance import SeededChance
from engine.estimate import Floats, Moments
from engine.game import Game, State
from engine.luck.adjuster import share_of_wins, strengths_after_faults
from engine.options import Options
from engine.play.match import deal_seed
from engine.play.record import GameRecord, unpack_moves, win_share
from engine.play.referee import final_ranks
from engine.play.replay import StoredMove


@dataclass(frozen=True)
class GameLuck:
    """Each row is by seat, and row `n` is for move `n`, with the deal as move 0.

    It counts the cards that any seat has seen, so it is for games that are over. The bots are
    taken to be equally good.
    """

    chances: list[list[float]]  # to win, once the move is made. The last row is the result
    by_move: list[list[float]]  # how much of that chance came from the cards that the move showed
    total: list[float]  # the sum of `by_move`, in wins: 0.3 is three tenths of a win


def luck_of_game(game: Game, state: State[Any], moves: Iterable[StoredMove]) -> GameLuck | None:
    """Plays a whole game's moves on its new `state`. None if the game has no luck estimate."""
    if game.estimate is None:
        return None
    stored, start = list(moves), state.clone()
    actions = [action for action, _ in stored]
    faults: dict[int, int] = {}
    for move, (action, fault) in enumerate(stored, start=1):
        if fault and state.to_move is not None:
            faults[state.to_move] = move
        state.apply(action)
    moments = game.estimate(start, actions, True)
    return _summarise(moments, faults, len(stored), final_ranks(state, faults))


def _summarise(
    moments: Moments, faults: Mapping[int, int], moves: int, ranks: tuple[int, ...]
) -> GameLuck:
    values = share_of_wins(strengths_after_faults(moments, moments.strengths, faults))
    by_move: Floats = np.zeros((moves + 1, len(ranks)))
    np.add.at(by_move, moments.moves, moments.luck(values).T)
    latest = np.searchsorted(moments.moves, np.arange(moves), side="right")
    known = np.vstack([np.full(len(ranks), 1 / len(ranks)), values[:, moments.came].T])
    result = [win_share(ranks, seat) for seat in range(len(ranks))]
    return GameLuck([*known[latest].tolist(), result], by_move.tolist(), by_move.sum(0).tolist())


def moments_of_records(
    game: Game, options: Options, match_seed: str, records: Iterable[GameRecord]
) -> Iterator[Moments]:
    """What an `Adjuster` needs to know of each game. This is nearly all of the work."""
    assert game.estimate is not None
    for (deal, moves), group in groupby(records, lambda record: (record.deal, record.moves)):
        alike = list(group)  # as the games of a deal are, between bots that seldom differ
        chance = SeededChance(deal_seed(match_seed, deal))
        state = game.start(len(alike[0].positions), options, chance)
        yield from [game.estimate(state, unpack_moves(game, moves), False)] * len(alike)
