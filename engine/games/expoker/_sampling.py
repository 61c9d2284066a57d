"""Samples of an Expoker view: what lies open is copied, and the rest comes of an invented past."""

from random import Random
from typing import cast

from engine import game
from engine.game import Event, History
from engine.games.expoker import _events as ev
from engine.games.expoker._cards import JOKER, JOKERS
from engine.games.expoker._hidden_hands import Evidence
from engine.games.expoker._rules import State
from engine.games.expoker._view import TURNS, Observer, View

DECISIONS = (*TURNS, ev.TargetNamed, ev.PartnerNamed, ev.GiftChosen)


class Sampler(game.Sampler[State]):
    def __init__(self, history: History) -> None:
        super().__init__(history)
        state, events = self.template, history.events()
        state._events, self._open_bids = _with_hindsight(events)
        self._seat = history.seat
        observer = cast(Observer, state._observer(history.seat))
        _copy_view(state, observer.view((), history.time_left, False))
        _set_mover(state, observer, events)
        self._mark_decisions(history, DECISIONS)

        self._evidence = Evidence(history.seat, history.players, state._events)
        # A Joker leaves the deck only at the start of a round, face up.
        dealt = sum(e.table.count(JOKER) for e in events if type(e) is ev.RoundStarted)
        self._jokers_in_deck = JOKERS[dealt:] if history.options["jokers"] else ()
        self._final_hands = [e.cards for e in events if type(e) is ev.HandShown]

    def deal(self, state: State, rng: Random) -> None:
        state._origins = {self._seat: self.template}
        hands, state._deck, filled_in = self._evidence.invent(rng)
        for joker in self._jokers_in_deck:
            state._deck.insert(rng.randint(0, len(state._deck)), joker)
        for seat, hand in hands.items():
            state._hands[seat] = list(self._final_hands[seat]) if self._final_hands else hand

        events = state._events
        for place, event in filled_in.items():
            events[place] = event
        for place in self._open_bids:
            match events[place]:
                case ev.BidPlaced(seat, str(bid)):
                    state._bids[seat] = bid
        match events[-1]:
            case ev.GiftChosen(seat, gift):
                gift = gift or rng.choice(state._hands[seat])
                state._first_gift = seat, gift
                events[-1] = ev.GiftChosen(seat, gift)


def _copy_view(state: State, view: View) -> None:
    state.round, state._phase = view.round, view.phase
    state._hands[view.seat] = list(view.hand)
    state._table, state._discards = list(view.table), list(view.discards)
    state._targets = [suit for suit in view.targets if suit]
    state._waiting = list(view.waiting)


def _set_mover(state: State, observer: Observer, events: list[Event]) -> None:
    match events[-2:]:
        case [_, ev.TradeOpened(seat)]:
            state.to_move = seat
        case [_, ev.PartnerNamed(seat, partner)]:
            state.to_move, state._partner = seat, partner
        case [ev.PartnerNamed(_, partner), ev.GiftChosen()]:
            state.to_move = state._partner = partner
        case _ if observer.phase == "target":
            state.to_move = len(state._targets)
        case _:
            state.to_move = observer.yet_to_act[0] if observer.phase == "turn" else None


def _with_hindsight(events: list[Event]) -> tuple[list[Event], list[int]]:
    """Fills in the bids and gifts that came to light. Also gives the places of unshown bids."""
    known, bids = events.copy(), {}
    for place, event in enumerate(events):
        if type(event) is ev.BidPlaced:
            bids[event.seat] = place
        elif type(event) is ev.BidsShown:
            for seat, card in event.bids:
                known[bids.pop(seat)] = ev.BidPlaced(seat, card)
        elif type(event) is ev.Traded:
            known[place - 2] = ev.GiftChosen(event.seat, event.given)
            known[place - 1] = ev.GiftChosen(event.partner, event.received)
    return known, list(bids.values())
