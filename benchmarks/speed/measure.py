"""One measured figure beside its target, and the way that ratios are taken."""

import statistics
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

ROUNDS = 15


@dataclass(frozen=True)
class Measure:
    name: str
    figure: float
    target: float
    goal: float
    detail: str  # the absolute figures behind it, which drift from run to run
    form: str = "{:.2f}x"

    @property
    def verdict(self) -> str:
        better = 1 if self.goal > self.target else -1
        if (self.figure - self.goal) * better >= 0:
            return "goal met"
        return "met" if (self.figure - self.target) * better >= 0 else "MISSED"

    def __str__(self) -> str:
        figure, target, goal = map(self.form.format, (self.figure, self.target, self.goal))
        return (
            f"{self.name:<58}{figure:>9}  target {target:>7}  goal {goal:>7}  {self.verdict}\n"
            f"    {self.detail}"
        )


class SideBySide:
    """Costs that are taken in turn, round after round, so that a machine's drift hits them all."""

    def __init__(self, costs: Mapping[str, Callable[[], float]], rounds: int = ROUNDS) -> None:
        self._rounds = [{name: cost() for name, cost in costs.items()} for _ in range(rounds)]

    def median(self, name: str) -> float:
        return statistics.median(costs[name] for costs in self._rounds)

    def ratio(self, above: str, below: str) -> float:
        return statistics.median(costs[above] / costs[below] for costs in self._rounds)

    def microseconds(self, name: str) -> str:
        return f"{self.median(name) * 1e6:,.1f} µs"


def show(results: Iterable[Measure | str]) -> bool:
    """Prints each as it comes. A string is a figure with no target. True if no target is missed."""
    all_met = True
    for result in results:
        print(result, flush=True)
        all_met &= isinstance(result, str) or result.verdict != "MISSED"
    return all_met
