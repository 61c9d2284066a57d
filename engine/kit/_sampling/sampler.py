"""Samples of a view. The variables and the agenda are public, so only cards have to be dealt."""

from random import Random
from typing import Any

from msgspec.structs import replace

from engine import game
from engine.chance import SeededChance
from engine.game import Event, History
from engine.kit import _events as ev
from engine.kit._errors import RulesError
from engine.kit._places import Card, Hand
from engine.kit._rules import Rules
from engine.kit._sampling.tracking import Tracker
from engine.kit._view import round_start

ATTEMPTS = 2000


class Sampler(game.Sampler[Rules]):
    def __init__(self, history: History) -> None:
        rules: Any = history.rules
        self.template = state = object.__new__(rules)
        state._set_up(history.players, history.options.copy(), SeededChance(""))
        state._time_left, events = history.time_left, history.events()
        start = round_start(events)
        # Earlier rounds are the same in every sample, so each seat follows them only once.
        state._events = events[: start + 1]
        self._origins = dict.fromkeys(range(history.players), state.clone())
        state._events = events
        self._seat = history.seat
        self._tracker = Tracker(state._plan.setting(state.players, state.options).new_places())
        self._sealed: dict[int, int] = {}  # by seat, where its unrevealed choice is in the events
        self._resume(state, start)
        self._mark_news(history)

    def _resume(self, state: Rules, start: int) -> None:
        """Gives the template all that is public, and the tracker what befell the cards."""
        events, variables = state._events, dict[str, Any]()
        for index in range(start, len(events)):
            event = events[index]
            if type(event) is ev.Changed:
                variables[event.name] = event.value
            elif type(event) is ev.RoundStarted:
                state.round = event.round
                variables.update(event.variables)
            elif isinstance(event, ev.Chose):
                if event.sealed:
                    self._sealed[event.seat] = index
                elif event.seat in self._sealed:
                    events[self._sealed.pop(event.seat)] = replace(event, sealed=True)
            elif type(event) is not ev.Asked:
                self._tracker.follow(index, event)
        for name, value in variables.items():
            setattr(state, name, list(value) if name in state._plan.lists else value)
        state._note_as_told()
        last, state.to_move = events[-1], None
        if type(last) is ev.Asked:
            state.to_move, state._agenda = last.seat, _agenda(events)
            state._legal = tuple(map(state._plan.actions.__getitem__, last.choices or ()))

    def _mark_news(self, history: History) -> None:
        marks, events = {history.seat: history.length - history.news}, self.template._events
        for index in range(len(events) - 2, -1, -1):
            if type(event := events[index]) is ev.Asked:
                marks.setdefault(event.seat, index + 1)
                if len(marks) == history.players:
                    break
        self.template._last_decision = [marks.get(seat, 0) for seat in range(history.players)]

    def deal(self, state: Rules, rng: Random) -> None:
        state._origins = self._origins
        for faces in self._tracker.mixes.deals(rng, ATTEMPTS):
            self._lay_cards(state, faces)
            if self._deal_choices(state, rng):
                return
        raise RulesError(
            f"No deal of {ATTEMPTS:,} agreed with what seat {self._seat} has seen. If a seat is "
            "asked only when it holds some card, tell the others with self.show or self.rule_out."
        )

    def _lay_cards(self, state: Rules, faces: list[Card]) -> None:
        tracker, events = self._tracker, state._events
        for name, followed in tracker.places.items():
            place = state._places[name]
            place._cards = [None if token is None else faces[token] for token in followed._cards]
            place._up = followed._up.copy()
            if type(place) is Hand:
                place._cards.sort(key=state._order.__getitem__)
        for index, tokens in tracker.hidden:
            events[index] = replace(events[index], cards=tuple(map(faces.__getitem__, tokens)))

    def _deal_choices(self, state: Rules, rng: Random) -> bool:
        """Lists another seat's choices, and picks those that are sealed. False if it has none."""
        events: list[Any] = state._events
        state._sealed = {}
        for seat, index in self._sealed.items():
            if seat != self._seat:
                if not (legal := state.list_legal(seat)):
                    return False
                events[index] = replace(events[index], action=rng.choice(legal))
            state._sealed[seat] = events[index].action
        if state.to_move is None or state.to_move == self._seat:
            return True
        codes, state._legal = state._list_choices(state.to_move)
        events[-1] = replace(events[-1], choices=codes)
        return bool(codes)


def _agenda(events: list[Event]) -> tuple[ev.Step, ...]:
    """All the steps to come, of which each `Asked` tells only the new ones."""
    askings = (event for event in reversed(events) if type(event) is ev.Asked)
    last = next(askings)
    steps, lacking = last.agenda, last.older
    while lacking:
        asked = next(askings)
        if lacking > asked.older:
            steps, lacking = steps + asked.agenda[asked.older - lacking :], asked.older
    return steps
