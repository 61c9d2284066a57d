"""Expands stored games into their log."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from engine.chance import Label, SeededChance, T
from engine.game import Action, Event, Game
from engine.log import FORMAT
from engine.options import Options
from engine.play.match import deal_seed
from engine.play.record import GameRecord, unpack_moves

Line = dict[str, Any]

_LINES_AT_ONCE = 1000
_encoder = msgspec.json.Encoder()


def write_log(
    game: Game, options: Options, seed: str, bots: Sequence[Line], records: Iterable[GameRecord]
) -> Iterator[bytes]:
    """The log, in small pieces. `bots` has the match's bots in order, each with a `name`."""
    for record in records:
        yield from map(_encoder.encode_lines, _lines(game, options, seed, bots, record))


def _lines(
    game: Game, options: Options, match_seed: str, bots: Sequence[Line], record: GameRecord
) -> Iterator[list[Line]]:
    """Each list is emptied once it has been used, as a game may have a million lines."""
    seed = deal_seed(match_seed, record.deal)
    lines: list[Line] = [
        {
            "type": "game",
            "format": FORMAT,
            "game": game.name,
            "rules": game.rules,
            "options": options,
            "seed": seed,
            "rotation": record.rotation,
            "seats": [bots[position] for position in record.positions],
        }
    ]
    scribe = _Scribe(seed, lines)
    state = game.start(len(bots), options, scribe)
    scribe.events = state.events
    scribe.catch_up()
    faults = {move: reason for move, _, reason in record.faults}
    for move, action in enumerate(unpack_moves(game, record.moves), start=1):
        if move in faults:
            lines.append({"type": "fault", "seat": state.to_move, "reason": faults[move]})
        lines.append({"type": "move", "seat": state.to_move, **fields(action)})
        state.apply(action)
        scribe.catch_up()
        if len(lines) >= _LINES_AT_ONCE:
            yield lines
            lines.clear()
    lines.append({"type": "result", "scores": record.scores, "ranks": record.ranks})
    yield lines


def fields(value: Action | Event) -> Line:
    return {"kind": value.kind, **msgspec.structs.asdict(value)}


def _event_line(event: Event) -> Line:
    return {"type": "event", **fields(event)}


class _Scribe(SeededChance):
    """Writes a game's shuffles and events in the order in which they happen."""

    def __init__(self, seed: str, lines: list[Line]) -> None:
        super().__init__(seed)
        self.events: list[Event] = []
        self._lines = lines

    def catch_up(self) -> None:
        self._lines += map(_event_line, self.events)
        self.events.clear()  # only views need them, and this game has none

    def shuffle(self, cards: Sequence[T], *label: Label) -> list[T]:
        self.catch_up()
        shuffled = super().shuffle(cards, *label)
        self._lines.append({"type": "shuffle", "cards": tuple(shuffled)})
        return shuffled
