"""Stored weights depend on this layout for ever. docs/training.md publishes it."""

import msgspec
import pytest

from engine.games.golf import features
from tests.engine.games.golf.table import NINE, SIX, start


def non_zero(view):
    return {place: number for place, number in enumerate(features(view)) if number}


def test_the_layout():
    own = {0: "2", 3: None, 6: "2"}
    view = msgspec.structs.replace(
        start(NINE, NINE, NINE, holes=10).view(1),
        phase="drawn",
        round=2,
        grids=({1: "J"}, own, {8: "K"}),
        grid=own,
        discards=("A", "JOKER", "A", "5"),
        drawn="7",
        pile_size=27,
        totals=(400, 75, -30),
        closer=2,
    )
    # fmt: off
    assert non_zero(view) == pytest.approx({
        2: 1,  # the phase
        7: 1,  # the top discard
        23: 1,  # the drawn card
        32: 1, 116: 1,  # own cards
        157: 2 / 8, 161: 1 / 8, 170: 1 / 4,  # the discards
        171: 0.25, 172: 0.2, 173: 1,
        174: 1, 176: 0.25, 178: 1, 179: -0.2, 186: 1, 196: 1, 197: -0.2, 204: 1,  # seat 1
        207: 1, 208: 1, 209: -0.1, 235: 1,  # seat 2
        240: 1, 242: 1, 247: 1, 248: 1,  # seat 0
    })
    # fmt: on


def test_six_cards_leave_the_last_row_and_the_flag_at_zero():
    places = set(non_zero(start(SIX, SIX).view(0)))
    assert places & set(range(173, 207)) == {174, 177, 180, 183, 186, 189, 192}
