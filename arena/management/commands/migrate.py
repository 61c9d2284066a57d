from typing import Any

from django.core.management.commands import migrate

from arena.services.operations import preparation


class Command(migrate.Command):
    """Django's own, with the lock and the backup that `arena serve` takes for an upgrade."""

    def handle(self, *arguments: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        # The service calls this too, and by then has taken both.
        if only_looks or not getattr(self, "_called_from_command_line", False):
            super().handle(*arguments, **options)
            return
        with preparation.upgrading():
            super().handle(*arguments, **options)
