"""How two versions of a bot are seated and scored, for `arena compare` and the site alike.

`engine.stats.sprt` has the test that the scores go into.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.chance import SeededChance
from engine.play.record import GameRecord, ranks_by_deal
from engine.stats.totals import Totals

if TYPE_CHECKING:
    from engine.estimate import Moments

NEW, OLD = 0, 1  # their places among a comparison's bots; the field comes after


def needs_a_field(seats: int) -> bool:
    """Whether the two versions cannot fill the table, and so must each play other bots."""
    return seats > 2


def tables(seed: str, deal: int, seats: int, field: Sequence[int]) -> list[list[int]]:
    """Who plays a deal: the two versions together, or each in turn with the same opponents."""
    if not field:
        return [[NEW, OLD]]
    drawn = SeededChance(seed).shuffle(field, "field", deal)
    opponents = (drawn * seats)[: seats - 1]  # a small field fills the table with copies
    return [[version, *opponents] for version in (NEW, OLD)]


class Scorer:
    """Scores each deal in turn, as the share of its opponents that a version beat."""

    def __init__(self, seats: int, adjusted: bool, learned: Sequence[Sequence[float]] = ()) -> None:
        """`adjusted` takes the luck out. With another's `learned`, it goes on from there."""
        self._adjusters = []
        if adjusted:
            from engine.luck import Adjuster, share_beaten  # here, as numpy is slow to import

            self._adjusters = [Adjuster(seats, share_beaten, own) for own in learned or [(), ()]]

    @property
    def learned(self) -> list[list[float]]:
        return [adjuster.learned for adjuster in self._adjusters]

    def score(
        self, table: Sequence[int], records: Sequence[GameRecord], moments: Sequence["Moments"]
    ) -> float:
        """The score of the table's first bot. Only an adjusted one needs the `moments`."""
        plain = shares_beaten(records)
        if not self._adjusters:
            return plain[0]
        return self._adjusters[table[0]].adjust(plain, records, moments)[0]


def shares_beaten(records: Sequence[GameRecord]) -> list[float]:
    """By bot, the share of its opponents that it beat in one deal. A tie counts half."""
    bots = range(seats := len(records))
    totals = Totals.from_deals(ranks_by_deal(records, bots))
    points = (sum(totals.half_points(bot, other) for other in bots if other != bot) for bot in bots)
    return [own / (2 * seats * (seats - 1)) for own in points]
