"""Every page and list, and the scheduler's and workers' steps, at ten times the data."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.speed.arenas import BOTS, GAMES, Arena, small_and_large
from benchmarks.speed.databases import VENDORS
from tests.service.world import claim_next

# isort: split
from django.test import override_settings

from arena.models import Board
from arena.services.ratings import fitting
from arena.services.tournaments import running_and_recurring
from benchmarks.speed.measure import Measure
from tests.service.every_route.reads import READS, Read
from tests.service.every_route.scene import Scene, undone

_ROUNDS, _ROUNDS_OF_THE_WORST = 2, 9
_WORST = 12  # these are timed again, since the worst of a hundred noisy figures is mostly noise


def measure() -> Iterator[Measure | str]:
    for vendor in VENDORS:
        with small_and_large(vendor) as arenas:
            yield from _pages(vendor, arenas)
            for name, step in _STEPS.items():
                small, large = (_cost_of_step(arena, step) * 1e3 for arena in arenas)
                yield f"    {name}: {large:,.1f} ms against {small:,.1f}"


class _Growth:
    def __init__(self, read: Read, arenas: list[Arena]) -> None:
        self.read, self.arenas = read, arenas
        self._senders, self._costs = [], []
        self.queries, self.sizes = [], []
        for arena in self.arenas:
            arena.database.use()
            self._senders.append(send := self.read.sender(arena.scene))
            answer = send()
            self.queries.append(answer.queries)
            self.sizes.append(answer.size)

    def time(self, rounds: int) -> None:
        pairs = list(zip(self.arenas, self._senders, strict=True))
        self._costs += [[arena.cost(send) for arena, send in pairs] for _ in range(rounds)]

    @property
    def ratio(self) -> float:
        """A sheet has a row for everyone, so it is compared byte for byte."""
        ratio = statistics.median(large / small for small, large in self._costs)
        return ratio * self.sizes[0] / self.sizes[1] if self.read.is_sheet else ratio

    def __str__(self) -> str:
        small, large = (statistics.median(costs) * 1e3 for costs in zip(*self._costs, strict=True))
        return f"{self.read.path} {self.ratio:.2f}x ({large:.0f} ms against {small:.0f})"


def _pages(vendor: str, arenas: list[Arena]) -> Iterator[Measure | str]:
    found = [_Growth(read, arenas) for read in READS]
    for growth in found:
        growth.time(_ROUNDS)
    retimed: list[_Growth] = []
    while fresh := [each for each in _by_ratio(found)[:_WORST] if each not in retimed]:
        for growth in fresh:
            growth.time(_ROUNDS_OF_THE_WORST)
        retimed += fresh
    worst = _by_ratio(found)
    median = statistics.median(growth.ratio for growth in found)
    yield Measure(
        f"The worst page or list at ten times the data, {vendor}",
        worst[0].ratio,
        target=2,
        goal=1.2,
        detail=f"{len(found)} of them at {BOTS:,} bots and {GAMES:,} games. The median is "
        f"{median:.2f}x, and {sum(each.ratio > 1.2 for each in found)} are over 1.2x. The worst:"
        + "".join(f"\n      {growth}" for growth in worst[:5]),
    )
    uneven = [each.read.path for each in found if len(set(each.queries)) > 1]
    yield Measure(
        f"Pages and lists whose queries grow, {vendor}",
        len(uneven),
        target=0,
        goal=0,
        detail=", ".join(uneven) or f"the most queries is {max(g.queries[1] for g in found)}",
        form="{:.0f}",
    )


def _by_ratio(found: list[_Growth]) -> list[_Growth]:
    return sorted(found, key=lambda growth: -growth.ratio)


def _refit(scene: Scene) -> Callable[[], object]:
    board = Board.objects.leaderboards().filter(game="expoker", seats=2)
    board.touch()
    return partial(fitting.refit, board.get())


def _start(scene: Scene) -> Callable[[], object]:
    """Of a thousand tables, so that only the field grows."""
    cup = scene.world.tournament(scene.users["organiser"], max_games=2_000)
    return partial(running_and_recurring.advance, cup)


def _claim(scene: Scene) -> Callable[[], object]:
    _start(scene)()
    return claim_next


# Each sets its scene, and gives what is to be timed.
_STEPS = {
    "A leaderboard's refit with the ladder's choice, two versions to a bot": _refit,
    "The start of a tournament of every bot": _start,
    "A worker's claim": _claim,
}


def _cost_of_step(arena: Arena, step: Callable[[Scene], Callable[[], object]]) -> float:
    costs = []
    for _ in range(2):
        arena.database.use()
        with undone(), override_settings(ARENA_LADDER=True):
            costs.append(arena.cost(step(arena.scene)))
    return min(costs)
