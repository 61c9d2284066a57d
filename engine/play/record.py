"""A finished game in the small form that is stored. Its log is rebuilt from this."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby

import msgspec

from engine.game import Action, Game
from engine.play.fault import Reason
from engine.play.replay import StoredMove

StoredFault = tuple[int, int, Reason]  # (move from 1, seat, reason)


class GameRecord(msgspec.Struct, frozen=True, array_like=True):
    """One finished game. It is stored as msgpack, so add fields only at the end, with defaults."""

    deal: int  # numbers the deal under its match's seed
    rotation: int
    positions: tuple[int, ...]  # by seat: which of the match's bots sat there
    moves: bytes
    faults: tuple[StoredFault, ...]
    scores: tuple[int, ...]  # by seat
    ranks: tuple[int, ...]  # by seat

    def seat_of(self, position: int) -> int:
        return self.positions.index(position)

    def lost_by(self, seat: int) -> int:
        """How many points the seat ended from the winner. 0 for a win, and for a fault."""
        if self.ranks[seat] == 1 or self.fault_of(seat):
            return 0
        return abs(self.scores[seat] - self.scores[self.ranks.index(1)])

    def fault_of(self, seat: int) -> Reason | None:
        return next((reason for _, faulted, reason in self.faults if faulted == seat), None)


def win_share(ranks: Sequence[int], seat: int) -> float:
    """The seat's part of the win: 1 for a sole winner, split between seats that tie for first."""
    return 1 / ranks.count(1) if ranks[seat] == 1 else 0.0


def ranks_by_deal(records: Sequence[GameRecord], positions: Sequence[int]) -> list[list[list[int]]]:
    """For each game of each deal, the ranks of the bots at these positions."""
    return [
        [[game.ranks[game.seat_of(position)] for position in positions] for game in games]
        for _, games in groupby(records, key=lambda record: record.deal)
    ]


def pack_records(records: Sequence[GameRecord]) -> bytes:
    return msgspec.msgpack.encode(records)


def unpack_records(packed: bytes) -> list[GameRecord]:
    return msgspec.msgpack.decode(packed, type=list[GameRecord])


def pack_moves(game: Game, moves: Sequence[Action]) -> bytes:
    """Each move's code, as the UTF-8 of that code point: one byte below 128, else two."""
    codes, by_id = game.action_codes, game.action_codes_by_id
    known = [by_id[id(move)] if id(move) in by_id else codes[move] for move in moves]
    return "".join(map(chr, known)).encode()


def unpack_moves(game: Game, packed: bytes) -> list[Action]:
    return [game.actions[ord(code)] for code in packed.decode()]


def stored_moves(game: Game, packed: bytes, faults: Iterable[StoredFault]) -> Iterator[StoredMove]:
    """Unpacks the moves for `replay_moves`, each with the fault that came just before it."""
    reasons = {move: reason for move, _, reason in faults}
    return zip(unpack_moves(game, packed), map(reasons.get, count(1)), strict=False)
