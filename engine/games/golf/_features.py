"""A view as numbers. Stored weights depend on this layout, so it can never change."""

from collections import Counter

from engine.games.golf._cards import DECK, RANKS, SLOTS, columns, points
from engine.games.golf._view import View

_PHASES = ("flip", "turn", "drawn")
_COPIES = Counter(DECK)
_SEATS = 8
_PER_SEAT = 3 + 3 * len(SLOTS) + 3
_ONE_HOT = {card: [float(card == other) for other in RANKS] for card in (*RANKS, None)}


def features(view: View) -> list[float]:
    """438 numbers from -1 to 1, for any grid and table size. docs/training.md has the layout."""
    numbers = [float(view.phase == phase) for phase in _PHASES]
    numbers += _ONE_HOT[view.discards[-1]]
    numbers += _ONE_HOT[view.drawn]
    for slot in SLOTS:
        numbers += _ONE_HOT[view.grid.get(slot)]
    discarded = Counter(view.discards)
    numbers += [discarded[card] / _COPIES[card] for card in RANKS]
    numbers += [view.pile_size / len(DECK), view.round / view.options["holes"]]
    numbers.append(float(view.options["cards"] == 9))
    for step in range(view.players):
        numbers += _seat(view, (view.seat + step) % view.players)
    return numbers + [0.0] * (_PER_SEAT * (_SEATS - view.players))


def _seat(view: View, seat: int) -> list[float]:
    total = view.totals[seat] / (30 * view.options["holes"])
    numbers = [1.0, float(seat == view.closer), max(-1.0, min(total, 1.0))]
    grid = view.grids[seat]
    for slot in SLOTS:
        card = grid.get(slot)
        if card is None:
            numbers += (float(slot in grid), 0.0, 0.0)
        else:
            numbers += (0.0, 1.0, points(card) / 10)
    for column in columns(view.options):
        face_up = [card for card in map(grid.get, column) if card is not None]
        numbers.append(float(len(set(face_up)) < len(face_up)))  # it shows a pair
    return numbers
