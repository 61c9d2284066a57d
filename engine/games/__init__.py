"""The table of games. Each game's package below this one is its public bot API."""

from engine.errors import InputError, unknown_name
from engine.game import Game
from engine.games.expoker._game import EXPOKER
from engine.games.golf._game import GOLF
from engine.games.skyjo._game import SKYJO

# Oldest first. Changed rules go beside the old ones, which stored games still need.
EVERY_VERSION = (SKYJO, EXPOKER, GOLF)

GAMES = {game.name: game for game in EVERY_VERSION}


def find_game(name: str, rules: int | None = None) -> Game:
    """A game by name, with its newest rules unless a version is given."""
    if name not in GAMES:
        raise unknown_name("game", name, GAMES)
    if rules is None:
        return GAMES[name]
    for game in EVERY_VERSION:
        if (game.name, game.rules) == (name, rules):
            return game
    raise InputError(f"This release does not know version {rules} of the {name} rules. Upgrade it.")
