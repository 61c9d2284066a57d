"""The Celery tasks. A woken worker takes jobs from the database until there are none."""

import logging
import os
import signal
import time
from functools import cache
from typing import NoReturn

from django.db import Error as DatabaseError
from django.db import connection

from arena.celery import STOP_SIGNAL, TASKS, app
from arena.models import Heartbeat
from arena.models.jobs import BEAT
from arena.server_logs import should_report
from arena.services.bots import checks, tryouts
from arena.services.copying import comparing
from arena.services.games import availability, offered_packages
from arena.services.grading import measuring
from arena.services.jobs import heartbeats
from arena.services.jobs.job_queue import Queue
from arena.services.matches import human_play, playing
from arena.services.reviews import review_queue
from arena.services.versions import comparison_games
from engine.sandbox import SandboxUnavailableError
from engine.sandbox.template_pool import Sandbox

Role = Heartbeat.Role

MATCHES = Queue(
    Role.MATCHES,
    [playing.JOBS, measuring.JOBS, comparing.JOBS, review_queue.JOBS, comparison_games.JOBS],
    look_every=1.5,
)
# These have their own queue, so that no tournament can hold them up.
SHORT_JOBS = Queue(Role.CHECKS, [human_play.JOBS, checks.JOBS, tryouts.JOBS], look_every=0.3)

_TASK_SECONDS = 30  # then the task returns, so that Celery can shut down or replace the process
_PAUSE_SECONDS = 1  # a worker that cannot work must leave the wake-ups to those that can

logger = logging.getLogger(__name__)


@app.task(name=TASKS[Role.MATCHES])
def play_matches() -> None:
    _worker(Role.MATCHES).work(MATCHES)


@app.task(name=TASKS[Role.CHECKS])
def check_uploads() -> None:
    _worker(Role.CHECKS).work(SHORT_JOBS)


class _Worker:
    """One of Celery's processes. It fails closed: while it has a problem, it takes no job."""

    def __init__(self, role: str) -> None:
        self._role = role
        self._sandbox = Sandbox()
        self._layers: list[str] = []
        self._problem = self._notice = ""
        self._next_beat = self._next_self_test = 0.0

    def work(self, queue: Queue) -> None:
        try:
            when_idle = signal.signal(STOP_SIGNAL, _stop)
            try:
                self._take_jobs(queue)
            except DatabaseError as error:
                if should_report("database"):
                    logger.warning("The database failed, so this worker will try again: %s", error)
                connection.close()
                time.sleep(_PAUSE_SECONDS)
            finally:
                signal.signal(STOP_SIGNAL, when_idle)
        except SystemExit:  # the job has been given back on the way here
            self._sandbox.close()
            os._exit(0)  # Celery would take the exception for a failed task, and carry on

    def _take_jobs(self, queue: Queue) -> None:
        ends = time.monotonic() + _TASK_SECONDS
        try:
            while self._can_work() and queue.do_next(self._sandbox, self._beat):
                if time.monotonic() > ends:
                    break
        except SandboxUnavailableError as error:
            self._set_problem(str(error))
            self._beat()
        if self._problem:
            time.sleep(_PAUSE_SECONDS)

    def _can_work(self) -> bool:
        if time.monotonic() >= self._next_self_test:
            self._layers = self._sandbox.layers()
            self._sandbox.check_packages()
            availability.refresh()
            notice = " ".join(dict.fromkeys(availability.differences().values()))
            problem = "" if availability.can_play_any() else notice
            self._set_problem(problem or offered_packages.difference())
            self._set_notice("" if self._problem else notice)
        self._beat()
        return not self._problem

    def _set_problem(self, problem: str) -> None:
        if problem:
            self._next_self_test = time.monotonic() + BEAT.total_seconds()
        if problem != self._problem:
            self._problem, self._next_beat = problem, 0.0
            if problem:
                logger.error("This worker takes no %s. %s", self._role, problem)
            else:
                logger.info("This worker takes %s again.", self._role)

    def _set_notice(self, notice: str) -> None:
        if notice != self._notice:
            self._notice, self._next_beat = notice, 0.0
            if notice:
                logger.warning("This worker leaves some games to others. %s", notice)

    def _beat(self) -> None:
        if time.monotonic() >= self._next_beat:
            self._next_beat = time.monotonic() + BEAT.total_seconds() / 2
            heartbeats.beat(
                role=self._role,
                name=heartbeats.name_for(os.getppid()),
                slots=app.conf.worker_concurrency,
                layers=self._layers,
                problem=self._problem,
                notice=self._notice,
            )


def _stop(*_: object) -> NoReturn:
    raise SystemExit


@cache
def _worker(role: str) -> _Worker:
    return _Worker(role)
