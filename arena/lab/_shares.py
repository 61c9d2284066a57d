"""Each bot's share of the wins at one table, plain and with the luck taken out."""

from statistics import fmean
from typing import NamedTuple

from arena.lab._series import PlayedMatch, Series
from engine.play.tally import Tally
from engine.stats.win_share_interval import adjusted_interval, share_interval


class Share(NamedTuple):
    """A share of the wins, and its 95% interval."""

    share: float
    low: float
    high: float


class Shares:
    """Collects the deals of a series whose bots all sit at one table, in their order."""

    def __init__(self, series: Series, luck: bool) -> None:
        self._series = series
        self.has_luck = luck and series.game.estimate is not None
        self._plain: list[list[float]] = []  # by deal, then by bot
        self._adjusted: list[list[float]] = []
        if self.has_luck:
            from engine.luck import Adjuster  # here, as numpy is slow to import

            self._adjuster = Adjuster(series.seats)

    def add(self, match: PlayedMatch) -> None:
        seats, moments = self._series.seats, match.moments
        for first in range(0, len(match.records), seats):
            deal = match.records[first : first + seats]
            plain = [Tally.of(deal, bot).wins / seats for bot in range(seats)]
            self._plain.append(plain)
            if self.has_luck:
                own = moments[first : first + seats]
                self._adjusted.append(self._adjuster.adjust(plain, deal, own))

    def plain(self, bot: int) -> Share:
        by_deal = [deal[bot] for deal in self._plain]
        return Share(fmean(by_deal), *share_interval(by_deal))

    def adjusted(self, bot: int) -> Share | None:
        """None if the luck was left in."""
        if not self.has_luck:
            return None
        by_deal = [deal[bot] for deal in self._adjusted]
        return Share(fmean(by_deal), *adjusted_interval(by_deal))
