"""Guesses the hands at the end of the round, by playing it out in many positions at once.

Each seat takes the action that adds most to the worth of its hand, much as `steady` does.
No new card is dealt.
"""

from typing import NamedTuple

import numpy as np

from engine.estimate import Floats, Ints
from engine.games.expoker._cards import (
    DECK,
    JOKER,
    SUITS,
    TABLE_SIZE,
    can_capture,
    can_swap,
    points,
    rank,
    strength,
)
from engine.games.expoker._estimate.card_sets import (
    BIT,
    CARDS,
    JOKER_KIND,
    ORDINARY,
    POINTS,
    by_suit,
)

_NONE = len(CARDS)  # the kind in an empty place
_NEVER = np.float32(-1000)  # the gain of an action that is not allowed
_BITS = np.array([*BIT.values(), 0])
_STRENGTH = np.array([*map(strength, CARDS), 0], np.int8)
_JACK, _QUEEN, _KING = (np.array([rank(c) == r for c in CARDS] + [False]) for r in "JQK")
_SWAPS, _CAPTURES = (
    np.pad([[rule(own, other) for other in DECK] for own in DECK], (0, 2)).ravel()
    for rule in (can_swap, can_capture)
)


def _tabulate_worth() -> Floats:
    """By the deck's size, the target, having a Joker and the kind, flattened.

    Beyond its points a card has a promise, which fades as the deck runs down.
    """
    worth = np.zeros((len(CARDS) + 2, len(SUITS), 2, _NONE + 1), np.float32)
    early, has_joker = np.arange(len(worth))[:, None] / 40, np.arange(2)
    for target, suit in enumerate(SUITS):
        for kind, card in enumerate(DECK):
            kinship = SUITS.index(card[-1]) ^ target
            weight = (1, has_joker, 0.7 * early - 1, 0.7 * early - 1)[kinship]
            promise = 4 + 6 * (card[0] == "K" or card == "A" + suit)
            worth[:, target, :, kind] = weight * points(card) + early * promise
        worth[:, target, :, JOKER_KIND] = 4 * early
    return worth.ravel()


_WORTH = _tabulate_worth()


class Round(NamedTuple):
    """Each array's last axis is by position. See `Sightings`."""

    hands: Ints
    targets: Ints
    wait: Ints
    bids: Ints
    table: Ints
    deck: Ints  # its size


def hands_after(now: Round) -> Ints:
    now = now._replace(hands=now.hands.copy(), bids=now.bids.copy(), table=now.table.copy())
    for turn in range(len(now.hands)):
        seat, at = (now.wait == turn).nonzero()
        if len(at):
            _take_turn(now, seat, at)
    highest = (now.bids == now.bids.max(0)) & (now.bids > 0)
    seat, at = (highest & (highest.sum(0) == 1)).nonzero()
    now.hands[seat, at] += BIT[JOKER] - _cheapest(now, seat, at, now.bids[seat, at])
    return now.hands


def _kinds(cards: Ints) -> Ints:
    """[place, position]: the kinds in each set, with one place at least."""
    cards = np.minimum(cards, cards & ORDINARY | BIT[JOKER])
    lowest = np.empty((np.bitwise_count(cards).max(initial=1), len(cards)), np.int64)
    for place in lowest:
        place[:] = cards & -cards
        cards -= place
    return np.where(lowest, np.bitwise_count(lowest - 1), _NONE).astype(np.intp)


def _worths(now: Round, seat: Ints, at: Ints, kinds: Ints) -> Floats:
    """What these cards are worth to the seat. Only a first Joker brings in the twin suit."""
    hand, target, deck = now.hands[seat, at], now.targets[seat, at], now.deck[at]
    jokers = hand >> JOKER_KIND
    row = ((deck * len(SUITS) + target) * 2 + (jokers > 0)) * (_NONE + 1)
    first_joker = (POINTS[by_suit(hand, target)[1, 0]] + 0.3 * deck) * (jokers < 2)
    return np.asarray(_WORTH[row + kinds] + (kinds == JOKER_KIND) * first_joker.astype("f4"))


def _cheapest(now: Round, seat: Ints, at: Ints, of: Ints | None = None) -> Ints:
    """The card that the seat would miss least, as a set. `of` is a strength that it must have."""
    held = _kinds(now.hands[seat, at])
    barred = held == _NONE if of is None else _STRENGTH[held] != of
    costs = _worths(now, seat, at, held) - _NEVER * barred
    return np.asarray(_BITS[held[costs.argmin(0), np.arange(len(at))]])


def _take_turn(now: Round, seat: Ints, at: Ints) -> None:
    hand, table, each = now.hands[seat, at], now.table[at], np.arange(len(at))
    held, offered = _kinds(hand), _kinds(table & ORDINARY)
    worths = _worths(now, seat, at, np.vstack([held, offered, np.full_like(at, JOKER_KIND)]))
    cost, worth, joker = worths[: len(held)], worths[len(held) : -1], worths[-1]
    pairs = held * (_NONE + 1) + offered[:, None]  # [table card, own card, position]
    swaps, captures = _SWAPS[pairs], _CAPTURES[pairs]

    # The gain of each kind of action, by the card that it uses
    swapped = (worth[:, None] + _NEVER * ~swaps).max(0)
    swapped = np.where(_KING[held] & swaps.any(0), worth.sum(0), swapped)
    captured = (worth[:, None] + _NEVER * ~captures).max(0)
    swept = (worth[:, None] * captures).sum(0) + _NEVER * (captures.sum(0, np.int8) < 2)
    has_joker = hand >> JOKER_KIND > 0
    bid = np.where(has_joker, now.deck[at].astype("f4") / 10, joker) - cost
    bid += _NEVER * ((_STRENGTH[held] == 0) | (table <= ORDINARY))
    gains = np.array([captured, swapped - cost, swept - cost, bid, _NEVER * (held == _NONE) - cost])
    best = gains.max(1)
    action = best.argmax(0)
    used = gains[action, :, each].argmax(1)
    card = held[used, each]

    # With cards still to be laid out, one of them will probably spare it a loss.
    is_short = np.bitwise_count(table & ORDINARY) + (table >> JOKER_KIND) < TABLE_SIZE
    action[(best.max(0) < 0) & is_short & (now.deck[at] > 0) | (hand == 0)] = -1
    capture, swap, sweep, bids, discard = action == np.arange(len(gains))[:, None]
    reach = np.where(swap, swaps[:, used, each], captures[:, used, each])
    taken = _BITS[offered[(worth + _NEVER * ~reach).argmax(0), each]] * (capture | swap)
    taken += (_BITS[offered] * reach).sum(0) * sweep
    taken = np.where(swap & _KING[card], table & ORDINARY, taken)
    now.hands[seat, at] += taken - _BITS[card] * (swap | sweep | discard)
    table += _BITS[card] * swap - taken
    now.table[at] = np.where(swap & _JACK[card], table & ~ORDINARY, table)
    now.bids[seat, at] = _STRENGTH[card] * bids
    _trade(now, seat[swap & _QUEEN[card]], at[swap & _QUEEN[card]])


def _trade(now: Round, seat: Ints, at: Ints) -> None:
    """With the seat that holds most cards. Each gives the one that it would miss least."""
    sizes = np.bitwise_count(now.hands[:, at]) * (np.arange(len(now.hands))[:, None] != seat)
    seat, at, partner = (values[sizes.any(0)] for values in (seat, at, sizes.argmax(0)))
    gained = _cheapest(now, partner, at) - _cheapest(now, seat, at)
    now.hands[seat, at] += gained
    now.hands[partner, at] -= gained
