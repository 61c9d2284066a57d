"""The Celery app, whose only job is to wake workers. The database decides what they then do.

So a message carries nothing, and one that is lost, late or doubled does no harm.
"""

# ruff: noqa: E402
from arena import drop_working_folder

drop_working_folder()  # `celery -A arena` puts it first while it imports this

import logging
import signal
import sys
import warnings
from importlib import import_module
from types import ModuleType
from typing import Any

from celery import Celery, signals
from celery.exceptions import SecurityWarning
from celery.loaders.app import AppLoader
from django.conf import settings

from arena.django_setup import choose_settings

choose_settings()

# Matches can keep every worker busy for minutes, so short jobs have workers of their own.
TASKS = {"matches": "arena.play_matches", "checks": "arena.check_uploads"}

# Asks a worker to give its job back and go. On SIGTERM, Celery would wait for the job to end.
STOP_SIGNAL = signal.SIGUSR2

warnings.filterwarnings("ignore", category=SecurityWarning)  # `arena serve` says it once, briefly


class _Loader(AppLoader):
    """Imports in the usual way. Celery's own looks in the working folder first."""

    def import_from_cwd(self, module: str, imp: Any = None, package: Any = None) -> ModuleType:
        return import_module(module, package)


_import_path = sys.path.copy()
app = Celery("arena", include=["arena.tasks"], loader=f"{__name__}:_Loader")
sys.path[:] = _import_path  # to which Celery's support for Django has added the working folder

app.conf.update(
    task_queues={queue: {} for queue in TASKS},
    task_default_queue="matches",
    task_ignore_result=True,
    task_publish_retry=False,
    worker_prefetch_multiplier=1,
    worker_concurrency=settings.ARENA_WORKERS,
    worker_enable_remote_control=False,
    worker_proc_alive_timeout=60,
    # Applies only to late acknowledgements, but Celery warns at length whenever Redis goes away.
    worker_cancel_long_running_tasks_on_connection_loss=True,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
    broker_connection_timeout=3,
    broker_pool_limit=None,
)

if settings.ARENA_REDIS_URL:
    app.conf.update(
        broker_url=settings.ARENA_REDIS_URL,
        # Without these, a frozen Redis holds whoever talks to it for ever.
        broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 3},
    )
else:
    app.conf.update(
        broker_url="localhost",  # unused, but Celery complains without one
        broker_transport="arena.embedded_broker:Transport",
        broker_transport_options={"folder": str(settings.ARENA_DATA_DIR / "broker")},
    )


@signals.setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """Does nothing. Celery would replace our logging if this signal had no listener."""


@signals.worker_init.connect
def _note_concurrency(sender: Any, **_: Any) -> None:
    """Copies `--concurrency` into the configuration, where heartbeats read it."""
    app.conf.worker_concurrency = sender.concurrency


def wake(queue: str, workers: int) -> None:
    """Tops the queue up to one message for each worker that should wake."""
    with app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)
        channel: Any = connection.default_channel
        waiting = channel.queue_declare(queue, durable=True).message_count
        for _ in range(workers - waiting):
            app.send_task(TASKS[queue], queue=queue, connection=connection)


def wake_one(queue: str) -> None:
    """Wakes a worker for a job that a person is waiting for, if the broker is there."""
    try:
        wake(queue, 1)
    except Exception as error:  # only a shortcut: the scheduler wakes one too, a moment later
        logging.getLogger(__name__).debug("No worker could be woken: %s", error)
