"""A version's lead over another, and how to put it in words that claim no more than is known."""

from dataclasses import dataclass
from typing import Self

from engine.stats.sprt import Comparison, share_gap


@dataclass(frozen=True)
class Lead:
    elo: float
    low: float  # its 95% interval
    high: float
    unbounded_side: int  # 1 or -1 if the games set no limit at that end, as after a clean sweep

    @classmethod
    def of(cls, comparison: Comparison) -> Self:
        return cls(*comparison.elo(), comparison.unbounded_side())

    def __str__(self) -> str:
        elo, low, high = round(self.elo), round(self.low), round(self.high)
        if not self.unbounded_side:
            return f"{elo:+} Elo, between {low:+} and {high:+}"
        if low <= 0 <= high:
            where = "ahead" if self.unbounded_side > 0 else "behind"
            return f"that it is {where}, but on too few games to say by how much"
        return f"at least {low:+} Elo" if self.unbounded_side > 0 else f"at most {high:+} Elo"

    def how_close(self, margin: float) -> str:
        """What "the same" means. Against a much stronger or weaker field, a little is many Elo."""
        if max(-self.low, self.high) <= margin:
            return f"they differ by less than {margin:g} Elo"
        return f"the shares of opponents that they beat differ by less than {share_gap(margin):.1%}"
