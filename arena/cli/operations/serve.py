"""What `arena serve` does once Django is loaded."""

import fcntl
import logging
import os
import shutil
import socket
import sys
import threading
import time
from collections.abc import Collection
from contextlib import ExitStack, suppress
from typing import IO

from django.conf import settings
from django.db import DatabaseError, OperationalError, connection

from arena.celery import STOP_SIGNAL
from arena.cli.operations.supervisor import Child, supervise
from arena.config import CHECK_WORKERS, WEB_PROCESSES
from arena.models import OneTimeLink
from arena.services.accounts import links, users
from arena.services.jobs import heartbeats
from arena.services.operations import database_checks, schema_migrations, setup_and_upgrade
from arena.services.operations.backups import automatic
from engine.errors import ArenaError, InputError
from engine.limits import MB

_WORKER_NICENESS = 10  # the site stays quick however many games are being played
_DATABASE_PATIENCE_SECONDS = 60
_LEAST_FREE_BYTES = MB

# -P keeps the working directory, which may hold anyone's `random.py`, out of the import path.
_DJANGO = (sys.executable, "-P", "-m", "django")

logger = logging.getLogger(__name__)


def serve(host: str, port: int, parts: Collection[str], published: str) -> None:
    database_checks.require_recent_sqlite()
    with ExitStack() as stack:
        if not settings.ARENA_REDIS_URL:
            _check_disk()
            if "scheduler" in parts:
                stack.enter_context(_claim_data_dir())
            if ("worker" in parts) != ("scheduler" in parts):
                logger.warning(
                    "REDIS_URL is not set, so the workers and the scheduler can reach each other "
                    "only if they share the data folder %s",
                    settings.ARENA_DATA_DIR,
                )
        children, lines = [], list[str]()
        listener = stack.enter_context(_listen(host, port)) if "web" in parts else None
        database_checks.require_sound()
        _wait_for_database(migrated=listener is None)
        if listener:
            setup_and_upgrade.prepare(announce=lines.append)
            children += _web(listener)
            lines += _welcome(published or f"{host}:{listener.getsockname()[1]}")
        if "worker" in parts:
            children += _workers("matches", settings.ARENA_WORKERS, _WORKER_NICENESS)
            children += _workers("checks", CHECK_WORKERS, _WORKER_NICENESS // 2)
        if "scheduler" in parts:
            children.append(Child("scheduler", [*_DJANGO, "run_scheduler"]))
            if file := database_checks.sqlite_file():
                threading.Thread(target=automatic.keep_backing_up, args=[file], daemon=True).start()
        connection.close()
        if os.geteuid() == 0:
            lines.append("This is running as root. It needs no privilege, so prefer another user.")
        lines.append(
            f"Running: {', '.join(child.name for child in children)}. Ctrl-C stops it all."
        )
        supervise(children, on_started=lambda: print("\n".join(lines), flush=True))
        with suppress(DatabaseError):  # then they go stale within a minute
            heartbeats.forget_children_of(os.getpid())


def _welcome(listening: str) -> list[str]:
    """What to tell the operator of a site at `HOST:PORT`."""
    host, _, port = listening.rpartition(":")
    host = host.strip("[]")
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    local = f"[{host}]" if ":" in host else host
    address = settings.ARENA_PUBLIC_URL or f"http://{local}:{port}"
    lines = [f"Card Bot Arena is at {address}/", f"Its data folder is {settings.ARENA_DATA_DIR}"]
    if not users.has_administrator():
        path = links.issue(OneTimeLink.Purpose.FIRST_ADMINISTRATOR)
        lines.append(f"To become the first administrator, open this one-time link: {address}{path}")
    return lines


def _web(listener: socket.socket) -> list[Child]:
    # The socket is ours, so visitors queue rather than fail while the web server restarts.
    command = [*_DJANGO, "run_web", str(listener.fileno())]
    return [
        Child(f"web-{number}", command, descriptors=[listener.fileno()])
        for number in range(1, WEB_PROCESSES + 1)
    ]


def _workers(queue: str, count: int, niceness: int) -> list[Child]:
    return [
        Child(
            name,
            [*_DJANGO, "run_worker", name, "--queues", queue],
            {"ARENA_WORKERS": str(count), "C_FORCE_ROOT": "1"},
            niceness,
            stop_signal=STOP_SIGNAL,
        )
        for name in (f"{queue}-{number}" for number in range(1, count + 1))
    ]


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        problem = f"Cannot listen on {host} port {port}: {cause}."
        raise InputError(f"{problem} Choose another with --port or --host.") from None


def _check_disk() -> None:
    """Refuses to start on a full disk, where SQLite would only say "disk I/O error"."""
    if shutil.disk_usage(settings.ARENA_DATA_DIR).free < _LEAST_FREE_BYTES:
        raise ArenaError(
            f"The disk that holds {settings.ARENA_DATA_DIR} is full. Nothing stored is harmed. "
            "Free some space, and start again."
        )


def _claim_data_dir() -> IO[str]:
    lock = (settings.ARENA_DATA_DIR / "serve.lock").open("w")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        problem = f"Another arena is already running on {settings.ARENA_DATA_DIR}."
        raise InputError(f"{problem} Stop it, or give this one its own --data.") from None
    return lock


def _wait_for_database(migrated: bool) -> None:
    """Waits until the database answers and, if `migrated`, until the web server has migrated it."""
    deadline, said = time.monotonic() + _DATABASE_PATIENCE_SECONDS, ""
    while True:
        try:
            if not (schema_migrations.pending() and migrated):
                return
            waiting_for = f"the web server to migrate the database ({database_checks.location()})"
        except OperationalError as error:
            connection.close()
            if connection.vendor == "sqlite":
                raise
            if time.monotonic() > deadline:
                raise ArenaError(
                    f"The database does not answer. Check DATABASE_URL. {error}"
                ) from None
            waiting_for = f"the database: {error}"
        if said != waiting_for:
            logger.warning("Waiting for %s", said := waiting_for)
        time.sleep(1)
