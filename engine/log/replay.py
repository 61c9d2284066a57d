"""Replays a log against the rules, trusting only its shuffles and moves."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, BinaryIO, cast

import msgspec

from engine.chance import Label, StackedChance, T
from engine.errors import InputError
from engine.game import Action, Event, Game, State, View
from engine.games import code_of, find_game
from engine.log import FORMAT
from engine.log.read import FaultLine, Header, Line, LogError, Move, Result, Shuffle, read_lines
from engine.options import Options
from engine.play.fault import Reason
from engine.play.referee import final_ranks
from engine.play.replay import Step, StoredMove, replay_moves
from engine.play.rules_guard import call_rules


@dataclass
class Replay:
    """A game that has been checked. Its events hide nothing."""

    game: Game
    options: Options
    names: list[str]
    seed: str | None
    rotation: int = 0
    opening: Sequence[Event] = ()
    steps: list[Step] = field(default_factory=list)
    shuffles: list[Sequence[Any]] = field(default_factory=list)
    scores: tuple[int, ...] = ()
    ranks: tuple[int, ...] = ()

    @property
    def moves(self) -> list[StoredMove]:
        return [(step.action, step.fault) for step in self.steps]

    def views(self, seat: int | None = None) -> Iterator[View]:
        """One view just before each step: that of the seat which moved, or else `seat`'s."""
        state = self.game.start(len(self.names), self.options, StackedChance(self.shuffles))
        steps = replay_moves(state, self.moves)
        while state.to_move is not None:
            yield state.view(state.to_move if seat is None else seat)
            next(steps)


def replay_log(file: BinaryIO) -> Iterator[Replay]:
    """Checks and yields each game in turn. Raises LogError at the first line that is wrong."""
    reader = _Reader(read_lines(file))
    if not reader.has_more():
        raise InputError("This log holds no games.")
    while reader.has_more():
        try:
            replay = _replay_game(reader)
        except LogError as error:
            if not reader.edited:
                raise
            raise InputError(
                f"This log cannot be replayed: the code of {reader.edited} has been edited since "
                f"it was written, and no longer plays it the same way ({error}). Use the game's "
                "files as they were then. For a log from an arena, install its workbench."
            ) from None
        yield replay


class _Reader:
    """Hands out the log's lines in order. Its shuffles make it the game's source of chance."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines = lines
        self._ahead: Line | None = None
        self.number = 0
        self.shuffles: list[Sequence[Any]] = []
        self.fields: dict[str, Any] = {}
        self.edited = ""  # the game, if other code than ours wrote its log

    def has_more(self) -> bool:
        self._ahead = self._ahead or next(self._lines, None)
        return self._ahead is not None

    def accept(self, line_type: type[T]) -> T | None:
        """Takes the next line if it is of this type."""
        line = self._ahead if self.has_more() else None
        if line is None or not isinstance(line.content, line_type):
            return None
        self._ahead, self.number, self.fields = None, line.number, line.fields
        return line.content

    def expect(self, line_type: type[T], wanted: str) -> T:
        if (content := self.accept(line_type)) is not None:
            return content
        if self._ahead is None:
            raise self.error(f"the log ends too soon: {wanted} should follow this line")
        found = self._ahead.fields["type"]
        raise LogError(self._ahead.number, f"expected {wanted}, but this is a {found} line")

    def error(self, problem: str) -> LogError:
        return LogError(self.number, problem)

    def shuffle(self, cards: Sequence[T], *label: Label) -> list[T]:
        logged = cast(list[T], self.expect(Shuffle, f"a shuffle of {len(cards)} cards").cards)
        due, found = Counter(cards), Counter(logged)
        if due != found:
            missing, extra = list((due - found).elements()), list((found - due).elements())
            raise self.error(
                f"these are not the {len(cards)} cards that the rules shuffle here: "
                f"missing {missing!r:.80}, extra {extra!r:.80}"
            )
        self.shuffles.append(tuple(logged))
        return logged


def _replay_game(reader: _Reader) -> Replay:
    replay = _read_header(reader)
    reader.shuffles = replay.shuffles
    return call_rules(replay.game, lambda: _replay_moves(reader, replay), passing=LogError)


def _replay_moves(reader: _Reader, replay: Replay) -> Replay:
    state = replay.game.start(len(replay.names), replay.options, reader)
    replay.opening = state.events[:]
    faulted: set[int] = set()
    replay.steps += replay_moves(state, _read_moves(reader, state, faulted))
    replay.scores, replay.ranks = _read_result(reader, state, faulted)
    return replay


def _read_header(reader: _Reader) -> Replay:
    reader.edited = ""
    header = reader.expect(Header, "a game line")
    if header.format != FORMAT:
        raise reader.error(f"this release reads format {FORMAT}, not {header.format}")
    try:
        game = find_game(header.game, header.rules)
        reader.edited = (
            game.name if header.code is not None and header.code != code_of(game.name) else ""
        )
        game.check_seats(len(header.seats))
        options = game.resolve_options(header.options)
    except InputError as error:
        raise reader.error(str(error)) from None
    logged = reader.fields.get("rotation")  # ours; another program may mean something else by it
    rotation = logged if isinstance(logged, int) else 0
    return Replay(game, options, [seat.name for seat in header.seats], header.seed, rotation)


def _read_moves(reader: _Reader, state: State[View], faulted: set[int]) -> Iterator[StoredMove]:
    """Reads each move once the one before has been played, so that it can be checked."""
    while (seat := state.to_move) is not None:
        fault = _read_fault(reader, seat, faulted)
        yield _read_move(reader, seat, state.legal()), fault


def _read_fault(reader: _Reader, seat: int, faulted: set[int]) -> Reason | None:
    fault = reader.accept(FaultLine)
    if fault is None:
        return None
    if fault.seat != seat:
        raise reader.error(f"a fault comes just before its seat's move, but seat {seat} is to move")
    if seat in faulted:
        raise reader.error(f"seat {seat} has already faulted in this game")
    faulted.add(seat)
    return fault.reason


def _read_move(reader: _Reader, seat: int, legal: Sequence[Action]) -> Action:
    move = reader.expect(Move, f"a move by seat {seat}")
    if move.seat != seat:
        raise reader.error(f"seat {seat} is to move, not seat {move.seat}")
    for action in legal:
        if action.kind == move.kind and _has_fields(reader.fields, action):
            return action
    raise reader.error(
        f"this {move.kind:.20} is not legal for seat {seat}. Legal: {', '.join(map(repr, legal))}"
    )


def _has_fields(written: dict[str, Any], action: Action) -> bool:
    fields = msgspec.structs.asdict(action)
    return all(_is_same(written.get(name), value) for name, value in fields.items())


def _is_same(written: object, value: object) -> bool:
    """Compares JSON with a field. A tuple is written as a list, and `true` is not slot 1."""
    if isinstance(value, tuple) and isinstance(written, list):
        return len(written) == len(value) and all(map(_is_same, written, value))
    return type(written) is type(value) and written == value


def _read_result(
    reader: _Reader, state: State[View], faulted: set[int]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    result = reader.expect(Result, "the result, since the game is over")
    scores, ranks = state.scores(), final_ranks(state, faulted)
    for name, logged, due in (("scores", result.scores, scores), ("ranks", result.ranks, ranks)):
        if logged != list(due):
            raise reader.error(f"the {name} should be {list(due)}, not {logged!r:.80}")
    return scores, ranks
