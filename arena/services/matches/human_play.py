"""A person plays against bots. Each move starts a short job, so no worker waits for a click."""

import logging
import secrets
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from datetime import timedelta

import msgspec
from django.conf import settings
from django.db.models import Q, QuerySet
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
from engine.bundle import Bundle
from engine.chance import SeededChance, fresh_seed
from engine.errors import GameError
from engine.game import Action, State, View
from engine.log.as_text import distinct_names
from engine.log.frames import Animation, animate
from engine.picture import Choice
from engine.play.console import Console
from engine.play.fault import Fault
from engine.play.match import BotRunner
from engine.play.record import pack_moves, stored_moves, unpack_moves
from engine.play.referee import Referee, final_ranks
from engine.play.replay import Step, replay_moves
from engine.play.rules_guard import call_rules, refereeing

Status = Play.Status

KEPT_FOR = timedelta(days=7)
MOST_WAITING = 100
MOST_PER_HOUR = 2000

logger = logging.getLogger(__name__)


class Scene(msgspec.Struct, frozen=True):
    """All that the player's browser gets, which is only what that seat may know."""

    key: str
    status: str
    seat: int
    names: list[str]
    moves: int
    # From the player's last move until now.
    animation: Animation = msgspec.field(name="film")  # its name in the API
    prompt: str
    choices: list[Choice]
    scores: Sequence[int] | None  # once it is over
    ranks: Sequence[int] | None
    outcome: str  # in a sentence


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
        _wake_a_worker()
    return play


def scene(play: Play) -> Scene:
    """What the person's browser shows now."""
    names = names_at(play)
    return call_rules(play.rule_set, lambda: _draw(play, names))


def names_at(play: Play) -> list[str]:
    """By seat, who plays."""
    versions = Version.objects.filter(pk__in=play.table[1:])
    bots = dict(versions.values_list("pk", "bot__name"))
    return distinct_names([bots.get(pk, "Player") for pk in play.table])


def check_over(play: Play) -> None:
    """Refuses a game that still has secrets from its player."""
    if play.status != Status.OVER:
        raise RefusalError("This game is not over. Play it to its end first.", status=409)


def _draw(play: Play, names: list[str]) -> Scene:
    rules, seat = play.rule_set, play.seat
    state, steps = _replayed(play)
    is_due, is_over = play.status == Status.YOUR_TURN, play.status == Status.OVER
    faulted = [place for _, place, _ in play.faults]
    ranks = final_ranks(state, faulted) if is_over else None
    return Scene(
        key=play.key,
        status=play.status,
        seat=seat,
        names=names,
        moves=len(steps),
        animation=animate(
            rules,
            play.rule_options,
            SeededChance(play.seed),
            names,
            [(step.action, step.fault) for step in steps],
            seat=seat,
            first_move=max((step.move for step in steps if step.seat == seat), default=0),
        ),
        prompt=rules.prompt(state.view(seat)) if is_due else "",
        choices=rules.choices(state.view(seat), names) if is_due else [],
        scores=state.scores() if is_over else None,
        ranks=ranks,
        outcome=_outcome(seat, names, ranks, faulted) if ranks else "",
    )


def move(*, play: Play, moves: int, choice: int) -> None:
    """Plays the person's choice, and hands the game to a worker if a bot is next.

    `moves` is how many the person has seen, so that a second click or tab cannot move twice.
    """
    state, steps = call_rules(play.rule_set, lambda: _replayed(play))
    moved_on = RefusalError("The game has moved on since you saw it.", status=409)
    if play.status != Status.YOUR_TURN or moves != len(steps):
        raise moved_on
    legal = call_rules(play.rule_set, state.legal)
    if not 0 <= choice < len(legal):
        raise RefusalError(f"Choose from 0 to {len(legal) - 1}.", field="choice")
    _check_room_to_wait()
    call_rules(play.rule_set, lambda: state.apply(legal[choice]))
    progress = _progress(play, state, [*(step.action for step in steps), legal[choice]])
    unchanged = Play.objects.filter(pk=play.pk, moves=play.moves)
    if not unchanged.update(**progress, tries_left=TRIES, available_at=Now()):
        raise moved_on
    if progress["status"] == Status.BOTS_TURN:
        _wake_a_worker()


def _check_room_to_wait() -> None:
    if JOBS.on_offer().count() >= MOST_WAITING:
        raise RefusalError("Many people are playing just now. Try again in a moment.", status=429)


def waiting() -> QuerySet[Play]:
    return Play.objects.filter(status=Status.BOTS_TURN)


def advance(play: Play, runner: BotRunner) -> None:
    """Plays the bots' moves in a claimed game, until it is the person's turn."""
    sources = Source.objects.in_bulk(play.table[1:])
    changes: dict[str, object] = {"status": Status.FAILED}
    if sources.keys() >= set(play.table[1:]):  # or else its owner has deleted one
        bundles = {version: source.bundle for version, source in sources.items()}
        try:
            with refereeing(play.rule_set, runner) as own:
                changes = _let_bots_move(play, bundles, own)
        except GameError as error:  # the person should not wait for more tries
            logger.error("%s has failed. %s", play, error, exc_info=error)
    leases.held(waiting(), play).update(**changes)


def tidy() -> None:
    """Fails the games that have used up their tries, and deletes the old ones."""
    leases.exhausted(waiting()).update(status=Status.FAILED)
    Play.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _outcome(seat: int, names: list[str], ranks: Sequence[int], faulted: list[int]) -> str:
    level = [name for n, name in enumerate(names) if n != seat and ranks[n] == ranks[seat]]
    if level:
        place = "first place" if ranks[seat] == 1 else f"place {ranks[seat]}"
        result = f"You tie for {place} with {' and '.join(level)}."
    else:
        result = "You win!" if ranks[seat] == 1 else f"You finish in place {ranks[seat]}."
    if not faulted:
        return result
    failed = " and ".join(names[place] for place in faulted)
    return f"{failed} had a fault, which ranks a bot last whatever its score. {result}"


def _let_bots_move(
    play: Play, bundles: Mapping[int, Bundle], runner: BotRunner
) -> dict[str, object]:
    """Plays until the person is to move, and returns the fields to store."""
    referee = Referee(play.rule_set, play.rule_options, play.seats, play.seed)
    referee.faults.update({seat: (move, Fault(reason, "")) for move, seat, reason in play.faults})
    faults, limits = list(play.faults), settings.ARENA_LIMITS.play
    with ExitStack() as stack:
        players = {}
        for seat, version in enumerate(play.table):
            if version is not None:
                player = runner.seat(bundles[version], referee.seating(seat), limits, Console(0))
                players[seat] = stack.enter_context(closing(player))
        # Each bot is asked its earlier moves again, which gives it back its memory of this game.
        for action in unpack_moves(play.rule_set, bytes(play.moves)):
            if (mover := referee.state.to_move) in players:
                referee.decide(mover, players[mover])
            referee.apply(action)
        while (mover := referee.state.to_move) in players:
            referee.apply(referee.decide(mover, players[mover]))
            if mover in referee.faults and all(mover != known for _, known, _ in faults):
                faults.append([len(referee.moves), mover, referee.faults[mover][1].reason])
    return {**_progress(play, referee.state, referee.moves), "faults": faults}


def _replayed(play: Play) -> tuple[State[View], list[Step]]:
    """The game as it now stands, and the steps that led there."""
    state = play.rule_set.start(play.seats, play.rule_options, SeededChance(play.seed))
    moves = stored_moves(play.rule_set, bytes(play.moves), play.faults)
    return state, list(replay_moves(state, moves))


def _progress(play: Play, state: State[View], moves: Sequence[Action]) -> dict[str, object]:
    """The fields to store once these moves have led to this state."""
    return {"moves": pack_moves(play.rule_set, moves), "status": _status(play, state)}


def _status(play: Play, state: State[View]) -> str:
    return {None: Status.OVER, play.seat: Status.YOUR_TURN}.get(state.to_move, Status.BOTS_TURN)


def _wake_a_worker() -> None:
    try:
        celery.wake(Heartbeat.Role.CHECKS, 1)
    except Exception as error:  # only a shortcut: the scheduler wakes one too, a moment later
        logger.debug("No worker could be woken: %s", error)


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
