from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, combinations

import numpy as np
import pytest

from benchmarks import fair_ladder
from benchmarks import ladder as simulation
from engine.stats.elo import Rating, Ratings, fit
from engine.stats.ladder import Candidate, PlannedTable, experience, next_tables
from engine.stats.settling import is_settled, margin_for
from engine.stats.totals import Totals

ANCHOR = 0
UNRATED = fit([])
WIN, LOSS = [1, 2], [2, 1]

Results = list[tuple[tuple[int, ...], Totals]]


def duel(a: int, b: int, won: int, lost: int) -> tuple[tuple[int, ...], Totals]:
    """`a` won both games of some deals and lost both of others, and as many were split."""
    deals = [[WIN, WIN]] * won + [[LOSS, LOSS]] * lost + [[WIN, LOSS]] * 2 * min(won, lost)
    return (a, b), Totals.from_deals(deals)


def settled_field(*bots: int) -> Results:
    return [duel(ANCHOR, bot, 150, 150) for bot in bots]


def choose(
    ratings: Ratings,
    bots: Sequence[int],
    *,
    owners: Sequence[int] | None = None,
    seats: int = 2,
    anchor: int | None = ANCHOR,
    pending: Sequence[Sequence[int]] = (),
    count: int = 8,
) -> list[tuple[int, ...]]:
    candidates = [Candidate(*pair) for pair in zip(bots, owners or bots, strict=True)]
    waiting = [PlannedTable(tuple(table)) for table in pending]
    tables = next_tables(
        ratings, candidates, seats=seats, anchor=anchor, pending=waiting, count=count
    )
    return [tuple(sorted(table.bots)) for table in tables]


@pytest.mark.parametrize(
    ("changes", "settled"),
    [
        ({}, True),
        ({"low": 1574.9, "high": 1625.1}, False),
        ({"provisional": True}, False),
        ({"group": 1}, False),
        ({"provisional": True, "high": 2000, "deals": 999}, False),
        ({"provisional": True, "high": 2000, "deals": 1000}, True),
    ],
)
def test_settled_means_25_elo_or_1000_deals(changes: dict, settled: bool) -> None:
    row = Rating(1, 1600, 1575, 1625, games=800, deals=400, provisional=False, group=0)
    assert is_settled(replace(row, **changes)) == settled


def test_the_anchor_is_not_settled_by_its_margin_of_nothing() -> None:
    assert not is_settled(fit([duel(ANCHOR, 1, 5, 5)], anchor=ANCHOR)[ANCHOR])
    assert is_settled(fit([duel(ANCHOR, 1, 10, 10)], anchor=ANCHOR)[ANCHOR])


def test_a_settled_board_is_idle_whatever_its_old_versions_lack() -> None:
    ratings = fit([*settled_field(1, 2), duel(1, 3, 2, 2)], anchor=ANCHOR)
    assert choose(ratings, [0, 1, 2]) == []
    assert all(3 in table for table in choose(ratings, [0, 1, 2, 3]))


def test_too_few_candidates_give_no_tables() -> None:
    assert choose(UNRATED, [0, 1, 2], seats=4) == []
    assert choose(UNRATED, [0, 1, 2, 3], seats=4, count=2) == [(0, 1, 2, 3)] * 2


def test_a_table_of_one_is_refused() -> None:
    with pytest.raises(ValueError, match="Cannot play"):
        next_tables(UNRATED, [], seats=1, anchor=None, pending=[], count=1)


def test_a_new_version_goes_first_until_it_has_30_deals() -> None:
    # Bot 9 has least to gain: it lost its first table outright, while 1 to 4 are neck and neck.
    results = [duel(a, b, 3, 3) for a, b in combinations(range(5), 2)] + [duel(9, 1, 0, 10)]
    tables = choose(fit(results, anchor=ANCHOR), [0, 1, 2, 3, 4, 9], count=4)
    assert [9 in table for table in tables] == [True, True, False, False]


def test_new_bots_take_turns_and_pending_tables_count() -> None:
    first = choose(UNRATED, range(12), seats=4, count=1)
    rest = choose(UNRATED, range(12), seats=4, pending=first, count=2)
    assert sorted(chain(*first, *rest)) == [*range(12)]


def test_no_more_tables_are_chosen_than_should_settle_a_bot() -> None:
    ratings = fit([duel(ANCHOR, 1, 80, 80)], anchor=ANCHOR)
    tables = choose(ratings, [0, 1], count=100)
    # An even pair needs 372 deals for ±25, and these have had 320.
    assert tables == [(0, 1)] * 6
    assert choose(ratings, [0, 1], pending=tables[:4]) == tables[4:]
    assert choose(ratings, [0, 1], pending=tables) == []


def test_a_bot_that_never_wins_stops_at_1000_deals() -> None:
    ratings = fit([*settled_field(1), duel(2, 1, 0, 975)], anchor=ANCHOR)
    assert [2 in table for table in choose(ratings, [0, 1, 2])] == [True] * 3
    # Bot 7 was withdrawn before it was ever rated, but its tables are still played.
    assert choose(ratings, [0, 1, 2], pending=[(2, 7)] * 3) == []


def test_a_bot_meets_its_equals() -> None:
    results = [*settled_field(1), duel(ANCHOR, 2, 900, 30), duel(ANCHOR, 3, 30, 900)]
    ratings = fit([*results, duel(9, 3, 10, 10)], anchor=ANCHOR)
    assert choose(ratings, [0, 1, 2, 3, 9], count=3) == [(3, 9)] * 3


def test_an_error_that_all_share_is_met_by_seating_the_anchor() -> None:
    results = [duel(a, b, 60, 60) for a, b in combinations(range(1, 5), 2)]
    ratings = fit([*results, duel(1, ANCHOR, 20, 5)], anchor=ANCHOR)
    assert is_settled(ratings[ANCHOR])
    assert [ANCHOR in table for table in choose(ratings, range(5))] == [True] * 8


def test_a_group_that_never_met_the_anchor_is_linked_first() -> None:
    # The anchor is so far above the rest that a table with it promises very little.
    results = [duel(ANCHOR, 9, 1000, 0), duel(1, 2, 2, 2), duel(3, 4, 2, 2)]
    tables = choose(fit(results, anchor=ANCHOR), range(5), count=1)
    assert ANCHOR in tables[0]


def test_an_anchor_that_joins_late_is_seated_at_once() -> None:
    ratings = fit([duel(1, 2, 150, 150)], anchor=ANCHOR)
    assert choose(ratings, [1, 2]) == []
    assert [ANCHOR in table for table in choose(ratings, [0, 1, 2])] == [True] * 3


@pytest.mark.parametrize(
    ("owners", "seats", "most_seats"),
    [
        ([1, 1, 1, 1, 1, 2], 2, 1),
        ([1, 1, 1, 1, 1, 2, 3, 4], 4, 1),
        ([1, 1, 1, 1, 1, 2, 2], 4, 2),
        ([1, 1, 1, 1, 1], 4, 4),
    ],
)
def test_an_owner_takes_as_few_seats_as_the_field_allows(
    owners: list[int], seats: int, most_seats: int
) -> None:
    tables = choose(UNRATED, range(len(owners)), owners=owners, seats=seats, count=30)
    assert {len(set(table)) for table in tables} == {seats}
    assert {max(Counter(owners[bot] for bot in table).values()) for table in tables} == {most_seats}


def test_the_order_of_candidates_does_not_matter() -> None:
    ratings = fit([duel(0, 5, 3, 1), duel(5, 8, 2, 2)], anchor=ANCHOR)
    assert choose(ratings, [0, 3, 5, 8, 13]) == choose(ratings, [13, 5, 0, 8, 3])


@pytest.mark.parametrize(("seats", "anchor"), [(2, ANCHOR), (4, ANCHOR), (4, None), (8, 99)])
def test_the_ladder_comes_to_rest_with_every_bot_settled(seats: int, anchor: int | None) -> None:
    board = simulation.Board(seats, seed=1, bots=9)
    board.true_elos[1] = -9000  # it never wins
    ratings, pending = UNRATED, []
    for _ in range(100):
        tables = choose(ratings, range(9), seats=seats, anchor=anchor, pending=pending, count=16)
        if not tables and not pending:
            break
        settled = {row.bot for row in ratings.rows if is_settled(row)}
        assert not any(settled.issuperset(table) for table in tables)
        for table in pending:
            board.play(table)
        ratings, pending = fit(board.totals.items(), anchor=anchor), tables
    else:
        pytest.fail("The ladder did not go idle.")
    assert [is_settled(row) and row.group == 0 for row in ratings.rows] == [True] * 9
    assert ratings[1].provisional
    assert ratings[1].deals >= 1000


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 4])
def test_intervals_cover_the_truth_when_the_ladder_stops(seats: int) -> None:
    # So few boards leave a standard error near 2%. If a change fails this, run the benchmark.
    boards = [simulation.Board(seats, seed, bots=8) for seed in range(40)]
    for board in boards:
        board.true_elos[1] = 1300  # a hopeless bot would take most of the time
        simulation.play_ladder(board, simulation.UNTIL_REST, 8)
    assert 0.92 <= np.mean([board.coverage() for board in boards]) <= 0.98


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "seats", "seeds", "most"),
    [
        (simulation.arriving, 2, 2, 0.6),
        (simulation.arriving, 4, 2, 0.6),
        (simulation.together, 4, 20, 0.6),
        (simulation.together, 2, 20, 0.75),  # short of the 60% target: see docs/ratings.md
    ],
)
def test_the_ladder_needs_fewer_games_than_random_pairing(
    scenario, seats: int, seeds: int, most: float
) -> None:
    ladder, random = (
        simulation.games_to_reach(0.95, scenario(pairing, seats, range(seeds), 0.95))
        for pairing in (simulation.play_ladder, simulation.play_random)
    )
    assert ladder <= most * random


def test_a_large_board_seats_every_new_bot_in_turn_with_a_linked_one() -> None:
    ratings, new = fit(settled_field(*range(1, 250)), anchor=ANCHOR), set(range(250, 400))
    first = choose(ratings, range(400), count=60)
    later = choose(ratings, range(400), count=90, pending=first)
    assert all(new.intersection(table) for table in first + later)
    assert new <= set(chain(*first, *later))
    wide = fit([*settled_field(*range(1, 250)), duel(400, 401, 5, 5)], anchor=ANCHOR)
    [table] = choose(wide, [*range(250), 400, 401], count=1)
    assert table[0] < 250 < table[1]


def with_costs(ratings, seconds, owners=None, pending=(), count=4):
    candidates = [Candidate(b, (owners or {}).get(b, b), cost) for b, cost in seconds.items()]
    return next_tables(
        ratings, candidates, seats=2, anchor=ANCHOR, pending=pending, count=count, slow_per_owner=2
    )


def test_of_two_equal_opponents_the_quicker_is_chosen() -> None:
    ratings = fit([*settled_field(1, 2), duel(9, 1, 5, 5), duel(9, 2, 5, 5)], anchor=ANCHOR)
    for quick, slow in ((1, 2), (2, 1)):
        tables = with_costs(ratings, {ANCHOR: 0.1, quick: 0.01, slow: 0.1, 9: 0.01})
        assert tables == [PlannedTable((9, quick))] * 4


def test_slow_bots_play_short_matches_and_leave_quick_ones_their_room() -> None:
    ratings, slow = fit(settled_field(1), anchor=ANCHOR), dict.fromkeys(range(10, 30), 2.0)
    field, owners = {ANCHOR: 0.01, 1: 0.01, **slow}, dict.fromkeys(slow, 77)
    first = with_costs(ratings, field, owners)
    assert [(table.bots[0] in slow, table.deals) for table in first] == [(True, 1)] * 2
    later = with_costs(ratings, {**field, 40: 0.01, 41: 2.0}, owners, pending=first)
    assert Counter((table.bots[0], table.deals) for table in later) == {(40, 10): 4, (41, 1): 2}


@pytest.mark.slow
def test_a_quick_newcomer_does_not_wait_for_slow_bots() -> None:
    first, settled = fair_ladder.wait_beside_slow_bots(2, seed=0, knows_costs=True)
    assert (first < 20, settled < 120) == (True, True)


@pytest.mark.parametrize("tables_before", [0, 30])
def test_a_new_arena_ends_in_order_whenever_a_random_bot_arrives(tables_before: int) -> None:
    assert fair_ladder.new_arena(0, tables_before)


@pytest.mark.parametrize(
    ("elo", "others", "margin"),
    [
        (1620, [], 25),
        (1620, [1600], 23.3),
        (1620, [1600] * 9, 8.9),
        (1602, [1600] * 9, 25),  # it has gained nothing
        (1700, [1600] * 9, 25),  # it is really better
    ],
)
def test_a_version_that_leads_its_look_alikes_is_measured_more_closely(elo, others, margin) -> None:
    rows = [Rating(n, e, e - 25, e + 25, 800, 400, False, 0) for n, e in enumerate([elo, *others])]
    assert margin_for(rows[0], rows) == pytest.approx(margin, abs=0.05)


@pytest.mark.slow
def test_the_best_of_ten_equal_versions_gains_under_10_elo() -> None:
    assert np.mean([fair_ladder.luck_of_ten_tries(seed)[0] for seed in range(6)]) < 10


def test_a_slow_bot_goes_before_a_quick_one_that_only_loses():
    steady, random, expert = range(3)
    lost, won = Totals.from_deals([[[1, 2]] * 2]), Totals.from_deals([[[2, 1]] * 2])
    played = [((steady, random), lost)] * 100
    played += [((steady, expert), won)] * 27 + [((steady, expert), lost)] * 3
    ratings = fit(played, anchor=steady)
    assert experience(ratings, expert, 0.5) < experience(ratings, random, 0.007)
    assert experience(ratings, 99, 0.5) == 0
