"""How cards can have got from where a seat last saw them to where it saw them next.

Each hidden step (the deal, a trade between two other seats, a bid that is still face down) has
*lanes* from hand to hand, and each lane has room for so many cards. A trade has a lane for each
gift, and one for the cards that each trader keeps. A past is possible exactly when every *leg*,
a card's way between two sightings, has a route and no lane is overfull.

Legs are routed one by one, at random. Where a lane overflows, one of its cards is routed again,
and that lane is shunned a little more, so that the cards do not go on displacing each other.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

DEALER = -1  # where a card is before the deal
REPAIRS = 4  # for each leg, before starting afresh
FULL_LANE = 0.01  # the weight of a lane with no room, against 1 for each free place


class Lane(NamedTuple):
    number: int
    source: int
    target: int


class Step(NamedTuple):
    seats: tuple[int, ...]  # the cards of any other seat stay where they are
    lanes: tuple[Lane, ...]


class Leg(NamedTuple):
    card: str
    source: int
    target: int
    steps: Sequence[Step]


Route = tuple[int, ...]  # of lane numbers


class Router:
    def __init__(self, room: Sequence[int], legs: Sequence[Leg]) -> None:
        """Settles the legs that have only one route, which is most. `room` is by lane."""
        self._room = list(room)
        self._settled: list[list[str]] = [[] for _ in room]
        self._open: list[Leg] = []
        for leg in legs:
            routes, route = _choose_route(leg, [1] * len(room), lambda: 0.0)
            if routes > 1:
                self._open.append(leg)
                continue
            for lane in route:
                self._settled[lane].append(leg.card)
                self._room[lane] -= 1

    def route(self, more_legs: Sequence[Leg], rng: Random) -> list[list[str]] | None:
        """The cards in each lane, or None if this attempt came to nothing."""
        legs = [*self._open, *more_legs]
        if not legs:
            return self._settled
        routes = _Attempt(self._room, legs, rng).solve()
        if routes is None:
            return None
        cards = [settled.copy() for settled in self._settled]
        for leg, route in zip(legs, routes, strict=True):
            for lane in route:
                cards[lane].append(leg.card)
        return cards


class _Attempt:
    def __init__(self, room: list[int], legs: list[Leg], rng: Random) -> None:
        self._legs, self._rng = legs, rng
        self._room = room.copy()
        self._when_full = [FULL_LANE if places else 0.0 for places in room]
        self._weights: list[float] = list(room)
        self._routes: list[Route] = [()] * len(legs)

    def solve(self) -> list[Route] | None:
        order = list(range(len(self._legs)))
        self._rng.shuffle(order)
        if not all(map(self._reroute, order)):
            return None
        for _ in range(REPAIRS * len(order)):
            overfull = [lane for lane, places in enumerate(self._room) if places < 0]
            if not overfull:
                return self._routes
            lane = self._rng.choice(overfull)
            self._when_full[lane] /= 2
            self._reroute(self._rng.choice([leg for leg in order if lane in self._routes[leg]]))
        return None

    def _reroute(self, leg: int) -> bool:
        self._add_room(self._routes[leg], 1)
        weight, self._routes[leg] = _choose_route(self._legs[leg], self._weights, self._rng.random)
        self._add_room(self._routes[leg], -1)
        return weight > 0

    def _add_room(self, route: Route, change: int) -> None:
        for lane in route:
            places = self._room[lane] = self._room[lane] + change
            self._weights[lane] = places if places > 0 else self._when_full[lane]


def _choose_route(
    leg: Leg, weights: Sequence[float], random: Callable[[], float]
) -> tuple[float, Route]:
    """The weight of all routes, and one drawn by its weight: the product of its lanes'."""
    reached: dict[int, tuple[float, Route]] = {leg.source: (1.0, ())}
    for seats, lanes in leg.steps:
        before = {seat: reached.pop(seat) for seat in seats if seat in reached}
        for number, source, target in lanes:
            if source in before and weights[number]:
                weight, route = before[source]
                weight *= weights[number]
                rival_weight, rival = reached.get(target, (0.0, ()))
                total = weight + rival_weight
                wins = not rival_weight or random() * total < weight
                reached[target] = total, (*route, number) if wins else rival
    return reached.get(leg.target, (0.0, ()))
