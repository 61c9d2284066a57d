"""The actions, and which of them are legal."""

from collections.abc import Sequence
from itertools import permutations
from typing import Literal

from engine.game import Action
from engine.games.expoker._cards import DECK, JOKER, SUITS, can_capture, can_swap, strength

Phase = Literal["target", "turn", "trade", "give", "over"]


class Target(Action, frozen=True):
    """Name the suit that you will collect."""

    suit: str


class Swap(Action, frozen=True):
    """Exchange a card for a table card of the same colour or rank."""

    card: str
    table_card: str


class Capture(Action, frozen=True):
    """Show a card and keep it, and take a weaker table card of its suit."""

    card: str
    table_card: str


class Sweep(Action, frozen=True):
    """Discard a card, and take the two or more table cards that it could capture."""

    card: str


class Bid(Action, frozen=True):
    """Lay a card face down, for a Joker on the table."""

    card: str


class Discard(Action, frozen=True):
    """Throw a card away, face up."""

    card: str


class Trade(Action, frozen=True):
    """After your Queen: name the seat to trade with."""

    partner: int


class Give(Action, frozen=True):
    """Choose your card for a trade."""

    card: str


ACTIONS = (
    *map(Target, SUITS),
    *map(Trade, range(4)),
    *(kind(card) for kind in (Discard, Give) for card in (*DECK, JOKER)),
    *(kind(card) for kind in (Sweep, Bid) for card in DECK if strength(card)),
    *(Capture(*pair) for pair in permutations(DECK, 2) if can_capture(*pair)),
    *(Swap(*pair) for pair in permutations(DECK, 2) if can_swap(*pair)),
)


def legal_targets(targets: Sequence[str | None], unique: int) -> tuple[Action, ...]:
    return tuple(Target(suit) for suit in SUITS if not (unique and suit in targets))


# For each card in a hand: its swaps and its captures, by table card, and its discard.
_USES = {
    card: (
        {other: Swap(card, other) for other in DECK if can_swap(card, other)},
        {other: Capture(card, other) for other in DECK if can_capture(card, other)},
        Discard(card),
    )
    for card in (*DECK, JOKER)
}


def legal_turns(hand: Sequence[str], table: Sequence[str]) -> tuple[Action, ...]:
    actions: list[Action] = []
    is_auction = JOKER in table
    for card in dict.fromkeys(hand):  # two Jokers are one choice
        swaps, captures, discard = _USES[card]
        for other in table:
            if other in swaps:
                actions.append(swaps[other])
        weaker = 0
        for other in table:
            if other in captures:
                actions.append(captures[other])
                weaker += 1
        if weaker >= 2:
            actions.append(Sweep(card))
        if is_auction and strength(card):
            actions.append(Bid(card))
        actions.append(discard)
    return tuple(actions)


def legal_trades(seat: int, hand_sizes: Sequence[int]) -> tuple[Action, ...]:
    return tuple(Trade(other) for other, size in enumerate(hand_sizes) if size and other != seat)


def legal_gifts(hand: Sequence[str]) -> tuple[Action, ...]:
    return tuple(map(Give, dict.fromkeys(hand)))
