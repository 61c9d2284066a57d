"""A view as numbers, for a learner. docs/game-kit.md has the layout."""

from collections import Counter
from typing import Any

from engine.kit._places import Card, Grid, Hand, Place
from engine.kit._plan import Plan
from engine.kit._view import places_of


class Features:
    """Turns a view into numbers from -1 to 1. The seats come in turn order from the view's own."""

    def __init__(self, plan: Plan, most_seats: int) -> None:
        self._plan = plan
        self._most_seats = most_seats

    def __call__(self, view: Any) -> list[float]:
        plan, setting = self._plan, self._plan.setting(view.players, view.options)
        places, copies = places_of(view, plan), Counter(setting.cards)
        numbers = [float(view.decision == name) for name in plan.decisions]
        numbers += [float(view.seat == seat) for seat in range(self._most_seats)]
        numbers.append(_squashed(view.round))
        for argument in (*view.arguments, None, None)[:2]:
            numbers.append(_squashed(argument))
        for place in places.values():
            if place.owner is None:
                numbers += _place(place, copies)
        for name, declared in plan.variables.items():
            if not declared.per_seat:
                numbers.append(_squashed(getattr(view, name)))
        shared = len(numbers)
        for step in range(view.players):
            seat = (view.seat + step) % view.players
            numbers += (1.0, float(seat == view.to_move))
            for place in places.values():
                if place.owner == seat:
                    numbers += _place(place, copies)
            for name, declared in plan.variables.items():
                if declared.per_seat:
                    numbers.append(_squashed(getattr(view, name)[seat]))
        each = (len(numbers) - shared) // view.players
        return numbers + [0.0] * (each * (self._most_seats - view.players))


def _place(place: Place, copies: Counter[Card]) -> list[float]:
    numbers: list[float] = []
    if isinstance(place, Grid):
        for card, up in zip(place._cards, place._up, strict=True):
            numbers += (float(up is not None), float(bool(up)), *_one_hot(card, copies))
        return numbers
    held = Counter(place._cards)
    numbers.append(len(place) / max(copies.total(), 1))
    numbers += [held[card] / count for card, count in copies.items()]
    if not isinstance(place, Hand):
        for end in 0, -1:
            numbers += _one_hot(place._cards[end] if place._cards else None, copies)
    return numbers


def _one_hot(card: Card, copies: Counter[Card]) -> list[float]:
    return [1.0 if card == other else 0.0 for other in copies]


def _squashed(value: object) -> float:
    """A switch as 0 or 1, a number as x / (|x| + 10), None as -1, and all else by its length."""
    if value is None:
        return -1.0
    if isinstance(value, bool):
        return float(value)
    number = len(value) if isinstance(value, str | tuple) else value
    assert isinstance(number, int | float)
    return number / (abs(number) + 10)
