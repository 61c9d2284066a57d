"""Plays the games that the luck estimates are fitted on, and keeps them in a folder.

    python -m tuning.luck_games FOLDER [VARIANT...]

The bots are `expert` and many changed copies of `steady`, so that the estimates suit no one style.
A batch that the folder already holds is not played again.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from bots import house_bots
from engine.bundle import Bundle
from engine.games import find_game
from engine.limits import PlayLimits
from engine.options import Options
from engine.play.match import Match
from engine.play.record import GameRecord, pack_records, unpack_records
from engine.runtime.in_process import InProcess


class Variant(NamedTuple):
    """A game, with the options that need weights of their own."""

    game: str
    options: Options
    seats: tuple[int, ...]  # to draw from
    batches: int


VARIANTS = {
    "skyjo": Variant("skyjo", {}, (2, 2, 2, 2, 2, 3, 4, 4, 4, 6), 20),
    "golf6": Variant("golf", {"cards": 6}, (2, 2, 2, 2, 2, 3, 4, 4, 4, 6), 10),
    "golf9": Variant("golf", {"cards": 9}, (2, 2, 2, 2, 2, 3, 4, 4, 4, 6), 5),
    "expoker": Variant("expoker", {}, (2, 2, 2, 3, 4, 4), 40),
}
DEALS_PER_BATCH = 50
EXPERTS = 0.25  # the part of all bots that are `expert`


def changed_steady(game: str, rng: Random) -> Bundle:
    """`steady`, with other numbers in its rule."""
    if game == "expoker":
        changes = {
            "4 * len(hand)": f"{rng.uniform(1, 7):.1f} * len(hand)",
            "12 * (JOKER": f"{rng.uniform(5, 25):.1f} * (JOKER",
            "6 * strong": f"{rng.uniform(2, 14):.1f} * strong",
            "0.7 * points": f"{rng.uniform(0.2, 1):.2f} * points",
        }
    else:
        changes = {
            "FACE_DOWN = 5": f"FACE_DOWN = {rng.uniform(3.5, 6.5):.1f}",
            "LOW = 3": f"LOW = {rng.choice((1, 2, 3, 3, 4, 4, 5))}",
            "WORTH_A_SWAP = 4": f"WORTH_A_SWAP = {rng.randint(1, 6)}",
        }
    return with_changes(house_bots(game)["steady"], changes)


def with_changes(bundle: Bundle, changes: dict[str, str]) -> Bundle:
    """The bot, with these pieces of its main file replaced."""
    source = bundle.files[bundle.entry].decode()
    for old, new in changes.items():
        assert old in source, old
        source = source.replace(old, new)
    return Bundle(bundle.entry, {**bundle.files, bundle.entry: source.encode()})


def batch(folder: Path, name: str, number: int) -> tuple[str, list[GameRecord]]:
    """The seed and the games of one batch. Each deal has a table of its own."""
    seed, path = f"luck/{name}/{number}", folder / f"{name}-{number}.games"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pack_records(list(_play(VARIANTS[name], seed))))
    return seed, unpack_records(path.read_bytes())


def _play(variant: Variant, seed: str) -> Iterator[GameRecord]:
    game, rng, runner = find_game(variant.game), Random(seed), InProcess()
    options, expert = game.resolve_options(variant.options), house_bots(game.name)["expert"]
    for deal in range(DEALS_PER_BATCH):
        table = [
            expert if rng.random() < EXPERTS else changed_steady(game.name, rng)
            for _ in range(rng.choice(variant.seats))
        ]
        match = Match(game, options, seed, table, PlayLimits(cpu_seconds=60))
        yield from match.play(runner, [deal], pinned=False)


if __name__ == "__main__":
    for name in sys.argv[2:] or VARIANTS:
        for number in range(VARIANTS[name].batches):
            batch(Path(sys.argv[1]), name, number)
