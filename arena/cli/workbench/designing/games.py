"""`arena games`."""

import sys

import typer

from bots import house_bots, unreadable_bots
from engine.games import GAMES, game_folder, game_problems
from engine.text import printable


def games() -> None:
    """List the games, and say why any plug-in does not load."""
    problems = [message for _, message in game_problems()]
    for name, game in GAMES.items():
        folder, least, most = game_folder(name), game.seats[0], game.seats[-1]
        seats = str(least) if least == most else f"{least} to {most}"
        print(printable(f"{name}: {game.title}, for {seats} seats, rules version {game.rules}"))
        print(printable(f"    House bots: {', '.join(house_bots(name))}"))
        if folder:
            print(printable(f"    From {folder.path}"))
        problems += unreadable_bots(name)
    for problem in problems:
        print(f"Error: {printable(problem)}", file=sys.stderr)
    if problems:
        raise typer.Exit(1)
