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
        """A clause about the new version, such as "the estimate is at least +85 Elo"."""
        elo, low, high = (_signed(each) for each in (self.elo, self.low, self.high))
        if not self.unbounded_side:
            return f"the estimate is {elo} Elo, between {low} and {high}"
        if round(self.low) <= 0 <= round(self.high):
            where = "ahead" if self.unbounded_side > 0 else "behind"
            return f"the new version is {where}, but on so few games that this may be chance"
        bound = f"at least {low}" if self.unbounded_side > 0 else f"at most {high}"
        return f"the estimate is {bound} Elo"

    def wins_in_a_hundred(self) -> str:
        """How many of 100 games between the two it would win, such as "about 67"."""
        word, elo = {
            0: ("about", self.elo),
            1: ("at least", self.low),
            -1: ("at most", self.high),
        }[self.unbounded_side]
        return f"{word} {50 + 100 * share_gap(elo):.0f}"

    def how_close(self, margin: float) -> str:
        """What "the same" means. Against a much stronger or weaker field, a little is many Elo."""
        if max(-self.low, self.high) <= margin:
            return f"they differ by less than {margin:g} Elo"
        return f"the shares of opponents that they beat differ by less than {share_gap(margin):.1%}"


def _signed(elo: float) -> str:
    return f"{round(elo):+}" if round(elo) else "0"
