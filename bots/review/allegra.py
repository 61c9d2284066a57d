"""How a sample of Allegra is played on."""

from typing import Any

from bots.allegra import steady
from bots.review.playouts import OneTurnAhead
from engine.games.allegra import DECK, RUNS, Area

FACE_DOWN = sum(DECK) / len(DECK)
HOPE = 0.25  # the chance that a run which lacks one card is completed


def _expected_score(area: Area) -> float:
    worth = {slot: FACE_DOWN if card is None else card for slot, card in area.items()}
    score = sum(worth.values())
    for run in RUNS:
        shown = [area[slot] for slot in run if area.get(slot) is not None]
        if len(set(shown)) < len(shown) and all(slot in area for slot in run):
            score -= HOPE * max(sum(worth[slot] for slot in run), 0)
    return score


def _expected_scores(state: Any) -> list[float]:
    return list(map(_expected_score, state.view(state.to_move).areas))


PLAYOUT = OneTurnAhead(
    steady.act,
    _expected_scores,
    kinds=frozenset({"draw", "take", "keep", "reject", "pass", "knock", "accept", "choose"}),
)
