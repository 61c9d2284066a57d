"""`arena verify` and `arena show`."""

from collections.abc import Iterator
from pathlib import Path

from arena.cli.files import explained
from arena.cli.flags import Log
from engine.log.archive import replay_archive
from engine.log.replay import Replay, replay_log
from engine.log.story import tell


def verify(log: Log) -> None:
    """Check every game in a log against the rules."""
    games = sum(1 for _ in replays(log))
    print(f"{games:,} {'game follows' if games == 1 else 'games follow'} the rules.", flush=True)


def show(log: Log) -> None:
    """Print a log for a person to read."""
    for number, replay in enumerate(replays(log), start=1):
        print(f"Game {number}.", "\n".join(tell(replay)), end="\n\n", flush=True)


def replays(log: Path) -> Iterator[Replay]:
    with explained("read", log), log.open("rb") as file:
        is_zip = file.peek(2).startswith(b"PK")
        yield from replay_archive(file) if is_zip else replay_log(file)
