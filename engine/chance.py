"""One seed, turned into any number of named and independent random streams.

Stored games are replayed from their seeds, so nothing here may ever change its output.
"""

import hashlib
import secrets
import struct
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Label = str | int


def fresh_seed() -> str:
    return secrets.token_hex(16)


def derive(seed: str, *label: Label) -> str:
    """A new 128-bit seed that tells nothing about `seed` or about any other label's."""
    return _stream(seed, label, 16).hex()


def pick(count: int, seed: str, *label: Label) -> int:
    """A uniform choice from `range(count)`."""
    return int.from_bytes(_stream(seed, label, 16), "big") % count


class Chance(Protocol):
    def shuffle(self, cards: Sequence[T], *label: Label) -> list[T]:
        """The cards in a new order, top first. `label` names this shuffle within its game."""


class SeededChance:
    """Shuffles by the seed and the label alone, so round 3 is the same whatever round 2 was."""

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def shuffle(self, cards: Sequence[T], *label: Label) -> list[T]:
        # Sorting by random keys is ours to keep stable; `random.shuffle` may change with Python.
        count = len(cards)
        keys = struct.unpack("8s" * count, _stream(self._seed, ("shuffle", *label), 8 * count))
        return sorted(cards, key=partial(next, iter(keys)))  # each card in turn gets the next key


class StackedChance:
    """Gives shuffles that are already known, such as a log's, in turn."""

    def __init__(self, shuffles: Iterable[Sequence[Any]]) -> None:
        self._shuffles = iter(shuffles)

    def shuffle(self, cards: Sequence[T], *label: Label) -> list[T]:
        return list(next(self._shuffles))


class RecordedChance:
    """Passes on another chance's shuffles, and keeps each with its label."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self.shuffles: list[tuple[tuple[Label, ...], Sequence[Any]]] = []

    def shuffle(self, cards: Sequence[T], *label: Label) -> list[T]:
        order = self._chance.shuffle(cards, *label)
        self.shuffles.append((label, tuple(order)))
        return order


def _stream(seed: str, label: tuple[Label, ...], size: int) -> bytes:
    # The key has a fixed length, so no seed and label can be mistaken for another pair.
    key = hashlib.sha256(seed.encode()).digest()
    return hashlib.shake_256(key + "/".join(map(str, label)).encode()).digest(size)
