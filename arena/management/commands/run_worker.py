from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from arena.celery import TASKS, app

# The processes of a prefork pool share a lock, which one can die holding.
_FLAGS = "--pool solo --without-mingle --without-gossip --without-heartbeat"


class Command(BaseCommand):
    """Starts a worker. The `celery` command would look for `arena` in the working folder first."""

    help = "One Celery worker, as `arena serve` starts it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--queues", choices=list(TASKS), required=True)

    def handle(self, *arguments: Any, **options: Any) -> None:
        own = ["--queues", options["queues"], "--hostname", f"{options['name']}@%h"]
        app.worker_main(["--quiet", "--skip-checks", "worker", *_FLAGS.split(), *own])
