"""The luck in one stored game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from engine.chance import Chance, RecordedChance, SeededChance, StackedChance, derive
from engine.estimate import Floats, Moments
from engine.game import Game, StoredGame
from engine.luck.adjuster import share_of_wins, strengths_after_faults
from engine.options import Options
from engine.play.match import deal_seed
from engine.play.record import GameRecord, stored_moves, unpack_moves, win_share
from engine.play.referee import final_ranks
from engine.play.replay import StoredMove, replay_moves


@dataclass(frozen=True)
class GameLuck:
    """Each row is by seat, and row `n` is for move `n`, with the deal as move 0.

    It counts the cards that any seat has seen, so it is for games that are over. The bots are
    taken to be equally good.
    """

    chances: list[list[float]]  # to win, once the move is made. The last row is the result
    by_move: list[list[float]]  # how much of that chance came from the cards that the move showed
    total: list[float]  # the sum of `by_move`, in wins: 0.3 is three tenths of a win


def luck_of_game(
    game: Game, players: int, options: Options, chance: Chance, moves: Iterable[StoredMove]
) -> GameLuck | None:
    """The luck in a whole game, or None if the game has no estimate.

    For a log's `Replay`, `chance` is `StackedChance(replay.shuffles)`.
    """
    if game.estimate is None:
        return None
    recorded = RecordedChance(chance)
    state = game.start(players, options, recorded)
    steps = list(replay_moves(state, moves))
    faults = {step.seat: step.move for step in steps if step.fault}
    actions = [step.action for step in steps]
    again = StackedChance(order for _, order in recorded.shuffles)
    moments = game.estimate(StoredGame(players, options, again, actions, every_move=True))
    return _summarise(moments, faults, len(steps), final_ranks(state, faults))


def luck_of_record(
    game: Game, options: Options, match_seed: str, record: GameRecord
) -> GameLuck | None:
    """The same, for a game as a match stores it."""
    chance = SeededChance(deal_seed(match_seed, record.deal))
    moves = stored_moves(game, record.moves, record.faults)
    return luck_of_game(game, len(record.positions), options, chance, moves)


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
        players, actions = len(alike[0].positions), unpack_moves(game, moves)
        chance, seed = SeededChance(deal_seed(match_seed, deal)), derive(match_seed, "luck", deal)
        stored = StoredGame(players, options, chance, actions, seed=seed)
        yield from [game.estimate(stored)] * len(alike)
