"""How many games fit into a try, by a clock that the test keeps."""

from itertools import accumulate, chain, repeat

import pytest

from engine.play import tryout
from tests.engine.games.players import FakeRunner, new_match


@pytest.mark.parametrize(
    ("first_game", "each_other", "games"),
    [
        (0.01, 0.01, 12),  # every deal
        (0.3, 0.3, 6),  # a third deal would end after 2.7 s
        (1.0, 0.1, 12),  # a slow start is not taken for the pace
        (1.2, 1.2, 3),  # the first deal is played out, though it runs over
        (1.5, 1.5, 2),  # but not to after the longest time
        (9.0, 9.0, 1),
    ],
)
def test_it_plays_the_whole_deals_that_fit(monkeypatch, first_game, each_other, games):
    clock = accumulate(chain([0, first_game], repeat(each_other)))
    monkeypatch.setattr(tryout, "monotonic", clock.__next__)
    match = new_match("expoker", "abc")
    assert len(list(tryout.play_within(match, FakeRunner(), 4, seconds=2.5, longest=4))) == games
