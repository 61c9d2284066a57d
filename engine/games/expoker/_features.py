"""A view as numbers. Stored weights depend on this layout, so it can never change."""

from collections.abc import Sequence

from engine.games.expoker._cards import DECK, JOKER, JOKERS, SUITS
from engine.games.expoker._view import View

_PHASES = ("target", "turn", "trade", "give")
_OPTIONS = ("jokers", "rotate_lead", "unique_targets")
_PLACES = {card: place for place, card in enumerate((*DECK, JOKER))}
_ALL_CARDS = len(DECK) + len(JOKERS)
_SEATS = 4
_PER_SEAT = 4 + len(SUITS)


def features(view: View) -> list[float]:
    """203 numbers from 0 to 1, at any table size. docs/training.md has the layout."""
    numbers = [float(view.phase == phase) for phase in _PHASES]
    for cards in (view.hand, view.table, view.discards):
        numbers += _cards(cards)
    numbers.append(view.deck_size / _ALL_CARDS)
    numbers += [float(view.options[name]) for name in _OPTIONS]
    # `Trade` names a seat by its number, so a policy has to know its own.
    numbers += [float(view.seat == seat) for seat in range(_SEATS)]
    for step in range(view.players):
        numbers += _seat(view, (view.seat + step) % view.players)
    return numbers + [0.0] * (_PER_SEAT * (_SEATS - view.players))


def _cards(cards: Sequence[str]) -> list[float]:
    numbers = [0.0] * len(_PLACES)
    for card in cards:
        numbers[_PLACES[card]] += 1 / len(JOKERS) if card == JOKER else 1.0
    return numbers


def _seat(view: View, seat: int) -> list[float]:
    return [
        1.0,
        view.hand_sizes[seat] / _ALL_CARDS,
        float(seat in view.bidders),
        float(seat in view.waiting),
        *(float(view.targets[seat] == suit) for suit in SUITS),
    ]
