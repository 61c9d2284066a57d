from typing import Any

from django.core.management.commands import migrate

from arena.services import preparation, schema


class Command(migrate.Command):
    """Django's own, with the lock and the backup that `arena serve` takes for an upgrade."""

    def handle(self, *arguments: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        # The service calls this too, and by then has taken both.
        if only_looks or not getattr(self, "_called_from_command_line", False):
            super().handle(*arguments, **options)
            return
        with schema.lock():
            if (pending := schema.pending()) and schema.sqlite_file() and schema.holds_an_arena():
                preparation.back_up_before(pending[0])
            super().handle(*arguments, **options)
