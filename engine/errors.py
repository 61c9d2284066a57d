"""Whose mistake it was: the person's, or the arena's. A bot's own is a `Fault`."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something that a person supplied is wrong. The message names the cause and the way out."""


class ArenaError(RuntimeError):
    """The arena itself failed. No bot is blamed, and the work can be tried again."""


class GameError(ArenaError):
    """A game's own code failed. No bot is blamed, but trying again would fail in the same way."""


def unknown_name(what: str, name: str, known: Iterable[str]) -> InputError:
    choices = list(known)
    nearest = get_close_matches(name.lower(), choices, n=1)
    hint = f" Did you mean {nearest[0]}?" if nearest else ""
    return InputError(f"There is no {what} {name[:60]!r}.{hint} Choose from: {', '.join(choices)}.")
