"""Plays the games that the luck estimates are fitted on, and keeps them in a folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from engine.chance import SeededChance
from engine.game import Action, StoredGame
from engine.games import find_game
from engine.options import Options
from engine.play.match import deal_seed
from engine.play.record import GameRecord, pack_moves, pack_records, unpack_moves, unpack_records
from tuning.luck_bots import Bot, Expert, ExpokerExperts, GridExperts, changed_steady


class Variant(NamedTuple):
    """A game, with the options that need weights of their own."""

    game: str
    options: Options
    batches: int


VARIANTS = {
    "skyjo": Variant("skyjo", {}, 60),
    "golf6": Variant("golf", {"cards": 6}, 20),
    "golf9": Variant("golf", {"cards": 9}, 10),
    "expoker": Variant("expoker", {}, 600),
}
SEATS_PER_BATCH = 120
SEATS = (2, 2, 4, 2, 3, 2, 4, 2, 2, 6)  # of each batch's tables, in rotation
EXPERTS = (0, 1, 0.4)  # the same for the part of its bots that are `expert`


def games(folder: Path, name: str) -> Iterator[tuple[StoredGame, GameRecord]]:
    """Every game of a variant. A batch that the folder already holds is not played again."""
    variant = VARIANTS[name]
    game = find_game(variant.game)
    options = game.resolve_options(variant.options)
    for number in range(variant.batches):
        seed, path = f"luck/{name}/{number}", folder / f"{name}-{number}.games"
        if not path.exists():
            rng, seats = Random(seed), min(SEATS[number % len(SEATS)], game.seats[-1])
            steadies = [changed_steady(game.name, rng) for _ in range(20)]
            share = EXPERTS[number % len(EXPERTS)]
            tables = [
                [Expert() if rng.random() < share else rng.choice(steadies) for _ in range(seats)]
                for _ in range(SEATS_PER_BATCH // seats)
            ]
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pack_records(play(name, seed, tables)))
        for record in unpack_records(path.read_bytes()):
            chance, moves = SeededChance(deal_seed(seed, record.deal)), record.moves
            yield StoredGame(len(record.ranks), options, chance, unpack_moves(game, moves)), record


def play(name: str, seed: str, tables: Sequence[Sequence[Bot | Expert]]) -> list[GameRecord]:
    """One deal at each table, side by side."""
    game, seats = find_game(VARIANTS[name].game), len(tables[0])
    options, deals = game.resolve_options(VARIANTS[name].options), range(len(tables))
    experts = ExpokerExperts() if name == "expoker" else GridExperts(name)
    memories = [[experts.new_seat() for _ in table] for table in tables]
    states = [game.start(seats, options, SeededChance(deal_seed(seed, deal))) for deal in deals]
    moves: list[list[Action]] = [[] for _ in deals]
    while True:
        waiting: list[tuple[int, Any, Any]] = []
        for deal, state in enumerate(states):
            while (seat := state.to_move) is not None and callable(bot := tables[deal][seat]):
                moves[deal].append(bot(state.view(seat)))
                state.apply(moves[deal][-1])
            if seat is not None:
                waiting.append((deal, memories[deal][seat], state.view(seat)))
        if not waiting:
            break
        asked, own_memories, views = zip(*waiting, strict=True)
        for deal, view, action in zip(asked, views, experts.act(own_memories, views), strict=True):
            expert: Any = tables[deal][view.seat]
            moves[deal].append(expert.twist(view, action))
            states[deal].apply(moves[deal][-1])
    positions = tuple(range(seats))
    return [
        GameRecord(deal, 0, positions, pack_moves(game, moves[deal]), (), s.scores(), s.ranks())
        for deal, s in enumerate(states)
    ]
