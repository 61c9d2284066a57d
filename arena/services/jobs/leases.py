"""How a worker holds a job. A job may run twice, but only its latest attempt can finish it.

Each function takes the jobs that are still open, so a cancelled one can never be finished.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, TypeVar

from django.db import Error as DatabaseError
from django.db import InterfaceError, InternalError, OperationalError, connection
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from arena.models import Job
from arena.models.jobs import TRIES
from arena.server_logs import should_report
from engine.errors import GameError
from engine.sandbox import InterruptedPlayError, SandboxUnavailableError
from engine.text import printable

J = TypeVar("J", bound=Job)

# The database is down, full or busy, or it has ended the session of a process that froze.
_OUTAGES = (OperationalError, InterfaceError, InternalError)

LEASE = timedelta(seconds=20)
_RENEWALS_PER_LEASE = 5
_LONGEST_BACKOFF_SECONDS = 30
_RACES = 16  # to lose before giving up: more than the workers likely to claim at once

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Watch:
    """What goes on beside a job: `stop` is set if the job is lost, or must give way to another."""

    every: float = 1.0  # seconds
    stop: threading.Event = field(default_factory=threading.Event)
    must_give_way: Callable[[], bool] = lambda: False
    on_renewal: Callable[[], None] = lambda: None


def due(jobs: QuerySet[J]) -> QuerySet[J]:
    """The jobs that can be claimed: new, given back, or left by a worker whose lease ran out."""
    return jobs.filter(available_at__lte=Now(), tries_left__gt=0)


def running(jobs: QuerySet[J]) -> QuerySet[J]:
    return jobs.filter(available_at__gt=Now(), claimed_at__isnull=False)


def exhausted(jobs: QuerySet[J]) -> QuerySet[J]:
    return jobs.filter(available_at__lte=Now(), tries_left=0)


def claim(jobs: QuerySet[J], *, order: Sequence[Any], **changes: object) -> J | None:
    """Claims and returns the first due job that no other worker takes first."""
    waiting = due(jobs)
    for _ in range(_RACES):
        if (job := waiting.order_by(*order).first()) is None:
            break
        # One conditional UPDATE is safe on both databases; reading and then writing is not.
        if held(waiting, job).update(
            attempt=job.attempt + 1,
            tries_left=F("tries_left") - 1,
            available_at=Now() + LEASE,
            claimed_at=Now(),
            **changes,
        ):
            job.attempt, job.tries_left = job.attempt + 1, job.tries_left - 1
            return job
    return None


def held(jobs: QuerySet[J], job: J) -> QuerySet[J]:
    """The job's row, if no one has claimed or closed it since. Every write goes through this."""
    return jobs.filter(pk=job.pk, attempt=job.attempt)


@contextmanager
def working_on(jobs: QuerySet[J], job: J, watch: Watch, **given_back: object) -> Iterator[None]:
    """Renews the job's lease, and gives it back if the block fails or is interrupted."""
    row = held(jobs, job)
    try:
        with _watching(row, watch):
            yield
    except BaseException as error:
        # Being stopped, or a fault of this host or the database, says nothing about the job.
        blameless = isinstance(error, (InterruptedPlayError, SandboxUnavailableError, *_OUTAGES))
        with suppress(DatabaseError):  # then the lease runs out by itself
            if isinstance(error, Exception) and not blameless:
                _fail(row, job, error)
                return
            tries = F("tries_left") + 1
            row.update(available_at=Now(), claimed_at=None, tries_left=tries, **given_back)
        if not isinstance(error, InterruptedPlayError):
            raise


def _fail(row: QuerySet[J], job: J, error: Exception) -> None:
    if isinstance(error, GameError):  # the same cards would only fail in the same way
        job.tries_left = 0
    backoff = min(2 ** (TRIES - job.tries_left - 1), _LONGEST_BACKOFF_SECONDS)
    logger.warning("%s failed on attempt %d: %s", job, job.attempt, error, exc_info=error)
    row.update(
        available_at=Now() + timedelta(seconds=backoff if job.tries_left else 0),
        claimed_at=None,
        tries_left=job.tries_left,
        last_failure=printable(f"{type(error).__name__}: {error}")[:500],
    )


@contextmanager
def _watching(row: QuerySet[J], watch: Watch) -> Iterator[None]:
    done, between_renewals = threading.Event(), LEASE.total_seconds() / _RENEWALS_PER_LEASE

    def keep_watch() -> None:
        renewed = time.monotonic()
        while not done.wait(min(watch.every, between_renewals)):
            try:
                if time.monotonic() - renewed >= between_renewals:
                    row.update(available_at=Now() + LEASE)
                    renewed = time.monotonic()
                    watch.on_renewal()
                if not row.exists() or watch.must_give_way():
                    watch.stop.set()
            except DatabaseError as error:
                if should_report("lease"):
                    logger.warning("A lease could not be renewed: %s", error)
            finally:
                connection.close()  # this thread's own

    thread = threading.Thread(target=keep_watch, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        watch.stop.clear()
