"""How a sample of Skyjo Action is played on. It cannot judge action cards, which pay off late."""

from typing import Any

from bots.review.playouts import OneTurnAhead
from bots.skyjo_action import steady
from engine.games.skyjo_action import DECK, STAR, lines, points

FACE_DOWN = sum(map(points, DECK)) / len(DECK)
HOPE = 0.3  # the chance that a line which lacks one card is completed


def _expected_score(grid: Any) -> float:
    showing = grid.showing
    worth = [FACE_DOWN if card is None else points(card) for card in showing]
    score: float = sum(worth[slot] for slot in grid.slots)
    for line in lines(grid).values():
        cards = [showing[slot] for slot in line]
        equal = max((cards.count(card) for card in cards if card not in (None, STAR)), default=0)
        if equal + cards.count(STAR) == len(line) - 1:
            score -= HOPE * max(sum(worth[slot] for slot in line), 0)
    return score


PLAYOUT = OneTurnAhead(
    steady.act,
    lambda state: list(map(_expected_score, state.grids)),
    kinds=frozenset({"draw", "take", "keep", "reject", "select", "clear"}),
)
