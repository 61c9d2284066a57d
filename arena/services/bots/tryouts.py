"""Try: a few games of the code in an editor against a house bot, which make no version."""

import logging
import math
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from arena import celery
from arena.models import HOUSE, Bot, Contest, Heartbeat, Source, Tryout, User
from arena.services.common import match_settings
from arena.services.common.refusals import RefusalError, about, locked
from arena.services.games import availability
from arena.services.jobs import leases
from arena.services.jobs.fair_shares import Line
from arena.services.jobs.job_queue import JobKind
from bots import RANDOM, YARDSTICK
from engine.bundle import DEFAULT_ENTRY, Bundle
from engine.chance import fresh_seed
from engine.errors import GameError
from engine.intake import read_upload
from engine.limits import KB, PlayLimits, size_text
from engine.play.match import BotRunner, Match
from engine.play.record import GameRecord
from engine.play.tryout import Outcome, play_within
from engine.sandbox import InterruptedPlayError

Status = Tryout.Status

MOST_GAMES = 40
# Both are under `LONG_SECONDS`, so that the queue takes a try for quick work.
PLAY_SECONDS, LONGEST_SECONDS = 2.5, 4.0
MOST_CPU_SECONDS = 5.0  # a game. A contest may allow a minute, for which a bot could then hang

MOST_BYTES = 200 * KB
MOST_PER_HOUR = 120  # for each user
MOST_WAITING = 50  # on the whole arena
MOST_KEPT = 5  # for each user
LONGEST_WAIT = timedelta(minutes=3)
KEPT_FOR = timedelta(days=1)

logger = logging.getLogger(__name__)


def opponents() -> dict[str, list[str]]:
    """By game, the names of the house bots that can be tried against. The usual one is first."""
    names = defaultdict[str, list[str]](list)
    for game, name in _house_bots().values_list("game", "name"):
        names[game].append(name)
    return {game: sorted(each, key=_usual_first) for game, each in names.items()}


def start(
    *, user: User, game: str, source: str, opponent: str = "", same_deals_as: int | None = None
) -> Tryout:
    """Queues a try at the game's smallest table, with the options and limits of the ladder."""
    tryout = Tryout(user=user)
    match_settings.apply(match_settings.MatchSettingsDraft(game=game, deals=1), to=tryout)
    return _queue(tryout, source, opponent, same_deals_as)


def start_in_contest(
    *,
    user: User,
    contest: Contest,
    source: str,
    opponent: str = "",
    same_deals_as: int | None = None,
) -> Tryout:
    """Queues a try on a contest's settings. The caller has checked that the user may enter it."""
    tryout = Tryout(user=user, contest=contest, **contest.match_settings())
    tryout.options = tryout.rule_options  # which refuses a game that is not available
    return _queue(tryout, source, opponent, same_deals_as)


def limits_of(tryout: Tryout) -> PlayLimits:
    """The limits that its bots play under."""
    seconds = min(tryout.time_limit, MOST_CPU_SECONDS)
    return replace(settings.ARENA_LIMITS.play, cpu_seconds=seconds)


def play(tryout: Tryout, runner: BotRunner) -> None:
    """Plays a claimed try. If it must give way to other work, it ends with the games so far."""
    rival = Source.objects.get(version=tryout.opponent_id).bundle
    table = [tryout.bundle, *[rival] * (tryout.seats - 1)]
    match = Match(tryout.rule_set, tryout.rule_options, tryout.seed, table, limits_of(tryout))
    games = play_within(match, runner, tryout.deals, seconds=PLAY_SECONDS, longest=LONGEST_SECONDS)
    row, records = leases.held(Tryout.objects.open(), tryout), list[GameRecord]()
    try:
        for record in games:
            records.append(record)
    except InterruptedPlayError:
        if not records:
            raise
    except GameError as error:  # the author should not wait for the scheduler to say so
        logger.error("%s has failed. %s", tryout, error, exc_info=error)
        _close(row, Status.FAILED, last_failure=GameError.__name__)
        return
    _close(row, Status.FINISHED, packed_outcome=Tryout.pack(Outcome.of(match, records)))


def tidy() -> None:
    """Fails the tries that nobody is still waiting for, and deletes the old ones."""
    now, unplayed = timezone.now(), Tryout.objects.open()
    _close(leases.exhausted(unplayed), Status.FAILED)
    _close(leases.due(unplayed).filter(created_at__lt=now - LONGEST_WAIT), Status.FAILED)
    Tryout.objects.filter(created_at__lt=now - KEPT_FOR).delete()


def _queue(tryout: Tryout, source: str, opponent: str, same_deals_as: int | None) -> Tryout:
    tryout.opponent_id = _find_opponent(tryout.game, opponent)
    tryout.packed_code = Source.pack(_read(source))
    tryout.seed, tryout.deals = fresh_seed(), math.ceil(MOST_GAMES / tryout.seats)
    if same_deals_as is not None:
        _repeat(same_deals_as, tryout)
    with transaction.atomic():
        own = locked(tryout.user).tryouts
        _check_hourly_limit(own.all())
        _close(own.open(), Status.REPLACED)  # which also stops a worker that is playing it
        if JOBS.on_offer().count() >= MOST_WAITING:
            busy = "Many people are trying their bots just now. Try again in a moment."
            raise RefusalError(busy, status=429)
        tryout.save()
        kept = own.exclude(status=Status.REPLACED).values_list("pk", flat=True)
        _close(own.filter(pk__in=list(kept[MOST_KEPT:])), Status.REPLACED, packed_outcome=b"")
    celery.wake_one(Heartbeat.Role.CHECKS)
    return tryout


def _house_bots() -> QuerySet[Bot]:
    return Bot.objects.filter(owner__username=HOUSE, contest=None, active_version__isnull=False)


def _usual_first(name: str) -> tuple[bool, bool, str]:
    return name != YARDSTICK, name != RANDOM, name


def _find_opponent(game: str, name: str) -> int:
    """The id of the house bot's version."""
    versions = dict(_house_bots().filter(game=game).values_list("name", "active_version"))
    names = sorted(versions, key=_usual_first)
    if not names:
        raise RefusalError("This game has no house bot to play. Tell the operator.", status=409)
    if name and name not in names:
        problem = f"Choose one of this game's house bots: {', '.join(names)}."
        raise RefusalError(problem, field="opponent")
    return int(versions[name or names[0]])


def _read(source: str) -> Bundle:
    limits, content = settings.ARENA_LIMITS.upload, source.encode()
    most = min(MOST_BYTES, limits.upload_bytes, limits.unpacked_bytes)
    with about("source"):
        if len(content) > most:
            raise RefusalError(
                f"Try takes up to {size_text(most)} of code. Upload a larger bot, or play it "
                "on your own machine with `arena play`."
            )
        return read_upload(DEFAULT_ENTRY, content, replace(limits, unpacked_bytes=most))


def _repeat(earlier_id: int, tryout: Tryout) -> None:
    """Gives the try an earlier one's deals, and its wins too if the two can be compared."""
    earlier = Tryout.objects.visible_to(tryout.user).filter(pk=earlier_id).first()
    if earlier is None or earlier.match_settings() != tryout.match_settings():
        raise RefusalError(
            "Those deals are no longer kept, or were for other settings. Play new ones.",
            field="same_deals_as",
            status=409,
        )
    tryout.seed, outcome = earlier.seed, earlier.outcome
    if earlier.opponent_id == tryout.opponent_id and not outcome.fault:
        tryout.wins_before = outcome.wins


def _check_hourly_limit(own: QuerySet[Tryout]) -> None:
    hour_ago = timezone.now() - timedelta(hours=1)
    recent = list(own.filter(created_at__gt=hour_ago).values_list("created_at", flat=True))
    if len(recent) >= MOST_PER_HOUR:
        minutes = (min(recent) - hour_ago) // timedelta(minutes=1) + 1
        raise RefusalError(
            f"The limit is {MOST_PER_HOUR} tries an hour. The next is free in {minutes} min. You "
            "can still upload, and `arena play` has no limit on your own machine.",
            status=429,
        )


def _close(rows: QuerySet[Tryout], status: str, **changes: object) -> None:
    rows.update(status=status, packed_code=b"", **changes)


def _line(user: int) -> Line:
    """Tries are a group of their own, so any number of them leave uploads their share."""
    return Line(f"tries of {user}", f"tries of {user}", "tries")


JOBS = JobKind(
    open=Tryout.objects.open,
    fields=["user"],
    line=_line,
    order=["pk"],
    do=play,
    playable=availability.playable,
)
