from contextlib import nullcontext
from typing import Any

from django.core.management.commands import migrate

from arena.services.operations import setup_and_upgrade


class Command(migrate.Command):
    """Django's `migrate`, with the lock and the backup that every upgrade takes."""

    def handle(self, *arguments: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        with nullcontext() if only_looks else setup_and_upgrade.upgrading():
            super().handle(*arguments, **options)
