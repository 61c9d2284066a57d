import subprocess
import sys

import msgspec
import pytest

from engine.stats.totals import Totals

# Half-points by position: 10, 5 and 3 in the first deal, and 2, 6 and 10 in the second.
FIRST = [[1, 2, 3], [1, 2, 2], [2, 2, 2]]
SECOND = [[3, 2, 1], [3, 1, 2], [2, 3, 1]]


def test_totals_count_wins_and_ties_by_position() -> None:
    totals = Totals.from_deals([FIRST, SECOND])
    assert (totals.seats, totals.deals, totals.games) == (3, 2, 6)
    scored = {(i, j): totals.half_points(i, j) for i in range(3) for j in range(3) if i != j}
    assert scored == {(0, 1): 7, (1, 0): 5, (0, 2): 5, (2, 0): 7, (1, 2): 6, (2, 1): 6}


def test_half_points_finds_every_pair_at_a_large_table() -> None:
    totals = Totals(8, 10, tuple(range(28)), ())
    assert [totals.half_points(i, j) for i in range(8) for j in range(i + 1, 8)] == [*range(28)]


def test_adding_equals_counting_together() -> None:
    first, second = Totals.from_deals([FIRST]), Totals.from_deals([SECOND])
    assert first + second == second + first == Totals.from_deals([FIRST, SECOND])


def test_the_stored_encoding_never_changes() -> None:
    totals = Totals.from_deals([FIRST, SECOND])
    assert totals == Totals(3, 2, (7, 5, 6), (104, 62, 50, 61, 75, 109))
    stored = bytes.fromhex("94 03 02 93 07 05 06 96 68 3e 32 3d 4b 6d")
    assert msgspec.msgpack.encode(totals) == stored
    assert msgspec.msgpack.decode(stored, type=Totals) == totals


@pytest.mark.parametrize(
    "deals",
    [[], [[]], [[[1]]], [FIRST[:2]], [FIRST, SECOND[:1]], [FIRST + SECOND], [[[1, 2], [1, 2, 3]]]],
)
def test_only_whole_deals_count(deals: list[list[list[int]]]) -> None:
    with pytest.raises(ValueError, match="whole"):
        Totals.from_deals(deals)


def test_tables_of_different_sizes_do_not_add() -> None:
    with pytest.raises(ValueError, match="table of 2 to a table of 3"):
        Totals.from_deals([FIRST]) + Totals.from_deals([[[1, 2], [2, 1]]])


@pytest.mark.parametrize(("i", "j"), [(1, 1), (0, 3), (-1, 0)])
def test_half_points_needs_two_real_positions(i: int, j: int) -> None:
    with pytest.raises(ValueError, match="not two positions"):
        Totals.from_deals([FIRST]).half_points(i, j)


def test_totals_do_not_load_numpy() -> None:
    check = "import sys, engine.stats.totals; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True, timeout=60)
