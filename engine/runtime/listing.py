"""A stand-in for what `os.scandir` returns, which `glob` and `os.walk` rest on."""

from collections.abc import Iterable, Iterator
from typing import Self, TypeVar

Entry = TypeVar("Entry")


class Listing(Iterator[Entry]):
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = iter(entries)

    def __next__(self) -> Entry:
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def close(self, *_: object) -> None:
        pass

    __exit__ = close
