"""The manual's pages for plug-ins, as Markdown."""

import re
from contextlib import suppress

from engine.errors import InputError
from engine.game import Game
from engine.games import GAMES, game_folder
from engine.games._discovery import RULES_FILE
from engine.text import decode, one_line

PREFIX = "games/"


def text_of(game: Game) -> str:
    """The game's own `rules.md`, under a heading. Without one, what the game says of itself."""
    folder, text = game_folder(game.name), ""
    with suppress(OSError, InputError):
        text = decode((folder.path / RULES_FILE).read_bytes()).strip() if folder else ""
    if text.startswith("# "):
        return text
    return f"# {_as_text(game.title)}\n\n{text or _outline(game)}"


def own() -> list[Game]:
    """The plug-ins, whose pages the README's contents do not have."""
    return [game for game in GAMES.values() if game_folder(game.name)]


def _outline(game: Game) -> str:
    least, most = game.seats[0], game.seats[-1]
    lines = [
        f"{_as_text(game.summary)}\n",
        f"It is for {least if least == most else f'{least} to {most}'} seats, and its bots import "
        f"`engine.games.{game.name}`. Its author has written no page of rules.\n",
        *(f"- `{o.name}`: {_as_text(o.help)} Default: {o.text(o.default)}." for o in game.options),
    ]
    return "\n".join(lines)


def _as_text(words: str) -> str:
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", one_line(words))
