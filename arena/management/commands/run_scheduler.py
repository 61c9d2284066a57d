from typing import Any

from django.core.management import BaseCommand

from arena import scheduler


class Command(BaseCommand):
    help = "The scheduler's process, as `arena serve` starts it."
    requires_system_checks = []

    def handle(self, *arguments: Any, **options: Any) -> None:
        scheduler.run()
