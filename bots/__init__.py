"""The house bots. Each file in a game's folder is exactly what a user could upload."""

from pathlib import Path

from engine.bundle import DEFAULT_ENTRY, Bundle

YARDSTICK = "steady"  # rated 1500 on every leaderboard


def starter(game: str) -> str:
    """The source that a newcomer begins with."""
    return (Path(__file__).parent / game / "_starter.py").read_text("utf-8")


def house_bots(game: str) -> dict[str, Bundle]:
    files = sorted((Path(__file__).parent / game).glob("[!_]*.py"))
    return {
        f.stem: Bundle(DEFAULT_ENTRY, {DEFAULT_ENTRY: f.read_text("utf-8").encode()}) for f in files
    }
