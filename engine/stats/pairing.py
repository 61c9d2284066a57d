"""Who sits with whom in a round robin. Bots are numbered from 0."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations, islice

import numpy as np
from numpy.typing import NDArray

Table = tuple[int, ...]

# What makes a bot a poor choice for a seat. Each outweighs all that follows it.
_APPEARANCE_COST = 2.0**40
_FIRST_MEETING_COST = 2.0**32
_MEETING_COST = 2.0**12

_FEW_TABLES = 100  # out of so few, leaving tables out could take all those of one pair
_SAMPLE = 512  # how many tables compete for each place in the order of play


def table_count(bots: int, seats: int, budget: int) -> int:
    """How many tables `schedule` gives."""
    _check_field(bots, seats)
    if budget < 0:
        raise ValueError(f"A budget cannot be negative: {budget}.")
    return min(math.comb(bots, seats), budget)


def tables_to_meet(bots: int, seats: int) -> int:
    """A budget from which on `schedule` has every pair of bots share a table."""
    _check_field(bots, seats)
    if bots < seats:
        return 0
    # A bot meets at most seats - 1 others at a table, so no schedule has fewer appearances.
    fewest = math.ceil((bots - 1) / (seats - 1))
    # Greedy seating repeats some meetings. This allowance is measured, not proved: check it
    # again after any change to `_greedy_tables`.
    allowance = seats / 5 * math.pow(fewest, 2 / 3) + 1
    return min(math.comb(bots, seats), math.ceil((fewest + allowance) * bots / seats))


def schedule(bots: int, seats: int, budget: int) -> list[Table]:
    """Every table if the budget allows, and otherwise as many different ones as it does.

    The bots' appearances differ by at most one, and stay close all the way down the list, so
    that a tournament cut short is still fair. Each table is in ascending order.
    """
    wanted, possible = table_count(bots, seats, budget), math.comb(bots, seats)
    if 2 * wanted <= possible or wanted < possible <= _FEW_TABLES:
        return _choose(bots, seats, wanted)
    # Unused tables get hard to find as they run out, so choose the ones to leave out instead.
    left_out = set(_choose(bots, seats, possible - wanted))
    kept = [table for table in combinations(range(bots), seats) if table not in left_out]
    return _in_fair_order(kept, bots)


def _check_field(bots: int, seats: int) -> None:
    if bots < 0 or seats < 2:
        raise ValueError(f"Cannot seat {bots} bots at tables of {seats}.")


def _choose(bots: int, seats: int, wanted: int) -> list[Table]:
    tables = list(islice(_greedy_tables(bots, seats), wanted))
    _even_out(tables, bots)
    return tables


def _greedy_tables(bots: int, seats: int) -> Iterator[Table]:
    """New tables, each seated by fewest appearances and then by fewest earlier meetings.

    Take no more tables than there are: the search for a new one never gives up.
    """
    chance = _fixed_chance()
    used: set[Table] = set()
    appearance_cost = np.zeros(bots)
    meeting_cost = np.zeros((bots, bots))
    np.fill_diagonal(meeting_cost, np.inf)  # so that no bot takes two seats
    strangers = np.full(bots, bots - 1.0)  # how many others each bot has yet to meet
    while True:
        # Ties broken by number would keep neighbours together, in cliques that never meet.
        tie_break = chance.random_sample(bots)
        appearance_cost -= appearance_cost.min()  # large floats would swallow the tie-break
        for _ in range(bots // seats):
            # The bot with most strangers chooses first, and others like it are not used up as
            # mere company. Then the last pairs meet much sooner.
            cost = appearance_cost + tie_break
            seated = [int((cost - strangers).argmin())]
            cost += strangers
            while len(seated) < seats - 1:
                cost += meeting_cost[seated[-1]]
                seated.append(int(cost.argmin()))
            cost += meeting_cost[seated[-1]]
            table = _fill_last_seat(seated, cost, used)
            while table is None or table in used:  # a dead end, so any new table will do
                table = tuple(sorted(chance.permutation(bots)[:seats].tolist()))
            used.add(table)
            yield table

            members = np.array(table)
            pairs = members[:, None], members
            earlier = meeting_cost[pairs]
            meeting_cost[pairs] = np.maximum(earlier, _FIRST_MEETING_COST) + _MEETING_COST
            strangers[members] -= (earlier == 0).sum(axis=1)
            appearance_cost[members] += _APPEARANCE_COST


def _fill_last_seat(seated: list[int], cost: NDArray[np.float64], used: set[Table]) -> Table | None:
    """Add the cheapest bot that makes a new table, if there is one. Overwrites `cost`."""
    while cost[bot := int(cost.argmin())] < np.inf:
        table = tuple(sorted([*seated, bot]))
        if table not in used:
            return table
        cost[bot] = np.inf
    return None


def _even_out(tables: list[Table], bots: int) -> None:
    """Hand seats from the busiest bot to the idlest, where avoiding a repeat left them apart."""
    used = set(tables)
    appearances = Counter(chain.from_iterable(tables))
    while tables:
        busiest = max(range(bots), key=appearances.__getitem__)
        idlest = min(range(bots), key=appearances.__getitem__)
        if appearances[busiest] - appearances[idlest] <= 1:
            return
        # The busiest has more tables than the idlest, so one of them swaps to an unused table.
        # Late tables go first, because the early ones are where pairs first meet.
        for index in reversed(range(len(tables))):
            table = tables[index]
            swapped = tuple(sorted({*table, idlest} - {busiest}))
            if busiest in table and idlest not in table and swapped not in used:
                tables[index] = swapped
                used.remove(table)
                used.add(swapped)
                appearances.update({busiest: -1, idlest: 1})
                break


def _in_fair_order(tables: list[Table], bots: int) -> list[Table]:
    """Keep taking, from a sample of the tables that are left, the one with the idlest bots."""
    waiting = [tables[index] for index in _fixed_chance().permutation(len(tables)).tolist()]
    seating = np.array(waiting).T.copy()  # by seat, then by table: the quick way to sum
    appearances = np.zeros(bots)
    ordered: list[Table] = []
    start = 0
    while waiting:
        start = (start + _SAMPLE) % max(1, len(waiting) - _SAMPLE + 1)
        sample = seating[:, start : min(start + _SAMPLE, len(waiting))]
        best = start + int(appearances.take(sample).sum(axis=0).argmin())
        ordered.append(waiting[best])
        for bot in waiting[best]:
            appearances[bot] += 1
        waiting[best] = seating[:, best] = waiting[-1]
        waiting.pop()
    return ordered


def _fixed_chance() -> np.random.RandomState:
    # Unlike the newer generators, this one gives the same numbers in every version of numpy.
    return np.random.RandomState(0)
