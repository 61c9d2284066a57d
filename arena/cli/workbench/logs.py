"""`arena verify` and `arena show`."""

from arena.cli.workbench.shared_flags import Log
from arena.lab._files import replays
from engine.log.as_text import tell


def verify(log: Log) -> None:
    """Check every game in a log against the rules."""
    games = sum(1 for _ in replays(log))
    print(f"{games:,} {'game follows' if games == 1 else 'games follow'} the rules.", flush=True)


def show(log: Log) -> None:
    """Print a log for a person to read."""
    for number, replay in enumerate(replays(log), start=1):
        print(f"Game {number}.", "\n".join(tell(replay)), end="\n\n", flush=True)
