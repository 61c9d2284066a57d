"""`arena new`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.workbench import shared_flags
from arena.lab._files import explained
from bots import YARDSTICK, starter
from engine.errors import InputError
from engine.games import find_game


def new(
    game: shared_flags.GameName,
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="Its name.")] = Path("mybot.py"),
) -> None:
    """Write a short working bot to start from."""
    source = starter(find_game(game).name)
    with explained("write", file):
        try:
            with file.open("x", encoding="utf-8") as written:
                written.write(source)
        except FileExistsError:
            advice = f"Name another file, as in: arena new {game} second.py"
            raise InputError(f"{file} already exists, and was left as it is. {advice}") from None
    print(f"Wrote {file}. Try it with: arena play {game} {file} house:{YARDSTICK} --deals 50")
