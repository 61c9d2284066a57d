from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from arena.services.operations import installing_games


class Command(BaseCommand):
    help = "Takes a game's edited code to be the same rules, if its stored games replay alike."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game")

    def handle(self, *arguments: Any, **options: Any) -> None:
        installing_games.accept(options["game"])
        self.stdout.write(f"{options['game']} keeps its leaderboards. Restart every part.")
