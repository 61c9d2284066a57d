"""Is the new version better? A sequential test that may be looked at after every deal.

Two of Wald's probability ratio tests run side by side, in the normal approximation that
Stockfish's Fishtest uses: equal against `margin` better, and equal against `margin` worse.
"""

import math
from typing import Literal

Verdict = Literal["better", "worse", "same", "undecided"]

DEFAULT_MARGIN = 20.0  # Elo
ERROR_RATE = 0.05

# Equal bots can be misjudged in either direction, so each direction gets half the error rate.
_DIFFERENT = math.log((1 - ERROR_RATE) / (ERROR_RATE / 2))
_EQUAL = math.log(ERROR_RATE / (1 - ERROR_RATE / 2))

# As if four deals had been won or lost outright. Without this, a short run of equal deals has no
# variance and would pass for proof, though the bots may differ in rare ones.
_PRIOR_SQUARES = 1.0
_Z95 = 1.96


class Comparison:
    def __init__(self, margin: float = DEFAULT_MARGIN) -> None:
        self.deals = 0
        self.verdict: Verdict = "undecided"
        self._gap = 1 / (1 + 10 ** (-margin / 400)) - 0.5
        self._old = self._lead = self._lead_squares = 0.0  # sums over deals
        self._open: dict[Verdict, int] = {"better": 1, "worse": -1}

    def add(self, new: float, old: float = 0.5) -> None:
        """One deal: the share of its opponents that each version finished ahead of.

        When they play each other, `old` is the half that it would score against itself.
        """
        self.deals += 1
        self._old += old
        self._lead += new - old
        self._lead_squares += (new - old) ** 2
        for verdict, sign in list(self._open.items()):
            evidence = self._log_likelihood_ratio(sign * self._gap)
            if evidence >= _DIFFERENT:
                self.verdict, self._open = verdict, {}
                return
            if evidence <= _EQUAL:
                del self._open[verdict]
                if not self._open:
                    self.verdict = "same"

    def elo(self) -> tuple[float, float, float]:
        """The new version's lead, then its 95% interval, which makes no allowance for stopping."""
        old, lead = self._old / self.deals, self._lead / self.deals
        error = _Z95 * math.sqrt(self._variance() / self.deals)
        middle, low, high = (self._to_elo(old + x) for x in (lead, lead - error, lead + error))
        return middle - self._to_elo(old), low - self._to_elo(old), high - self._to_elo(old)

    def _log_likelihood_ratio(self, gap: float) -> float:
        return gap * (self._lead - self.deals * gap / 2) / self._variance()

    def _variance(self) -> float:
        return (self._lead_squares - self._lead**2 / self.deals + _PRIOR_SQUARES) / self.deals

    def _to_elo(self, share: float) -> float:
        least = 1 / (4 * self.deals + 4)  # keeps a bot that always or never wins finite
        share = min(max(share, least), 1 - least)
        return 400 * math.log10(share / (1 - share))
