"""Where cards lie.

The rules, each seat's observer and the sampler all keep their cards in these classes. In the rules
a place holds the true cards, in an observer None for each unknown one, and in the sampler tokens.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeAlias

from engine.kit._errors import RulesError
from engine.options import Options

Card: TypeAlias = Any  # an int or a str, whichever the game uses
Cards: TypeAlias = Iterable[Card] | Callable[[int, Options], Iterable[Card]]


class Spot(NamedTuple):
    """One position in a pile, row or grid."""

    place: "Place"
    slot: int

    @property
    def card(self) -> Card:
        """The card that lies here, or None in a grid's gap."""
        return self.place._cards[self.slot]

    @property
    def is_face_up(self) -> bool:
        return bool(self.place._up[self.slot])


_new_spot = tuple.__new__  # three times as quick as calling the class


class Place:
    """Cards that lie together. The rules read a place like a list, and cannot change it."""

    __slots__ = ("_cards", "_open", "_private", "_start", "_up", "name", "owner")

    def __init__(self, cards: Cards, face_up: bool, private: bool) -> None:
        self.name = ""  # as events call it: `deck`, or `hands[2]`
        self.owner: int | None = None
        self._start = cards if callable(cards) else tuple(cards)
        self._open = face_up  # whether a card that arrives is laid face up
        self._private = private  # whether its owner sees the face-down cards
        self._cards: list[Any] = []
        self._up: list[bool | None] = []  # for each card; None marks a gap in a grid

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards.copy())  # so that a loop may move the cards

    def __contains__(self, card: object) -> bool:
        return card in self._cards

    def __getitem__(self, slot: int | slice) -> Card:
        return self._cards[slot]

    def __repr__(self) -> str:
        return f"<{self.name}: {self._cards}>"

    def at(self, slot: int) -> Spot:
        """One position, to move a card from or to. -1 is the last."""
        size = len(self._cards)
        if not -size <= slot < size:
            raise RulesError(f"{self.name} has {size} positions, so there is no position {slot}.")
        return _new_spot(Spot, (self, int(slot) % size))

    def _lay(self, cards: list[Card]) -> None:
        self._cards, self._up = cards, [self._open] * len(cards)

    def _filled(self) -> Iterable[int]:
        return range(len(self._cards))

    def _take(self, slots: Sequence[int]) -> list[Any]:
        """Takes a card from each slot in turn. Several come from the start, or off the top."""
        cards, count = self._cards, len(slots)
        if count == 1:
            del self._up[slots[0]]
            return [cards.pop(slots[0])]
        part = slice(count) if slots[0] == 0 else slice(None, -count - 1, -1)
        taken = cards[part]
        del cards[part], self._up[part]
        return taken

    def _put(self, slots: Sequence[int], cards: Sequence[Any], face_up: bool) -> None:
        """Lays the cards in slots that follow each other. A hand takes no slots."""
        first = slots[0] if slots else 0
        self._cards[first:first] = cards
        self._up[first:first] = [face_up] * len(cards)

    def _copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.name, twin.owner, twin._start = self.name, self.owner, ()
        twin._open, twin._private = self._open, self._private
        twin._cards, twin._up = self._cards.copy(), self._up.copy()
        return twin


class Pile(Place):
    """A stack, whose last card is on top. A face-up pile always shows its top card."""

    __slots__ = ()

    def __init__(self, cards: Cards = (), *, face_up: bool = False) -> None:
        super().__init__(cards, face_up, private=False)

    @property
    def top(self) -> Card:
        if not self._cards:
            raise RulesError(f"{self.name} is empty, so it has no top card.")
        return self._cards[-1]


class Hand(Place):
    """Cards that their owner sees, in an order that tells the other seats nothing."""

    __slots__ = ()

    def __init__(self, cards: Cards = (), *, face_up: bool = False) -> None:
        super().__init__(cards, face_up, private=True)

    def at(self, slot: int) -> Spot:
        raise RulesError(f"A hand has no positions. Name a card of {self.name} with card=...")

    def _remove(self, cards: Sequence[Any]) -> None:
        """Takes out each of these cards, or an unknown one in its place."""
        held = self._cards
        for card in cards:
            held.remove(card if card in held else None)
        del self._up[len(held) :]


class Row(Place):
    """Cards side by side in the order that they came, such as a market or a trick."""

    __slots__ = ()

    def __init__(self, cards: Cards = (), *, face_up: bool = True, private: bool = False) -> None:
        super().__init__(cards, face_up and not private, private)


class Grid(Place):
    """Slots, numbered row by row from 0. A card that leaves one leaves a gap."""

    __slots__ = ("columns",)

    def __init__(self, columns: int, rows: int = 1) -> None:
        super().__init__((None,) * (columns * rows), face_up=False, private=False)
        self.columns = columns

    def __len__(self) -> int:
        return len(self._up) - self._up.count(None)

    def __iter__(self) -> Iterator[Card]:
        return iter([card for card in self._cards if card is not None])

    @property
    def slots(self) -> list[int]:
        """The slots that hold a card."""
        return list(filled_and_face_down(tuple(self._up))[0])

    @property
    def face_down(self) -> list[int]:
        """The slots that hold a face-down card."""
        return list(filled_and_face_down(tuple(self._up))[1])

    @property
    def showing(self) -> list[Card]:
        """For each slot its face-up card, or None."""
        return [card if up else None for card, up in zip(self._cards, self._up, strict=True)]

    def _lay(self, cards: list[Card]) -> None:
        self._cards, self._up = cards, [None] * len(cards)

    def _filled(self) -> Iterable[int]:
        return self.slots

    def _take(self, slots: Sequence[int]) -> list[Any]:
        taken = []
        for slot in slots:
            taken.append(self._cards[slot])
            self._cards[slot] = self._up[slot] = None
        return taken

    def _put(self, slots: Sequence[int], cards: Sequence[Any], face_up: bool) -> None:
        for index, slot in enumerate(slots):
            self._cards[slot], self._up[slot] = cards[index], face_up

    def _copy(self) -> Self:
        twin = Place._copy(self)
        twin.columns = self.columns
        return twin


@lru_cache(maxsize=4096)
def filled_and_face_down(ups: tuple[bool | None, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Which slots of a grid hold a card, and which a face-down one."""
    filled = tuple([slot for slot, up in enumerate(ups) if up is not None])
    return filled, tuple([slot for slot in filled if not ups[slot]])


def exchange(place: Place, slot: int, other: Place, other_slot: int) -> None:
    """Makes two cards change places, each with its facing."""
    place._cards[slot], other._cards[other_slot] = other._cards[other_slot], place._cards[slot]
    place._up[slot], other._up[other_slot] = other._up[other_slot], place._up[slot]
