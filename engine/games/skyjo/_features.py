"""A view as numbers. Stored weights depend on this layout, so it can never change."""

from collections import Counter

from engine.games.skyjo._cards import DECK, SLOTS
from engine.games.skyjo._view import View

_PHASES = ("flip", "turn", "drawn")
_CARDS = tuple(range(-2, 13))
_COPIES = Counter(DECK)
_SEATS = 8
_PER_SEAT = 3 + 3 * len(SLOTS)
_ONE_HOT = {card: [float(card == other) for other in _CARDS] for card in (*_CARDS, None)}


def features(view: View) -> list[float]:
    """542 numbers from -1 to 1, at any table size. docs/training.md has the layout."""
    numbers = [float(view.phase == phase) for phase in _PHASES]
    numbers += _ONE_HOT[view.discards[-1]]
    numbers += _ONE_HOT[view.drawn]
    for slot in SLOTS:
        numbers += _ONE_HOT[view.grid.get(slot)]
    discarded = Counter(view.discards)
    numbers += [discarded[card] / _COPIES[card] for card in _CARDS]
    numbers += [view.pile_size / len(DECK), view.round / view.options["max_rounds"]]
    for step in range(view.players):
        numbers += _seat(view, (view.seat + step) % view.players)
    return numbers + [0.0] * (_PER_SEAT * (_SEATS - view.players))


def _seat(view: View, seat: int) -> list[float]:
    total = view.totals[seat] / view.options["end_score"]
    numbers = [1.0, float(seat == view.closer), max(-1.0, min(total, 1.0))]
    grid = view.grids[seat]
    for slot in SLOTS:
        card = grid.get(slot)
        numbers += (float(slot in grid), 0.0, 0.0) if card is None else (0.0, 1.0, card / 12)
    return numbers
