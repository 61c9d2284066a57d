"""The deck, and the shape of a grid."""

DECK = (-2,) * 5 + (-1,) * 10 + (0,) * 15 + tuple(card for card in range(1, 13) for _ in range(10))

SLOTS = tuple(range(12))
COLUMNS = ((0, 4, 8), (1, 5, 9), (2, 6, 10), (3, 7, 11))
