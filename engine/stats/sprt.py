"""Is the new version better? A sequential test that may be looked at after every deal.

Two of Wald's probability ratio tests run side by side, in the normal approximation that
Stockfish's Fishtest uses: equal against `margin` better, and equal against `margin` worse.
"""

import math
from typing import Literal

from engine.stats import Z_95, t_95
from engine.stats.sprt_interval import Walk

Verdict = Literal["better", "worse", "same", "undecided"]

DEFAULT_MARGIN = 20.0  # Elo
ERROR_RATE = 0.05

# Equal bots can be misjudged in either direction, so each direction gets half the error rate.
# So does each end of the margin, and then the 95% interval of "same" lies within the margin.
_DIFFERENT = math.log((1 - ERROR_RATE / 2) / (ERROR_RATE / 2))
_EQUAL = -_DIFFERENT

# As if four deals had been won or lost outright. Without this, a short run of equal deals has no
# variance and would pass for proof, though the bots may differ in rare ones.
_PRIOR_SQUARES = 1.0

# So much would swamp the small variance of adjusted results. There the prior only makes up what the
# leads' own squares lack of these. Against a field a rare deal can make twice the difference.
_LEAST_SQUARES_HEAD_TO_HEAD, _LEAST_SQUARES_WITH_A_FIELD = 0.6, 1.0
_LEAST_PRIOR_SQUARES = 0.15

# Before this, in the time of a test's walk, no lead is small enough to end both tests at once.
_BOTH_CAN_END = -2 * _EQUAL


def share_gap(margin: float) -> float:
    """A margin in Elo, as a lead in the share of opponents beaten."""
    return 1 / (1 + 10 ** (-margin / 400)) - 0.5


class Comparison:
    def __init__(self, margin: float = DEFAULT_MARGIN, adjusted: bool = False) -> None:
        """`adjusted` says that the shares will have had their luck taken out."""
        self.adjusted = adjusted
        self.deals = 0
        self.verdict: Verdict = "undecided"
        self._least_squares = _LEAST_SQUARES_HEAD_TO_HEAD
        self.gap = share_gap(margin)
        self._old = self._lead = self._lead_squares = self._old_times_lead = 0.0  # sums over deals
        self._last_look = 0  # the last deal that could have decided it
        self._open: dict[Verdict, int] = {"better": 1, "worse": -1}

    def add(self, new: float, old: float | None = None) -> float:
        """One deal: the share of its opponents that each version finished ahead of.

        When they play each other, leave out `old`: it would score a half against itself.
        Returns the new version's lead in this deal.
        """
        if old is None:
            old = 0.5
        else:
            self._least_squares = _LEAST_SQUARES_WITH_A_FIELD
        self.deals += 1
        self._old += old
        self._lead += new - old
        self._lead_squares += (new - old) ** 2
        self._old_times_lead += old * (new - old)
        if self._open:
            self._last_look = self.deals
        for verdict, sign in list(self._open.items()):
            evidence = self._log_likelihood_ratio(sign * self.gap)
            if evidence >= _DIFFERENT:
                self.verdict, self._open = verdict, {}
                break
            if evidence <= _EQUAL:
                del self._open[verdict]
                if not self._open:
                    self.verdict = "same"
        return new - old

    def elo(self) -> tuple[float, float, float]:
        """The new version's lead, then its 95% interval. Both allow for where the test stopped.

        Until there is a verdict, the interval holds 0.
        """
        middle, low, high = (self._to_elo(new) - self._to_elo(old) for new, old in self._shares())
        return middle, low, high

    def unbounded_side(self) -> int:
        """1 or -1 if that end of the interval is only the most that so few deals can show."""
        _, *ends = self._shares()
        (new_low, old_high), (new_high, old_low), least = *ends, self._least_share()
        no_top = new_high > 1 - least or old_low < least
        no_bottom = new_low < least or old_high > 1 - least
        return no_top - no_bottom

    def _shares(self) -> list[tuple[float, float]]:
        """The two versions' shares at each lead. Against a field, luck can lie with either."""
        old, mean = self._old / self.deals, self._lead / self.deals
        slope = (self._old_times_lead / self.deals - old * mean) / self._variance()
        olds = [(old + slope * (lead - mean), lead) for lead in self._leads()]
        return [(old + lead, old) for old, lead in olds]

    def _leads(self) -> tuple[float, float, float]:
        """The lead and its interval, in shares of a deal, from the test seen as a bounded walk."""
        mean, side = self._lead / self.deals, math.copysign(1, self._lead)
        time = self.deals * self.gap**2 / self._variance()
        height = self._log_likelihood_ratio(side * self.gap)
        is_early = time < _BOTH_CAN_END or not mean
        if self._last_look < self.deals:  # played on past its verdict, so no bound stopped it
            walk = Walk(time, height, -math.inf, abs(height) + 10 * math.sqrt(time) + time)
        elif self.verdict == "same":
            height = _EQUAL if is_early else min(height, _EQUAL)
            walk = Walk(max(time, _BOTH_CAN_END), height, height, _DIFFERENT)
        elif self.verdict == "undecided":
            floor = -math.inf if is_early else min(height, _EQUAL)
            walk = Walk(time, height, floor, _DIFFERENT)
        else:
            walk = Walk(time, height, _EQUAL, height)
        middle, near, far = (side * self.gap * (drift + 0.5) for drift in walk.drift())
        if self.adjusted and is_early and self.verdict in ("better", "worse"):
            # A large gap is decided in so few deals that their variance is uncertain too.
            wider = t_95(max(self.deals - 1, 1)) / Z_95
            near, far = (middle + wider * (end - middle) for end in (near, far))
        if self.verdict == "same" and is_early:  # these lean neither way, so share one interval
            middle, near = mean, -far
        if self.verdict == "undecided":  # then the test has not ruled out that they are equal
            near, far = side * min(side * near, 0), side * max(side * far, 0)
        return middle if mean else 0.0, min(near, far, middle), max(near, far, middle)

    def _log_likelihood_ratio(self, gap: float) -> float:
        return gap * (self._lead - self.deals * gap / 2) / self._variance()

    def _variance(self) -> float:
        prior = _PRIOR_SQUARES
        if self.adjusted:
            prior = max(self._least_squares - self._lead_squares, _LEAST_PRIOR_SQUARES)
        return (self._lead_squares - self._lead**2 / self.deals + prior) / self.deals

    def _least_share(self) -> float:
        return 1 / (4 * self.deals + 4)  # keeps a bot that always or never wins finite

    def _to_elo(self, share: float) -> float:
        least = self._least_share()
        share = min(max(share, least), 1 - least)
        return 400 * math.log10(share / (1 - share))
