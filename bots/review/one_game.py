"""Reviews one seat's moves in one stored game."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from itertools import islice
from typing import Any

import msgspec

from bots.review.by_sampling import SamplingJudge
from bots.review.expoker import ExpokerJudge
from bots.review.grid import GridJudge
from bots.review.judging import Decision, Judge, Loss, Method
from bots.review.playouts import AtRandom, Playout
from engine.chance import Chance, SeededChance
from engine.game import Action, Game
from engine.options import Options
from engine.play.match import deal_seed
from engine.play.record import GameRecord, stored_moves
from engine.play.replay import StoredMove
from engine.play.rules_guard import call_rules

# By game and version of its rules.
_EXPERTS: dict[tuple[str, int], Callable[[], Judge]] = {
    ("skyjo", 1): GridJudge,
    ("golf", 1): GridJudge,
    ("expoker", 1): ExpokerJudge,
}
# These have a `PLAYOUT` in a module of their name, which is imported only when it is needed.
_OWN_PLAYOUTS = {("skyjo_action", 1), ("allegra", 1)}


class Mistake(msgspec.Struct, frozen=True):
    move: int  # from 1, as in a log
    played: dict[str, Any]  # the action's kind and fields, as in a log
    better: dict[str, Any]
    played_label: str  # the same in words
    better_label: str
    cost: float  # in the game's points
    habit: str
    advice: str


class GameReview(msgspec.Struct):
    """Plain data, which msgspec can store and read back."""

    seat: int
    method: Method
    mistakes: list[Mistake] = []  # in the order of play
    decisions: int = 0  # moves with a real choice, up to any fault
    unclear: int = 0  # those of them about which the judge cannot tell
    fault_move: int | None = None  # from this move on a stand-in played, which is not graded

    def costliest(self, count: int) -> list[Mistake]:
        return sorted(self.mistakes, key=lambda mistake: -mistake.cost)[:count]


def has_expert(game: Game) -> bool:
    """Whether an expert judges the game. Sampling takes about a hundred times as long."""
    return (game.name, game.rules) in _EXPERTS


def review_game(
    game: Game,
    players: int,
    options: Options,
    chance: Chance,
    moves: Iterable[StoredMove],
    seat: int,
    *,
    names: Sequence[str] | None = None,
    effort: float = 1,
    check: Callable[[], object] = lambda: None,
) -> GameReview:
    """Grades the seat's moves. The game need not be over.

    `names` are for the labels. `effort` multiplies the playouts, if the game is sampled.
    `check` is called between short steps of the work, and may raise to stop it.
    For a log's `Replay`, `chance` is `StackedChance(replay.shuffles)`.
    """
    expert = _EXPERTS.get((game.name, game.rules))
    judge = expert() if expert else SamplingJudge(game, _playout(game), effort)
    review = GameReview(seat, judge.method)
    names = names or [f"seat {number}" for number in range(players)]

    def decisions() -> Iterator[tuple[int, Decision]]:
        state = game.start(players, options, chance)
        for move, (action, fault) in enumerate(moves, start=1):
            if state.to_move == seat:
                if fault:
                    review.fault_move = move
                    return
                yield move, Decision(state.view(seat), action)
            state.apply(action)

    remaining = decisions()
    while batch := call_rules(game, lambda: dict(islice(remaining, judge.batch))):
        check()
        verdicts = judge.grade(list(batch.values()))
        for (move, decision), verdict in zip(batch.items(), verdicts, strict=True):
            review.decisions += verdict != "no choice"
            review.unclear += verdict == "unclear"
            if isinstance(verdict, Loss):
                described = partial(_mistake, game, names, move, decision.played, verdict)
                review.mistakes.append(call_rules(game, described))
    return review


def review_record(
    game: Game,
    options: Options,
    match_seed: str,
    record: GameRecord,
    seat: int,
    *,
    names: Sequence[str] | None = None,
    effort: float = 1,
    check: Callable[[], object] = lambda: None,
) -> GameReview:
    """The same, for a game as a match stores it."""
    chance = SeededChance(deal_seed(match_seed, record.deal))
    moves, players = stored_moves(game, record.moves, record.faults), len(record.positions)
    return review_game(
        game, players, options, chance, moves, seat, names=names, effort=effort, check=check
    )


def _playout(game: Game) -> Playout:
    if (game.name, game.rules) not in _OWN_PLAYOUTS:
        return AtRandom()
    playout: Playout = import_module(f"bots.review.{game.name}").PLAYOUT
    return playout


def _mistake(game: Game, names: Sequence[str], move: int, played: Action, loss: Loss) -> Mistake:
    return Mistake(
        move=move,
        played=_as_logged(played),
        better=_as_logged(loss.better),
        played_label=game.offer(played, names).label,
        better_label=game.offer(loss.better, names).label,
        cost=float(f"{loss.cost:.3g}"),
        habit=loss.habit.name,
        advice=loss.habit.advice,
    )


def _as_logged(action: Action) -> dict[str, Any]:
    return {"kind": action.kind, **msgspec.structs.asdict(action)}
