from typing import Any

from django.core.management import BaseCommand

from arena.models import Board
from arena.services.matches import table_totals
from arena.services.ratings import fitting


class Command(BaseCommand):
    help = "Counts every leaderboard and all standings again from the stored matches."

    def handle(self, *arguments: Any, **options: Any) -> None:
        for board in Board.objects.all():
            table_totals.rebuild(board)
            board.refresh_from_db()
            fitting.refit(board)
        self.stdout.write(f"Rebuilt {Board.objects.count():,} boards.")
