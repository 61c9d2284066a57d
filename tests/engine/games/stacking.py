"""Shuffles that come out as a test wants them."""

from collections import Counter


class Stacked:
    """Each order lists the top cards of one shuffle. The other cards go underneath."""

    def __init__(self, *orders):
        self._orders = list(orders)
        self.shuffled = []  # the cards handed in, for each shuffle so far

    def shuffle(self, cards, *label):
        assert self._orders, f"no shuffle is due, but {label} was asked for"
        top = list(self._orders.pop(0))
        absent = Counter(top) - Counter(cards)
        assert not absent, f"{list(absent)} are not among the cards shuffled"
        self.shuffled.append(list(cards))
        return top + list((Counter(cards) - Counter(top)).elements())


def play(state, *actions):
    """Applies the actions, and returns the seats that made them."""
    seats = []
    for action in actions:
        seats.append(state.to_move)
        state.apply(action)
    return seats
