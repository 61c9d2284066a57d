"""What `stats` and `study` return. The commands print the same as JSON."""

from dataclasses import dataclass, field
from typing import Literal

from engine.options import Options
from engine.stats.by_deal import Estimate


@dataclass(frozen=True)
class SeatStats:
    seat: int
    share: float  # of the wins. A tie is split
    low: float
    high: float
    verdict: Literal["ahead", "behind"] | None  # against an equal share, if that is clear
    score: Estimate


@dataclass(frozen=True)
class Spread:
    """How some number varies from game to game."""

    mean: Estimate
    deviation: Estimate  # the standard deviation
    least: int
    most: int
    shares: dict[int, float] = field(repr=False)  # how often it has each value


@dataclass(frozen=True)
class ActionStats:
    open: Estimate  # the share of decisions at which one of this kind is legal
    chosen: Estimate  # the share of decisions
    chosen_when_open: Estimate | None


@dataclass(frozen=True)
class Stats:
    game: str
    rules: int  # their version
    options: Options
    games: int  # that differ from each other
    deals: int
    copies: int  # of those games
    faulted: int  # games that were left out, as a stand-in played in them
    balanced: bool  # whether each bot sat in every seat equally often
    seats: tuple[SeatStats, ...]
    lengths: dict[str, Spread]  # "moves" and "rounds"
    scores: dict[str, Spread]  # "all", "winner", and "margin" over the runner-up
    ties: Estimate  # for first place
    comebacks: dict[str, Estimate | None]  # from a "quarter", "half" and "three_quarters"
    skill: Estimate | None  # how often the bot with the better record finishes ahead
    bots: dict[str, Estimate]  # how often each finishes ahead of another bot
    actions: dict[str, ActionStats]


@dataclass(frozen=True)
class Variant(Stats):
    varied: dict[str, int | bool]  # the options, or "seats", that set this one apart
    changes: dict[str, Estimate]  # from the first variant, on the same deals


@dataclass(frozen=True)
class Study:
    seed: str
    variants: tuple[Variant, ...]
