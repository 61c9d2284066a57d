"""What a card is worth in each slot, to one seat's lead over the mean of its rivals.

A shared card counts for a rival too, and so matters less. At a table of two it cancels out.
"""

from collections import Counter
from functools import cache
from typing import Any

from engine.games.allegra import DECK, RUNS, home

Position = tuple[int, int]  # a grid's seat, and a slot of that grid

PAIR = 0.035  # the chance, for each turn to come, that two cards of a run get their third
MOST_TURNS = 9  # that it counts on
GIFT = 0.5  # how much of a low discard's value the next seat gets
FAIR_CARD = 3  # a discard below this is a gift
COPIES = Counter(DECK)


@cache
def layout(players: int, seat: int) -> tuple[dict[Position, float], dict[Position, list[Any]]]:
    """For each position: what a point there costs the seat, and its partners in each run."""
    weights: dict[Position, float] = {}
    partners: dict[Position, list[Any]] = {}
    for owner in range(players):
        for slot in range(15):
            at = home(owner, slot, players)
            weights[at] = weights.get(at, 0) + (1 if owner == seat else -1 / (players - 1))
        for run in RUNS:
            positions = [home(owner, slot, players) for slot in run]
            for at in positions:
                others = [other for other in positions if other != at]
                if others not in partners.setdefault(at, []):
                    partners[at].append(others)
    return weights, partners


class Outlook:
    def __init__(self, view: Any) -> None:
        self.view = view
        self.weights, self.partners = layout(view.players, view.seat)
        self.cards = {(s, at): grid[at] for s, grid in enumerate(view.grids) for at in grid.slots}
        self.areas = view.areas
        seen = (*self.cards.values(), *view.discards, *view.removed, *view.offer, *view.aside)
        self.unseen = COPIES - Counter(seen) or Counter(view.discards)
        self.mean = sum(card * n for card, n in self.unseen.items()) / self.unseen.total()
        self.face_down = [[s for s in area if area[s] is None] for area in self.areas]
        turns = 0 if view.closer is not None else min(MOST_TURNS, *map(len, self.face_down))
        self.pair_chance = PAIR * turns
        self.slots = {slot: self.prospects(view.seat, slot) for slot in self.areas[view.seat]}

    def prospects(self, seat: int, slot: int) -> tuple[float, float, dict[int, float]]:
        """What emptying the slot gains, what a point in it costs, and a bonus for some cards."""
        at = home(seat, slot, self.view.players)
        cards, weight = self.cards, self.weights[at]
        runs: dict[int, float] = {}
        pairs: dict[int, float] = {}
        for one, other in self.partners[at]:
            if one not in cards or other not in cards:
                continue
            if cards[one] is not None and cards[one] == cards[other]:
                whole = weight + self.weights[one] + self.weights[other]
                runs.setdefault(cards[one], whole * cards[one])
                continue
            for twin, third in (one, other), (other, one):
                if (card := cards[twin]) is not None:
                    prize = card * (weight + self.weights[twin]) + self.cost(third)
                    chance = self.pair_chance * min(self.unseen[card] / self.unseen.total() * 13, 1)
                    pairs[card] = pairs.get(card, 0) / 2 + chance * prize
        gain = self.cost(at) - pairs.get(cards[at], 0)
        return gain, weight, pairs | runs

    def cost(self, at: Position) -> float:
        card = self.cards[at]
        return self.weights[at] * (self.mean if card is None else card)

    def gift(self, card: int | None) -> float:
        """What it costs to leave this card on the discards."""
        return 0 if card is None else GIFT * max(FAIR_CARD - card, 0) / (self.view.players - 1)

    def gains(self, card: int) -> dict[int, float]:
        """By slot, what the seat gains by laying this card there."""
        area = self.areas[self.view.seat]
        return {
            slot: gain - weight * card + bonus.get(card, 0) - self.gift(area[slot])
            for slot, (gain, weight, bonus) in self.slots.items()
        }

    def best_gain(self, card: int | None, otherwise: float = -99) -> float:
        """What a card gains in its best slot. For an unknown card, the mean."""
        if card is not None:
            return max(otherwise, *self.gains(card).values())
        total = sum(self.best_gain(card, otherwise) * n for card, n in self.unseen.items())
        return total / self.unseen.total()

    def flip_gain(self, slot: int) -> float:
        """What it is worth to turn up a slot: a run by luck, and knowing what to replace."""
        _, weight, bonus = self.slots[slot]
        luck = sum(gain * self.unseen[card] for card, gain in bonus.items()) / self.unseen.total()
        return luck + weight * self.pair_chance * 3

    def closing_slots(self) -> set[int]:
        """The seat's slots that hold the last face-down card of any area."""
        seat, players = self.view.seat, self.view.players
        if self.view.closer is not None:
            return set()
        lasts = {home(s, d[0], players) for s, d in enumerate(self.face_down) if len(d) == 1}
        return {slot for slot in self.face_down[seat] if home(seat, slot, players) in lasts}
