"""What a bot printed during a match, kept within a limit."""

from collections import deque

import msgspec

from engine.play.fault import Fault
from engine.text import printable


class Entry(msgspec.Struct, frozen=True, array_like=True):
    game: int  # within the match, from 1
    move: int  # within the game, from 1
    text: str
    fault: Fault | None = None


_Piece = tuple[int, int, bytes]


class Console:
    """Keeps half of `limit` bytes from the start, half from the end, and every fault."""

    def __init__(self, limit: int) -> None:
        self.game = 1
        self.left_out = 0  # bytes
        self._half = limit // 2
        self._head: list[_Piece] = []
        self._tail: deque[_Piece] = deque()
        self._head_size = self._tail_size = 0
        self._faults: list[Entry] = []

    def write(self, move: int, output: bytes) -> None:
        room = self._half - self._head_size
        if kept := output[:room]:
            self._head.append((self.game, move, kept))
            self._head_size += len(kept)
        if rest := output[room:]:
            self._tail.append((self.game, move, rest))
            self._tail_size += len(rest)
            self._trim_tail()

    def record_fault(self, move: int, fault: Fault) -> None:
        self._faults.append(Entry(self.game, move, fault.traceback or f"{fault}\n", fault))

    def entries(self) -> list[Entry]:
        pieces = self._head.copy()
        if self.left_out and self._tail:
            game, move, _ = self._tail[0]
            pieces.append((game, move, f"\n[{self.left_out:,} bytes left out]\n".encode()))
        by_move: dict[tuple[int, int], bytearray] = {}
        for game, move, output in (*pieces, *self._tail):
            by_move.setdefault((game, move), bytearray()).extend(output)
        printed = [
            Entry(game, move, printable(output.decode(errors="replace")))
            for (game, move), output in by_move.items()
        ]
        return sorted(printed + self._faults, key=lambda entry: (entry.game, entry.move))

    def _trim_tail(self) -> None:
        while (excess := self._tail_size - self._half) > 0:
            game, move, oldest = self._tail.popleft()
            if len(oldest) > excess:
                self._tail.appendleft((game, move, oldest[excess:]))
            dropped = min(excess, len(oldest))
            self._tail_size -= dropped
            self.left_out += dropped
