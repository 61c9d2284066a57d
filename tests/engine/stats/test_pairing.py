import math
from collections import Counter
from itertools import chain, combinations

import pytest

from engine.stats.pairing import Table, schedule, table_count, tables_to_meet

FIELDS = [(bots, seats) for bots in (5, 30, 300) for seats in (2, 3, 4, 8) if seats <= bots]


def meetings(tables: list[Table]) -> Counter[tuple[int, int]]:
    return Counter(pair for table in tables for pair in combinations(table, 2))


def widest_gap_on_the_way(tables: list[Table], bots: int) -> int:
    appearances, widest = [0] * bots, 0
    for table in tables:
        for bot in table:
            appearances[bot] += 1
        widest = max(widest, max(appearances) - min(appearances))
    return widest


def fair_schedule(bots: int, seats: int, budget: int) -> list[Table]:
    """A schedule, checked for all that holds whatever the budget."""
    tables = schedule(bots, seats, budget)
    assert len(set(tables)) == len(tables) == table_count(bots, seats, budget)
    assert all(len(table) == seats and list(table) == sorted(set(table)) for table in tables)
    appearances = Counter(chain.from_iterable(tables))
    counts = [appearances[bot] for bot in range(bots)]
    assert sum(counts) == seats * len(tables)
    assert max(counts) - min(counts) <= 1
    assert widest_gap_on_the_way(tables, bots) <= 3
    return tables


def test_counts_need_no_schedule() -> None:
    assert table_count(300, 2, 10**6) == 44_850
    assert table_count(300, 4, 10**9) == 330_791_175
    assert table_count(10**6, 8, 1000) == 1000
    assert tables_to_meet(10**6, 2) == math.comb(10**6, 2)


@pytest.mark.parametrize(("bots", "seats"), [(2, 2), (5, 4), (31, 2), (30, 3), (8, 8), (14, 8)])
def test_every_table_is_played_when_the_budget_allows(bots: int, seats: int) -> None:
    assert sorted(fair_schedule(bots, seats, 10**6)) == [*combinations(range(bots), seats)]


@pytest.mark.slow
@pytest.mark.parametrize(("bots", "seats"), FIELDS)
def test_every_pair_meets_at_not_much_over_the_covering_bound(bots: int, seats: int) -> None:
    budget = tables_to_meet(bots, seats)
    assert len(meetings(fair_schedule(bots, seats, budget))) == math.comb(bots, 2)
    bound = math.ceil(bots * math.ceil((bots - 1) / (seats - 1)) / seats)
    assert bound <= budget <= bound * (1.5 if bots == 300 else 2.25)


@pytest.mark.parametrize("seats", range(2, 9))
def test_every_pair_meets_in_every_small_field(seats: int) -> None:
    for bots in range(seats, 51):
        budget = tables_to_meet(bots, seats)
        assert budget <= math.comb(bots, seats)
        assert len(meetings(fair_schedule(bots, seats, budget))) == math.comb(bots, 2), bots


@pytest.mark.parametrize(("bots", "seats"), [(5, 2), (5, 4), (6, 3), (10, 3), (9, 4), (11, 8)])
def test_every_budget_is_fair(bots: int, seats: int) -> None:
    for budget in range(math.comb(bots, seats) + 2):
        tables = fair_schedule(bots, seats, budget)
        if budget >= tables_to_meet(bots, seats):
            assert len(meetings(tables)) == math.comb(bots, 2), budget


@pytest.mark.parametrize(("bots", "seats"), FIELDS)
def test_a_budget_too_small_for_all_to_meet_is_still_fair(bots: int, seats: int) -> None:
    fair_schedule(bots, seats, bots + 1)


def test_a_large_budget_spreads_meetings_evenly() -> None:
    counts = meetings(fair_schedule(30, 4, 2000)).values()  # 27.6 for each pair on average
    assert max(counts) - min(counts) <= 6


def test_a_small_budget_links_the_whole_field() -> None:
    tables, linked = schedule(64, 2, 96), {0}
    for _ in range(64):
        linked.update(*[table for table in tables if linked.intersection(table)])
    assert len(linked) == 64


@pytest.mark.parametrize("budget", [40, 400])
def test_a_schedule_is_the_same_every_time(budget: int) -> None:
    assert schedule(12, 4, budget) == schedule(12, 4, budget)


@pytest.mark.parametrize("bots", [0, 5])
def test_too_few_bots_fill_no_table(bots: int) -> None:
    assert schedule(bots, 8, 100) == []
    assert table_count(bots, 8, 100) == tables_to_meet(bots, 8) == 0


@pytest.mark.parametrize(("bots", "seats", "budget"), [(5, 1, 9), (-1, 2, 9), (5, 2, -1)])
def test_nonsense_is_refused(bots: int, seats: int, budget: int) -> None:
    with pytest.raises(ValueError, match=r"Cannot seat|negative"):
        schedule(bots, seats, budget)
