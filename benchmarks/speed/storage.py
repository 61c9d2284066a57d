"""What a match costs the database: the bytes that stay, and the time to claim and count it."""

import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle

from benchmarks.speed.databases import VENDORS, Database, databases, settle
from tests.service.world import claim_next

# isort: split
from django.db import connection

from arena.services.matches import playing
from benchmarks.speed.measure import Measure
from bots import YARDSTICK, house_bots
from engine.bundle import Bundle
from engine.chance import derive
from engine.games import find_game
from engine.limits import PlayLimits
from engine.play.match import DEALS_PER_MATCH, Match
from engine.play.record import GameRecord
from engine.sandbox.template_pool import Sandbox
from tests.service.shortcuts import ready_bots
from tests.service.world import World

_BOTS = 46  # who make 1,035 tables
_REAL_MATCHES = 10

# Two exact copies would play both games of a deal alike, which packs far too well.
_SLIPS = b"""
import random
_careful = act
def act(view):
    chosen = _careful(view)
    return random.choice(view.legal) if random.random() < 0.03 else chosen
"""

Played = tuple[Match, list[GameRecord]]


def measure() -> Iterator[Measure | str]:
    with closing(Sandbox()) as sandbox:
        played = [_play(sandbox, derive("storage", n)) for n in range(_REAL_MATCHES)]
        for vendor in VENDORS:
            with databases(vendor) as [database]:
                yield from _store_a_tournament(vendor, database, World(sandbox), played)


def _play(sandbox: Sandbox, seed: str) -> Played:
    game, steady = find_game("skyjo"), house_bots("skyjo")[YARDSTICK]
    bot = Bundle(steady.entry, {steady.entry: steady.files[steady.entry] + _SLIPS})
    match = Match(game, game.resolve_options({}), seed, [bot, bot], PlayLimits())
    records = list(match.play(sandbox, range(DEALS_PER_MATCH)))
    assert not any(record.faults for record in records)
    return match, records


def _store_a_tournament(
    vendor: str, database: Database, world: World, played: list[Played]
) -> Iterator[Measure | str]:
    """Rated, and with a new table in every match, which is the dearest way to store games."""
    field = [bot.pk for bot in ready_bots(_BOTS, game="skyjo")]
    organiser, before = world.user("organiser", is_organiser=True), _stored_bytes()
    cup = world.tournament(organiser, game="skyjo", bots=field, deals=DEALS_PER_MATCH)
    results, cpu, locked = cycle(played), [], []
    while cup.is_unfinished:
        world.tick()
        settle()
        while True:
            cpu_before = database.cpu_seconds()
            if (match := claim_next()) is None:
                break
            (table, records), seats = next(results), playing.seats_of(match)
            started = time.perf_counter()
            playing.finish(match, seats, table.entrants, records, seconds=0.1)
            locked.append(time.perf_counter() - started)
            cpu.append(database.cpu_seconds() - cpu_before)
        cup.refresh_from_db()
    moves = statistics.mean(len(record.moves) for _, records in played for record in records)
    yield Measure(
        f"Stored bytes per two-seat Skyjo game, {vendor}",
        (_stored_bytes() - before) / cup.games_played,
        target=600,
        goal=300,
        detail=f"{cup.games_played:,} games of {moves:.0f} moves, rows and indexes included",
        form="{:.0f}",
    )
    yield (
        f"    A match takes {statistics.median(cpu) * 1e3:.1f} ms of CPU to claim and count. "
        f"Counting, which workers do in turn, takes {statistics.median(locked) * 1e3:.1f} ms."
    )


def _stored_bytes() -> int:
    """Space that updates have left free counts too."""
    size = {
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        "postgresql": "SELECT pg_database_size(current_database())",
    }
    settle()
    with connection.cursor() as cursor:
        cursor.execute(size[connection.vendor])
        return int(cursor.fetchone()[0])
