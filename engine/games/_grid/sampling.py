"""Samples of a view: the round is played again as it was seen, and the rest is dealt."""

from collections import Counter
from random import Random
from typing import Any

from engine import game
from engine.game import Event, History, unhandled
from engine.games._grid import events as ev
from engine.games._grid.actions import Draw, Flip, Keep, Reject, Take
from engine.games._grid.layout import Card
from engine.games._grid.rules import State

DECISIONS = (ev.Flipped, ev.Took, ev.Drew, ev.Kept, ev.Rejected)


class Sampler(game.Sampler[State[Any, Any]]):
    def __init__(self, history: History) -> None:
        super().__init__(history)
        state, events = self.template, history.events()
        start = max(place for place, e in enumerate(events) if type(e) is ev.RoundStarted)
        _resume_after(state, events[:start])
        _replay_round(state, events[start:])
        self._mark_decisions(history, DECISIONS)
        for seat, place in enumerate(state._last_decision):
            if seat != history.seat and place and type(events[place - 1]) is ev.Reshuffled:
                state._last_decision[seat] -= 1  # its draw began with that shuffle

        # A drawn card stays on the pile until it is played.
        last = events[-1]
        self._drawer = last.seat if isinstance(last, ev.Drew) else None
        self._drawn = [state._pile.pop()] if self._drawer == history.seat else []
        state._events = _with_draws_shown(events if self._drawer is None else events[:-1])
        # After a reshuffle the pile is the old discards, and no face-down card can be in it.
        self._known_pile = state._pile if state._reshuffles else []
        seen = _face_up(state) + self._drawn + self._known_pile
        self._unseen = list((Counter(state._layout.deck) - Counter(seen)).elements())

    def deal(self, state: State[Any, Any], rng: Random) -> None:
        state._origins = dict.fromkeys(range(state.players), self.template)
        unseen, known_pile = self._unseen.copy(), self._known_pile.copy()
        rng.shuffle(unseen)
        rng.shuffle(known_pile)
        for grid, slots in zip(state._grids, state._face_down, strict=True):
            for slot in slots:
                grid[slot] = unseen.pop()
        state._pile = unseen + known_pile + self._drawn
        if self._drawer is not None:
            state._events.append(ev.Drew(self._drawer, state._pile[-1]))


def _resume_after(state: State[Any, Any], earlier_rounds: list[Event]) -> None:
    """Carries over all that one round leaves to the next."""
    for event in reversed(earlier_rounds):
        match event:
            case ev.RoundEnded():
                state.round, state._totals = event.round + 1, event.totals
            case ev.Closed():
                state._last_closer = event.seat
            case ev.RoundStarted():
                return


def _replay_round(state: State[Any, Any], events: list[Event]) -> None:
    """Puts each card in its place just before it is seen, and lets the rules do all else."""
    grids = state._grids
    for event in events:
        if type(event) is ev.Revealed:  # too late otherwise, as the last move also scores
            grids[event.seat][event.slot] = event.card
    for event in events:
        match event:
            case ev.Drew(_, drawn):
                state.apply(Draw())
                if drawn is not None:
                    _put_on_top(state, drawn)
            case ev.Kept(seat, slot, card, discarded):
                _put_on_top(state, card)
                grids[seat][slot] = discarded
                state.apply(Keep(slot))
            case ev.Rejected(seat, slot, card, discarded):
                _put_on_top(state, discarded)
                grids[seat][slot] = card
                state.apply(Reject(slot))
            case ev.Took(seat, slot, _, discarded):
                grids[seat][slot] = discarded
                state.apply(Take(slot))
            case ev.Flipped(seat, slot, card):
                grids[seat][slot] = card
                state.apply(Flip(slot))
            case ev.RoundStarted(_, discard):
                state._discards = [discard]
            case _ if type(event) not in ev.EVENTS:  # the others follow from the moves above
                raise unhandled(event)


def _put_on_top(state: State[Any, Card], card: Card) -> None:
    if state._reshuffles:
        state._pile.remove(card)
    else:
        state._pile.pop()  # a mere stand-in for an unseen card
    state._pile.append(card)


def _with_draws_shown(events: list[Event]) -> list[Event]:
    """Fills in each hidden drawn card, which the event after it gives away."""
    shown = events.copy()
    for place, event in enumerate(events):
        if type(event) is ev.Kept:
            shown[place - 1] = ev.Drew(event.seat, event.card)
        elif type(event) is ev.Rejected:
            shown[place - 1] = ev.Drew(event.seat, event.discarded)
    return shown


def _face_up(state: State[Any, Card]) -> list[Card]:
    return state._discards + [
        card
        for grid, face_down in zip(state._grids, state._face_down, strict=True)
        for slot, card in grid.items()
        if slot not in face_down
    ]
