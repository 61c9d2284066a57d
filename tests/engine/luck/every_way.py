"""Every way that a small game's shuffles can fall."""

from itertools import permutations


class _UndecidedError(BaseException):
    pass


class Scripted:
    """Gives these shuffles in turn. At the next, it stops the game with all that it could be."""

    def __init__(self, orders):
        self._orders = iter(orders)

    def shuffle(self, cards, *label):
        for order in self._orders:
            return list(order)
        raise _UndecidedError(sorted(set(permutations(cards))))


def every_way(play, orders=(), chance=1.0):
    """Each way's chance, and what `play` makes of its shuffles, which it gives to `Scripted`."""
    try:
        yield chance, play(orders)
    except _UndecidedError as undecided:
        [choices] = undecided.args
        for order in choices:
            yield from every_way(play, (*orders, order), chance / len(choices))
