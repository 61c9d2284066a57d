"""A game as cards on a table, in terms that a browser can draw without knowing any rule."""

from collections.abc import Sequence
from typing import Literal

import msgspec

Look = Literal["down", "gone", "blue", "teal", "green", "yellow", "red", "black", "scarlet"]
Part = tuple[str, int]  # of a seat's score in a round: what it is for, and its points


class Card(msgspec.Struct, frozen=True, omit_defaults=True):
    look: Look
    text: str
    label: str  # all that the picture says, for a screen reader
    key: str = ""  # what a click on it names
    secret: bool = False  # it is face down in the game, and shown only to the audience


class Band(msgspec.Struct, frozen=True):
    """A coloured stripe behind one column of a grid, with a few words above it."""

    column: int
    text: str
    colour: int  # 0 to 7. Give one colour to columns that belong together


class Area(msgspec.Struct, frozen=True):
    title: str
    note: str
    cards: tuple[Card, ...]
    seat: int | None = None  # None for what lies in the middle
    columns: int = 0  # 0 for a loose row. A grid's cards are shown numbered, from 0
    numbers: tuple[int, ...] = ()  # for each card of a grid, if it is numbered in another way
    bands: tuple[Band, ...] = ()


def count_of(cards: int) -> str:
    return f"{cards} card{'s' * (cards != 1)}"


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def with_article(card: object) -> str:
    """`a 5`, or `an 8`."""
    return f"{'an' if str(card) in ('8', '11', 'A') else 'a'} {card}"


class Choice(msgspec.Struct, frozen=True):
    """One legal action, as a person picks it."""

    label: str
    clicks: tuple[str, ...] = ()
    confirm: bool = False  # the clicks alone do not say which action is meant
    about: str = ""  # what a person should know before they confirm it
