"""The house bots. Each file or folder in a game's folder is exactly what a user could upload."""

from pathlib import Path

from engine.bundle import DEFAULT_ENTRY, Bundle
from engine.unpacking import is_clutter

YARDSTICK = "steady"  # rated 1500 on every leaderboard

_HERE = Path(__file__).parent
_SHARED_FOLDERS = {"skyjo": "grid", "golf": "grid"}  # for bots that play more than one game


def starter(game: str) -> str:
    """The source that a newcomer begins with."""
    return (_HERE / game / "_starter.py").read_text("utf-8")


def house_bots(game: str) -> dict[str, Bundle]:
    bots = {}
    for folder in {game, _SHARED_FOLDERS.get(game, game)}:
        for file in (_HERE / folder).glob("[!_]*.py"):
            bots[file.stem] = {DEFAULT_ENTRY: _read(file)}
        for entry in (_HERE / folder).glob(f"*/{DEFAULT_ENTRY}"):
            files = sorted(file for file in entry.parent.iterdir() if not is_clutter(file.name))
            bots[entry.parent.name] = {file.name: _read(file) for file in files}
    return {name: Bundle(DEFAULT_ENTRY, bots[name]) for name in sorted(bots)}


def _read(file: Path) -> bytes:
    """Source is read as text, since git on Windows may have changed its line ends."""
    return file.read_text("utf-8").encode() if file.suffix == ".py" else file.read_bytes()
