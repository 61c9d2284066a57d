"""Each seat's chance to win at Expoker, for taking luck out of results. It needs numpy.

A set of cards is one number: 13 bits for each suit, and above them a count of Jokers.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from engine.estimate import Floats, Ints, Moments
from engine.estimate.network import Positions, forecast, least_of_others, load_weights, stack
from engine.game import StoredGame
from engine.games.expoker import _events as ev
from engine.games.expoker._cards import DECK, JOKER, RANKS, SUITS, can_capture, points, strength
from engine.games.expoker._rules import State

WEIGHTS_FILE = Path(__file__).with_name("_estimate.npz")

_CARDS = (*DECK, JOKER)
_KIND = {card: kind for kind, card in enumerate(_CARDS)}
_BIT = {card: 1 << kind for card, kind in _KIND.items()}
_JOKER = len(DECK)
_ORDINARY = _BIT[JOKER] - 1
_ONE_SUIT = (1 << len(RANKS)) - 1
_TABLE, _NOWHERE = -1, -2  # where a new card goes, if not to a seat's hand
_UNNAMED = -1


def estimate(stored: StoredGame) -> Moments:
    weights = load_weights(WEIGHTS_FILE)
    positions = describe(stored)
    return judge(weights["shape"], positions, *forecast(weights, positions))


def judge(shape: Floats, positions: Positions, scores: Floats, variance: Floats) -> Moments:
    sharpness, per_seat = shape
    return positions.moments((sharpness + per_seat * (1 - 2 / len(scores))) * scores, variance)


def _as_set(cards: Iterable[str]) -> int:
    return sum(map(_BIT.__getitem__, cards))


def _follow(stored: StoredGame) -> Ints:
    """[field, moment]: how things stood just before each card was first seen.

    Dealing is the last thing that a move does, so all but the table can be read after the move.
    """
    state = State(stored.players, stored.options, stored.chance)
    notes: list[int] = []
    unseen = _ORDINARY + 2 * _BIT[JOKER] * state.options["jokers"]
    seats, events = range(state.players), state.events

    def note(move: int, hands: list[int], shown: Sequence[str], to: int, among: int) -> None:
        """Notes the cards of one deal, or with none, a moment that has no chance in it."""
        nonlocal unseen
        order = [state.to_move, *state._waiting] if state._phase == "turn" else state._waiting
        table = _as_set(state._table) - _as_set(shown) * (to == _TABLE)
        rest = [SUITS.index(suit) for suit in state._targets]
        rest += [_UNNAMED] * (state.players - len(rest))
        rest += [order.index(seat) if seat in order else len(seats) for seat in seats]
        rest += [strength(state._bids[seat]) if seat in state._bids else 0 for seat in seats]
        lead = (state.round - (not state._table)) * state.options["rotate_lead"]
        stage = state.to_move is not None, lead
        if not shown:
            notes.extend((move, 0, _NOWHERE, 1, unseen, table, 0, *stage, *hands, *rest))
        for place, card in enumerate(shown, start=1):
            moment = move, _KIND[card], to, unseen & among, unseen, table, len(shown) - place
            notes.extend((*moment, *stage, *hands, *rest))
            unseen -= _BIT[card]
            if to == _TABLE:
                table += _BIT[card]
            else:
                hands[to] += _BIT[card]

    hands = [0] * state.players
    for seat in seats:
        note(0, hands, state._hands[seat], seat, _ORDINARY)
    for move, action in enumerate(stored.moves, start=1):
        before = len(events)
        state.apply(action)
        shown, among = _dealt(events[before:])
        if shown or stored.every_move or state.to_move is None:
            hands = [_as_set(hand) for hand in state._hands]
            for seat, card in state._bids.items():
                hands[seat] += _BIT[card]
            note(move, hands, shown, _TABLE, among)
    return np.array(notes).reshape(-1, 9 + 4 * state.players).T


def _dealt(events: Sequence[Any]) -> tuple[Sequence[str], int]:
    """The cards that these events put on the table, and a mask of those that they could be."""
    if type(events[-1]) is ev.RoundStarted:
        return events[-1].table, ~0
    # A refill shuffles until it finds a card that is not a Joker, so each of those is as likely.
    return [event.card for event in events if type(event) is ev.Refilled], _ORDINARY


def _tabulate(combine: np.ufunc, values: Iterable[int], dtype: type = np.float32) -> Any:
    """Combines a value for each rank, for all 8,192 ways to hold one suit."""
    table: Any = np.zeros(1, dtype)
    for value in values:
        table = np.concatenate([table, combine(table, value)])
    return table


_SUIT = DECK[: len(RANKS)]
_POINTS = _tabulate(np.add, map(points, _SUIT))
_COUNT = _tabulate(np.add, [1] * len(_SUIT))
_HIGHEST = _tabulate(np.maximum, map(points, _SUIT))
_STRONGEST = _tabulate(np.maximum, map(strength, _SUIT))
_CHEAPNESS = _tabulate(np.maximum, [11 - points(card) for card in _SUIT])  # of the card to give up
_JACK, _QUEEN, _KING, _ACE = (_tabulate(np.add, [c[0] == r for c in _SUIT]) for r in "JQKA")
_CAPTURES = _tabulate(
    np.bitwise_or, [_as_set(c for c in _SUIT if can_capture(own, c)) for own in _SUIT], np.int64
)
_STEPS = np.arange(len(SUITS))[:, None, None]


def _by_suit(cards: Ints, targets: Ints) -> Ints:
    """Splits sets of cards four ways: the target, its twin, and the other colour's two suits."""
    return cards >> len(RANKS) * (targets ^ _STEPS) & _ONE_SUIT


def describe(stored: StoredGame) -> Positions:
    """The position after every card that each moment could have shown, as [seat, outcome]."""
    notes, players = _follow(stored), stored.players
    move, came, _, among = notes[:4]
    copies = among[:, None] >> np.arange(len(_CARDS))
    copies[:, :_JOKER] &= 1
    moment, kind = copies.nonzero()
    outcomes = notes.take(moment, 1)
    to, _, unseen, table, to_deal, is_open, lead = outcomes[2:9]
    hands, targets, wait, bid = outcomes[9:].reshape(4, players, -1)
    seat, card = np.arange(players)[:, None], (1 << kind) * (to != _NOWHERE)
    hands, table, unseen = hands + card * (to == seat), table + card * (to == _TABLE), unseen - card

    is_named = targets != _UNNAMED
    early = np.count_nonzero(~is_named[-1])
    suits = _by_suit(hands[:, :early], np.zeros((1, 1), int))
    appeal = 2 * _POINTS[suits] + _POINTS[suits[[1, 0, 3, 2]]] + 8 * _ACE[suits]
    targets[:, :early] = np.where(is_named[:, :early], targets[:, :early], appeal.argmax(0))

    held, to_come = _by_suit(hands, targets), _by_suit(unseen, targets)
    is_waiting, is_next = wait < players, wait == 0
    offered = _by_suit(table, targets) * is_waiting
    has_joker = hands >> _JOKER > 0
    jokers_to_come, joker_on_offer = unseen >> _JOKER, (table >> _JOKER > 0) & is_waiting
    deck = (np.bitwise_count(unseen & _ORDINARY) + jokers_to_come).astype(np.float32)
    late = np.minimum(deck / 30, 1)
    own, offer_points, high = _POINTS[held], _POINTS[offered], _HIGHEST[offered]
    score = own[0] + has_joker * own[1] - own[2] - own[3]
    twin_worth = np.where(has_joker, 1, np.float32(0.3) * (jokers_to_come + (table >> _JOKER) > 0))
    reach = _CAPTURES[held[:2]]
    prospects, within_reach = _POINTS[reach & to_come[:2]], reach & offered[:2]
    captures = _HIGHEST[within_reach]
    strongest, count, kings = _STRONGEST[held], _COUNT[held], _KING[held]
    cheap, worst = _CHEAPNESS[held], _HIGHEST[held[2:]].max(0)
    has_colour = np.array([count[0] + count[1], count[2] + count[3]]) > 0
    can_take = has_colour.repeat(2, 0) * offered
    on_offer = _COUNT[offered]
    fits = np.array([on_offer[0] + on_offer[1], on_offer[2] + on_offer[3]]) > 0
    can_haul = (kings * fits.repeat(2, 0)).any(0)
    haul = offer_points[0] + twin_worth * offer_points[1] - offer_points[2] - offer_points[3]
    given_up = np.minimum(11 - cheap[0], (11 - cheap[1]) * twin_worth + 11 * (count[1] == 0))
    swap = np.maximum(np.maximum(high[0], high[1] * twin_worth) - given_up, 0) * has_colour[0]
    shed = np.maximum(worst - 11 + _CHEAPNESS[offered[2:]].max(0), 0)
    capture = np.maximum(captures[0], captures[1] * twin_worth)
    best = np.maximum(np.maximum(capture, swap), haul * can_haul)
    power = np.where(bid > 0, bid, strongest.max(0) * joker_on_offer)
    outbids = (power > -least_of_others(-power)) & ~has_joker
    kinship = targets[:, None] ^ targets
    same_target, twin_target = (kinship == 0).sum(1) - 1, (kinship == 1).sum(1)
    king_on_offer, ace_on_offer = _KING[can_take].max(0), _ACE[can_take]

    inputs = [
        1,
        2 / players,
        deck,
        np.minimum(deck, 8),
        to_deal,
        is_named,
        jokers_to_come,
        (seat - lead) % players / players,
        same_target,
        twin_target,
        # The hand
        score + least_of_others(-score),
        *own[:2],
        own[2] + own[3],
        worst,
        count[0] + count[1],
        count[2] + count[3],
        np.minimum(count.sum(0), 3) * late,
        *(strongest[:2] * late),
        *cheap[:2],
        cheap[2:].max(0),
        _ACE[held[0]],
        (kings[0] + kings[1]) * late,
        (kings[2] + kings[3]) * late,
        kings.any(0),
        _QUEEN[held].sum(0),
        _JACK[held].sum(0),
        has_joker,
        own[1] * twin_worth * ~has_joker,
        # The cards to come
        *_POINTS[to_come[:2]],
        prospects[0],
        prospects[1],
        prospects[1] * twin_worth,
        _KING[to_come].sum(0),
        _ACE[to_come[0]],
        # The table
        is_waiting,
        is_next,
        *captures,
        capture,
        _POINTS[within_reach[0]] - captures[0],
        swap,
        shed,
        *high[:2],
        haul * can_haul,
        can_haul,
        best,
        best * is_next,
        king_on_offer * late,
        king_on_offer * late * is_next,
        ace_on_offer[0] * (_POINTS[to_come[0]] - prospects[0]),
        ace_on_offer[1] * (_POINTS[to_come[1]] - prospects[1]) * twin_worth,
        _POINTS[_CAPTURES[can_take[0]] & ~reach[0] & to_come[0]],
        # Jokers
        joker_on_offer * ~has_joker,
        bid > 0,
        outbids,
        outbids * (own[1] + prospects[1] / 2),
    ]
    first = np.searchsorted(moment, np.arange(len(move)))
    return Positions(
        moves=move,
        first=first,
        came=(kind == came[moment]).nonzero()[0],
        odds=copies[moment, kind] / copies.sum(1)[moment],
        inputs=stack(score.shape, inputs),
        points=score,
        is_open=is_open > 0,
    )
