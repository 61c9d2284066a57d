"""The service's clock. All that matters is in the database, so it can be killed, or run twice."""

import logging
import os
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.db.models import QuerySet

from arena import celery
from arena.logs import is_news
from arena.models import Heartbeat, Match
from arena.models.operations import BEAT
from arena.services import checks, heartbeats, leases, matches, plays, progress, ratings
from arena.services.contests import assessments

Role = Heartbeat.Role

_BUSY_TICK_SECONDS, _IDLE_TICK_SECONDS = 0.5, 1.5
_IDLE_AFTER_SECONDS = 30  # with no job waiting
_MOST_WAKE_UPS = 16  # a woken worker goes on until the work is done, so a few are enough

logger = logging.getLogger(__name__)

_last_busy = time.monotonic()


def run() -> NoReturn:
    # Apart, so that a long fit cannot delay an upload's check, nor a frozen broker a tournament.
    for step, pause in ((_wake_workers, _tick_seconds), (_call_roll, BEAT.total_seconds)):
        threading.Thread(target=_repeat, args=(step, pause), daemon=True).start()
    _repeat(tick, _tick_seconds)


def tick() -> None:
    matches.fail_exhausted()
    checks.give_up_on_exhausted()
    for tournament in progress.needing_attention():
        _attempt(f"tournament {tournament.pk}", partial(progress.advance, tournament))
    for contest in assessments.due():
        _attempt(f"contest {contest.pk}", partial(assessments.review, contest))
    ratings.refit_stale()


def _tick_seconds() -> float:
    is_idle = time.monotonic() - _last_busy > _IDLE_AFTER_SECONDS
    return _IDLE_TICK_SECONDS if is_idle else _BUSY_TICK_SECONDS


def _wake_workers() -> None:
    global _last_busy
    waiting: list[tuple[str, QuerySet[Any]]] = [
        (Role.CHECKS, checks.pending()),
        (Role.CHECKS, plays.waiting()),
        (Role.MATCHES, Match.objects.open()),
    ]
    for queue, jobs in waiting:
        if due := leases.due(jobs).order_by()[:_MOST_WAKE_UPS].count():
            _last_busy = time.monotonic()
            celery.wake(queue, due)


def _call_roll() -> None:
    """Wakes idle workers too, so that their heartbeats show the whole path to be working."""
    heartbeats.beat(role=Role.SCHEDULER, name=heartbeats.name_for(os.getppid()), slots=1)
    heartbeats.forget_the_dead()
    plays.tidy()
    SessionStore.clear_expired()
    for queue in celery.TASKS:
        slots = Heartbeat.objects.alive().filter(role=queue).values_list("slots", flat=True)
        # One worker speaks for its whole host, and only through Redis can there be several hosts.
        celery.wake(queue, 1 + sum(slots) if settings.ARENA_REDIS_URL else 1)


def _repeat(step: Callable[[], None], pause: Callable[[], float]) -> NoReturn:
    while True:
        _attempt(step.__name__.replace("_", " ").strip(), step)
        time.sleep(pause())


def _attempt(name: str, step: Callable[[], None]) -> None:
    try:
        step()
    except Exception as error:
        connection.close()  # it may be the cause, and the next step opens another
        if is_news(name):
            logger.error("%s failed, and will be tried again: %s", name, error, exc_info=error)
