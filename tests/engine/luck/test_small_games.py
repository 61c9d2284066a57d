"""Over every way that a small game can go, the adjusted result has exactly the plain one's mean."""

import copy
from dataclasses import replace

import numpy as np
import pytest

from engine.game import StoredGame
from engine.games._grid import rules
from engine.games._grid.estimate.columns import Columns
from engine.games._grid.layout import Layout
from engine.games.skyjo import _estimate, _rules
from engine.games.skyjo._game import SKYJO
from engine.luck import Adjuster, share_beaten, share_of_wins
from engine.play.record import GameRecord, win_share
from engine.play.referee import final_ranks
from tests.engine.luck.every_way import Scripted, every_way

LAYOUT = Layout((0, 0, 0, 0, 0, 4, 9, 9, 9), columns=1, rows=3, opening_flips=1)
OPTIONS = SKYJO.resolve_options({"max_rounds": 1, "max_turns": 2})


class TinySkyjo(_rules.State):
    """One column each, and a pile of two cards, which soon runs out."""

    def __init__(self, players, options, chance):
        rules.State.__init__(self, players, options, chance, LAYOUT)


ESTIMATE = replace(_estimate.estimate, rules=TinySkyjo, columns=Columns(LAYOUT, int))


def play(orders, rotation):
    """Bot 0 keeps low cards. Bot 1 keeps all, and faults on drawing the 4, which only it sees."""
    state, moves, faults = TinySkyjo(2, OPTIONS, Scripted(orders)), [], {}
    positions = (rotation, 1 - rotation)
    while (seat := state.to_move) is not None:
        legal, drawn = state.legal(), getattr(state.events[-1], "card", None)
        action = legal[0]
        if state.events[-1].kind == "drew":
            if positions[seat] == 1 and drawn == 4:
                faults.setdefault(seat, (len(moves) + 1, seat, "crash"))
            action = legal[-1] if positions[seat] == 0 and drawn > 4 else legal[len(moves) % 3]
        moves.append(action)
        state.apply(action)
    ranks = final_ranks(state, faults)
    record = GameRecord(0, rotation, positions, b"", tuple(faults.values()), state.scores(), ranks)
    return record, ESTIMATE(StoredGame(2, OPTIONS, Scripted(orders), moves)), len(orders) > 1


@pytest.fixture(scope="module")
def games():
    return [(chance, *game) for chance, game in every_way(lambda orders: play(orders, rotation=1))]


@pytest.mark.slow
@pytest.mark.parametrize("measure", [share_of_wins, share_beaten])
def test_the_mean_is_kept_through_faults_reshuffles_and_learning(games, measure):
    adjuster = Adjuster(2, measure)
    for _, record, moments, _ in games[:40:8]:  # so that it has unequal skills and a belief
        adjuster.adjust([1, 0], [record], [moments])
    odds, plain, adjusted = [], [], []
    for chance, record, moments, _ in games:
        odds.append(chance)
        plain.append([win_share(record.ranks, record.seat_of(bot)) for bot in (0, 1)])
        adjusted.append(copy.deepcopy(adjuster).adjust(plain[-1], [record], [moments]))
    assert sum(odds) == pytest.approx(1)
    assert any(record.faults for _, record, *_ in games)
    assert any(reshuffled for *_, reshuffled in games)
    assert np.abs(np.subtract(plain, adjusted)).mean() > 0.01  # so there is something to prove
    assert odds @ np.array(adjusted) == pytest.approx(odds @ np.array(plain), abs=2e-5)
