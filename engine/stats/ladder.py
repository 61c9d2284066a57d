"""Which tables a leaderboard plays next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from engine.stats.elo import BASE_ELO, Rating, Ratings

SETTLED_MARGIN = 25.0
MOST_DEALS = 1000


@dataclass(frozen=True)
class Candidate:
    bot: int
    owner: int


def is_settled(rating: Rating) -> bool:
    """Whether a bot needs no more games for its own sake."""
    measured = not rating.provisional and rating.group == 0
    return rating.deals >= MOST_DEALS or (measured and rating.high - rating.elo <= SETTLED_MARGIN)


def next_tables(
    ratings: Ratings,
    candidates: Sequence[Candidate],
    *,
    seats: int,
    anchor: int | None,
    pending: Sequence[Sequence[int]],
    count: int,
    deals: int = 10,
) -> list[tuple[int, ...]]:
    """Up to `count` tables to play next, each for `deals` deals."""
    owners = {candidate.bot: candidate.owner for candidate in candidates}
    rows = {row.bot: row for row in ratings.rows}
    elo = {bot: rows[bot].elo if bot in rows else BASE_ELO for bot in owners}
    played = Counter({bot: row.deals for bot, row in rows.items()})
    played.update(chain.from_iterable(list(table) * deals for table in pending))
    unsettled = [bot for bot in owners if bot not in rows or not is_settled(rows[bot])]
    tables: list[tuple[int, ...]] = []
    while len(tables) < count and len(owners) >= seats:
        waiting = [bot for bot in unsettled if played[bot] < MOST_DEALS]
        if not waiting:
            break
        table = [min(waiting, key=lambda bot: (played[bot], bot))]
        while len(table) < seats:
            taken = {owners[bot] for bot in table}
            costs = [
                (owners[bot] in taken, bot != anchor, abs(elo[bot] - elo[table[0]]), bot)
                for bot in owners
                if bot not in table
            ]
            table.append(min(costs)[-1])
        played.update(table * deals)
        tables.append(tuple(sorted(table)))
    return tables
