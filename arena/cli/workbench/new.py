"""`arena new`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.workbench import shared_flags
from arena.lab._files import explained
from bots import starter, yardstick
from engine.errors import InputError
from engine.games import find_game


def new(
    game: shared_flags.GameName,
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="Its name.")] = Path("mybot.py"),
) -> None:
    """Write a short working bot to start from."""
    rules = find_game(game)
    source = starter(game)
    with explained("write", file):
        try:
            with file.open("x", encoding="utf-8") as written:
                written.write(source)
        except FileExistsError:
            advice = f"Name another file, as in: arena new {game} second.py"
            raise InputError(f"{file} already exists, and was left as it is. {advice}") from None
    others = f" house:{yardstick(game)}" * (rules.seats[0] - 1)
    print(f"Wrote {file}. Try it with: arena play {game} {file}{others} --deals 50")
