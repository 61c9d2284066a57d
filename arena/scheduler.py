"""The loop that starts tournaments, refits boards and wakes workers when they are due.

All its state is in the database, so it can be killed, or run twice.
"""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NoReturn

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.db.models import QuerySet

from arena import celery
from arena.models import Comparison, Contest, Heartbeat, Tournament
from arena.models.jobs import BEAT
from arena.server_logs import should_report
from arena.services.bots import checks, tryouts
from arena.services.contests import late_and_benchmark_rounds
from arena.services.copying import comparing
from arena.services.games import availability
from arena.services.grading import measuring, planning
from arena.services.jobs import heartbeats, job_queue, leases
from arena.services.matches import human_play, playing
from arena.services.ratings import fitting
from arena.services.reviews import review_queue
from arena.services.tournaments import running_and_recurring, scheduling
from arena.services.versions import comparison_games

Role = Heartbeat.Role
Step = Callable[[], None]

_BUSY_TICK_SECONDS, _IDLE_TICK_SECONDS = 0.5, 1.5
_IDLE_AFTER_SECONDS = 30  # with no job waiting
_MOST_WAKE_UPS = 16  # a woken worker goes on until the work is done, so a few are enough
_STEP_THREADS = 4

logger = logging.getLogger(__name__)

_last_busy = time.monotonic()
_new_work = threading.Event()


def run() -> NoReturn:
    # A thread that reads rows gives up Python's lock for each, and then waits this long for it
    # while another computes. The usual 5 ms would hold the database for seconds.
    sys.setswitchinterval(0.0002)
    # Apart, so that a frozen broker cannot delay a tournament.
    for step, pause in ((_wake_workers, _await_work), (_beat_and_tidy, _await_beat)):
        threading.Thread(target=_repeat, args=(step, pause), daemon=True).start()
    threads = StepThreads()
    while True:
        _attempt("tick", partial(tick, threads.take))
        time.sleep(_tick_seconds())


def tick(hand_over: Callable[[str, Step], None] | None = None) -> None:
    """Does what is due. With `hand_over`, that gets each step that may take long, by name."""
    do = hand_over or _attempt
    availability.refresh()
    playing.fail_exhausted()
    checks.give_up_on_exhausted()
    scheduling.stop_series_of_deactivated()  # however they came to be so
    for tournament in running_and_recurring.needing_attention():
        do(f"tournament {tournament.pk}", partial(_advance, tournament))
    for contest in late_and_benchmark_rounds.contests_to_review():
        do(f"contest {contest.pk}", partial(_review, contest))
    for board in fitting.due():
        do(f"board {board.pk}", partial(fitting.refit, board))


class StepThreads:
    """Runs steps on a few threads, so that a large fit or schedule holds up only itself."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_STEP_THREADS)
        self._under_way: set[str] = set()

    def take(self, name: str, step: Step) -> None:
        """Starts the step, unless the last one of this name is still running."""
        if name not in self._under_way:
            self._under_way.add(name)
            future = self._pool.submit(_attempt, name, step)
            future.add_done_callback(lambda _: self._under_way.remove(name))


def _advance(tournament: Tournament) -> None:
    made_before = tournament.matches_made
    running_and_recurring.advance(tournament)
    if made_before == 0 and tournament.status == Tournament.Status.RUNNING:
        _new_work.set()


def _review(contest: Contest) -> None:
    comparing.compare_if_changed(contest)
    planning.review(contest)


def _await_work() -> None:
    _new_work.wait(_tick_seconds())
    _new_work.clear()


def _await_beat() -> None:
    time.sleep(BEAT.total_seconds())


def _tick_seconds() -> float:
    is_idle = time.monotonic() - _last_busy > _IDLE_AFTER_SECONDS
    return _IDLE_TICK_SECONDS if is_idle else _BUSY_TICK_SECONDS


def _wake_workers() -> None:
    global _last_busy
    waiting: list[tuple[str, QuerySet[Any]]] = [
        (Role.CHECKS, checks.JOBS.on_offer()),
        (Role.CHECKS, human_play.JOBS.on_offer()),
        (Role.CHECKS, tryouts.JOBS.on_offer()),
        (Role.MATCHES, playing.JOBS.on_offer()),
        (Role.MATCHES, Comparison.objects.open()),
        (Role.MATCHES, measuring.JOBS.on_offer()),
        (Role.MATCHES, review_queue.JOBS.on_offer()),
        (Role.MATCHES, comparison_games.JOBS.on_offer()),
    ]
    for queue, jobs in waiting:
        if due := leases.due(jobs).order_by()[:_MOST_WAKE_UPS].count():
            _last_busy = time.monotonic()
            celery.wake(queue, due)


def _beat_and_tidy() -> None:
    """Sends a heartbeat, deletes what has expired, and wakes idle workers to send theirs."""
    name, notice = heartbeats.name_for(os.getppid()), " ".join(availability.differences().values())
    heartbeats.beat(role=Role.SCHEDULER, name=name, slots=1, notice=notice)
    heartbeats.delete_stale()
    human_play.tidy()
    tryouts.tidy()
    review_queue.tidy()
    job_queue.forget_idle_accounts()
    SessionStore.clear_expired()
    for queue in celery.TASKS:
        slots = Heartbeat.objects.alive().filter(role=queue).values_list("slots", flat=True)
        # One worker speaks for its whole host, and only through Redis can there be several hosts.
        celery.wake(queue, 1 + sum(slots) if settings.ARENA_REDIS_URL else 1)


def _repeat(step: Step, pause: Step) -> NoReturn:
    while True:
        _attempt(step.__name__.replace("_", " ").strip(), step)
        pause()


def _attempt(name: str, step: Step) -> None:
    try:
        step()
    except Exception as error:
        connection.close()  # it may be the cause, and the next step opens another
        if should_report(name):
            logger.error("%s failed, and will be tried again: %s", name, error, exc_info=error)
