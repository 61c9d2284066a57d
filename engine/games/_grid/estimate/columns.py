"""Facts about every possible column, so that describing a grid is a matter of looking them up.

A card is the number of its *kind*, from 0, and the number after the last stands for face down.
A column's *code* has its cards as digits. A removed column keeps its code.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.games._grid.layout import Layout

FACE_DOWN = 5  # about what an unseen card scores, in both games
USE_OFFSET = 8  # added to a saving that may be negative, so that 0 can stand for no such use

# Where some facts are in `Columns.facts`. `CLOSE` has the two about a column that lacks one card.
SHOWN, HIDDEN, CLOSE, POINTS_OVER_3, CARDS_OVER_3 = 0, 1, slice(2, 4), 9, 14


class Columns:
    def __init__(self, layout: Layout[Any], points: Callable[[Any], int]) -> None:
        self.layout = layout
        self.kinds = {card: kind for kind, card in enumerate(dict.fromkeys(layout.deck))}
        self.copies = [layout.deck.count(card) for card in self.kinds]
        self.points = np.array([points(card) for card in self.kinds], np.float32)
        self.width, rows = len(layout.columns), len(layout.columns[0])
        self.removes = rows == 3  # a matched column of two stays, and scores nothing
        self.down = down = len(self.kinds)
        self.digits = [(down + 1) ** (rows - 1 - slot // self.width) for slot in layout.slots]

        cards = np.indices((down + 1,) * rows).reshape(rows, -1)  # [row, code]
        is_down = cards == down
        hidden = is_down.sum(0)
        copies = (cards[:, None] == cards).sum(0) * ~is_down  # of each card, in its column
        self.matched = copies[0] == rows
        self.top = cards[0]
        is_close = copies.max(0) == rows - 1
        self.wanted = np.where(is_close, np.take_along_axis(cards, copies.argmax(0)[None], 0)[0], 0)
        shown = np.append(self.points, 0)[cards] * ~self.matched
        score = shown.sum(0) + FACE_DOWN * hidden
        loose = shown * ~(is_close & (copies == rows - 1))  # what a match would not need
        self.highest = shown.max(0).astype(np.float32)

        # [fact, code]. A grid's facts are the sums of its columns'.
        self.facts = np.array(
            [
                shown.sum(0),
                hidden,
                is_close,
                is_close * score,
                self.matched,
                is_close * (hidden > 0),
                is_close * (hidden > 0) * score,
                is_close * np.maximum(score - 12, 0),
                *(np.maximum(shown - least, 0).sum(0) for least in (0, 3, 5, 8)),
                *(np.maximum(loose - least, 0).sum(0) for least in (3, 7)),
                (shown > 3).sum(0),
                (hidden == rows) * 1,
                (hidden == rows - 1) * shown.sum(0),
                (hidden > 0) * np.maximum(shown - 3, 0).sum(0),
            ],
            np.float32,
        )

        # What each kind of card would save in each row: [row, code, kind].
        digit = np.array(self.digits[:: self.width])[:, None, None]
        after = np.arange(len(hidden))[:, None] + digit * (np.arange(down) - cards[..., None])
        saving = (score[:, None] - score[after]) * ~self.matched[:, None]
        completes = self.matched[after] & ~self.matched[:, None]
        nears = is_close[after] & ~is_close[:, None] & (self.wanted[after] == np.arange(down))
        uses = [
            np.maximum(saving, 0) * ~is_down[..., None],
            np.maximum(saving + USE_OFFSET, 0) * is_down[..., None],
            np.maximum(saving, 0) * completes,
            completes & is_down[..., None],
            np.maximum(saving + 6, 0) * nears,
        ]
        # [use, code * kinds + kind]. A grid's are the highest of its columns'.
        self.uses = np.array(uses, np.float32).max(1).reshape(len(uses), -1)
