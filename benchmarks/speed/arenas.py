"""Two arenas that have been in use for years, one ten times the size of the other."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from benchmarks.speed.databases import Database, databases, settle

# isort: split
from engine.sandbox.template_pool import Sandbox
from tests.service.every_route.scene import Scene
from tests.service.population import populate
from tests.service.world import World

BOTS, GAMES = 1_000, 1_000_000


@dataclass(frozen=True)
class Arena:
    database: Database
    scene: Scene

    def cost(self, action: Callable[[], object]) -> float:
        """In CPU seconds, the database's included."""
        self.database.use()
        before = self.database.cpu_seconds()
        action()
        return self.database.cpu_seconds() - before


@contextmanager
def small_and_large(vendor: str) -> Iterator[list[Arena]]:
    with closing(Sandbox()) as sandbox, databases(vendor, 2) as both:
        arenas = []
        for database, share in zip(both, (10, 1), strict=True):
            database.use()
            scene = Scene(World(sandbox))
            populate(scene, bots=BOTS // share, games=GAMES // share)
            settle()
            arenas.append(Arena(database, scene))
        yield arenas
