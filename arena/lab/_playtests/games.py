"""Reduces each game to the few numbers that a playtest needs, and gives them back by deal."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import msgspec

from engine import options as rule_options
from engine.chance import StackedChance
from engine.errors import InputError
from engine.game import Game
from engine.log.replay import Replay
from engine.options import Options
from engine.play.record import pack_moves
from engine.play.rules_guard import call_rules

STAGES = {"quarter": 0.25, "half": 0.5, "three_quarters": 0.75}  # of a game's moves
_UNREPEATABLE = math.log(1e15)  # so many orders that chance does not deal one twice


class Observed(msgspec.Struct, array_like=True):
    """One game. Each tuple is by seat."""

    names: tuple[str, ...]
    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    moves: int
    rounds: int
    ranks_at: dict[str, tuple[int, ...]]  # by stage
    open: dict[str, int]  # by kind of action, at how many decisions
    chosen: dict[str, int]


class Games:
    """The games of one playtest. They wait in a temporary database, so that memory stays flat."""

    def __init__(self, game: Game, options: Options, seats: int) -> None:
        import sqlite3  # here, as it would slow the start of every command

        self.game, self.options, self.seats = game, options, seats
        self.seen = self.faulted = 0
        self._seatings: Counter[tuple[str, int]] = Counter()
        self._store = sqlite3.connect("")
        self._store.execute(
            "CREATE TABLE games (deal, moves, seating, observed,"
            " PRIMARY KEY (deal, moves, seating)) WITHOUT ROWID"
        )

    def add(self, replay: Replay) -> None:
        self.seen += 1
        self._check_is_alike(replay)
        if any(step.fault for step in replay.steps):
            self.faulted += 1
            return
        self._seatings.update((name, seat) for seat, name in enumerate(replay.names))
        moves = pack_moves(self.game, [step.action for step in replay.steps])
        observed = call_rules(self.game, lambda: _observe(replay))
        # The very same game again is dropped. Another rotation that came out alike is kept, since
        # dropping it would favour the games in which the bots happened to differ.
        key = self._deal_of(replay), (moves, replay.shuffles), (replay.rotation, replay.names)
        row = (*map(_digest, key), msgspec.msgpack.encode(observed))
        self._store.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)", row)

    def by_deal(self) -> Iterator[tuple[bytes, list[Observed]]]:
        """Each deal's key and games, in the order of the keys."""
        rows = self._store.execute("SELECT deal, observed FROM games ORDER BY deal")
        for deal, games in groupby(rows, itemgetter(0)):
            yield deal, [msgspec.msgpack.decode(packed, type=Observed) for _, packed in games]

    def distinct(self) -> int:
        query = "SELECT count(*) FROM (SELECT DISTINCT deal, moves FROM games)"
        return int(self._store.execute(query).fetchone()[0])

    def is_balanced(self) -> bool:
        counts = self._seatings
        return all(
            counts[name, s] == counts[name, 0] for name, _ in counts for s in range(self.seats)
        )

    def close(self) -> None:
        self._store.close()

    def _deal_of(self, replay: Replay) -> object:
        """What the games of one deal share. A small deck repeats by chance, so that is the seed."""
        if replay.seed is not None:
            return replay.seed
        cards = replay.shuffles[0] if replay.shuffles else ()
        orders = math.lgamma(len(cards) + 1) - sum(
            math.lgamma(alike + 1) for alike in Counter(cards).values()
        )
        return cards if orders > _UNREPEATABLE else self.seen

    def _check_is_alike(self, replay: Replay) -> None:
        ours = _describe(self.game, self.options, self.seats)
        if (theirs := _describe(replay.game, replay.options, len(replay.names))) != ours:
            raise InputError(
                f"Game {self.seen:,} of this log is {theirs}, and the first is {ours}. Figures "
                "over both would describe neither. Give one kind to a log, or use `arena study`."
            )


def _describe(game: Game, options: Options, seats: int) -> str:
    settings = filter(None, [f"rules {game.rules}", rule_options.describe(game.options, options)])
    return f"{game.name} for {seats} seats ({'; '.join(settings)})"


def _digest(value: object) -> bytes:
    return hashlib.blake2b(msgspec.msgpack.encode(value), digest_size=16).digest()


def _observe(replay: Replay) -> Observed:
    state = replay.game.start(len(replay.names), replay.options, StackedChance(replay.shuffles))
    moves = [step.action for step in replay.steps]
    stages = {name: int(share * len(moves)) for name, share in STAGES.items()}
    ranks_after = dict.fromkeys(stages.values(), replay.ranks)  # by the number of moves made
    open_kinds: Counter[str] = Counter()
    for made, action in enumerate(moves):
        if made in ranks_after:
            ranks_after[made] = state.ranks()
        open_kinds.update({legal.kind for legal in state.legal()})
        state.apply(action)
    ranks_at = {name: ranks_after[made] for name, made in stages.items()}
    result = tuple(replay.names), replay.scores, replay.ranks
    chosen = Counter(action.kind for action in moves)
    return Observed(*result, len(moves), state.round, ranks_at, dict(open_kinds), dict(chosen))
