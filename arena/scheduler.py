"""The service's clock. It keeps nothing in memory, so it can be killed, or run twice."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from arena import celery
from arena.models import Heartbeat, Match
from arena.models.operations import BEAT
from arena.services import checks, heartbeats, leases, matches, progress, ratings
from arena.services.contests import assessments

Role = Heartbeat.Role

_TICK_SECONDS = 0.5
_MOST_WAKE_UPS = 16  # a woken worker goes on until the work is done, so a few are enough
_QUIET_SECONDS = 60  # between reports of one step's failure

logger = logging.getLogger(__name__)

_last_reported: dict[str, float] = {}


def run() -> NoReturn:
    # Apart, so that a long fit cannot delay an upload's check, nor a frozen broker a tournament.
    for step, seconds in ((_wake_workers, _TICK_SECONDS), (_call_roll, BEAT.total_seconds())):
        threading.Thread(target=_repeat, args=(step, seconds), daemon=True).start()
    _repeat(tick, _TICK_SECONDS)


def tick() -> None:
    matches.fail_exhausted()
    checks.give_up_on_exhausted()
    for tournament in progress.needing_attention():
        _attempt(f"tournament {tournament.pk}", partial(progress.advance, tournament))
    for contest in assessments.due():
        _attempt(f"contest {contest.pk}", partial(assessments.review, contest))
    ratings.refit_stale()


def _wake_workers() -> None:
    for queue, jobs in ((Role.CHECKS, checks.pending()), (Role.MATCHES, Match.objects.open())):
        if due := leases.due(jobs)[:_MOST_WAKE_UPS].count():
            celery.wake(queue, due)


def _call_roll() -> None:
    """Wakes idle workers too, so that their heartbeats show the whole path to be working."""
    heartbeats.beat(role=Role.SCHEDULER, name=f"{socket.gethostname()}:{os.getpid()}", slots=1)
    heartbeats.forget_the_dead()
    SessionStore.clear_expired()
    for queue in celery.TASKS:
        celery.wake(queue, 1 + 2 * Heartbeat.objects.alive().filter(role=queue).count())


def _repeat(step: Callable[[], None], seconds: float) -> NoReturn:
    while True:
        _attempt(step.__name__.strip("_"), step)
        time.sleep(seconds)


def _attempt(name: str, step: Callable[[], None]) -> None:
    try:
        step()
    except Exception as error:
        connection.close()  # it may be the cause, and the next step opens another
        if time.monotonic() - _last_reported.get(name, -_QUIET_SECONDS) >= _QUIET_SECONDS:
            _last_reported[name] = time.monotonic()
            logger.error("%s failed, and will be tried again: %s", name, error, exc_info=error)
