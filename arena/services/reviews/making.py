"""Makes a claimed review, on a worker. It replays stored moves, and runs no bot."""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Self

import msgspec
from django.db.models.functions import Now

from arena.models import Match, Play, Review
from arena.models.games import MatchSettings
from arena.models.jobs import TRIES
from arena.services.jobs import leases
from arena.services.matches import replays
from arena.services.reviews import findings
from arena.services.reviews.findings import short
from bots.review import GameReview, Habits, review_game
from engine.chance import SeededChance
from engine.errors import GameError
from engine.luck import luck_of_game
from engine.play.match import deal_seed
from engine.play.record import GameRecord, stored_moves
from engine.play.replay import StoredMove, replay_moves
from engine.play.rule_changes import NOT_AS_STORED
from engine.play.rules_guard import call_rules
from engine.sandbox import InterruptedPlayError

SECONDS_FOR_A_GAME = 60.0  # then its later moves are left ungraded
SECONDS_FOR_HABITS = 120.0  # then no further game is begun
SECONDS_IN_A_TURN = 2.0  # then habits give the worker back, once the game in hand is done

# These bound what is stored.
MOST_MISTAKES = 30
MOST_LUCKY_CARDS = 6
MOST_POINTS = 300
MOST_HABITS = 10
MOST_EXAMPLES = 3

LEAST_SWING = 0.05  # of the chance to win, for a card to be marked

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Game:
    """A game that is over, whether of a match or a person's."""

    played: MatchSettings
    seed: str
    moves: list[StoredMove]

    @classmethod
    def of_match(cls, match: Match, record: GameRecord) -> Self:
        moves = stored_moves(match.rule_set, record.moves, record.faults)
        return cls(match, deal_seed(match.seed, record.deal), list(moves))

    @classmethod
    def of_play(cls, play: Play) -> Self:
        moves = stored_moves(play.rule_set, bytes(play.moves), play.faults)
        return cls(play, play.seed, list(moves))


class _Progress(msgspec.Struct):
    """What one turn at a version's habits hands to the next."""

    read: int = 0  # of the sample
    seconds: float = 0
    method: str = ""
    totals: Habits = msgspec.field(default_factory=Habits)
    examples: dict[str, list[findings.Example]] = {}  # by habit


def make(review: Review, stop: Event) -> None:
    if review.version_id:
        _take_turn_at_habits(review, stop)
        return
    if match := review.match:
        record = match.result.records[review.number - 1]
        if not replays.is_as_stored(match, [record]):
            raise GameError(NOT_AS_STORED)
        game = _Game.of_match(match, record)
    else:
        game = _Game.of_play(Play.objects.get(pk=review.play_id or 0))
    _finish(review, _review(game, review.seat, stop))


def _finish(review: Review, found: msgspec.Struct) -> None:
    row = leases.held(Review.objects.open(), review)
    row.update(is_wanted=False, claimed_at=None, progress={}, findings=msgspec.to_builtins(found))


def _grade(game: _Game, seat: int, stop: Event) -> tuple[GameReview, int | None]:
    """The seat's grades, and the first move that there was no time for."""
    played, ends, stopped_at = game.played, time.monotonic() + SECONDS_FOR_A_GAME, None

    def moves_in_time() -> Iterator[StoredMove]:
        nonlocal stopped_at
        for number, move in enumerate(game.moves, start=1):
            if time.monotonic() > ends:
                stopped_at = number
                return
            yield move

    def check() -> None:
        if stop.is_set():
            raise InterruptedPlayError

    graded = review_game(
        played.rule_set,
        played.seats,
        played.rule_options,
        SeededChance(game.seed),
        moves_in_time(),
        seat,
        names=findings.blanks(played.seats),
        check=check,
    )
    return graded, stopped_at


def _review(game: _Game, seat: int, stop: Event) -> findings.GameFindings:
    graded, stopped_at = _grade(game, seat, stop)
    mistakes = [
        findings.Mistake(
            move=each.move,
            played=short(each.played_label),
            better=short(each.better_label),
            cost=each.cost,
            habit=short(each.habit),
            advice=short(each.advice),
        )
        for each in sorted(graded.costliest(MOST_MISTAKES), key=lambda each: each.move)
    ]
    marked = [mistake.move for mistake in mistakes]
    try:
        plot = call_rules(game.played.rule_set, lambda: _plot(game, seat, marked))
    except GameError as error:  # a plug-in's estimate is broken, but the grades stand
        logger.error("A review has no plot. %s", error, exc_info=error)
        plot = None
    return findings.GameFindings(
        method=graded.method,
        moves=len(game.moves),
        decisions=graded.decisions,
        unclear=graded.unclear,
        mistake_count=len(graded.mistakes),
        cost=round(sum(each.cost for each in graded.mistakes), 2),
        mistakes=mistakes,
        fault_move=graded.fault_move,
        stopped_at=stopped_at,
        plot=plot,
    )


def _plot(game: _Game, seat: int, marked: Sequence[int]) -> findings.Plot | None:
    played, last = game.played, len(game.moves)
    chance = SeededChance(game.seed)
    luck = luck_of_game(played.rule_set, played.seats, played.rule_options, chance, game.moves)
    if luck is None:
        return None
    chances, swings = ([row[seat] for row in rows] for rows in (luck.chances, luck.by_move))
    if not all(map(math.isfinite, chances + swings)):
        raise ValueError("its estimate is not a number")
    largest = sorted(range(last + 1), key=lambda move: -abs(swings[move]))[:MOST_LUCKY_CARDS]
    lucky = sorted(move for move in largest if abs(swings[move]) >= LEAST_SWING)
    told = _tell(game, lucky)
    plotted = {*range(0, last, last // MOST_POINTS + 1), last, *marked, *lucky}
    return findings.Plot(
        chances=[(move, round(chances[move], 3)) for move in sorted(plotted)],
        luck=round(luck.total[seat], 3),
        cards=[findings.LuckyCard(move, round(swings[move], 3), told[move]) for move in lucky],
    )


def _tell(game: _Game, moves: Sequence[int]) -> dict[int, str]:
    """What happened at each of these moves, in the replay's words."""
    rules, names = game.played.rule_set, findings.blanks(game.played.seats)
    state = rules.start(len(names), game.played.rule_options, SeededChance(game.seed))
    events = {0: list(state.events)}
    events |= {s.move: list(s.events) for s in replay_moves(state, game.moves) if s.move in moves}
    return {move: short(" ".join(rules.tell(events[move], names))) for move in moves}


def _take_turn_at_habits(review: Review, stop: Event) -> None:
    progress, started = msgspec.convert(review.progress, _Progress), time.monotonic()
    for match, number, position in review.sample[progress.read :]:
        _count_game(progress, match, number, position, stop)
        progress.read += 1
        if time.monotonic() - started > SECONDS_IN_A_TURN:
            break
    progress.seconds += time.monotonic() - started
    if progress.read == len(review.sample) or progress.seconds > SECONDS_FOR_HABITS:
        _finish(review, _sum_up(progress))
        return
    leases.held(Review.objects.open(), review).update(
        progress=msgspec.to_builtins(progress),
        available_at=Now(),
        claimed_at=None,
        tries_left=TRIES,
    )


def _count_game(progress: _Progress, pk: int, number: int, position: int, stop: Event) -> None:
    match = Match.objects.select_related("result").filter(pk=pk).first()
    if match is None:  # it has been deleted since it was sampled
        return
    record = match.result.records[number - 1]
    if not replays.is_as_stored(match, [record]):  # its plug-in has been edited since
        return
    seat = record.seat_of(position)
    graded, _ = _grade(_Game.of_match(match, record), seat, stop)
    progress.method = graded.method
    progress.totals.add(graded, progress.read)
    for mistake in graded.mistakes:
        example = findings.Example(pk, number, seat, mistake.move, mistake.cost)
        examples = [*progress.examples.get(mistake.habit, []), example]
        examples.sort(key=lambda each: -each.cost)
        progress.examples[mistake.habit] = examples[:MOST_EXAMPLES]


def _sum_up(progress: _Progress) -> findings.HabitFindings:
    totals = progress.totals
    if not totals.games:
        raise GameError("None of the sampled games can be played again as it was stored.")
    habits = [
        findings.Habit(
            name=short(total.name),
            advice=short(total.advice),
            times=total.times,
            each=round(total.each, 2),
            per_game=round(total.cost / totals.games, 2),
            examples=progress.examples[total.name],
        )
        for total in totals.ranked()[:MOST_HABITS]
    ]
    return findings.HabitFindings(
        progress.method, totals.games, totals.decisions, totals.unclear, totals.faults, habits
    )
