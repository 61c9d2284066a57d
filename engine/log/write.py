"""Expands stored games into their log."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict

from engine.chance import Label, SeededChance, T
from engine.errors import GameError
from engine.game import Event, Game
from engine.games import code_of, game_folder
from engine.log import FORMAT
from engine.options import Options
from engine.play.match import deal_seed
from engine.play.record import GameRecord, stored_moves
from engine.play.replay import replay_moves
from engine.play.rule_changes import NOT_AS_STORED, ends_as_stored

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
    """One game's lines, in batches. A game may have a million, so each list is used again."""
    seed = deal_seed(match_seed, record.deal)
    lines: list[Line] = [
        {
            "type": "game",
            "format": FORMAT,
            "game": game.name,
            "rules": game.rules,
            **({"code": code_of(game.name)} if game_folder(game.name) else {}),
            "options": options,
            "seed": seed,
            "rotation": record.rotation,
            "seats": [bots[position] for position in record.positions],
        }
    ]
    chance = _LoggedChance(seed)
    state = game.start(len(bots), options, chance)
    chance.events = state.events
    lines += chance.lines_with(state.events)
    state.forget_events()
    for step in replay_moves(state, stored_moves(game, record.moves, record.faults)):
        if step.fault:
            lines.append({"type": "fault", "seat": step.seat, "reason": step.fault})
        action = step.action
        lines.append({"type": "move", "seat": step.seat, "kind": action.kind, **asdict(action)})
        lines += chance.lines_with(step.events)
        state.forget_events()
        if len(lines) >= _LINES_AT_ONCE:
            yield lines
            lines.clear()
    if not ends_as_stored(state, record):
        raise GameError(NOT_AS_STORED)
    lines.append({"type": "result", "scores": record.scores, "ranks": record.ranks})
    yield lines


class _LoggedChance(SeededChance):
    """Notes each shuffle, and how many of the move's events came before it."""

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.events: Sequence[Event] = ()  # the state's own, which are forgotten after each move
        self._shuffles: list[tuple[int, Line]] = []

    def shuffle(self, cards: Sequence[T], *label: Label) -> list[T]:
        shuffled = super().shuffle(cards, *label)
        self._shuffles.append((len(self.events), {"type": "shuffle", "cards": tuple(shuffled)}))
        return shuffled

    def lines_with(self, events: Sequence[Event]) -> list[Line]:
        """The lines of one move's events, with its shuffles where they happened."""
        lines = [{"type": "event", "kind": event.kind, **asdict(event)} for event in events]
        while self._shuffles:
            lines.insert(*self._shuffles.pop())
        return lines
