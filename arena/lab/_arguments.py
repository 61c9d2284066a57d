"""Checks the arguments of the public functions, since a script can pass anything."""

import operator
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from engine.chance import fresh_seed
from engine.errors import InputError
from engine.game import Game
from engine.games import find_game
from engine.options import Options
from engine.text import printable


def whole_number(name: str, given: Any) -> int:
    try:
        return operator.index(given)  # which takes numpy's integers too
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {given!r:.40}.") from None


def at_least_one(name: str, given: Any) -> int:
    if (number := whole_number(name, given)) < 1:
        raise InputError(f"{name} must be at least 1, not {given}.")
    return number


def check_is_a_list(name: str, bots: object) -> None:
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise InputError(f"{name} must be a list of bots, not {bots!r:.60}.")


def path_of_log(log: object) -> Path:
    if not isinstance(log, str | os.PathLike):
        raise InputError(
            f"log must be the path of a log, not {log!r:.40}. "
            "The results of `play` make one with `write_log`."
        )
    return Path(log)


def plain(value: Any) -> Any:
    """Python's own number or list in place of numpy's. Anything else is left as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def seed_text(seed: str | int | None) -> str:
    """The seed as text, or a fresh one if none was given."""
    if seed is None:
        return fresh_seed()
    if isinstance(seed, str):
        return printable(seed)
    return str(whole_number("A seed that is not text", seed))


def seats_or_fewest(game: str, seats: int | None) -> int:
    """The seats that were asked for, or else those of the game's smallest table."""
    return find_game(str(game)).seats[0] if seats is None else seats


def game_and_options(
    name: str, seats: int, options: Mapping[str, object] | None
) -> tuple[Game, Options]:
    """Finds the game, checks the number of seats, and fills in the default options."""
    game = find_game(str(name))
    game.check_seats(whole_number("seats", seats))
    if not isinstance(options, Mapping | None):
        raise InputError(f"options must be a dict from name to value, not {options!r:.40}.")
    return game, game.resolve_options({key: plain(it) for key, it in (options or {}).items()})
