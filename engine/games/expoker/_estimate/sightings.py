"""Plays a game again, and notes how things stood just before each card was first seen."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from engine.estimate import Ints
from engine.game import StoredGame
from engine.games.expoker import _events as ev
from engine.games.expoker._cards import JOKER, SUITS, strength
from engine.games.expoker._estimate.card_sets import BIT, KIND, ORDINARY, as_set
from engine.games.expoker._rules import State

TABLE, NOWHERE = -1, -2  # where a new card goes, if not to a seat's hand
UNNAMED = -1


class Sightings(NamedTuple):
    """Each array's last axis is by moment."""

    move: Ints
    came: Ints  # the card's kind
    goes_to: Ints
    possible: Ints  # the set of cards that it could be
    unseen: Ints
    to_deal: Ints  # how many more cards come before anyone acts
    is_open: Ints
    next_lead: Ints
    table: Ints  # a set, as are `possible` and `unseen`
    hands: Ints  # [seat, moment]: sets, with any card that is bid
    targets: Ints  # [seat, moment]
    wait: Ints  # [seat, moment]: how many act before it in this round, or the seats if it is done
    bids: Ints  # [seat, moment]: the strength of its bid, or 0


def follow(stored: StoredGame) -> Sightings:
    """Dealing is the last thing that a move does, so all but the table is read after the move."""
    state = State(stored.players, stored.options, stored.chance)
    notes: list[int] = []
    unseen = ORDINARY + 2 * BIT[JOKER] * state.options["jokers"]
    seats, events = range(state.players), state.events

    def note(move: int, hands: list[int], shown: Sequence[str], to: int, among: int) -> None:
        """Notes the cards of one deal, or with none, a moment that has no chance in it."""
        nonlocal unseen
        order = [state.to_move, *state._waiting] if state._phase == "turn" else state._waiting
        order = order * (state.to_move is not None)
        rest = [SUITS.index(suit) for suit in state._targets]
        rest += [UNNAMED] * (state.players - len(rest))
        rest += [order.index(seat) if seat in order else len(seats) for seat in seats]
        rest += [strength(state._bids[seat]) if seat in state._bids else 0 for seat in seats]
        lead = (state.round - (not state._table)) * state.options["rotate_lead"]
        stage = state.to_move is not None, lead
        table = as_set(state._table) - as_set(shown) * (to == TABLE)
        if not shown:
            notes.extend((move, 0, NOWHERE, 1, unseen, 0, *stage, table, *hands, *rest))
        for place, card in enumerate(shown, start=1):
            moment = move, KIND[card], to, unseen & among, unseen, len(shown) - place
            notes.extend((*moment, *stage, table, *hands, *rest))
            unseen -= BIT[card]
            if to == TABLE:
                table += BIT[card]
            else:
                hands[to] += BIT[card]

    hands = [0] * state.players
    for seat in seats:
        note(0, hands, state._hands[seat], seat, ORDINARY)
    for move, action in enumerate(stored.moves, start=1):
        followed = len(events)
        state.apply(action)
        shown, among = _dealt(events[followed:])
        if shown or stored.every_move or state.to_move is None:
            hands = [as_set(hand) for hand in state._hands]
            for seat, card in state._bids.items():
                hands[seat] += BIT[card]
            note(move, hands, shown, TABLE, among)

    singles = Sightings._fields.index("hands")
    fields = np.array(notes).reshape(-1, singles + 4 * state.players).T.copy()
    return Sightings._make([*fields[:singles], *np.split(fields[singles:], 4)])


def _dealt(events: Sequence[Any]) -> tuple[Sequence[str], int]:
    """The cards that these events put on the table, and a mask of those that they could be."""
    if type(events[-1]) is ev.RoundStarted:
        return events[-1].table, ~0
    # A refill shuffles until it finds a card that is not a Joker, so each of those is as likely.
    return [event.card for event in events if type(event) is ev.Refilled], ORDINARY
