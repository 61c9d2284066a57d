"""`arena verify` and `arena show`."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.files import explained
from engine.errors import InputError
from engine.log.replay import Replay, replay_log
from engine.log.story import tell

Log = Annotated[Path, typer.Argument(metavar="LOG", help="A .jsonl file of games.")]


def verify(log: Log) -> None:
    """Check every game in a log against the rules."""
    games = sum(1 for _ in _replays(log))
    print(f"{games:,} {'game follows' if games == 1 else 'games follow'} the rules.", flush=True)


def show(log: Log) -> None:
    """Print a log for a person to read."""
    for number, replay in enumerate(_replays(log), start=1):
        print(f"Game {number}.", "\n".join(tell(replay)), end="\n\n", flush=True)


def _replays(log: Path) -> Iterator[Replay]:
    with explained("read", log), log.open("rb") as file:
        if log.is_file() and zipfile.is_zipfile(log):
            raise InputError(f"{log} is a zip. Unpack it, and name one of its .jsonl files.")
        yield from replay_log(file)
