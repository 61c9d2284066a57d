"""A person plays against bots. Each move starts a short job, so no worker waits for a click."""

import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from datetime import timedelta
from functools import partial
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from arena import celery
from arena.models import HOUSE, Bot, Heartbeat, Play, Source, User, Version, Viewer
from arena.models.jobs import TRIES
from arena.services.common import match_settings
from arena.services.common.refusals import RefusalError
from arena.services.games import availability
from arena.services.jobs import leases
from arena.services.jobs.fair_shares import Line
from arena.services.jobs.job_queue import JobKind
from bots import adviser
from engine.bundle import Bundle
from engine.chance import SeededChance, derive, fresh_seed
from engine.errors import GameError
from engine.game import Action, State, View
from engine.games import BUILT_IN
from engine.play.console import Console
from engine.play.fault import Fault
from engine.play.match import BotRunner
from engine.play.record import pack_moves, stored_moves, unpack_moves
from engine.play.referee import Referee
from engine.play.replay import Step, replay_moves
from engine.play.rules_guard import call_rules, refereeing
from engine.text import printable

Status, HintStatus = Play.Status, Play.HintStatus

KEPT_FOR = timedelta(days=7)
MOST_WAITING = 100
MOST_PER_HOUR = 2000

_Changes = Mapping[str, object]  # the fields of a game to store
_FAILED: _Changes = {"status": Status.FAILED}
_NO_HINT: _Changes = {"hint_status": HintStatus.FAILED}
_MOVED_ON = "The game has moved on since you saw it."

logger = logging.getLogger(__name__)


class _Opponent(NamedTuple):
    bundle: Bundle
    # It may keep notes from turn to turn. A built-in game's house bots need only the events.
    has_memory: bool


def opponents_for(viewer: Viewer, game: str) -> QuerySet[Bot]:
    allowed = Q(owner__username=HOUSE) | Q(pk__in=Bot.objects.owned_by(viewer))
    return Bot.objects.filter(allowed, game=game, active_version__isnull=False)


def start(
    *,
    viewer: Viewer,
    game: str,
    opponents: Sequence[int],
    options: Mapping[str, object] | None = None,
) -> Play:
    play = Play(key=secrets.token_hex(16), seed=fresh_seed())
    draft = match_settings.MatchSettingsDraft(
        game=game, seats=len(opponents) + 1, deals=1, options=options or {}
    )
    match_settings.apply(draft, to=play)
    versions = dict(opponents_for(viewer, game).values_list("pk", "active_version"))
    if not versions.keys() >= set(opponents):
        raise RefusalError(
            "You can play house bots, and ready bots of your own.", field="opponents"
        )
    recent = Play.objects.filter(created_at__gt=timezone.now() - timedelta(hours=1))
    if recent.count() >= MOST_PER_HOUR:
        raise RefusalError(
            f"The limit is {MOST_PER_HOUR:,} new games an hour. Try later.", status=429
        )
    play.user = viewer if isinstance(viewer, User) else None
    play.table = [None, *(versions[bot] for bot in opponents)]
    play.status = call_rules(play.rule_set, lambda: _status(play, _replayed(play)[0]))
    if play.status == Status.BOTS_TURN:
        _check_room_to_wait()
    play.save()
    if play.status == Status.BOTS_TURN:
        celery.wake_one(Heartbeat.Role.CHECKS)
    return play


def check_over(play: Play) -> None:
    """Refuses a game that still has secrets from its player."""
    if play.status != Status.OVER:
        raise RefusalError("This game is not over. Play it to its end first.", status=409)


def move(*, play: Play, moves: int, choice: int) -> None:
    """Plays the person's choice, and hands the game to a worker if a bot is next.

    `moves` is how many the person has seen, so that a second click or tab cannot move twice.
    """
    state, steps = call_rules(play.rule_set, lambda: _replayed(play))
    _check_due(play, moves, len(steps))
    legal = call_rules(play.rule_set, state.legal)
    if not 0 <= choice < len(legal):
        raise RefusalError(f"Choose from 0 to {len(legal) - 1}.", field="choice")
    _check_room_to_wait()
    call_rules(play.rule_set, lambda: state.apply(legal[choice]))
    progress = _progress(play, state, [*(step.action for step in steps), legal[choice]])
    if not _hand_over(play, Q(), **progress, hint_status="", hint_choice=None):
        raise RefusalError(_MOVED_ON, status=409)
    if progress["status"] == Status.BOTS_TURN:
        celery.wake_one(Heartbeat.Role.CHECKS)


def ask_for_hint(*, play: Play, moves: int | None = None) -> None:
    """Has a worker find a good move for the person. Each decision gets one hint, which is kept."""
    made = len(unpack_moves(play.rule_set, bytes(play.moves)))
    _check_due(play, made if moves is None else moves, made)
    if not play.hint_status:
        _check_room_to_wait()
        if _hand_over(play, Q(hint_status=""), hint_status=HintStatus.THINKING):
            celery.wake_one(Heartbeat.Role.CHECKS)


def _check_due(play: Play, seen: int, made: int) -> None:
    if seen != made:
        raise RefusalError(_MOVED_ON, status=409)
    if play.status != Status.YOUR_TURN:
        raise RefusalError("It is not your turn.", status=409)


def _hand_over(play: Play, condition: Q, **changes: object) -> bool:
    """Stores the changes as a new job, unless a move has been made since the game was read.

    A new attempt stops any worker that is still thinking about a hint.
    """
    unchanged = Play.objects.filter(condition, pk=play.pk, moves=play.moves)
    afresh = {"tries_left": TRIES, "available_at": Now(), "claimed_at": None}
    return bool(unchanged.update(**changes, **afresh, attempt=F("attempt") + 1))


def _check_room_to_wait() -> None:
    if JOBS.on_offer().count() >= MOST_WAITING:
        raise RefusalError("Many people are playing just now. Try again in a moment.", status=429)


def waiting() -> QuerySet[Play]:
    return Play.objects.filter(Q(status=Status.BOTS_TURN) | Q(hint_status=HintStatus.THINKING))


def advance(play: Play, runner: BotRunner) -> None:
    """In a claimed game, plays the bots' moves until it is the person's turn, or finds a hint."""
    work: Callable[[BotRunner], _Changes]
    if play.hint_status == HintStatus.THINKING:
        work, changes = partial(_find_hint, play), _NO_HINT
    else:
        work, changes = partial(_let_bots_move, play, _opponents(play)), _FAILED
    try:
        with refereeing(play.rule_set, runner) as own:
            changes = work(own)
    except GameError as error:  # the person should not wait for more tries
        logger.error("%s has failed. %s", play, error, exc_info=error)
    leases.held(waiting(), play).update(**changes)


def tidy() -> None:
    """Fails the games and hints that have used up their tries, and deletes the old games."""
    exhausted = leases.exhausted(waiting())
    exhausted.filter(status=Status.BOTS_TURN).update(**_FAILED)
    exhausted.update(**_NO_HINT)
    Play.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _opponents(play: Play) -> dict[int, _Opponent]:
    """By seat, the bots that still exist."""
    sources = Source.objects.in_bulk(play.table[1:])
    house = Version.objects.filter(pk__in=sources, bot__owner__username=HOUSE)
    ours = set(house.values_list("pk", flat=True)) if play.game in BUILT_IN else set()
    return {
        seat: _Opponent(sources[version].bundle, has_memory=version not in ours)
        for seat, version in enumerate(play.table)
        if version in sources
    }


def _find_hint(play: Play, runner: BotRunner) -> _Changes:
    """Seats a house bot in the person's place. Like any bot, it is told only what the seat saw."""
    referee = Referee(play.rule_set, play.rule_options, play.seats, play.seed)
    seat, steps = play.seat, _replayed(play)[1]
    turn_began = max((step.move for step in steps if step.seat != seat), default=0)
    seating, limits = referee.seating(seat), settings.ARENA_LIMITS.play
    with closing(runner.seat(adviser(play.game), seating, limits, Console(0))) as bot:
        for step in steps:
            if step.move > turn_began:  # it may plan a whole turn at the turn's first decision
                referee.decide(seat, bot)
            referee.apply(step.action)
        action = referee.decide(seat, bot)
    if referee.faults:
        logger.warning("%s gets no hint. %s", play, referee.faults[seat][1])
        return _NO_HINT
    return {"hint_status": HintStatus.READY, "hint_choice": referee.state.legal().index(action)}


def _let_bots_move(play: Play, opponents: Mapping[int, _Opponent], runner: BotRunner) -> _Changes:
    """Plays until the person is to move."""
    if len(opponents) < play.seats - 1:  # an owner has deleted one
        return _FAILED
    referee = Referee(play.rule_set, play.rule_options, play.seats, play.seed)
    referee.faults.update({seat: (move, Fault(reason, "")) for move, seat, reason in play.faults})
    faults, reports = list(play.faults), list(play.fault_reports)
    limits, made = settings.ARENA_LIMITS.play, unpack_moves(play.rule_set, bytes(play.moves))
    with ExitStack() as stack:
        players = {}
        for seat, (bundle, has_memory) in opponents.items():
            seating = referee.seating(seat)
            if not has_memory:  # or it would draw the same random numbers in every job
                seating = msgspec.structs.replace(seating, seed=derive(seating.seed, len(made)))
            player = runner.seat(bundle, seating, limits, Console(0))
            players[seat] = stack.enter_context(closing(player))
        # A bot is asked its earlier moves again, which gives it back its memory of this game.
        for action in made:
            if (mover := referee.state.to_move) in players and opponents[mover].has_memory:
                referee.decide(mover, players[mover])
            referee.apply(action)
        while (mover := referee.state.to_move) in players:
            referee.apply(referee.decide(mover, players[mover]))
            if mover in referee.faults and all(mover != known for _, known, _ in faults):
                fault = referee.faults[mover][1]
                faults.append([len(referee.moves), mover, fault.reason])
                reports.append([mover, printable(fault.traceback or str(fault))])
    progress = _progress(play, referee.state, referee.moves)
    return {**progress, "faults": faults, "fault_reports": reports}


def _replayed(play: Play) -> tuple[State[View], list[Step]]:
    """The game as it now stands, and the steps that led there."""
    state = play.rule_set.start(play.seats, play.rule_options, SeededChance(play.seed))
    moves = stored_moves(play.rule_set, bytes(play.moves), play.faults)
    return state, list(replay_moves(state, moves))


def _progress(play: Play, state: State[View], moves: Sequence[Action]) -> _Changes:
    """The fields to store once these moves have led to this state."""
    return {"moves": pack_moves(play.rule_set, moves), "status": _status(play, state)}


def _status(play: Play, state: State[View]) -> str:
    return {None: Status.OVER, play.seat: Status.YOUR_TURN}.get(state.to_move, Status.BOTS_TURN)


def _line(user: int | None) -> Line:
    """Where a user's games wait. Visitors share one line, as they play only quick house bots."""
    return Line(f"games of {user}", f"games of {user}", "people", is_urgent=True)


JOBS = JobKind(
    open=waiting,
    fields=["user"],
    line=_line,
    order=["available_at"],
    do=advance,
    playable=availability.playable,
)
